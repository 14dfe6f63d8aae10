#include "kernel/vm/rewrite/writer.h"

// Browsers refuse a function of over 7,654,321 bytes.
enum { MAX_FUNCTION_BYTES = 7 * MIB };

// Fuel.

// Pushes the fuel plus `more`.
static void write_fuel_plus(Writer *w, int32_t more) {
    write_own(w, WASM_LOCAL_GET, OWN_FUEL);
    if (more) {
        out_i32(&w->code, (uint32_t)more);
        out_byte(&w->code, WASM_I32_ADD);
    }
}

static void change_debt(Writer *w, int32_t debt) {
    if (debt != w->debt) {
        write_fuel_plus(w, debt - w->debt);
        write_own(w, WASM_LOCAL_SET, OWN_FUEL);
        w->debt = debt;
    }
}

// How much more than the local is the fuel in hand, as engine.h defines it.
static int32_t bias(const Writer *w) {
    return w->position - w->debt;
}

// The first arguments of most helpers.
static void write_whereabouts(Writer *w) {
    out_i32(&w->code, address_of(w->vm));
    out_i32(&w->code, w->site);
    write_fuel_plus(w, bias(w));
}

// Faults.

void write_rare_if(Writer *w) {
    out_unsigned(&w->hints, w->code.length - w->body_start);
    out_bytes(&w->hints, BYTES_OF("\1\0")); // One byte, which means unlikely.
    w->hint_count++;
    out_op(&w->code, WASM_IF, WASM_EMPTY_BLOCK);
}

static void write_idle_results(Writer *w) {
    for (uint32_t i = 0; i < w->type->results.size; i++) {
        out_constant(&w->code, w->type->results.data[i], 0);
    }
}

void write_fault_start(Writer *w) {
    write_idle_results(w);
    write_whereabouts(w);
}

void write_fault_end(Writer *w, Helper helper) {
    out_op(&w->code, WASM_CALL, helper);
    out_byte(&w->code, WASM_RETURN);
}

static void write_fault(Writer *w, Trap trap) {
    write_fault_start(w);
    out_i32(&w->code, trap);
    write_fault_end(w, HELPER_FAULT);
}

void write_fault_if(Writer *w, Trap trap) {
    write_rare_if(w);
    write_fault(w, trap);
    out_byte(&w->code, WASM_END);
}

// Pops what a helper gave.
static void write_fuel_or_stop(Writer *w) {
    write_own(w, WASM_LOCAL_TEE, OWN_FUEL);
    out_i32(&w->code, 0);
    out_byte(&w->code, WASM_I32_LT_S);
    write_rare_if(w);
    write_idle_results(w);
    out_i32(&w->code, (uint32_t)STOPPED);
    out_byte(&w->code, WASM_RETURN);
    out_byte(&w->code, WASM_END);
    w->debt = w->position;
}

// This also runs as code falls into a loop or is called by the host, when the fuel is never low.
static void write_fuel_check(Writer *w) {
    int32_t debt = w->debt;
    write_own(w, WASM_LOCAL_GET, OWN_FUEL);
    out_i32(&w->code, (uint32_t)-bias(w));
    out_byte(&w->code, WASM_I32_LT_S);
    write_rare_if(w);
    write_whereabouts(w);
    out_op(&w->code, WASM_CALL, HELPER_REFUEL);
    write_fuel_or_stop(w);
    change_debt(w, debt);
    out_byte(&w->code, WASM_END);
}

// Blocks and branches.

static Label *label_of(Writer *w, uint32_t label) {
    return &w->labels[w->depth - 1 - label];
}

// The first way into a label may choose its debt.
static void prepare_branch(Writer *w, Label *label) {
    if (!label->has_debt) {
        label->has_debt = true;
        label->debt = w->debt;
    }
    label->is_target |= label->opcode != WASM_LOOP;
    change_debt(w, label->debt);
}

