#include "kernel/vm/rewrite/module_writer.h"

#include "kernel/vm/rewrite/writer.h"

enum {
    SECTION_CUSTOM = 0,
    SECTION_TYPE = 1,
    SECTION_IMPORT = 2,
    SECTION_FUNCTION = 3,
    SECTION_TABLE = 4,
    SECTION_EXPORT = 7,
    SECTION_ELEMENT = 9,
    SECTION_CODE = 10,
    FUNCTION_TYPE = 0x60,
};

// Compiled C grows about fivefold, and a run of nothing but stores fifteenfold.
enum { ROOM_A_BYTE = 32, SPARE_ROOM_BYTES = 256 * KIB };

static const struct {
    const char *name;
    uint8_t params;
    uint8_t results;
} HELPERS[] = {
#define HELPER(number, name, params, results) {#name, params, results},
#include "kernel/vm/rewrite/helpers.def"
};

static uint32_t open_section(Output *out, uint8_t id, uint32_t count) {
    out_byte(out, id);
    uint32_t gap = out_gap(out);
    out_unsigned(out, count);
    return gap;
}

static void write_list(Output *out, Bytes types, Bytes more) {
    out_unsigned(out, types.size + more.size);
    for (uint32_t i = 0; i < types.size; i++) {
        out_byte(out, out_type_of(types.data[i]));
    }
    out_bytes(out, more);
}

static void write_type(Output *out, Bytes params, Bytes results, bool has_fuel) {
    static const uint8_t FUEL_AND_LOAD[] = {TYPE_I32, TYPE_I64};
    out_byte(out, FUNCTION_TYPE);
    write_list(out, params, (Bytes){FUEL_AND_LOAD, has_fuel ? 2 : 0});
    write_list(out, results, (Bytes){FUEL_AND_LOAD, has_fuel ? 1 : 0});
}

static void write_types(Output *out, const Module *m) {
    static const uint8_t WORDS[] = {TYPE_I32, TYPE_I32, TYPE_I32, TYPE_I32, TYPE_I32, TYPE_I32};
    uint32_t gap = open_section(out, SECTION_TYPE, type_index(m->type_count, 0));
    for (int i = 0; i < HELPER_COUNT; i++) {
        write_type(out, (Bytes){WORDS, HELPERS[i].params}, (Bytes){WORDS, HELPERS[i].results},
                   false);
    }
    for (const FunctionType *type = m->types; type < m->types + m->type_count; type++) {
        write_type(out, type->params, type->results, false);
        write_type(out, BYTES_OF(""), type->results, false);
        write_type(out, type->params, type->results, true);
    }
    out_fill_size(out, gap);
}

static void write_imports(Output *out, const Vm *vm) {
    uint32_t gap = open_section(out, SECTION_IMPORT, HELPER_COUNT + 1);
    for (uint32_t i = 0; i < HELPER_COUNT; i++) {
        out_name(out, "core");
        out_name(out, HELPERS[i].name);
        out_op(out, EXTERN_FUNCTION, i);
    }
    out_name(out, "core");
    out_name(out, "memory");
    // With its least size known, the browser need not check the constant addresses.
    out_op(out, EXTERN_MEMORY, 0);
    out_unsigned(out, max_u32(address_of(vm), address_of(vm->stack)) / WASM_PAGE_BYTES + 1);
    out_fill_size(out, gap);
}

static void write_declarations(Output *out, const Module *m) {
    uint32_t gap = open_section(out, SECTION_FUNCTION, m->function_count + 1);
    for (uint32_t i = 0; i < m->function_count; i++) {
        out_unsigned(out, type_index(module_function_type(m, i)->id, AS_FUNCTION));
    }
    out_unsigned(out, HELPER_REFUEL); // `run` has the same type.
    out_fill_size(out, gap);

    gap = open_section(out, SECTION_TABLE, 1);
    out_op(out, TYPE_FUNCREF, 1); // It has a largest size.
    out_unsigned(out, 1 + m->function_count);
    out_unsigned(out, 1 + m->function_count);
    out_fill_size(out, gap);

    gap = open_section(out, SECTION_EXPORT, 1);
    out_name(out, "run");
    out_op(out, EXTERN_FUNCTION, HELPER_COUNT + m->function_count);
    out_fill_size(out, gap);

    gap = open_section(out, SECTION_ELEMENT, 1);
    out_byte(out, 0); // Active, in the first table.
    out_i32(out, 1);
    out_op(out, WASM_END, m->function_count);
    for (uint32_t i = 0; i < m->function_count; i++) {
        out_unsigned(out, HELPER_COUNT + i);
    }
    out_fill_size(out, gap);
}

