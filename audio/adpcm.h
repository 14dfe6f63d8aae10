// audio/adpcm.h: IMA ADPCM, in blocks of one channel that each stand alone: the level to start
// from, the step's number and a spare byte, then four bits a sample, low half first.
#ifndef AUDIO_ADPCM_H
#define AUDIO_ADPCM_H

#include "kernel/cart/sound.h"

// Both step through samples by `stride`.
void adpcm_decode(const uint8_t block[ADPCM_BLOCK_BYTES], int16_t *samples, size_t stride);

// Zeroed at the start of a sound, and carried from block to block.
typedef struct {
    int level;
    int step;
} AdpcmState;

void adpcm_encode(AdpcmState *state, const int16_t *samples, size_t stride,
                  uint8_t block[ADPCM_BLOCK_BYTES]);

#endif
