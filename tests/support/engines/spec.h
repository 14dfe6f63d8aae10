// tests/support/engines/spec.h: the official WebAssembly 2.0 tests as one flat script. Running it
// needs no library, so that it can be done on another CPU, or in a browser's engine.
#ifndef TESTS_SUPPORT_ENGINES_SPEC_H
#define TESTS_SUPPORT_ENGINES_SPEC_H

#include "kernel/vm/vm.h"

typedef enum {
    SPEC_FILE, // The next file begins.
    SPEC_MODULE,
    SPEC_REGISTER,
    SPEC_TEXT, // About the text format.
    SPEC_INVALID,
    SPEC_UNLINKABLE,
    SPEC_TRAPS_AT_START,
    SPEC_INVOKE,
    SPEC_GET,
} SpecKind;

// The data is a module, or the arguments.
enum { SPEC_NAME, SPEC_FIELD, SPEC_DATA, SPEC_EXPECTED, SPEC_PARTS };

// Each command is this, and then its parts.
typedef struct {
    uint32_t kind;
    uint32_t line;
    uint32_t trap;
    uint32_t is_assertion;
    uint32_t sizes[SPEC_PARTS];
} SpecHead;

typedef struct {
    uint64_t bits;
    uint64_t mask; // Those that count.
} SpecValue;

// Only within a test.
Bytes spec_script(const char *folder);

// Prints each failure, and then the counts. True when at least 25,000 assertions hold and none
// fails.
bool spec_run(Bytes script, const VmEngine *engine);

#endif
