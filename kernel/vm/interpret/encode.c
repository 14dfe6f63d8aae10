// Writes steps as the interpreter's words, choosing for each operand a slot, an accumulator or an
// immediate.
#include "kernel/vm/code/translate.h"
#include "kernel/vm/interpret/code.h"

// Jumps are 32-bit distances in bytes.
enum { MAX_CODE_WORDS = 1 << 27 };

typedef enum { CACHE_INTEGER, CACHE_F32, CACHE_F64, CACHE_COUNT } Cache;

typedef struct {
    uint32_t waiting; // The last word that waits to jump here; each names the one before.
    uint32_t start;   // A loop's first word, and its position.
    int32_t position;
} Target;

typedef struct {
    StepSink sink; // Once it is full the code is garbage, but every index in it is still in range.
    CodeWord *code;
    uint32_t capacity;
    uint32_t length;
    uint32_t instruction_count;
    uint32_t guard_bytes;
    uint32_t local_count;
    uint32_t site;
    int32_t cached[CACHE_COUNT]; // The slot that each accumulator holds, or -1.
    Step test;                   // Waits for the step that it is for.
    Target targets[STEP_LABEL_NAMES];
} Encoder;

typedef struct {
    uint16_t op;
    uint16_t when_true; // Zero unless a branch can do this instruction's work.
    uint16_t when_false;
} Recipe;

