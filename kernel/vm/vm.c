#include "kernel/vm/vm.h"

#include "kernel/vm/bulk.h"
#include "kernel/vm/engine.h"

// A call is checked only for where its frame starts, so the largest frame must fit past the limit.
// Clearing locals and reading bulk arguments overshoot by a few slots.
enum { STACK_SPARE_SLOTS = WASM_MAX_LOCALS + WASM_MAX_OPERANDS + 8 };

static bool link_imports(Vm *vm, Error *err) {
    static const char *const KINDS[] = {"function", "table", "memory", "global"};
    const Module *m = vm->module;
    for (uint32_t i = 0; i < m->import_count; i++) {
        const Import *import = &m->imports[i];
        if (import->kind != EXTERN_FUNCTION) {
            return error_set(err, ERR_CODE_IMPORT,
                             "the code imports the %s '%.*s.%.*s', but only functions can be "
                             "imported. Let the module define its own.",
                             KINDS[import->kind], (int)import->provider.size, import->provider.data,
                             (int)import->name.size, import->name.data);
        }
        if (!vm->desc.link(vm->desc.user, import, module_function_type(m, i), &vm->imports[i],
                           err)) {
            return false;
        }
    }
    return true;
}

static bool check_sizes(const Module *m, const VmDesc *desc, Error *err) {
    if (m->memory.min > desc->memory_bytes / WASM_PAGE_BYTES) {
        return error_set(err, ERR_CODE_LIMIT,
                         "the code needs %uK of memory, but has %uK. Raise `ram` under [memory] in "
                         "cart.ini.",
                         m->memory.min * (WASM_PAGE_BYTES / KIB), desc->memory_bytes / KIB);
    }
    for (uint32_t i = 0; i < m->table_count; i++) {
        if (m->tables[i].limits.min > WASM_MAX_TABLE_ENTRIES) {
            return error_set(err, ERR_CODE_LIMIT,
                             "the code has a table of %u entries, and the limit is %u. Make it "
                             "smaller.",
                             m->tables[i].limits.min, WASM_MAX_TABLE_ENTRIES);
        }
    }
    return true;
}

static void reserve(Vm *vm, Arena *arena) {
    const Module *m = vm->module;
    vm->imports = ARENA_ARRAY(arena, "module", VmHostFunction, m->import_count);
    vm->globals = ARENA_ARRAY(arena, "module", uint64_t, m->global_count);
    vm->element_dropped = ARENA_ARRAY(arena, "module", bool, m->element_count);
    vm->data_dropped = ARENA_ARRAY(arena, "module", bool, m->data_count);
    for (uint32_t i = 0; i < m->table_count; i++) {
        VmTable *table = &vm->tables[i];
        table->size = m->tables[i].limits.min;
        table->capacity = min_u32(m->tables[i].limits.max, WASM_MAX_TABLE_ENTRIES);
        table->entries = ARENA_ARRAY(arena, "module", uint32_t, table->capacity);
    }
    vm->memory = arena_take(arena, "ram", vm->desc.memory_bytes);
    vm->stack = ARENA_ARRAY(arena, "call stack", VmSlot, VM_STACK_SLOTS + STACK_SPARE_SLOTS);
}

bool vm_init(Vm *vm, const Module *module, const VmDesc *desc, Arena *arena, Error *err) {
    ENSURE(desc->memory_bytes <= INT32_MAX / 2 && desc->guard_bytes <= desc->memory_bytes);
    *vm = (Vm){.module = module, .desc = *desc};
    if (!check_sizes(module, desc, err)) {
        return false;
    }
    reserve(vm, arena);
    if (!arena_check(arena, err) || !link_imports(vm, err)) {
        return false;
    }
    vm->memory_size = desc->memory_bytes; // So that all past the first size is poisoned.
    bulk_resize_memory(vm, module->memory.min * WASM_PAGE_BYTES);
    for (uint32_t i = 0; i < module->global_count; i++) {
        vm->globals[i] = module->globals[i].initial;
    }
    size_t mark = arena->used;
    Error refusal = {0};
    if (desc->engine->load(vm, arena, desc->fallback ? &refusal : err)) {
        return true;
    }
    if (!desc->fallback) {
        return false;
    }
    arena_rewind(arena, mark);
    memset(vm->engine_state, 0, sizeof vm->engine_state);
    vm->desc.engine = desc->fallback;
    return desc->fallback->load(vm, arena, err);
}

void vm_detach(Vm *vm) {
    vm->meter = (VmMeter){0};
    vm_watch(vm, (VmWatch){0});
    vm_set_budget(vm, 0);
}

// A return to far into a function gives fuel back, and must stop all the same.
enum { METERED_FUEL = -(1 << 29) };

void vm_set_budget(Vm *vm, int64_t instructions) {
    vm->fuel = vm->meter.costs ? METERED_FUEL : max_i64(min_i64(instructions, VM_POLL_INTERVAL), 0);
    vm->budget = instructions - vm->fuel;
    vm->meter.left = instructions;
}

