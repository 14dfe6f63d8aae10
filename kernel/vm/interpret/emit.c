#include "kernel/vm/interpret/emit.h"

// Only this many operands at the top may be away from their slots, which keeps every search short.
enum { LOOSE_OPERANDS = 16 };

static uint32_t append(Emitter *e, Op op, const CodeWord *words, uint16_t count) {
    if (e->capacity - e->length <= count) {
        e->overflowed = true;
        return e->length - 1;
    }
    e->code[e->length++] = (CodeWord){.op = (uint16_t)op, .words = count + 1, .site = e->site};
    for (uint32_t i = 0; i < count; i++) {
        e->code[e->length++] = words[i];
    }
    e->instruction_count++;
    return e->length - 1;
}

uint32_t emit(Emitter *e, Op op, CodeWord operands) {
    return append(e, op, &operands, 1);
}

uint32_t emit_long(Emitter *e, Op op, CodeWord operands, CodeWord more) {
    return append(e, op, (CodeWord[]){operands, more}, 2);
}

static Cache cache_of(ValueType type) {
    return type == TYPE_F32 ? CACHE_F32 : type == TYPE_F64 ? CACHE_F64 : CACHE_INTEGER;
}

static void cache_drop(Emitter *e, uint16_t slot) {
    for (int i = 0; i < CACHE_COUNT; i++) {
        if (e->cached[i] == slot) {
            e->cached[i] = -1;
        }
    }
}

bool cache_holds(const Emitter *e, Operand operand) {
    return !operand.is_constant && e->cached[cache_of(operand.type)] == operand.slot;
}

void cache_note(Emitter *e, ValueType type, uint16_t slot) {
    cache_drop(e, slot);
    e->cached[cache_of(type)] = slot;
}

void cache_forget(Emitter *e) {
    for (int i = 0; i < CACHE_COUNT; i++) {
        e->cached[i] = -1;
    }
}

void operand_copy(Emitter *e, uint16_t to, Operand from) {
    bool wide = type_is_wide(from.type);
    if (!from.is_constant && from.slot == to) {
        return;
    }
    if (!from.is_constant) {
        emit(e, wide ? OP_COPY64_S : OP_COPY32_S, (CodeWord){.d = to, .a = from.slot});
    } else if (wide) {
        emit_long(e, OP_CONST64_S, (CodeWord){.d = to}, (CodeWord){.bits = from.bits});
    } else {
        emit(e, OP_CONST32_S, (CodeWord){.d = to, .b = (uint32_t)from.bits});
    }
    cache_drop(e, to);
}

uint16_t operand_slot(Emitter *e, Operand operand) {
    operand_copy(e, operand.slot, operand);
    return operand.slot;
}

static void settle(Emitter *e, uint32_t height) {
    Operand *operand = &e->stack[height];
    operand_copy(e, emit_home(e, height), *operand);
    *operand = (Operand){.slot = emit_home(e, height), .type = operand->type};
}

void operands_settle(Emitter *e, uint32_t count) {
    for (uint32_t i = min_u32(count, LOOSE_OPERANDS); i > 0; i--) {
        settle(e, e->height - i);
    }
}

void operands_detach(Emitter *e, uint16_t local) {
    for (uint32_t i = min_u32(e->height, LOOSE_OPERANDS); i > 0; i--) {
        if (e->stack[e->height - i].slot == local) {
            settle(e, e->height - i);
        }
    }
}

static void push(Emitter *e, Operand operand) {
    if (e->height >= LOOSE_OPERANDS) {
        settle(e, e->height - LOOSE_OPERANDS);
    }
    e->stack[e->height++] = operand;
}

void operand_push(Emitter *e, ValueType type, uint16_t slot) {
    push(e, (Operand){.slot = slot, .type = (uint8_t)type});
}

void operand_push_constant(Emitter *e, ValueType type, uint64_t bits) {
    push(e, (Operand){bits, emit_home(e, e->height), (uint8_t)type, true});
}

void operand_push_results(Emitter *e, Bytes types) {
    for (uint32_t i = 0; i < types.size; i++) {
        operand_push(e, types.data[i], emit_home(e, e->height));
    }
}

Mode operands_one(Emitter *e, Operand x, CodeWord *word) {
    word->a = operand_slot(e, x);
    return cache_holds(e, x) ? MODE_A : MODE_S;
}

static bool as_immediate(Operand operand, uint32_t *immediate) {
    bool is_double = operand.type == TYPE_F64;
    *immediate = (uint32_t)(operand.bits >> (is_double ? 32 : 0));
    uint64_t restored = is_double                  ? (uint64_t)*immediate << 32
                        : operand.type == TYPE_I64 ? (uint64_t)(int64_t)(int32_t)*immediate
                                                   : *immediate;
    return operand.is_constant && restored == operand.bits;
}

Mode operands_two(Emitter *e, Operand x, Operand y, bool may_swap, CodeWord *word) {
    if (may_swap && (x.is_constant || cache_holds(e, y))) {
        Operand was_x = x;
        x = y;
        y = was_x;
    }
    bool x_cached = operands_one(e, x, word) == MODE_A;
    if (as_immediate(y, &word->b)) {
        return x_cached ? MODE_AI : MODE_SI;
    }
    word->b = operand_slot(e, y);
    return x_cached ? MODE_AS : cache_holds(e, y) ? MODE_SA : MODE_SS;
}
