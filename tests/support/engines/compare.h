// tests/support/engines/compare.h: runs a module on an engine and on the interpreter, with random
// arguments, budgets, guards and watches, and compares all that can be seen of the two. It needs no
// library, so that it can be done on another CPU, or in a browser's engine.
#ifndef TESTS_SUPPORT_ENGINES_COMPARE_H
#define TESTS_SUPPORT_ENGINES_COMPARE_H

#include "kernel/vm/vm.h"

typedef struct {
    uint64_t state;
} Dice;

uint64_t dice_bits(Dice *dice);

static inline uint32_t dice_below(Dice *dice, uint32_t count) {
    return (uint32_t)(dice_bits(dice) >> 32) % count;
}

static inline bool dice_one_in(Dice *dice, uint32_t count) {
    return dice_below(dice, count) == 0;
}

// Often one at which an operation changes its ways.
uint64_t dice_value(Dice *dice, ValueType type);

// Usually inside a memory of one page, and often at an edge of that or of a guard.
uint32_t dice_address(Dice *dice);

// A valid module. It lasts until the next call.
Bytes random_module(uint64_t seed);

typedef struct {
    const VmEngine *engine;
    uint64_t modules;
    uint64_t endings[TRAP_HOST + 1]; // How many cases have ended in each way.
} Comparison;

// A case is one call of an export. Prints the first difference, and then returns false.
bool compare_module(Comparison *comparison, Bytes binary, uint64_t seed, uint32_t cases);

// The same for random_module of each of `count` seeds.
bool compare_random(Comparison *comparison, uint64_t first_seed, uint32_t count, uint32_t cases);

void comparison_print(const Comparison *comparison);

#endif
