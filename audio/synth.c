#include "audio/synth.h"

#include "kernel/cart/constants.h"

// Waves fill their whole range, so they get a third of it: several can then sound at once.
enum { FULL = 1 << 15, HEADROOM = 3, LEVEL_ONE = 1 << 15 };

void oscillator_start(Oscillator *o, const Instrument *instrument, Note note) {
    if (!o->is_sounding) {
        *o = (Oscillator){.is_sounding = true};
    }
    o->instrument = *instrument;
    o->from_hz = o->to_hz = note.hz;
    o->volume = note.volume;
    o->length = min_u32(note.length, SOUND_MAX_FRAMES);
    o->age = 0;
}

static int64_t frames_of(int32_t ms) {
    return (int64_t)ms * SCORE_RATE / 1000;
}

static int32_t held_level(const Instrument *instrument, int64_t age) {
    int64_t attack = frames_of(instrument->attack);
    int64_t decay = frames_of(instrument->decay);
    int32_t sustain = instrument->sustain * LEVEL_ONE / 100;
    if (age < attack) {
        return (int32_t)(LEVEL_ONE * age / attack);
    }
    return age - attack < decay
               ? LEVEL_ONE - (int32_t)((LEVEL_ONE - sustain) * (age - attack) / decay)
               : sustain;
}

static int32_t envelope(const Oscillator *o) {
    if (o->age < o->length) {
        return held_level(&o->instrument, o->age);
    }
    int64_t left = frames_of(o->instrument.release) - (o->age - o->length);
    return left > 0 ? (int32_t)(held_level(&o->instrument, o->length) * left /
                                frames_of(o->instrument.release))
                    : 0;
}

static int32_t triangle_at(uint32_t phase) {
    return FULL - 2 * abs_int((int32_t)(phase - (1U << 30)) >> 16);
}

// An odd polynomial that is within 0.02% of a quarter sine.
static int32_t sine_at(uint32_t phase) {
    int32_t x = triangle_at(phase);
    int32_t square = x * x >> 15;
    return x * (51457 - (square * (21040 - (square * 2351 >> 15)) >> 15)) >> 15;
}

static int64_t cents_now(const Oscillator *o) {
    const Instrument *in = &o->instrument;
    uint32_t wobble = (uint32_t)((uint64_t)o->age * (uint32_t)in->vibrato_rate %
                                 (100 * SCORE_RATE) * (1ULL << 32) / (100 * SCORE_RATE));
    int64_t cents = (int64_t)in->slide * o->age / SCORE_RATE + in->vibrato * sine_at(wobble) / FULL;
    if (in->arpeggio_steps) {
        int64_t step = o->age / frames_of(in->arpeggio_time);
        cents += 100 * in->arpeggio[in->arpeggio_repeats ? step % in->arpeggio_steps
                                                         : min_i64(step, in->arpeggio_steps - 1)];
    }
    return cents;
}

// How far the phase moves in a frame. Never as far as half a cycle.
static uint32_t step_now(const Oscillator *o, uint32_t rate, uint32_t pitch) {
    enum { OCTAVES = 10 };
    int64_t hz = o->from_hz + ((int64_t)o->to_hz - o->from_hz) * min_u32(o->age, o->length) /
                                  max_i64(o->length, 1);
    int64_t cents =
        min_i64(max_i64(cents_now(o), -1200 * OCTAVES), 1200 * OCTAVES) + 1200 * OCTAVES;
    // 2^x for the part of an octave, to a third of a cent.
    int64_t x = cents % 1200 * 65536 / 1200;
    int64_t ratio = 65536 + (x * (45600 + (x * (14752 + (x * 5184 >> 16)) >> 16)) >> 16);
    int64_t step = ((hz << 24) / rate * pitch >> 16) * ratio >> 16;
    return (uint32_t)max_i64(1, min_i64(step << cents / 1200 >> OCTAVES, INT32_MAX / 10 * 9));
}

// What rounds off a jump from the top to the bottom at phase 0, which would otherwise alias.
static int32_t smoothing(uint32_t phase, uint32_t step) {
    uint32_t distance = min_u32(phase, -phase);
    if (LIKELY(distance >= step)) {
        return 0;
    }
    int32_t nearness = (int32_t)((uint64_t)(step - distance) * FULL / step);
    return (phase == distance ? nearness : -nearness) * nearness >> 15;
}

static int32_t saw_at(uint32_t phase, uint32_t step) {
    return (int32_t)(phase >> 16) - FULL + smoothing(phase, step);
}

