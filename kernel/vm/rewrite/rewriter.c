#include "kernel/vm/rewrite/rewriter.h"

#include "kernel/vm/bulk.h"
#include "kernel/vm/interpret/interpreter.h"
#include "kernel/vm/rewrite/module_writer.h"
#include "kernel/vm/sites.h"

typedef struct {
    // A backtrace is the interpreter's frames, and then these.
    uint32_t interpreted_depth;
    uint32_t depth;
    VmFrame frames[MAX_REWRITTEN_DEPTH + 1];
} Rewritten;

// The interpreter has the start of the engine's state.
static Rewritten **place_in(const Vm *vm) {
    return (Rewritten **)&vm->engine_state[COUNT_OF(vm->engine_state) - 1];
}

static Rewritten *rewritten_of(const Vm *vm) {
    Rewritten *self = NULL;
    __builtin_memcpy(&self, place_in(vm), sizeof(Rewritten *));
    return self;
}

static uint32_t function_at(const Module *module, uint32_t site) {
    uint32_t low = module->imported_functions;
    for (uint32_t high = module->function_count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        bool is_past = module->functions[middle].body.data > module->code_section.data + site;
        *(is_past ? &high : &low) = middle;
    }
    return low;
}

static int32_t stop_in(Vm *vm, uint32_t function, uint32_t site) {
    Rewritten *self = rewritten_of(vm);
    ENSURE(self->depth < COUNT_OF(self->frames));
    self->frames[self->depth++] = (VmFrame){function, site};
    return STOPPED;
}

static int32_t stop_at(Vm *vm, uint32_t site) {
    return stop_in(vm, function_at(vm->module, site), site);
}

int32_t rewritten_fault(Vm *vm, uint32_t site, int32_t fuel, Trap trap) {
    vm->fuel = fuel;
    vm->trap = trap;
    return stop_at(vm, site);
}

int32_t rewritten_bad_address(Vm *vm, uint32_t site, int32_t fuel, uint32_t base, uint32_t offset) {
    vm->trap_address = (uint64_t)base + min_u32(offset, INT32_MAX);
    return rewritten_fault(vm, site, fuel, TRAP_OUT_OF_BOUNDS);
}

int32_t rewritten_refuel(Vm *vm, uint32_t site, int32_t fuel) {
    if (vm->trap) {
        return stop_at(vm, site);
    }
    vm->fuel = fuel;
    if (vm_refuel(vm)) {
        return (int32_t)vm->fuel;
    }
    uint32_t function = function_at(vm->module, site);
    return stop_in(vm, function, interpreter_site_from(vm, function, site + 1));
}

static int32_t come_back(Vm *vm, uint32_t site) {
    return vm_keep_going(vm) ? (int32_t)vm->fuel : stop_at(vm, site);
}

int32_t rewritten_host(Vm *vm, uint32_t site, int32_t fuel, uint32_t import) {
    const VmHostFunction *host = &vm->imports[import];
    vm->fuel = fuel;
    host->call(vm, vm->stack, host->context);
    return come_back(vm, site);
}

int32_t rewritten_bulk(Vm *vm, uint32_t site, int32_t fuel, uint32_t opcode, uint32_t index,
                       uint32_t table) {
    vm->fuel = fuel;
    bulk_run(vm, opcode, index, table, vm->stack);
    return come_back(vm, site);
}

int32_t rewritten_interpret(Vm *vm, uint32_t function, int32_t fuel, uint32_t load) {
    vm->fuel = fuel;
    if (fuel < 0 && !vm_refuel(vm)) {
        return stop_in(vm, function, interpreter_site_from(vm, function, 0));
    }
    interpreter_run_within(vm, function, load % (1 << LOAD_SLOTS_SHIFT), load >> LOAD_SLOTS_SHIFT);
    if (vm->trap) {
        rewritten_of(vm)->interpreted_depth = INTERPRETER.trap_depth(vm);
        return STOPPED;
    }
    return (int32_t)vm->fuel;
}

void rewritten_note(Vm *vm, uint32_t address, uint32_t size) {
    vm_note_store(vm, address, size);
}

static bool load(Vm *vm, Arena *arena, Error *err) {
    const Module *module = vm->module;
    Rewritten *self = ARENA_ARRAY(arena, "call stack", Rewritten, 1);
    uint32_t *type_ids = ARENA_ARRAY(arena, "code", uint32_t, 1 + module->function_count);
    if (!arena_check(arena, err) || !INTERPRETER.load(vm, arena, err)) {
        return false;
    }
    __builtin_memcpy(place_in(vm), &self, sizeof(Rewritten *));
    type_ids[0] = UINT32_MAX;
    for (uint32_t i = 0; i < module->function_count; i++) {
        type_ids[i + 1] = module_function_type(module, i)->id;
    }
    size_t mark = arena->used;
    Bytes rewritten = module_rewrite(vm, type_ids, arena);
    bool is_compiled = rewritten.size && page_compile(vm, rewritten.data, rewritten.size);
    arena_rewind(arena, mark);
    return is_compiled || error_set(err, ERR_CODE_LIMIT,
                                    "the browser cannot compile the code, which may be too large. "
                                    "Use the interpreter.");
}

static void run(Vm *vm, uint32_t function) {
    Rewritten *self = rewritten_of(vm);
    const Module *module = vm->module;
    self->depth = self->interpreted_depth = 0;
    ENSURE(!vm->meter.costs && vm->memory_size >= module->memory.min * WASM_PAGE_BYTES);
    int32_t fuel = page_run(vm, function, module_function_type(module, function)->id,
                            (int32_t)vm->fuel, STOPPED);
    if (fuel == STOPPED) {
        vm_trap(vm, TRAP_CALL_DEPTH); // With no other cause, the browser's stack has overflowed.
    } else if ((vm->fuel = fuel) < 0) {
        vm_refuel(vm);
    }
    if (vm->trap && self->depth + self->interpreted_depth == 0) {
        SiteWalk sites = sites_of(module, function);
        stop_in(vm, function, sites_next(&sites));
    }
}

static uint32_t trap_depth(const Vm *vm) {
    const Rewritten *self = rewritten_of(vm);
    return self->interpreted_depth + self->depth;
}

static VmFrame trap_frame(const Vm *vm, uint32_t index) {
    const Rewritten *self = rewritten_of(vm);
    return index < self->interpreted_depth ? INTERPRETER.trap_frame(vm, index)
                                           : self->frames[index - self->interpreted_depth];
}

const VmEngine REWRITER = {"browser", load, run, trap_depth, trap_frame, NULL};