// What was spent since the last stop belongs to the function that it was in. Returns whether the
// host is due to be polled.
static bool read_meter(Vm *vm) {
    VmMeter *meter = &vm->meter;
    // Fuel is too high by the position, which matters only where the function changes.
    VmStop stop = vm->desc.engine->last_stop(vm);
    if (stop.depth != meter->depth) {
        meter->position = stop.depth < meter->depth ? stop.call_position : 0;
        meter->depth = stop.depth;
    }
    int64_t spent = meter->left - (vm_budget_left(vm) - meter->position);
    meter->costs[meter->function] += (uint64_t)spent;
    if (meter->note) {
        meter->note(meter->user, (uint64_t)spent);
    }
    meter->left -= spent;
    meter->function = stop.function;
    meter->until_poll = (meter->until_poll < 0 ? VM_POLL_INTERVAL : meter->until_poll) - spent - 1;
    return meter->until_poll < 0;
}

bool vm_poll(Vm *vm) {
    if (!vm->trap && vm->desc.poll && !vm->desc.poll(vm->desc.user)) {
        vm_trap(vm, TRAP_INTERRUPTED);
    }
    return !vm->trap;
}

bool vm_refuel(Vm *vm) {
    int64_t left = vm_budget_left(vm);
    if (left < 0) {
        vm_trap(vm, TRAP_BUDGET);
    }
    if (!vm->meter.costs || read_meter(vm)) {
        vm_poll(vm);
    }
    vm->fuel = vm->trap ? 0 : vm->meter.costs ? METERED_FUEL : min_i64(left, VM_POLL_INTERVAL);
    vm->budget = left - vm->fuel;
    return !vm->trap;
}

void vm_trap(Vm *vm, Trap trap) {
    if (!vm->trap) {
        vm->trap = trap;
    }
}

const uint8_t *vm_bytes_to_read(Vm *vm, uint64_t address, uint64_t size) {
    if (range_fits(address, size, vm->memory_size) &&
        (address >= vm->desc.guard_bytes || size == 0)) {
        return vm->memory + address;
    }
    if (!vm->trap) {
        bool starts_inside = address >= vm->desc.guard_bytes && address < vm->memory_size;
        vm->trap_address = starts_inside ? vm->memory_size : address;
        vm->trap = TRAP_OUT_OF_BOUNDS;
    }
    return NULL;
}

uint8_t *vm_bytes(Vm *vm, uint64_t address, uint64_t size) {
    if (!vm_bytes_to_read(vm, address, size)) {
        return NULL;
    }
    vm_note_store(vm, (uint32_t)address, (uint32_t)size);
    return vm->memory + address;
}

void vm_watch(Vm *vm, VmWatch watch) {
    vm->watch = watch;
    bulk_resize_memory(vm, vm->memory_size);
}

static void apply_segment(Vm *vm, Opcode opcode, uint32_t index, uint32_t table, uint32_t offset,
                          uint32_t count) {
    bulk_run(vm, opcode, index, table, (VmSlot[]){{.I32 = offset}, {.I32 = 0}, {.I32 = count}});
}

Trap vm_start(Vm *vm) {
    const Module *m = vm->module;
    int64_t budget = vm_budget_left(vm);
    for (uint32_t i = 0; i < m->element_count; i++) {
        const ElementSegment *segment = &m->elements[i];
        if (segment->mode == SEGMENT_ACTIVE) {
            apply_segment(vm, WASM_TABLE_INIT, i, segment->table, segment->offset, segment->count);
        }
        vm->element_dropped[i] = segment->mode != SEGMENT_PASSIVE;
    }
    for (uint32_t i = 0; i < m->data_count; i++) {
        const DataSegment *segment = &m->data[i];
        if (segment->mode == SEGMENT_ACTIVE) {
            apply_segment(vm, WASM_MEMORY_INIT, i, 0, segment->offset, segment->bytes.size);
            vm->data_dropped[i] = true;
        }
    }
    vm_set_budget(vm, budget);
    return m->start && !vm->trap ? vm_call(vm, m->start - 1) : vm->trap;
}

Trap vm_call(Vm *vm, uint32_t function) {
    vm->trap = TRAP_NONE;
    // Engines take the fuel to start at zero or more, whatever the host has charged meanwhile.
    if (vm->fuel < 0 && !vm->meter.costs) {
        vm_set_budget(vm, vm_budget_left(vm));
    }
    vm->meter.function = function;
    vm->meter.depth = 1;
    vm->meter.position = 0;
    vm->desc.engine->run(vm, function);
    if (vm->trap == TRAP_OUT_OF_BOUNDS && vm->trap_address < vm->desc.guard_bytes) {
        vm->trap = TRAP_NULL_POINTER;
    }
    return vm->trap;
}

uint32_t vm_trap_depth(const Vm *vm) {
    return vm->desc.engine->trap_depth(vm);
}

VmFrame vm_trap_frame(const Vm *vm, uint32_t index) {
    return vm->desc.engine->trap_frame(vm, index);
}
