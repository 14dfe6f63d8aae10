#include "kernel/vm/code/translator.h"

// Only this many operands at the top may be away from their slots, which keeps every search short.
enum { LOOSE_OPERANDS = 16 };

void operand_copy(Translator *t, uint16_t to, Operand from) {
    if (from.is_constant || from.value.slot != to) {
        Step copy = {.kind = STEP_COPY, .d = {.slot = to, .type = from.value.type}};
        operand_as_b(&copy, from);
        step_emit(t, &copy);
    }
}

Value operand_in_slot(Translator *t, Operand operand) {
    operand_copy(t, operand.value.slot, operand);
    return operand.value;
}

void operands_as_a_and_b(Translator *t, Step *step, Operand x, Operand y) {
    bool swaps = x.is_constant && !y.is_constant && opcode_swaps(step->opcode);
    step->a = operand_in_slot(t, swaps ? y : x);
    operand_as_b(step, swaps ? x : y);
}

static void settle(Translator *t, uint32_t height) {
    Operand *operand = &t->stack[height];
    Value home = operand_home(t, height, operand->value.type);
    operand_copy(t, home.slot, *operand);
    *operand = (Operand){.value = home};
}

void operands_settle(Translator *t, uint32_t count) {
    for (uint32_t i = min_u32(count, LOOSE_OPERANDS); i > 0; i--) {
        settle(t, t->height - i);
    }
}

void operands_detach(Translator *t, uint16_t local) {
    for (uint32_t i = min_u32(t->height, LOOSE_OPERANDS); i > 0; i--) {
        if (t->stack[t->height - i].value.slot == local) {
            settle(t, t->height - i);
        }
    }
}

static Operand *push(Translator *t) {
    if (t->height >= LOOSE_OPERANDS) {
        settle(t, t->height - LOOSE_OPERANDS);
    }
    return &t->stack[t->height++];
}

void operand_push(Translator *t, Value value) {
    *push(t) = (Operand){.value = value};
}

void operand_push_constant(Translator *t, ValueType type, uint64_t bits) {
    Value home = operand_home(t, t->height, type);
    *push(t) = (Operand){bits, home, true};
}

void operand_push_results(Translator *t, Bytes types) {
    for (uint32_t i = 0; i < types.size; i++) {
        operand_push(t, operand_home(t, t->height, types.data[i]));
    }
}
