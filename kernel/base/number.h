// kernel/base/number.h: arithmetic that gives the same bits on every CPU. Stored replays depend on
// each of these.
#ifndef KERNEL_BASE_NUMBER_H
#define KERNEL_BASE_NUMBER_H

#include "kernel/base/base.h"

// NaN counts as `low`.
static inline float clamp_float(float value, float low, float high) {
    return value > low ? (value < high ? value : high) : low;
}

// For a result that a cart can see: CPUs differ in which NaN they make.
static inline float plain_float(float value) {
    return __builtin_isnan(value) ? __builtin_nanf("") : value;
}

// SplitMix64.
static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
}

#endif