// A br_table cannot pay a different sum for each of its labels, so they all have no debt.
static void open_label(Writer *w, Opcode opcode, uint32_t params, uint32_t results) {
    bool is_switched = sites_have(w->switched, w->site);
    if (is_switched && opcode != WASM_BLOCK) {
        change_debt(w, 0);
    }
    w->labels[w->depth++] = (Label){
        .opcode = opcode,
        .params = (uint16_t)params,
        .results = (uint16_t)results,
        .height = w->height - params,
        .debt = is_switched ? 0 : w->debt,
        .has_debt = is_switched || opcode != WASM_BLOCK,
    };
}

static void write_block_type(Writer *w, const Instr *instr, Bytes raw) {
    if (instr->params.size == 0 && instr->results.size <= 1) {
        out_byte(&w->code,
                 instr->results.size ? out_type_of(instr->results.data[0]) : WASM_EMPTY_BLOCK);
    } else {
        Reader type = reader_over(bytes_slice(raw, 1, raw.size - 1), raw.data, w->reader.err);
        out_signed(&w->code, type_index((uint32_t)read_signed(&type, 33), AS_BLOCK));
    }
}

static void write_opening(Writer *w, const Instr *instr, Bytes raw) {
    w->height -= instr->opcode == WASM_IF;
    open_label(w, instr->opcode, instr->params.size, instr->results.size);
    out_byte(&w->code, (uint8_t)instr->opcode);
    write_block_type(w, instr, raw);
    if (instr->opcode == WASM_LOOP) {
        write_fuel_check(w);
    }
}

static void write_else(Writer *w) {
    Label *label = label_of(w, 0);
    if (w->reachable) {
        prepare_branch(w, label);
    }
    out_byte(&w->code, WASM_ELSE);
    label->opcode = WASM_ELSE;
    w->reachable = true;
    w->debt = label->debt;
    w->height = label->height + label->params;
}

static void write_return(Writer *w) {
    write_fuel_plus(w, -w->debt);
    out_byte(&w->code, WASM_RETURN);
}

static void write_end(Writer *w) {
    Label *label = &w->labels[--w->depth];
    if (label->is_target || label->opcode == WASM_IF) {
        if (w->reachable) {
            change_debt(w, label->debt);
        }
        w->reachable = true;
        w->debt = label->debt;
    }
    out_byte(&w->code, WASM_END);
    w->height = label->height + label->results;
    if (!w->reachable) {
        out_byte(&w->code, WASM_UNREACHABLE); // For the validator, since what follows is left out.
    } else if (w->depth == 0) {
        write_return(w);
    }
}

static void write_branch_table(Writer *w, const Instr *instr) {
    Reader labels = instr->labels;
    for (uint32_t i = 0; i <= instr->index; i++) {
        prepare_branch(w, label_of(w, read_u32(&labels)));
    }
}

// Calls.

static bool calls_cart(const Writer *w, const Instr *instr) {
    return instr->opcode == WASM_CALL_INDIRECT ||
           (instr->opcode == WASM_CALL && instr->index >= w->module->imported_functions);
}

static void write_spill(Writer *w, Bytes types) {
    for (uint32_t i = types.size; i-- > 0;) {
        write_own(w, WASM_LOCAL_SET, own_of(types.data[i]));
        out_keep(&w->code, types.data[i], &w->vm->stack[i], own_index(w, own_of(types.data[i])));
    }
}

static void write_unspill(Writer *w, Bytes types) {
    for (uint32_t i = 0; i < types.size; i++) {
        out_fetch(&w->code, types.data[i], &w->vm->stack[i]);
    }
}

// A host call or a bulk instruction.
static void write_call_to_core(Writer *w, const Instr *instr) {
    write_spill(w, instr->params);
    write_whereabouts(w);
    if (instr->form == FORM_BULK) {
        out_i32(&w->code, instr->opcode);
        out_i32(&w->code, instr->index);
        out_i32(&w->code, instr->table);
    } else {
        out_i32(&w->code, instr->index);
    }
    out_op(&w->code, WASM_CALL, instr->form == FORM_BULK ? HELPER_BULK : HELPER_HOST);
    write_fuel_or_stop(w);
    write_unspill(w, instr->results);
}

