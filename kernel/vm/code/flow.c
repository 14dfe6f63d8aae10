// Collects a function's steps.
#include "kernel/vm/code/flow.h"

enum { SPARE_STEPS = 4096, TRANSLATOR_BYTES = MIB };
enum { STEPS_AN_IMPORT = 4 * WASM_MAX_ARITY }; // At most. It has no bytes to go by.

static const Value ABSENT = {.variable = VARIABLE_NONE};

static void note_read(Flow *flow, Value *value) {
    if (!value->type || value->variable == VARIABLE_NONE) {
        value->variable = VARIABLE_NONE;
        return;
    }
    // An operand, unlike a local, is read once.
    Value *last = &flow->steps[flow->count - 1].d;
    bool is_fresh = value->slot >= flow->steps[0].index && last->slot == value->slot &&
                    last->variable == VARIABLE_UNDECIDED;
    value->variable = is_fresh ? VARIABLE_ACCUMULATOR : VARIABLE_UNDECIDED;
    if (is_fresh) {
        last->variable = VARIABLE_ACCUMULATOR;
    }
}

// A value that arrives as VARIABLE_NONE stays in memory.
static Step *add(Flow *flow, const Step *from) {
    if (flow->count == flow->capacity) {
        flow->sink.is_full = true;
        flow->count--;
    }
    Step *step = &flow->steps[flow->count];
    *step = *from;
    if (step->has_constant) {
        step->b.variable = VARIABLE_NONE;
    }
    note_read(flow, &step->a);
    note_read(flow, &step->b);
    if (step->kind == STEP_BINARY && step->b.variable == VARIABLE_ACCUMULATOR &&
        opcode_swaps(step->opcode)) {
        Value was_a = step->a;
        step->a = step->b;
        step->b = was_a;
    }
    if (!step->d.type || step->kind == STEP_TEST || step->d.variable == VARIABLE_NONE) {
        step->d.variable = VARIABLE_NONE;
    } else {
        step->d.variable = VARIABLE_UNDECIDED;
        flow->last_write[step->d.slot] = flow->count;
    }
    flow->count++;
    return step;
}

typedef enum { AS_VARIABLES, INTO_MEMORY, OUT_OF_MEMORY } Way;

// Its site is filled in later.
static void add_copy(Flow *flow, uint32_t to, uint32_t from, ValueType type, Way way) {
    uint8_t own = (uint8_t)step_type(type);
    add(flow, &(Step){.kind = STEP_COPY,
                      .d = {(uint16_t)to, own, way == INTO_MEMORY ? VARIABLE_NONE : 0, 0},
                      .b = {(uint16_t)from, own, way == OUT_OF_MEMORY ? VARIABLE_NONE : 0, 0}});
}

static void add_copies(Flow *flow, uint32_t to, uint32_t from, Bytes types, Way way) {
    for (uint32_t i = 0; i < types.size; i++) {
        add_copy(flow, to + i, from + i, types.data[i], way);
    }
}

// Since the last label or jump, so that its writer has no other reader.
static bool was_written_here(const Flow *flow, uint32_t operand) {
    uint32_t writer = flow->last_write[operand];
    const Value *written = &flow->steps[writer].d;
    return writer >= flow->block_start && writer < flow->count && written->slot == operand &&
           written->variable == VARIABLE_UNDECIDED;
}

static void add_argument(Flow *flow, uint32_t slot, ValueType type) {
    if (was_written_here(flow, slot)) {
        flow->steps[flow->last_write[slot]].d.variable = VARIABLE_NONE;
    } else {
        add_copy(flow, slot, slot, type, INTO_MEMORY);
    }
}

static void add_call(Flow *flow, Step call) {
    Bytes params = flow->sink.params;
    Bytes results = flow->sink.results;
    for (uint32_t i = 0; i < params.size; i++) {
        add_argument(flow, call.d.slot + i, params.data[i]);
    }
    bool gives_one = results.size == 1 && call.kind <= STEP_CALL_INDIRECT;
    call.d.type = gives_one ? (uint8_t)step_type(results.data[0]) : TYPE_UNKNOWN;
    add(flow, &call);
    if (!gives_one) {
        add_copies(flow, call.d.slot, call.d.slot, results, OUT_OF_MEMORY);
    }
}

// Compilers must often spell an offset as an addition, and a store's comes before its value.
static void add_store(Flow *flow, Step store) {
    uint32_t writer = flow->last_write[store.a.slot];
    Step *sum = &flow->steps[writer];
    if (store.a.type && store.a.slot >= flow->steps[0].index && store.index == 0 &&
        was_written_here(flow, store.a.slot) && sum->kind == STEP_BINARY &&
        sum->opcode == WASM_I32_ADD && sum->has_constant) {
        store.wraps = true;
        store.index = (uint32_t)sum->bits;
        *sum = (Step){.kind = STEP_COPY, .site = sum->site, .d = sum->d, .a = ABSENT, .b = sum->a};
        // A local that has not changed needs no copy, which then is of a slot onto itself.
        if (sum->b.slot < flow->steps[0].index && flow->last_write[sum->b.slot] < writer) {
            store.a = sum->b;
            sum->d.variable = VARIABLE_NONE;
            sum->b = sum->d;
        }
    }
    add(flow, &store);
}

