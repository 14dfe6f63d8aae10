#include "kernel/base/sort.h"

enum { FEW = 48, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };

static void sort_few(uint64_t *keys, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        uint32_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, int shift) {
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        starts[(from[i] >> shift) % DIGITS + 1]++;
    }
    for (int digit = 1; digit < DIGITS; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        to[starts[(from[i] >> shift) % DIGITS]++] = from[i];
    }
}

void sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count) {
    if (count <= FEW) {
        sort_few(keys, count);
        return;
    }
    uint64_t varying = 0;
    bool is_sorted = true;
    for (uint32_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
        is_sorted &= keys[i - 1] <= keys[i];
    }
    uint64_t *from = keys;
    for (int shift = 0; shift < 64 && !is_sorted; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS) {
            uint64_t *to = from == keys ? spare : keys;
            sort_by_digit(from, to, count, shift);
            from = to;
        }
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}