// Replaces an index by that element of an array of words.
static void write_lookup(Writer *w, const uint32_t *array) {
    out_i32(&w->code, 2);
    out_byte(&w->code, WASM_I32_SHL);
    out_access(&w->code, WASM_I32_LOAD, address_of(array));
}

// Pops the table's index, and leaves the reference in OWN_ADDRESS.
static void write_callee_check(Writer *w, const Instr *instr) {
    const VmTable *table = &w->vm->tables[instr->table];
    write_own(w, WASM_LOCAL_TEE, OWN_ADDRESS);
    out_fetch(&w->code, TYPE_I32, &table->size);
    out_byte(&w->code, WASM_I32_GE_U);
    write_fault_if(w, TRAP_TABLE_BOUNDS);

    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    write_lookup(w, table->entries);
    write_own(w, WASM_LOCAL_TEE, OWN_ADDRESS);
    write_lookup(w, w->type_ids);
    out_i32(&w->code, w->module->types[instr->index].id);
    out_byte(&w->code, WASM_I32_NE);
    write_rare_if(w);
    write_fault_start(w);
    out_i32(&w->code, TRAP_WRONG_FUNCTION);
    out_i32(&w->code, TRAP_NULL_FUNCTION);
    write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
    out_byte(&w->code, WASM_SELECT);
    write_fault_end(w, HELPER_FAULT);
    out_byte(&w->code, WASM_END);
}

// `height` is already without the arguments.
static void write_call_to_cart(Writer *w, const Instr *instr) {
    if (instr->opcode == WASM_CALL_INDIRECT) {
        write_callee_check(w, instr);
    }
    write_fuel_plus(w, -w->debt);
    write_own(w, WASM_LOCAL_GET, OWN_LOAD);
    out_i64(&w->code, 1 + ((int64_t)(w->local_count + w->height) << LOAD_SLOTS_SHIFT));
    out_byte(&w->code, WASM_I64_ADD);
    if (instr->opcode == WASM_CALL_INDIRECT) {
        write_own(w, WASM_LOCAL_GET, OWN_ADDRESS);
        out_op(&w->code, WASM_CALL_INDIRECT,
               type_index(w->module->types[instr->index].id, AS_FUNCTION));
        out_byte(&w->code, 0);
    } else {
        out_op(&w->code, WASM_CALL, HELPER_COUNT + instr->index);
    }
    write_own(w, WASM_LOCAL_SET, OWN_FUEL);
    w->debt = 0;
    write_fuel_check(w);
}

static void write_call(Writer *w, const Instr *instr) {
    w->height -= instr->params.size + (instr->opcode == WASM_CALL_INDIRECT);
    if (calls_cart(w, instr)) {
        write_call_to_cart(w, instr);
    } else {
        write_call_to_core(w, instr);
    }
    w->height += instr->results.size;
}

// Functions.

static bool opens_block(Opcode opcode) {
    return opcode == WASM_BLOCK || opcode == WASM_LOOP || opcode == WASM_IF;
}

static uint32_t site_of(const Reader *reader) {
    return (uint32_t)(reader->at - reader->origin);
}

static void find_unseen_nans(Writer *w, uint32_t function) {
    if (!flow_analyse(w->flow, function)) {
        return;
    }
    for (const Step *step = w->flow->steps; step < w->flow->steps + w->flow->count; step++) {
        if ((step->kind == STEP_UNARY || step->kind == STEP_BINARY) && !step->shows_nan) {
            sites_add(w->unseen_nans, step->site);
        }
    }
}

// Fills in the sets of sites. The function's own label counts as opening at `w->site`. Returns
// whether it calls any of the cart's functions.
static bool survey(Writer *w, uint32_t function) {
    Reader reader = w->reader;
    bool has_calls = false;
    bool makes_nans = false;
    w->open_sites[0] = w->site;
    for (uint32_t depth = 1; depth > 0;) {
        Instr instr;
        uint32_t site = site_of(&reader);
        ENSURE(instr_read(&instr, &reader, w->module));
        if (opens_block(instr.opcode)) {
            w->open_sites[depth++] = site;
        }
        depth -= instr.opcode == WASM_END;
        has_calls |= calls_cart(w, &instr);
        makes_nans |= opcode_makes_nan(instr.opcode);
        for (uint32_t i = 0; instr.opcode == WASM_BR_TABLE && i <= instr.index; i++) {
            sites_add(w->switched, w->open_sites[depth - 1 - read_u32(&instr.labels)]);
        }
    }
    if (makes_nans) {
        find_unseen_nans(w, function);
    }
    return has_calls;
}

