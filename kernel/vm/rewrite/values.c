#include "kernel/vm/rewrite/writer.h"

// Memory.

static const uint8_t ACCESS_BYTES[WASM_MEMORY_SIZE] = {
#define LOAD(code, name, type, stored) [code] = sizeof(stored),
#define STORE LOAD
#include "kernel/vm/access.def"
};

typedef struct {
    uint32_t offset;
    uint32_t size;
} Access;

static bool can_grow(const Vm *vm) {
    const Limits *pages = &vm->module->memory;
    return pages->min < min_u32(pages->max, vm->desc.memory_bytes / WASM_PAGE_BYTES);
}

// The addresses to which the offset may be added, in the memory as it is at first.
typedef struct {
    uint32_t first;
    uint32_t count;
} Bases;

static Bases good_bases(const Vm *vm, Access access) {
    int64_t first = max_i64((int64_t)vm->desc.guard_bytes - access.offset, 0);
    int64_t last = (int64_t)vm->module->memory.min * WASM_PAGE_BYTES - access.size - access.offset;
    return (Bases){(uint32_t)first, (uint32_t)max_i64(last - first + 1, 0)};
}

// Pushes whether the access from OWN_ADDRESS passes one of the Vm's limits, which may change.
static void write_past_reach(Writer *w, Access access, const uint64_t reach[4]) {
    int64_t shift = (int64_t)access.offset - w->vm->desc.guard_bytes;
    const uint64_t *limit = &reach[__builtin_ctz(access.size)];
    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    if (shift <= 0) { // Then what wraps at 32 bits comes out past any limit.
        out_i32(&w->code, (uint32_t)shift);
        out_byte(&w->code, WASM_I32_ADD);
        out_fetch(&w->code, TYPE_I32, limit);
        out_byte(&w->code, WASM_I32_GE_U);
    } else {
        out_byte(&w->code, WASM_I64_EXTEND_I32_U);
        out_i64(&w->code, shift);
        out_byte(&w->code, WASM_I64_ADD);
        out_fetch(&w->code, TYPE_I64, limit);
        out_byte(&w->code, WASM_I64_GE_U);
    }
}

static void write_bounds_check(Writer *w, Access access) {
    if (can_grow(w->vm)) {
        write_past_reach(w, access, w->vm->reach);
    } else {
        Bases bases = good_bases(w->vm, access);
        write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
        out_i32(&w->code, bases.first);
        out_byte(&w->code, WASM_I32_SUB);
        out_i32(&w->code, bases.count);
        out_byte(&w->code, WASM_I32_GE_U);
    }
    write_rare_if(w);
    write_fault_start(w);
    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    out_i32(&w->code, access.offset);
    write_fault_end(w, HELPER_BAD_ADDRESS);
    out_byte(&w->code, WASM_END);
}

// An offset that would wrap here is one that the check never lets by.
static void write_access(Writer *w, const Instr *instr) {
    out_access(&w->code, (uint8_t)instr->opcode, address_of(w->vm->memory) + instr->index);
}

static void write_load(Writer *w, const Instr *instr) {
    Access access = {instr->index, ACCESS_BYTES[instr->opcode]};
    Bases bases = good_bases(w->vm, access);
    if (!w->follows_constant || (uint32_t)w->constant - bases.first >= bases.count) {
        write_own(w, WASM_LOCAL_SET, OWN_ADDRESS);
        write_bounds_check(w, access);
        write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    }
    write_access(w, instr);
}

static void write_sum(Writer *w, Access access) {
    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    out_i32(&w->code, access.offset);
    out_byte(&w->code, WASM_I32_ADD);
}

// A store beneath the watch takes one comparison, and one above it needs no call.
static void write_store(Writer *w, const Instr *instr) {
    Access access = {instr->index, ACCESS_BYTES[instr->opcode]};
    OwnLocal value = own_of(instr->params.data[1]);
    write_own(w, WASM_LOCAL_SET, value);
    write_own(w, WASM_LOCAL_SET, OWN_ADDRESS);
    write_past_reach(w, access, w->vm->unwatched_reach);
    write_rare_if(w);
    write_bounds_check(w, access);
    write_sum(w, access);
    out_fetch(&w->code, TYPE_I32, &w->vm->watch.end);
    out_byte(&w->code, WASM_I32_LT_U);
    write_rare_if(w);
    out_i32(&w->code, address_of(w->vm));
    write_sum(w, access);
    out_i32(&w->code, access.size);
    out_op(&w->code, WASM_CALL, HELPER_NOTE);
    out_byte(&w->code, WASM_END);
    out_byte(&w->code, WASM_END);
    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    write_own(w, WASM_LOCAL_GET, value);
    write_access(w, instr);
}

// Globals.