static void add_named(Flow *flow, const Step *from) {
    uint32_t *number = &flow->named[from->index];
    if (!*number && !flow->sink.is_full) {
        *number = flow->label_count++;
        flow->labels[*number] = (FlowLabel){.name = (uint16_t)from->index};
    }
    add(flow, from)->index = *number;
    flow->block_start = flow->count;
    if (from->kind == STEP_LABEL || from->kind == STEP_LOOP) {
        flow->labels[*number].step = flow->count - 1;
    }
    if (from->kind == STEP_LABEL || from->kind == STEP_LOOP_END) {
        *number = 0;
    }
}

static void take(StepSink *sink, const Step *step) {
    Flow *flow = (Flow *)sink;
    switch (step->kind) {
    case STEP_LABEL:
    case STEP_LOOP:
    case STEP_LOOP_END:
    case STEP_JUMP:
    case STEP_BRANCH:
    case STEP_CASE: add_named(flow, step); break;
    case STEP_CALL:
    case STEP_CALL_INDIRECT:
    case STEP_CALL_HOST:
    case STEP_BULK: add_call(flow, *step); break;
    case STEP_STORE: add_store(flow, *step); break;
    case STEP_COPY_RANGE: {
        uint32_t first = flow->count;
        add_copies(flow, step->d.slot, step->b.slot, sink->results, AS_VARIABLES);
        flow->steps[min_u32(first, flow->count - 1)].site = step->site;
        break;
    }
    case STEP_RETURN:
        if (step->index > 1) {
            add_copies(flow, 0, step->b.slot, sink->results, INTO_MEMORY);
            add(flow, &(Step){.kind = STEP_RETURN, .site = step->site, .position = step->position});
            break;
        }
        __attribute__((fallthrough));
    default: add(flow, step);
    }
}

// Labels and added copies take the site of what follows, so the next step's site is always right.
static void fill_in_sites(Flow *flow) {
    uint32_t site = 0;
    for (Step *step = flow->steps + flow->count; step-- > flow->steps;) {
        bool is_label = step->kind >= STEP_LABEL && step->kind <= STEP_LOOP_END;
        site = step->site = is_label || !step->site ? site : step->site;
    }
}

bool flow_analyse(Flow *flow, uint32_t function) {
    if (!flow->steps_left) {
        return false;
    }
    if (flow->sink.is_full) {
        memset(flow->named, 0, sizeof flow->named);
    }
    flow->sink = (StepSink){.take = take};
    flow->count = flow->block_start = 0;
    flow->labels[0] = (FlowLabel){0};
    flow->label_count = 1;
    translate_function(flow->translator, function, &flow->sink);
    flow->steps_left -= min_u32(flow->count, flow->steps_left);
    if (flow->sink.is_full) {
        return false;
    }
    fill_in_sites(flow);
    flow_number_variables(flow);
    flow_find_live(flow);
    return true;
}

uint32_t flow_capacity(const Module *module) {
    uint32_t largest = 0;
    for (uint32_t i = 0; i < module->function_count; i++) {
        largest = max_u32(largest, module->functions[i].body.size);
    }
    return min_u32(2 * largest + SPARE_STEPS, FLOW_MOST_STEPS);
}

size_t flow_bytes(const Module *module) {
    size_t each = sizeof(Step) + sizeof(Variables) + sizeof(FlowLabel);
    return (flow_capacity(module) + 2) * each + FLOW_KEYS * sizeof(Variable) + sizeof(Flow) +
           TRANSLATOR_BYTES;
}

Flow *flow_new(const Vm *vm, Arena *arena) {
    Flow *flow = ARENA_ARRAY(arena, "compiler", Flow, 1);
    if (!flow) {
        return NULL;
    }
    flow->capacity = flow_capacity(vm->module);
    flow->steps_left = 2 * vm->module->code_section.size + 2 * SPARE_STEPS +
                       STEPS_AN_IMPORT * vm->module->imported_functions;
    flow->translator = translator_new(vm, arena);
    flow->variables = ARENA_ARRAY(arena, "compiler", Variable, FLOW_KEYS);
    flow->steps = ARENA_ARRAY(arena, "compiler", Step, flow->capacity);
    flow->live_after = ARENA_ARRAY(arena, "compiler", Variables, flow->capacity);
    flow->labels = ARENA_ARRAY(arena, "compiler", FlowLabel, flow->capacity + 2);
    return arena->refused ? NULL : flow;
}