// Takes the next instruction, counts it, and gives its encoding.
static Bytes take(Writer *w, Instr *instr) {
    const uint8_t *start = w->reader.at;
    w->site = site_of(&w->reader);
    ENSURE(instr_read(instr, &w->reader, w->module));
    Opcode opcode = instr->opcode;
    if (opcode != WASM_BLOCK && opcode != WASM_LOOP && opcode != WASM_ELSE && opcode != WASM_END) {
        w->position++;
        w->debt++;
    }
    return (Bytes){start, (uint32_t)(w->reader.at - start)};
}

// Passes over what cannot run, up to the `else` or `end` of the innermost block.
static void skip_dead_code(Writer *w, Instr *instr) {
    for (uint32_t nested = 0;; take(w, instr)) {
        if (nested == 0 && (instr->opcode == WASM_END || instr->opcode == WASM_ELSE)) {
            return;
        }
        nested += opens_block(instr->opcode);
        nested -= instr->opcode == WASM_END;
    }
}

static void write_instruction(Writer *w, const Instr *instr, Bytes raw) {
    switch (instr->opcode) {
    case WASM_BLOCK:
    case WASM_LOOP:
    case WASM_IF: write_opening(w, instr, raw); return;
    case WASM_ELSE: write_else(w); return;
    case WASM_END: write_end(w); return;
    case WASM_CALL:
    case WASM_CALL_INDIRECT: write_call(w, instr); return;
    case WASM_BR_IF:
        prepare_branch(w, label_of(w, instr->index));
        out_bytes(&w->code, raw);
        w->height--;
        return;
    case WASM_BR:
        prepare_branch(w, label_of(w, instr->index));
        out_bytes(&w->code, raw);
        break;
    case WASM_BR_TABLE:
        write_branch_table(w, instr);
        out_bytes(&w->code, raw);
        break;
    case WASM_RETURN: write_return(w); break;
    case WASM_UNREACHABLE: write_fault(w, TRAP_UNREACHABLE); break;
    default:
        if (instr->form == FORM_BULK) {
            write_call(w, instr);
        } else {
            write_value(w, instr, raw);
        }
        return;
    }
    w->reachable = false;
}

static void write_locals(Writer *w) {
    static const uint8_t OWN_TYPES[] = {TYPE_I32, TYPE_I64, TYPE_F32, TYPE_F64, TYPE_I32, TYPE_I64};
    uint32_t gap = out_gap(&w->code);
    uint32_t runs = COUNT_OF(OWN_TYPES);
    for (uint32_t i = 0; i < runs; i++) {
        out_byte(&w->code, 1);
        out_byte(&w->code, OWN_TYPES[i]);
    }
    for (uint32_t i = w->type->params.size; i < w->local_count; runs++) {
        uint32_t first = i;
        while (i < w->local_count && w->local_types[i] == w->local_types[first]) {
            i++;
        }
        out_unsigned(&w->code, i - first);
        out_byte(&w->code, out_type_of(w->local_types[first]));
    }
    out_fill(&w->code, gap, runs);
}

// Has the interpreter do the whole of this call, and returns.
static void write_handover(Writer *w, uint32_t function) {
    for (uint32_t i = 0; i < w->type->params.size; i++) {
        out_keep(&w->code, w->type->params.data[i], &w->vm->stack[i], i);
    }
    out_i32(&w->code, address_of(w->vm));
    out_i32(&w->code, function);
    write_own(w, WASM_LOCAL_GET, OWN_FUEL);
    write_own(w, WASM_LOCAL_GET, OWN_LOAD);
    out_byte(&w->code, WASM_I32_WRAP_I64);
    out_op(&w->code, WASM_CALL, HELPER_INTERPRET);
    write_own(w, WASM_LOCAL_SET, OWN_FUEL);
    write_unspill(w, w->type->results);
    write_own(w, WASM_LOCAL_GET, OWN_FUEL);
    out_byte(&w->code, WASM_RETURN);
}

