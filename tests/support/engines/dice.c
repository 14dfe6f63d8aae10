#include "tests/support/engines/compare.h"

uint64_t dice_bits(Dice *dice) {
    uint64_t bits = dice->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 31) * 0xD6E8FEB86659FD93;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

static uint64_t some_integer(Dice *dice) {
    uint64_t power = 1ULL << dice_below(dice, 64);
    switch (dice_below(dice, 7)) {
    case 0: return dice_bits(dice);
    case 1: return power + dice_below(dice, 3) - 1;
    case 2: return (power - 1) << dice_below(dice, 40);
    case 3: return dice_below(dice, 3) - power;
    case 4: return dice_bits(dice) & (power - 1);
    default: return dice_below(dice, 20) - 4ULL;
    }
}

static double some_number(Dice *dice) {
    static const double EDGES[] = {0,      0.5,    1,      2.5,   0x1p31,
                                   0x1p32, 0x1p63, 0x1p64, 1e-40, __builtin_inf()};
    double size = dice_one_in(dice, 2) ? EDGES[dice_below(dice, COUNT_OF(EDGES))]
                                       : dice_below(dice, 4000) / 8.0;
    return dice_one_in(dice, 3) ? -size : size;
}

uint64_t dice_value(Dice *dice, ValueType type) {
    if (!type_is_float(type)) {
        return type == TYPE_I64   ? some_integer(dice)
               : type == TYPE_I32 ? (uint32_t)some_integer(dice)
                                  : 0;
    }
    VmSlot value = {.I64 = 0};
    if (dice_one_in(dice, 8)) { // A NaN, with any sign and payload.
        value.I64 = dice_bits(dice) | (type == TYPE_F32 ? 0x7F800001 : 0x7FF0000000000001);
    } else if (type == TYPE_F32) {
        value.F32 = (float)some_number(dice);
    } else {
        value.F64 = some_number(dice);
    }
    value.I64 += dice_one_in(dice, 5) ? dice_below(dice, 3) - 1ULL : 0;
    return type == TYPE_F32 ? value.I32 : value.I64;
}

uint32_t dice_address(Dice *dice) {
    static const uint32_t EDGES[] = {
        0, 4096, 4096, WASM_PAGE_BYTES, WASM_PAGE_BYTES, 2 * WASM_PAGE_BYTES, 1U << 31};
    return dice_one_in(dice, 6)
               ? EDGES[dice_below(dice, COUNT_OF(EDGES))] + dice_below(dice, 80) - 48
               : 8192 + dice_below(dice, 256);
}
