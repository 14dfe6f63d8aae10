#include "kernel/history/machine.h"

#include "kernel/vm/bulk.h"

enum { LINE_BYTES = 64 };

static inline bool line_is_zero(const uint8_t *at) {
    typedef uint64_t Words __attribute__((vector_size(16), aligned(1), may_alias));
    const Words *words = (const Words *)at;
    Words any = words[0] | words[1] | words[2] | words[3];
    return !(any[0] | any[1]);
}

// Passes over the lines that are zero, or over those that are not.
static uint32_t skip(const Vm *vm, uint32_t at, uint32_t end, bool zero) {
    while (at < end && line_is_zero(vm->memory + at) == zero) {
        at += LINE_BYTES;
    }
    return at;
}

void memory_write(const Vm *vm, StreamOut *out) {
    uint32_t size = vm->memory_size;
    stream_put_u32(out, size);
    for (uint32_t start = 0; (start = skip(vm, start, size, true)) < size;) {
        uint32_t end = skip(vm, start, size, false);
        stream_put_u32(out, start);
        stream_put_u32(out, end - start);
        stream_put(out, vm->memory + start, end - start);
        start = end;
    }
}

void memory_read(Vm *vm, StreamIn *in) {
    for (uint32_t at = 0; (at = skip(vm, at, vm->memory_size, true)) < vm->memory_size;) {
        memset(vm->memory + at, 0, LINE_BYTES);
    }
    const Limits *pages = &vm->module->memory;
    uint32_t least = pages->min * WASM_PAGE_BYTES;
    uint32_t size = stream_has_more(in) ? stream_get_up_to(in, vm->desc.memory_bytes) : least;
    bool is_possible =
        size >= least && size % WASM_PAGE_BYTES == 0 && size / WASM_PAGE_BYTES <= pages->max;
    bulk_resize_memory(vm, stream_require(in, is_possible) ? size : least);
    while (stream_has_more(in)) {
        uint32_t start = stream_get_u32(in);
        Bytes span = stream_take(in, stream_get_u32(in));
        if (stream_require(in, span.size && range_fits(start, span.size, size))) {
            memcpy(vm->memory + start, span.data, span.size);
        }
    }
}

void instance_write(const Vm *vm, StreamOut *out) {
    const Module *module = vm->module;
    stream_put(out, vm->globals, module->global_count * sizeof *vm->globals);
    for (uint32_t i = 0; i < module->table_count; i++) {
        stream_put_u32(out, vm->tables[i].size);
        stream_put(out, vm->tables[i].entries, vm->tables[i].size * sizeof(uint32_t));
    }
    stream_put(out, vm->element_dropped, module->element_count);
    stream_put(out, vm->data_dropped, module->data_count);
}

static void reset_instance(Vm *vm) {
    const Module *module = vm->module;
    for (uint32_t i = 0; i < module->global_count; i++) {
        vm->globals[i] = module->globals[i].initial;
    }
    for (uint32_t i = 0; i < module->table_count; i++) {
        memset(vm->tables[i].entries, 0, vm->tables[i].size * sizeof(uint32_t));
        vm->tables[i].size = module->tables[i].limits.min;
    }
    memset(vm->element_dropped, 0, module->element_count);
    memset(vm->data_dropped, 0, module->data_count);
}

// Engines call through references with no check of its own.
static void read_globals(Vm *vm, StreamIn *in) {
    const Module *module = vm->module;
    for (uint32_t i = 0; i < module->global_count; i++) {
        const Global *global = &module->globals[i];
        uint64_t value = 0;
        stream_get(in, &value, sizeof value);
        if (stream_require(
                in, (global->is_mutable || value == global->initial) &&
                        (type_is_wide(global->type) || value <= UINT32_MAX) &&
                        (!type_is_reference(global->type) || value <= module->function_count))) {
            vm->globals[i] = value;
        }
    }
}

static void read_table(VmTable *table, uint32_t function_count, StreamIn *in) {
    uint32_t size = stream_get_up_to(in, table->capacity);
    if (stream_require(in, size >= table->size)) {
        table->size = size;
    }
    for (uint32_t i = 0; i < table->size; i++) {
        table->entries[i] = stream_get_up_to(in, function_count);
    }
}

static void read_flags(bool *flags, uint32_t count, StreamIn *in) {
    Bytes bytes = stream_take(in, count);
    for (uint32_t i = 0; i < bytes.size && stream_require(in, bytes.data[i] <= 1); i++) {
        flags[i] = bytes.data[i];
    }
}

void instance_read(Vm *vm, StreamIn *in) {
    const Module *module = vm->module;
    reset_instance(vm);
    if (!stream_has_more(in)) {
        return;
    }
    read_globals(vm, in);
    for (uint32_t i = 0; i < module->table_count; i++) {
        read_table(&vm->tables[i], module->function_count, in);
    }
    read_flags(vm->element_dropped, module->element_count, in);
    read_flags(vm->data_dropped, module->data_count, in);
}