// Returns the place of the function's weight, which is known only at its end.
static uint32_t write_load_check(Writer *w, uint32_t function) {
    write_own(w, WASM_LOCAL_GET, OWN_LOAD);
    out_i64(&w->code, (int64_t)MAX_LOAD_WEIGHT << LOAD_WEIGHT_SHIFT);
    out_byte(&w->code, WASM_I64_GE_U);
    write_rare_if(w);
    write_handover(w, function);
    out_byte(&w->code, WASM_END);

    write_own(w, WASM_LOCAL_GET, OWN_LOAD);
    out_byte(&w->code, WASM_I64_CONST);
    uint32_t gap = out_gap(&w->code);
    out_i64(&w->code, LOAD_WEIGHT_SHIFT);
    out_byte(&w->code, WASM_I64_SHL);
    out_byte(&w->code, WASM_I64_ADD);
    write_own(w, WASM_LOCAL_SET, OWN_LOAD);
    return gap;
}

// False if the function is too much for a browser.
static bool write_body(Writer *w, uint32_t function) {
    Error err = {.code = ERR_NONE};
    w->reader =
        reader_over(w->module->functions[function].body, w->module->code_section.data, &err);
    w->local_count = locals_read(&w->reader, w->type->params, w->local_types);
    w->site = site_of(&w->reader) - 1;
    w->position = w->debt =
        (int32_t)((w->local_count - w->type->params.size) / VM_LOCALS_PER_INSTRUCTION);
    w->height = w->most_height = w->depth = 0;
    w->reachable = true;
    w->follows_constant = false;
    bool has_calls = survey(w, function);

    write_locals(w);
    uint32_t weight_gap = has_calls ? write_load_check(w, function) : 0;
    write_fuel_check(w);
    open_label(w, WASM_BLOCK, 0, w->type->results.size);
    out_byte(&w->code, WASM_BLOCK);
    out_signed(&w->code, type_index(w->type->id, AS_BODY));
    while (w->depth > 0 && !w->code.overflowed) {
        Instr instr;
        Bytes raw = take(w, &instr);
        if (!w->reachable) {
            skip_dead_code(w, &instr);
        }
        write_instruction(w, &instr, raw);
        w->most_height = max_u32(w->most_height, w->height);
        w->follows_constant = instr.form == FORM_CONST;
        w->constant = instr.bits;
    }
    uint32_t weight = CALL_WEIGHT + w->local_count + w->most_height;
    if (has_calls) {
        out_fill(&w->code, weight_gap, weight);
    }
    return weight <= MAX_FUNCTION_WEIGHT && w->code.length - w->body_start <= MAX_FUNCTION_BYTES;
}

bool write_function(Writer *w, uint32_t function) {
    uint32_t size_gap = out_gap(&w->code);
    uint32_t hints_start = w->hints.length;
    w->type = module_function_type(w->module, function);
    w->body_start = w->code.length;
    w->hint_count = 0;
    out_unsigned(&w->hints, HELPER_COUNT + function);
    uint32_t count_gap = out_gap(&w->hints);

    // An import has a body too, so that a table or an export can name it like any function.
    bool is_rewritten = function >= w->module->imported_functions && write_body(w, function);
    if (is_rewritten) {
        out_fill(&w->hints, count_gap, w->hint_count);
    } else {
        out_rewind(&w->hints, hints_start);
        out_rewind(&w->code, w->body_start);
        out_unsigned(&w->code, 0); // It has no locals.
        write_handover(w, function);
    }
    out_byte(&w->code, WASM_END);
    out_fill_size(&w->code, size_gap);
    return is_rewritten;
}
