// kernel/vm/code/translate.h: turns a valid function into steps, and hands them over one at a time.
#ifndef KERNEL_VM_CODE_TRANSLATE_H
#define KERNEL_VM_CODE_TRANSLATE_H

#include "kernel/vm/code/step.h"
#include "kernel/vm/vm.h"

typedef struct StepSink {
    void (*take)(struct StepSink *sink, const Step *step);
    bool is_full; // The sink sets this to end the translation early.
    // The types in the row of slots that a call takes and gives. A return or a copy has `results`.
    Bytes params;
    Bytes results;
} StepSink;

typedef struct Translator Translator;

// NULL when the arena has no room.
Translator *translator_new(const Vm *vm, Arena *arena);

// An import gets a body too, so that a table or an export can name it like any function.
void translate_function(Translator *t, uint32_t function, StepSink *sink);

#endif