// run(function, type id, fuel) calls a function with the values on the Vm's stack, and gives the
// fuel that is left.
static void write_run(Output *out, const Vm *vm) {
    enum { FUNCTION, TYPE, FUEL, FIRST_SPARE };
    uint32_t gap = out_gap(out);
    out_unsigned(out, 1 + TYPE_I32 - TYPE_F64);
    for (uint8_t type = TYPE_I32; type >= TYPE_F64; type--) {
        out_byte(out, 1);
        out_byte(out, type);
    }
    for (uint32_t id = 0; id < vm->module->type_count; id++) {
        const FunctionType *type = &vm->module->types[id];
        if (type->id != id) {
            continue;
        }
        out_op(out, WASM_LOCAL_GET, TYPE);
        out_i32(out, id);
        out_byte(out, WASM_I32_EQ);
        out_op(out, WASM_IF, WASM_EMPTY_BLOCK);
        for (uint32_t i = 0; i < type->params.size; i++) {
            out_fetch(out, type->params.data[i], &vm->stack[i]);
        }
        out_op(out, WASM_LOCAL_GET, FUEL);
        out_i64(out, 0);
        out_op(out, WASM_LOCAL_GET, FUNCTION);
        out_i32(out, 1);
        out_byte(out, WASM_I32_ADD);
        out_op(out, WASM_CALL_INDIRECT, type_index(id, AS_FUNCTION));
        out_byte(out, 0);
        out_op(out, WASM_LOCAL_SET, FUEL);
        for (uint32_t i = type->results.size; i-- > 0;) {
            uint32_t spare = FIRST_SPARE + own_of(type->results.data[i]) - OWN_I32;
            out_op(out, WASM_LOCAL_SET, spare);
            out_keep(out, type->results.data[i], &vm->stack[i], spare);
        }
        out_byte(out, WASM_END);
    }
    out_op(out, WASM_LOCAL_GET, FUEL);
    out_byte(out, WASM_END);
    out_fill_size(out, gap);
}

// The hints must come before the code, but are found with it.
static void write_hints_and_code(Writer *w) {
    const Module *m = w->module;
    out_byte(&w->hints, SECTION_CUSTOM);
    uint32_t hints_gap = out_gap(&w->hints);
    out_name(&w->hints, "metadata.code.branch_hint");
    uint32_t count_gap = out_gap(&w->hints);
    uint32_t code_gap = open_section(&w->code, SECTION_CODE, m->function_count + 1);
    uint32_t hinted = 0;
    for (uint32_t i = 0; i < m->function_count && !w->code.overflowed; i++) {
        hinted += write_function(w, i);
    }
    write_run(&w->code, w->vm);
    out_fill(&w->hints, count_gap, hinted);
    out_fill_size(&w->hints, hints_gap);
    out_fill_size(&w->code, code_gap);
}

Bytes module_rewrite(const Vm *vm, const uint32_t *type_ids, Arena *arena) {
    const Module *m = vm->module;
    Writer *w = ARENA_ARRAY(arena, "rewriter", Writer, 1);
    SiteSet switched = {arena_take(arena, "rewriter", m->code_section.size / 8 + 1)};
    SiteSet unseen_nans = {arena_take(arena, "rewriter", m->code_section.size / 8 + 1)};
    Flow *flow = flow_new(vm, arena);
    if (arena->refused) {
        return (Bytes){0};
    }
    size_t free_bytes = 0;
    uint8_t *space = arena_free_space(arena, &free_bytes);
    uint32_t room = min_u32((uint32_t)free_bytes, m->binary.size * ROOM_A_BYTE + SPARE_ROOM_BYTES);
    uint32_t head_room = room / 4;
    w->vm = vm;
    w->module = m;
    w->type_ids = type_ids;
    w->flow = flow;
    w->switched = switched;
    w->unseen_nans = unseen_nans;
    w->hints = (Output){.data = space, .capacity = head_room};
    w->code = (Output){.data = space + head_room, .capacity = room - head_room};

    Output *head = &w->hints;
    out_bytes(head, BYTES_OF("\0asm\1\0\0\0"));
    write_types(head, m);
    write_imports(head, vm);
    write_declarations(head, m);
    write_hints_and_code(w);
    arena_keep(arena, "rewriter", head_room + w->code.length);
    if (head->overflowed || w->code.overflowed) {
        return (Bytes){0};
    }
    memmove(space + head->length, w->code.data, w->code.length);
    return (Bytes){space, head->length + w->code.length};
}
