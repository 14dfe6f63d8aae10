#include "kernel/vm/interpret/interpreter.h"

#include "kernel/vm/interpret/code.h"

// Both tables are sorted by their first field, a word's number; finds the last row up to `word`.
#define LAST_UP_TO(rows, count, wanted)                                 \
    ({                                                                  \
        uint32_t low = 0;                                               \
        for (uint32_t high = (count); high - low > 1;) {                \
            uint32_t middle = low + (high - low) / 2;                   \
            *((rows)[middle].word <= (wanted) ? &low : &high) = middle; \
        }                                                               \
        low;                                                            \
    })

static bool load(Vm *vm, Arena *arena, Error *err) {
    Interpreter *self = interpreter_of(vm);
    self->calls = ARENA_ARRAY(arena, "call stack", CodeCall, VM_CALL_DEPTH);
    if (!code_encode(vm, arena, err)) {
        return false;
    }
    self->call_top = self->calls;
    self->call_limit = self->calls + VM_CALL_DEPTH;
    self->stack_limit = vm->stack + VM_STACK_SLOTS;
    return true;
}

static void run(Vm *vm, uint32_t function) {
    Interpreter *self = interpreter_of(vm);
    const CodeWord *entry = self->code + self->entries[function].word;
    // The code starts with a call's last word, of no cost, and a HALT to return to.
    self->calls[0] = (CodeCall){self->code + 2, vm->stack};
    self->call_top = self->calls + 1;
    self->stopped_at = entry;
    code_run(vm, entry);
    if (vm->trap && self->call_top == self->calls) {
        // The budget ran out on the way back to the host. Blame the function that was called.
        self->call_top++;
        self->stopped_at = entry;
    }
}

void interpreter_run_within(Vm *vm, uint32_t function, uint32_t depth, uint32_t slots) {
    enum { REFUND = 1 << 28 }; // More than any position, so that the return finds fuel enough.
    Interpreter *self = interpreter_of(vm);
    const CodeWord way_out[] = {{.cost = REFUND}, self->code[2], self->code[3]};
    self->calls[0] = (CodeCall){way_out + 1, vm->stack};
    self->call_top = self->calls + 1;
    self->call_limit -= depth;
    self->stack_limit -= slots;
    code_run(vm, self->code + self->entries[function].word);
    self->call_limit += depth;
    self->stack_limit += slots;
    vm->fuel -= vm->trap ? 0 : REFUND;
}

uint32_t interpreter_site_from(const Vm *vm, uint32_t function, uint32_t site) {
    const Interpreter *self = interpreter_of(vm);
    uint32_t low = 0;
    for (uint32_t high = self->origin_count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        CodeOrigin origin = self->origins[middle];
        if (origin.word <= self->entries[function].word || origin.site < site) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return self->origins[low].site;
}

static uint32_t depth_of(const Vm *vm) {
    const Interpreter *self = interpreter_of(vm);
    return (uint32_t)(self->call_top - self->calls);
}

static VmFrame trap_frame(const Vm *vm, uint32_t index) {
    const Interpreter *self = interpreter_of(vm);
    const CodeWord *at = index == 0 ? self->stopped_at : (self->call_top - index)->resume - 1;
    uint32_t word = (uint32_t)(at - self->code);
    return (VmFrame){
        .function = LAST_UP_TO(self->entries, vm->module->function_count, word),
        .site = self->origins[LAST_UP_TO(self->origins, self->origin_count, word)].site,
    };
}

static VmStop last_stop(const Vm *vm) {
    const Interpreter *self = interpreter_of(vm);
    uint32_t word = (uint32_t)(self->stopped_at - self->code);
    uint32_t count = vm->module->function_count;
    uint32_t function = vm->meter.function; // Most jumps stay within it.
    if (word < self->entries[function].word ||
        (function + 1 < count && word >= self->entries[function + 1].word)) {
        function = LAST_UP_TO(self->entries, count, word);
    }
    return (VmStop){function, depth_of(vm), self->stopped_at[-1].cost};
}

const VmEngine INTERPRETER = {"interpreter", load, run, depth_of, trap_frame, last_stop};