static int32_t table_at(const int8_t *table, uint32_t phase) {
    int32_t here = table[phase >> 27] * 256;
    return here + ((table[((phase >> 27) + 1) % TABLE_STEPS] * 256 - here) *
                       (int32_t)(phase >> 13 & 0x3FFF) >>
                   14);
}

static int32_t noise_at(uint32_t cycles, uint32_t phase) {
    uint32_t mixed = (cycles << 3 | phase >> 29) * 0x9E3779B1U; // Eight levels a cycle.
    return (int32_t)((mixed ^ mixed >> 15) * 0x85EBCA77U) >> 16;
}

static void generate(Oscillator *o, uint32_t step, int32_t wave[BLOCK_FRAMES]) {
    uint32_t duty = (uint32_t)o->instrument.duty * (UINT32_MAX / 100);
    uint32_t phase = o->phase;
#define EACH_FRAME(sample)                   \
    for (int i = 0; i < BLOCK_FRAMES; i++) { \
        wave[i] = (sample);                  \
        o->cycles += phase + step < phase;   \
        phase += step;                       \
    }                                        \
    break
    switch (o->instrument.wave) {
    case CT_TRIANGLE: EACH_FRAME(triangle_at(phase));
    case CT_SAW: EACH_FRAME(saw_at(phase + (1U << 31), step));
    case CT_SINE: EACH_FRAME(sine_at(phase));
    case CT_NOISE: EACH_FRAME(noise_at(o->cycles, phase));
    case WAVE_TABLE: EACH_FRAME(table_at(o->instrument.table, phase));
    default: EACH_FRAME(saw_at(phase - duty, step) - saw_at(phase, step)); // So it has no DC.
    }
    o->phase = phase;
}

// 2 pi hz / rate, with 14 fractional bits; capped where the filter would become unstable.
static int64_t coefficient(int32_t hz, uint32_t rate) {
    return min_i64((int64_t)hz * 102944 / rate, 15000);
}

// A branch, since each sample of the filter waits for the last, and this is almost never needed.
ALWAYS_INLINE int32_t limited(int32_t value) {
    enum { MOST = 4 * FULL };
    if (UNLIKELY(value < -MOST || value > MOST)) {
        __asm__ volatile("");
        return value < 0 ? -MOST : MOST;
    }
    return value;
}

static void filter(Oscillator *restrict o, uint32_t rate, int32_t wave[restrict BLOCK_FRAMES]) {
    const Instrument *in = &o->instrument;
    int64_t cutoff = coefficient(in->lowpass, rate);
    int64_t damping = 23000 - 205 * in->resonance;
    int32_t low = o->low;
    int32_t band = o->band;
    for (int i = 0; in->lowpass && i < BLOCK_FRAMES; i++) {
        wave[i] -= (int32_t)(damping * band >> 14);
        low = limited(low + (int32_t)(cutoff * band >> 14));
        band = limited(band + (int32_t)(cutoff * (wave[i] - low) >> 14));
        wave[i] = low;
    }
    o->low = low;
    o->band = band;
    cutoff = coefficient(in->highpass, rate);
    for (int i = 0; in->highpass && i < BLOCK_FRAMES; i++) {
        o->beneath += (int32_t)(cutoff * (wave[i] - o->beneath) >> 14);
        wave[i] -= o->beneath;
    }
}

void oscillator_add(Oscillator *restrict o, int32_t sums[BLOCK_FRAMES][2], uint32_t rate,
                    uint32_t pitch, uint32_t elapsed) {
    const Instrument *in = &o->instrument;
    int32_t wave[BLOCK_FRAMES];
    generate(o, step_now(o, rate, pitch), wave);
    filter(o, rate, wave);
    o->age += elapsed;
    int32_t target = envelope(o) * in->volume * o->volume / (100 * 100 * HEADROOM);
    int32_t left = min_int(100 - in->pan, 100) * 256 / 100;
    int32_t right = min_int(100 + in->pan, 100) * 256 / 100;
    int32_t level = o->level * 256;
    int32_t rise = (target - o->level) * 256 / BLOCK_FRAMES;
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        level += rise;
        int32_t sample = (int32_t)((int64_t)wave[i] * level >> 23);
        sums[i][0] += sample * left >> 8;
        sums[i][1] += sample * right >> 8;
    }
    o->level = target;
    o->is_sounding = target > 0 || o->age < o->length;
}