// Designated one field at a time, since three tables contribute.
static const Recipe RECIPES[WASM_OPCODE_COUNT] = {
#define UNARY(code, name, ...) [code].op = OP_##name##_S,
#define BINARY(code, name, ...) [code].op = OP_##name##_SS,
#include "kernel/vm/numeric.def"
#define LOAD(code, name, ...) [code].op = OP_##name##_S,
#define STORE(code, name, ...) [code].op = OP_##name##_SS,
#include "kernel/vm/access.def"
#define TEST(name, type, meaning, opposite) \
    [WASM_##name].when_true = OP_IF_##name##_SS, [WASM_##name].when_false = OP_IF_##opposite##_SS,
#define OPPOSITE(...)
#include "kernel/vm/interpret/branch.def"
};

// Returns the number of the instruction's last word.
static uint32_t append(Encoder *e, Op op, const CodeWord *words, uint16_t count) {
    if (e->capacity - e->length <= count) {
        e->sink.is_full = true;
        return e->length - 1;
    }
    e->code[e->length++] = (CodeWord){.op = (uint16_t)op, .words = count + 1, .site = e->site};
    for (uint32_t i = 0; i < count; i++) {
        e->code[e->length++] = words[i];
    }
    e->instruction_count++;
    return e->length - 1;
}

static uint32_t emit(Encoder *e, Op op, CodeWord operands) {
    return append(e, op, &operands, 1);
}

static uint32_t emit_long(Encoder *e, Op op, CodeWord operands, CodeWord more) {
    return append(e, op, (CodeWord[]){operands, more}, 2);
}

static Cache cache_of(ValueType type) {
    return type == TYPE_F32 ? CACHE_F32 : type == TYPE_F64 ? CACHE_F64 : CACHE_INTEGER;
}

static bool cache_holds(const Encoder *e, Value value) {
    return e->cached[cache_of(value.type)] == value.slot;
}

static void cache_drop(Encoder *e, uint16_t slot) {
    for (int i = 0; i < CACHE_COUNT; i++) {
        if (e->cached[i] == slot) {
            e->cached[i] = -1;
        }
    }
}

static void cache_note(Encoder *e, ValueType type, uint16_t slot) {
    cache_drop(e, slot);
    e->cached[cache_of(type)] = slot;
}

static void cache_forget(Encoder *e) {
    for (int i = 0; i < CACHE_COUNT; i++) {
        e->cached[i] = -1;
    }
}

// The instruction leaves its result in the accumulator for `cached_as` too.
static void emit_result(Encoder *e, Op op, CodeWord operands, Value d, ValueType cached_as) {
    operands.d = d.slot;
    emit(e, op, operands);
    cache_note(e, cached_as, d.slot);
}

static void emit_constant(Encoder *e, Value to, uint64_t bits) {
    if (type_is_wide(to.type)) {
        emit_long(e, OP_CONST64_S, (CodeWord){.d = to.slot}, (CodeWord){.bits = bits});
    } else {
        emit(e, OP_CONST32_S, (CodeWord){.d = to.slot, .b = (uint32_t)bits});
    }
    cache_drop(e, to.slot);
}

static Value b_in_slot(Encoder *e, const Step *step) {
    if (step->has_constant) {
        emit_constant(e, step->b, step->bits);
    }
    return step->b;
}

static Mode one_operand(const Encoder *e, Value x, CodeWord *word) {
    word->a = x.slot;
    return cache_holds(e, x) ? MODE_A : MODE_S;
}

static bool b_as_immediate(const Step *step, uint32_t *immediate) {
    bool is_double = step->b.type == TYPE_F64;
    *immediate = (uint32_t)(step->bits >> (is_double ? 32 : 0));
    uint64_t restored = is_double                  ? (uint64_t)*immediate << 32
                        : step->b.type == TYPE_I64 ? (uint64_t)(int64_t)(int32_t)*immediate
                                                   : *immediate;
    return step->has_constant && restored == step->bits;
}

static Mode two_operands(Encoder *e, const Step *step, CodeWord *word) {
    if (b_as_immediate(step, &word->b)) {
        return one_operand(e, step->a, word) == MODE_A ? MODE_AI : MODE_SI;
    }
    Value b = b_in_slot(e, step);
    bool swaps = cache_holds(e, b) && opcode_swaps(step->opcode);
    Value y = swaps ? step->a : b;
    word->b = y.slot;
    return one_operand(e, swaps ? b : step->a, word) == MODE_A ? MODE_AS
           : cache_holds(e, y)                                 ? MODE_SA
                                                               : MODE_SS;
}

static void encode_binary(Encoder *e, const Step *step) {
    CodeWord operands = {.bits = 0};
    Mode mode = two_operands(e, step, &operands);
    emit_result(e, RECIPES[step->opcode].op + mode, operands, step->d, step->d.type);
}

// Makes the waiting test one of a value against zero.
static void work_out_test(Encoder *e) {
    Step *test = &e->test;
    if (test->opcode != WASM_I32_NE || !test->has_constant || test->bits) {
        encode_binary(e, test);
        test->opcode = WASM_I32_NE;
        test->a = test->b = test->d;
        test->has_constant = true;
        test->bits = 0;
    }
}

static void aim(Encoder *e, uint32_t link, uint32_t word, int32_t position) {
    e->code[link].jump = ((int32_t)word - (int32_t)link) * (int32_t)sizeof(CodeWord);
    e->code[link].cost -= position;
}

static void link_to(Encoder *e, uint32_t link, const Step *jump) {
    Target *target = &e->targets[jump->index];
    if (e->sink.is_full) {
        return;
    }
    if (jump->is_backward) {
        aim(e, link, target->start, target->position);
    } else {
        e->code[link].jump = (int32_t)target->waiting;
        target->waiting = link;
    }
}

static void encode_label(Encoder *e, const Step *label) {
    Target *target = &e->targets[label->index];
    for (uint32_t link = target->waiting; link && !e->sink.is_full;) {
        uint32_t earlier = (uint32_t)e->code[link].jump;
        aim(e, link, e->length, label->position);
        link = earlier;
    }
    *target = (Target){0, e->length, label->position};
    cache_forget(e);
}

static void encode_branch(Encoder *e, const Step *step) {
    if (!RECIPES[e->test.opcode].when_true) {
        work_out_test(e);
    }
    const Recipe *recipe = &RECIPES[e->test.opcode];
    Op op = e->test.is_negated ? recipe->when_false : recipe->when_true;
    CodeWord operands = {.bits = 0};
    Mode mode = two_operands(e, &e->test, &operands);
    link_to(e, emit_long(e, op + mode, operands, (CodeWord){.cost = step->position}), step);
}

static void encode_select(Encoder *e, const Step *step) {
    work_out_test(e);
    CodeWord operands = {.b_slot = e->test.is_negated ? step->b.slot : step->a.slot,
                         .c_slot = e->test.is_negated ? step->a.slot : step->b.slot};
    Mode mode = one_operand(e, e->test.a, &operands);
    Op op = type_is_wide(step->d.type) ? OP_SELECT64_S : OP_SELECT32_S;
    emit_result(e, op + mode, operands, step->d, TYPE_I32);
}

static void encode_call(Encoder *e, const Step *step) {
    CodeWord operands = {.d = step->d.slot, .b = step->index};
    CodeWord position = {.cost = step->position};
    if (step->kind == STEP_CALL) {
        emit_long(e, OP_CALL_S, operands, position);
    } else if (step->kind == STEP_CALL_HOST) {
        emit(e, OP_CALL_HOST_S, operands);
    } else if (step->kind == STEP_BULK) {
        operands.a = step->opcode;
        operands.c_slot = step->table;
        emit(e, OP_BULK_S, operands);
    } else {
        operands.c_slot = step->table;
        Mode mode = one_operand(e, step->a, &operands);
        emit_long(e, OP_CALL_INDIRECT_S + mode, operands, position);
    }
    cache_forget(e);
    if (step->kind <= STEP_CALL_INDIRECT && e->sink.results.size == 1) {
        cache_note(e, TYPE_I32, step->d.slot); // RETURN32 and RETURN64 see to that.
    }
}

static void encode_return(Encoder *e, const Step *step) {
    CodeWord operands = {.b = (uint32_t)step->position};
    Op op = OP_RETURN_S;
    if (step->index == 1) {
        Value result = b_in_slot(e, step);
        bool cached = one_operand(e, result, &operands) == MODE_A && result.type != TYPE_F32;
        op = type_is_wide(result.type) ? OP_RETURN64_S : cached ? OP_RETURN32_A : OP_RETURN32_S;
    } else if (step->index > 1 && step->b.slot) {
        emit(e, OP_COPY_RANGE_S, (CodeWord){.a = step->b.slot, .b = step->index});
    }
    emit(e, op, operands);
}

static void encode_copy(Encoder *e, const Step *step) {
    if (step->has_constant) {
        emit_constant(e, step->d, step->bits);
        return;
    }
    emit(e, type_is_wide(step->d.type) ? OP_COPY64_S : OP_COPY32_S,
         (CodeWord){.d = step->d.slot, .a = step->b.slot});
    // A local is the likelier of the two to be read next.
    if (step->d.slot < e->local_count && cache_holds(e, step->b)) {
        cache_note(e, step->d.type, step->d.slot);
    } else {
        cache_drop(e, step->d.slot);
    }
}

static void encode_access(Encoder *e, const Step *step) {
    Op op = RECIPES[step->opcode].op;
    CodeWord operands = {.a = step->a.slot, .b = step->index - e->guard_bytes};
    if (step->kind == STEP_LOAD) {
        bool cached = cache_holds(e, step->a);
        Mode mode = !step->a.type ? MODE_I
                    : step->wraps ? (cached ? MODE_AI : MODE_SI)
                                  : (cached ? MODE_A : MODE_S);
        emit_result(e, op + mode, operands, step->d, step->d.type);
        return;
    }
    operands.d = b_in_slot(e, step).slot;
    bool cached = cache_holds(e, step->b);
    Mode mode = !step->a.type             ? (cached ? MODE_IA : MODE_IS)
                : cached                  ? MODE_SA
                : cache_holds(e, step->a) ? MODE_AS
                                          : MODE_SS;
    emit(e, op + mode, operands);
}

static void encode_global(Encoder *e, const Step *step) {
    CodeWord operands = {.b = step->index};
    if (step->d.type) {
        Op get = type_is_wide(step->d.type) ? OP_GLOBAL_GET64_S : OP_GLOBAL_GET32_S;
        emit_result(e, step->kind == STEP_STACK_RESERVE ? OP_STACK_RESERVE_S : get, operands,
                    step->d, TYPE_I32);
    } else {
        Op set = type_is_wide(step->b.type) ? OP_GLOBAL_SET64_S : OP_GLOBAL_SET32_S;
        operands.a = b_in_slot(e, step).slot;
        emit(e, step->kind == STEP_STACK_SET ? OP_STACK_SET_S : set, operands);
    }
}

static void take(StepSink *sink, const Step *step) {
    Encoder *e = (Encoder *)sink;
    CodeWord operands = {.bits = 0};
    e->site = step->site;
    switch ((StepKind)step->kind) {
    case STEP_ENTER:
        e->local_count = step->index;
        cache_forget(e);
        emit(e, OP_ENTER_S,
             (CodeWord){.d = (uint16_t)(step->index - step->table), .a = step->table});
        break;
    case STEP_LABEL:
    case STEP_LOOP: encode_label(e, step); break;
    case STEP_LOOP_END: break;
    case STEP_JUMP:
    case STEP_CASE: link_to(e, emit(e, OP_JUMP_S, (CodeWord){.cost = step->position}), step); break;
    case STEP_TABLE: {
        operands.b = step->index;
        Mode mode = one_operand(e, step->a, &operands);
        emit(e, OP_JUMP_TABLE_S + mode, operands);
        break;
    }
    case STEP_TEST: e->test = *step; break;
    case STEP_BRANCH: encode_branch(e, step); break;
    case STEP_SELECT: encode_select(e, step); break;
    case STEP_CALL:
    case STEP_CALL_INDIRECT:
    case STEP_CALL_HOST:
    case STEP_BULK: encode_call(e, step); break;
    case STEP_RETURN: encode_return(e, step); break;
    case STEP_UNREACHABLE: emit(e, OP_UNREACHABLE_S, operands); break;
    case STEP_COPY: encode_copy(e, step); break;
    case STEP_COPY_RANGE:
        emit(e, OP_COPY_RANGE_S,
             (CodeWord){.d = step->d.slot, .a = step->b.slot, .b = step->index});
        break;
    case STEP_UNARY: {
        Mode mode = one_operand(e, step->a, &operands);
        emit_result(e, RECIPES[step->opcode].op + mode, operands, step->d, step->d.type);
        break;
    }
    case STEP_BINARY: encode_binary(e, step); break;
    case STEP_LOAD:
    case STEP_STORE: encode_access(e, step); break;
    case STEP_GLOBAL_GET:
    case STEP_GLOBAL_SET:
    case STEP_STACK_RESERVE:
    case STEP_STACK_SET: encode_global(e, step); break;
    }
}

// Puts handlers in place of operation numbers, and aims the calls.
static void link_code(Interpreter *self, CodeWord *code, uint32_t length) {
    for (uint32_t at = 0; at < length;) {
        CodeWord head = code[at];
        uint32_t next = at + head.words;
        if (head.op == OP_CALL_S) {
            int32_t entry = (int32_t)self->entries[code[at + 1].b].word;
            code[at + 2].jump = (entry - (int32_t)(at + 2)) * (int32_t)sizeof(CodeWord);
        }
        code[at].handler = code_handler(head.op, next < length ? code[next].op : OP_HALT_S);
        self->origins[self->origin_count++] = (CodeOrigin){at, head.site};
        at = next;
    }
}

bool code_encode(Vm *vm, Arena *arena, Error *err) {
    const Module *m = vm->module;
    Interpreter *self = interpreter_of(vm);
    Translator *translator = translator_new(vm, arena);
    Encoder *e = ARENA_ARRAY(arena, "translator", Encoder, 1);
    self->entries = ARENA_ARRAY(arena, "code", CodeEntry, m->function_count);
    if (!arena_check(arena, err)) {
        return false;
    }
    size_t room = 0;
    e->sink.take = take;
    e->guard_bytes = vm->desc.guard_bytes;
    e->code = arena_free_space(arena, &room);
    e->capacity = (uint32_t)min_i64((int64_t)(room / sizeof(CodeWord)), MAX_CODE_WORDS);

    // What the outermost call returns to: the last word of a call that costs nothing, then the way
    // out.
    emit(e, OP_HALT_S, (CodeWord){.cost = 0});
    emit(e, OP_HALT_S, (CodeWord){.bits = 0});
    for (uint32_t i = 0; i < m->function_count && !e->sink.is_full; i++) {
        self->entries[i] = (CodeEntry){e->length, module_function_type(m, i)->id};
        translate_function(translator, i, &e->sink);
    }
    arena_keep(arena, "code", e->length * sizeof(CodeWord));
    // A request that cannot be met reports an overflow in the usual way.
    self->origins =
        ARENA_ARRAY(arena, "code", CodeOrigin, e->sink.is_full ? UINT32_MAX : e->instruction_count);
    if (!arena_check(arena, err)) {
        return false;
    }
    link_code(self, e->code, e->length);
    self->code = e->code;
    return true;
}