static bool is_stack_pointer(const Writer *w, uint32_t global) {
    const Global *first = &w->module->globals[0];
    return w->vm->desc.guard_bytes && global == 0 && first->type == TYPE_I32 && first->is_mutable;
}

// Whether the `i32.const size, i32.sub` with which compiled C opens a frame come next.
static bool peek_frame_size(const Writer *w, uint32_t *size_bytes) {
    Reader ahead = w->reader;
    if (read_byte(&ahead) != WASM_I32_CONST) {
        return false;
    }
    *size_bytes = (uint32_t)read_signed(&ahead, 32);
    return read_byte(&ahead) == WASM_I32_SUB;
}

static void write_global_get(Writer *w, uint32_t global) {
    const uint64_t *place = &w->vm->globals[global];
    uint32_t size_bytes = 0;
    if (is_stack_pointer(w, global) && peek_frame_size(w, &size_bytes)) {
        out_fetch(&w->code, TYPE_I64, place);
        out_i64(&w->code, (int64_t)size_bytes + w->vm->desc.guard_bytes);
        out_byte(&w->code, WASM_I64_LT_U);
        write_fault_if(w, TRAP_STACK_OVERFLOW);
    }
    out_fetch(&w->code, w->module->globals[global].type, place);
}

static void write_stack_check(Writer *w) {
    write_own(w, WASM_LOCAL_TEE, OWN_I32);
    out_i32(&w->code, w->vm->desc.guard_bytes);
    out_byte(&w->code, WASM_I32_LT_U);
    write_own(w, WASM_LOCAL_GET, OWN_I32);
    out_i32(&w->code, (uint32_t)w->module->globals[0].initial);
    out_byte(&w->code, WASM_I32_GT_U);
    out_byte(&w->code, WASM_I32_OR);
    write_fault_if(w, TRAP_STACK_OVERFLOW);
    write_own(w, WASM_LOCAL_GET, OWN_I32);
}

// The high half of a narrow one stays zero, since globals are hashed.
static void write_global_set(Writer *w, uint32_t global) {
    ValueType type = w->module->globals[global].type;
    if (is_stack_pointer(w, global)) {
        write_stack_check(w);
    }
    if (type == TYPE_F32 || type == TYPE_F64) {
        out_byte(&w->code, type == TYPE_F32 ? WASM_I32_REINTERPRET_F32 : WASM_I64_REINTERPRET_F64);
    }
    if (!type_is_wide(type)) {
        out_byte(&w->code, WASM_I64_EXTEND_I32_U);
    }
    write_own(w, WASM_LOCAL_SET, OWN_I64);
    out_keep(&w->code, TYPE_I64, &w->vm->globals[global], own_index(w, OWN_I64));
}

// Numbers.

static void write_division_check(Writer *w, const Instr *instr) {
    ValueType type = instr->params.data[0];
    bool is_wide = type == TYPE_I64;
    uint64_t minus_one = is_wide ? UINT64_MAX : UINT32_MAX;
    if (w->follows_constant && w->constant != 0 && w->constant != minus_one) {
        return;
    }
    write_own(w, WASM_LOCAL_TEE, own_of(type));
    out_byte(&w->code, is_wide ? WASM_I64_EQZ : WASM_I32_EQZ);
    write_fault_if(w, TRAP_DIVIDE_BY_ZERO);
    if (instr->opcode == WASM_I32_DIV_S || instr->opcode == WASM_I64_DIV_S) {
        OwnLocal dividend = is_wide ? OWN_DIVIDEND64 : OWN_ADDRESS;
        write_own(w, WASM_LOCAL_TEE, dividend);
        out_constant(&w->code, type, minus_one ^ minus_one >> 1);
        out_byte(&w->code, is_wide ? WASM_I64_EQ : WASM_I32_EQ);
        write_own(w, WASM_LOCAL_GET, own_of(type));
        out_constant(&w->code, type, minus_one);
        out_byte(&w->code, is_wide ? WASM_I64_EQ : WASM_I32_EQ);
        out_byte(&w->code, WASM_I32_AND);
        write_fault_if(w, TRAP_INTEGER_OVERFLOW);
        write_own(w, WASM_LOCAL_GET, dividend);
    }
    write_own(w, WASM_LOCAL_GET, own_of(type));
}

static void write_compared(Writer *w, uint8_t comparison, double bound) {
    write_own(w, WASM_LOCAL_GET, OWN_F64);
    out_constant(&w->code, TYPE_F64, (VmSlot){.F64 = bound}.I64);
    out_byte(&w->code, comparison);
}

