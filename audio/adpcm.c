#include "audio/adpcm.h"

// The standard's two tables.
static const uint16_t STEPS[] = {
    7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
    25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
    88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
    307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
    1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
    3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
    12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
static const int8_t STEP_CHANGES[8] = {-1, -1, -1, -1, 2, 4, 6, 8};

enum { LAST_STEP = COUNT_OF(STEPS) - 1, NEGATIVE = 8 };

static AdpcmState after(AdpcmState state, int code) {
    int change = (2 * (code & 7) + 1) * STEPS[state.step] >> 3;
    return (AdpcmState){
        clamp_int(state.level + (code & NEGATIVE ? -change : change), INT16_MIN, INT16_MAX),
        clamp_int(state.step + STEP_CHANGES[code & 7], 0, LAST_STEP)};
}

void adpcm_decode(const uint8_t block[ADPCM_BLOCK_BYTES], int16_t *samples, size_t stride) {
    AdpcmState state = {get_i16(block), min_int(block[2], LAST_STEP)};
    for (size_t i = 0; i < ADPCM_BLOCK_FRAMES; i++) {
        state = after(state, block[4 + i / 2] >> i % 2 * 4 & 15);
        samples[i * stride] = (int16_t)state.level;
    }
}

static int nearest_code(AdpcmState state, int sample) {
    return (sample < state.level ? NEGATIVE : 0) |
           min_int(4 * abs_int(sample - state.level) / STEPS[state.step], 7);
}

static int64_t miss(AdpcmState state, int sample) {
    return (int64_t)(state.level - sample) * (state.level - sample);
}

// Looks a sample ahead: a code that is a little off now may grow the step in time for an edge.
static int best_code(AdpcmState state, int sample, int next) {
    int nearest = nearest_code(state, sample);
    const int candidates[] = {nearest, nearest + (nearest % 8 < 7), nearest - (nearest % 8 > 0),
                              nearest | 7};
    int best = nearest;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        AdpcmState tried = after(state, candidates[i]);
        int64_t error = miss(tried, sample) + miss(after(tried, nearest_code(tried, next)), next);
        best = error < least ? candidates[i] : best;
        least = min_i64(error, least);
    }
    return best;
}

void adpcm_encode(AdpcmState *state, const int16_t *samples, size_t stride,
                  uint8_t block[ADPCM_BLOCK_BYTES]) {
    memset(block, 0, ADPCM_BLOCK_BYTES);
    state->level = samples[0];
    put_i16(block, samples[0]);
    block[2] = (uint8_t)state->step;
    for (size_t i = 0; i < ADPCM_BLOCK_FRAMES; i++) {
        int code = best_code(*state, samples[i * stride],
                             samples[min_u32(i + 1, ADPCM_BLOCK_FRAMES - 1) * stride]);
        *state = after(*state, code);
        block[4 + i / 2] |= (uint8_t)(code << i % 2 * 4);
    }
}
