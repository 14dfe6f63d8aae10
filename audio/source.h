// audio/source.h: what one voice plays: a recording, a score or a tone. Whichever it is, it adds
// one block at a time to the mixer's sums, at the mixer's rate. Sounds are read where they lie in
// the cart, and a compressed one is decoded only as far as it is played.
#ifndef AUDIO_SOURCE_H
#define AUDIO_SOURCE_H

#include <stdatomic.h>

#include "audio/synth.h"

// Which parts of a mapped image are still on their way from the disk. Reading one would stall the
// sound device, so a recording is silent there instead.
enum { STREAM_CHUNK_BYTES = 64 * KIB, STREAM_CHUNKS = 16 * KIB };
typedef struct {
    const uint8_t *image;
    _Atomic uint8_t is_late[STREAM_CHUNKS];
} Residency;

typedef struct {
    Sound sound; // A tone is a score with no notes, whose first track is already sounding.
    bool is_tone;
    bool loops;
    uint32_t pitch;
    uint64_t position; // In the sound's frames, with 32 fractional bits.
    uint32_t next_note;
    Oscillator tracks[SCORE_TRACKS];
    struct {
        const uint8_t *block;
        int16_t samples[ADPCM_BLOCK_FRAMES * 2];
    } decoded[2]; // An even block and an odd one, since interpolation reads across the seam.
} SoundSource;

void source_seek(SoundSource *source, uint32_t frame);

// Adds a block to `sums`. False once the sound has ended. `residency` may be NULL.
bool source_add(SoundSource *source, int32_t sums[BLOCK_FRAMES][2], uint32_t rate,
                const Residency *residency);

// One frame of a recording, exactly.
void source_frame(SoundSource *source, uint32_t frame, const Residency *residency, int32_t out[2]);

#endif