// The float must lie strictly between the bounds.
static void write_truncation_check(Writer *w, ValueType type, double low, double high) {
    write_own(w, WASM_LOCAL_TEE, own_of(type));
    if (type == TYPE_F32) {
        write_own(w, WASM_LOCAL_GET, OWN_F32);
        out_byte(&w->code, WASM_F64_PROMOTE_F32);
        write_own(w, WASM_LOCAL_SET, OWN_F64);
    }
    write_compared(w, WASM_F64_GT, low);
    write_compared(w, WASM_F64_LT, high);
    out_byte(&w->code, WASM_I32_AND);
    out_byte(&w->code, WASM_I32_EQZ);
    write_rare_if(w);
    write_fault_start(w);
    out_i32(&w->code, TRAP_INTEGER_OVERFLOW);
    out_i32(&w->code, TRAP_NAN_TO_INTEGER);
    write_compared(w, WASM_F64_LE, __builtin_inf());
    out_byte(&w->code, WASM_SELECT);
    write_fault_end(w, HELPER_FAULT);
    out_byte(&w->code, WASM_END);
}

static void write_numeric_check(Writer *w, const Instr *instr) {
    const double under_s64 = -0x1.0000000000001p63; // The next double.
    ValueType type = instr->params.data[0];
    switch (instr->opcode) {
    case WASM_I32_DIV_S ... WASM_I32_REM_U:
    case WASM_I64_DIV_S ... WASM_I64_REM_U: write_division_check(w, instr); break;
    case WASM_I32_TRUNC_F32_S:
    case WASM_I32_TRUNC_F64_S: write_truncation_check(w, type, -0x1p31 - 1, 0x1p31); break;
    case WASM_I32_TRUNC_F32_U:
    case WASM_I32_TRUNC_F64_U: write_truncation_check(w, type, -1, 0x1p32); break;
    case WASM_I64_TRUNC_F32_S:
    case WASM_I64_TRUNC_F64_S: write_truncation_check(w, type, under_s64, 0x1p63); break;
    case WASM_I64_TRUNC_F32_U:
    case WASM_I64_TRUNC_F64_U: write_truncation_check(w, type, -1, 0x1p64); break;
    default: break;
    }
}

static void write_canonical(Writer *w, ValueType type) {
    VmSlot nan =
        type == TYPE_F32 ? (VmSlot){.F32 = __builtin_nanf("")} : (VmSlot){.F64 = __builtin_nan("")};
    write_own(w, WASM_LOCAL_TEE, own_of(type));
    write_own(w, WASM_LOCAL_GET, own_of(type));
    out_byte(&w->code, type == TYPE_F32 ? WASM_F32_NE : WASM_F64_NE);
    write_rare_if(w);
    out_constant(&w->code, type, nan.I64);
    write_own(w, WASM_LOCAL_SET, own_of(type));
    out_byte(&w->code, WASM_END);
    write_own(w, WASM_LOCAL_GET, own_of(type));
}

static void write_numeric(Writer *w, const Instr *instr, Bytes raw) {
    write_numeric_check(w, instr);
    out_bytes(&w->code, raw);
    if (opcode_makes_nan(instr->opcode) && !sites_have(w->unseen_nans, w->site)) {
        write_canonical(w, instr->results.data[0]);
    }
}

// Returns by how much the stack grows.
static int write_other(Writer *w, const Instr *instr) {
    uint32_t index = instr->index;
    switch (instr->opcode) {
    case WASM_LOCAL_GET:
    case WASM_LOCAL_SET:
    case WASM_LOCAL_TEE:
        out_op(&w->code, (uint8_t)instr->opcode,
               index < w->type->params.size ? index : index + OWN_COUNT);
        return (instr->opcode == WASM_LOCAL_GET) - (instr->opcode == WASM_LOCAL_SET);
    case WASM_GLOBAL_GET: write_global_get(w, index); return 1;
    case WASM_GLOBAL_SET: write_global_set(w, index); return -1;
    case WASM_SELECT:
    case WASM_SELECT_TYPED: out_byte(&w->code, WASM_SELECT); return -2;
    case WASM_DROP: out_byte(&w->code, WASM_DROP); return -1;
    case WASM_REF_IS_NULL: out_byte(&w->code, WASM_I32_EQZ); return 0;
    default: ENSURE(instr->opcode == WASM_NOP); return 0;
    }
}

void write_value(Writer *w, const Instr *instr, Bytes raw) {
    switch (instr->form) {
    case FORM_CONST: out_constant(&w->code, instr->results.data[0], instr->bits); break;
    case FORM_UNARY:
    case FORM_BINARY: write_numeric(w, instr, raw); break;
    case FORM_LOAD: write_load(w, instr); break;
    case FORM_STORE: write_store(w, instr); break;
    default: w->height += (uint32_t)write_other(w, instr); return;
    }
    w->height += instr->results.size - instr->params.size;
}
