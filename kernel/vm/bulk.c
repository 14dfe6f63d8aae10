#include "kernel/vm/bulk.h"

static const uint32_t GROW_FAILED = UINT32_MAX;

// How many places an access of `size` bytes has between the guard and `end`.
static uint64_t starts_before(const Vm *vm, uint32_t end, int size) {
    return (uint64_t)max_i64((int64_t)end - vm->desc.guard_bytes - size + 1, 0);
}

// Of what is reserved for the memory to grow into, the part that is poisoned.
static uint32_t poisoned_bytes(const Vm *vm) {
    return min_u32(vm->desc.memory_bytes - vm->memory_size, POISON_REACH_BYTES);
}

void bulk_resize_memory(Vm *vm, uint32_t size_bytes) {
    if (size_bytes != vm->memory_size) {
        unpoison(vm->memory + vm->memory_size, poisoned_bytes(vm));
        vm->memory_size = size_bytes;
        poison(vm->memory + vm->memory_size, poisoned_bytes(vm));
    }
    uint32_t unwatched_end = vm->watch.end ? min_u32(vm->watch.first, size_bytes) : size_bytes;
    for (uint32_t i = 0; i < COUNT_OF(vm->reach); i++) {
        vm->reach[i] = starts_before(vm, size_bytes, 1 << i);
        vm->unwatched_reach[i] = starts_before(vm, unwatched_end, 1 << i);
    }
}

static uint32_t grow_memory(Vm *vm, uint32_t pages) {
    uint32_t had = vm->memory_size / WASM_PAGE_BYTES;
    uint32_t most = min_u32(vm->module->memory.max, vm->desc.memory_bytes / WASM_PAGE_BYTES);
    if (pages > most - had) {
        return GROW_FAILED;
    }
    bulk_resize_memory(vm, (had + pages) * WASM_PAGE_BYTES);
    return had;
}

static void move(Vm *vm, void *to, const void *from, size_t size_bytes) {
    if (!vm->trap && size_bytes) {
        vm_charge(vm, size_bytes / VM_BYTES_PER_INSTRUCTION);
        memmove(to, from, size_bytes);
    }
}

static void fill_memory(Vm *vm, uint32_t address, uint8_t value, uint32_t size) {
    uint8_t *to = vm_bytes(vm, address, size);
    if (!vm->trap && size) {
        vm_charge(vm, size / VM_BYTES_PER_INSTRUCTION);
        memset(to, value, size);
    }
}

static void init_memory(Vm *vm, uint32_t segment, uint32_t to, uint32_t from, uint32_t size) {
    Bytes source = vm->module->data[segment].bytes;
    if (!range_fits(from, size, vm->data_dropped[segment] ? 0 : source.size)) {
        vm->trap_address = to;
        vm_trap(vm, TRAP_OUT_OF_BOUNDS);
        return;
    }
    move(vm, vm_bytes(vm, to, size), source.data + from, size);
}

static uint32_t *entries_at(Vm *vm, uint32_t *entries, uint32_t size, uint32_t at, uint32_t count) {
    if (!range_fits(at, count, size)) {
        vm_trap(vm, TRAP_TABLE_BOUNDS);
        return NULL;
    }
    return entries + at;
}

static uint32_t *table_at(Vm *vm, uint32_t table, uint32_t at, uint32_t count) {
    return entries_at(vm, vm->tables[table].entries, vm->tables[table].size, at, count);
}

static void fill_table(Vm *vm, uint32_t table, uint32_t at, uint32_t value, uint32_t count) {
    uint32_t *entries = table_at(vm, table, at, count);
    if (entries) {
        vm_charge(vm, count * sizeof *entries / VM_BYTES_PER_INSTRUCTION);
        for (uint32_t i = 0; i < count; i++) {
            entries[i] = value;
        }
    }
}

static uint32_t grow_table(Vm *vm, uint32_t table, uint32_t value, uint32_t count) {
    uint32_t had = vm->tables[table].size;
    if (count > vm->tables[table].capacity - had) {
        return GROW_FAILED;
    }
    vm->tables[table].size += count;
    fill_table(vm, table, had, value, count);
    return had;
}

void bulk_run(Vm *vm, Opcode opcode, uint32_t index, uint32_t table, VmSlot *slots) {
    uint32_t a = slots[0].I32;
    uint32_t b = slots[1].I32;
    uint32_t count = slots[2].I32;
    switch (opcode) {
    case WASM_MEMORY_SIZE: slots[0].I32 = vm->memory_size / WASM_PAGE_BYTES; break;
    case WASM_MEMORY_GROW: slots[0].I32 = grow_memory(vm, a); break;
    case WASM_MEMORY_FILL: fill_memory(vm, a, (uint8_t)b, count); break;
    case WASM_MEMORY_INIT: init_memory(vm, index, a, b, count); break;
    case WASM_MEMORY_COPY: {
        const uint8_t *from = vm_bytes_to_read(vm, b, count);
        move(vm, vm_bytes(vm, a, count), from, count);
        break;
    }
    case WASM_DATA_DROP: vm->data_dropped[index] = true; break;
    case WASM_ELEM_DROP: vm->element_dropped[index] = true; break;
    case WASM_TABLE_SIZE: slots[0].I32 = vm->tables[table].size; break;
    case WASM_TABLE_GROW: slots[0].I32 = grow_table(vm, table, a, b); break;
    case WASM_TABLE_SET: fill_table(vm, table, a, b, 1); break;
    case WASM_TABLE_FILL: fill_table(vm, table, a, b, count); break;
    case WASM_TABLE_GET: move(vm, slots, table_at(vm, table, a, 1), sizeof(uint32_t)); break;
    case WASM_TABLE_COPY:
        move(vm, table_at(vm, table, a, count), table_at(vm, index, b, count),
             count * sizeof(uint32_t));
        break;
    case WASM_TABLE_INIT: {
        const ElementSegment *segment = &vm->module->elements[index];
        uint32_t size = vm->element_dropped[index] ? 0 : segment->count;
        move(vm, table_at(vm, table, a, count), entries_at(vm, segment->references, size, b, count),
             count * sizeof(uint32_t));
        break;
    }
    default: ENSURE(false);
    }
}
