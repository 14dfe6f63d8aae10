// audio/synth.h: one oscillator, playing one note at a time. An instrument gives the wave and how
// it changes over the note. Those changes are worked out once a block, and all in integers, so a
// score sounds the same on every CPU.
#ifndef AUDIO_SYNTH_H
#define AUDIO_SYNTH_H

#include "kernel/cart/sound.h"

// Pitch and loudness are worked out once for this many frames. It divides a tick at the usual
// rates.
enum { BLOCK_FRAMES = 49 };

// Zeroed, it is silent.
typedef struct {
    bool is_sounding;
    Instrument instrument;
    uint32_t from_hz; // Glides to `to_hz` over the note's length.
    uint32_t to_hz;
    int32_t volume;  // Percent.
    uint32_t length; // Like `age`, in frames at SCORE_RATE.
    uint32_t age;
    uint32_t phase;
    uint32_t cycles;
    int32_t level; // Where the last block ended.
    int32_t band;  // The filters' memory.
    int32_t low;
    int32_t beneath;
} Oscillator;

// Carries on from the level and phase that it has, so that a new note does not click.
void oscillator_start(Oscillator *o, const Instrument *instrument, Note note);

// Adds a block to `sums`, in stereo, and grows `elapsed` older. `pitch` has 16 fractional bits.
void oscillator_add(Oscillator *o, int32_t sums[BLOCK_FRAMES][2], uint32_t rate, uint32_t pitch,
                    uint32_t elapsed);

#endif
