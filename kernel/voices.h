// kernel/voices.h: decides which voice plays what, and tells the mixer.
// Sound is one-way: all that a cart may ask is computed here from ticks, never from the device.
#ifndef KERNEL_VOICES_H
#define KERNEL_VOICES_H

#include "kernel/base/pool.h"

enum {
    VOICE_COUNT = 16,
    SOUND_STARTS_PER_TICK = 64,
    SOUND_FULL_GAIN = 1 << 12,
    SOUND_PITCH_ONE = 1 << 16,
    SOUND_HZ_ONE = 1 << 8,
};

typedef enum { SOUND_STOP, SOUND_SAMPLE, SOUND_TONE } SoundKind;

// Replaces whatever its voice was playing.
typedef struct {
    uint8_t kind;
    uint8_t voice;
    uint8_t wave;
    uint16_t gains[2]; // Left and right.
    uint32_t asset;    // A sample's index, and its speed.
    uint32_t pitch;
    uint32_t from_hz; // A tone.
    uint32_t to_hz;
    uint32_t duration_ms;
} SoundCommand;

typedef struct {
    Pool pool;
    uint32_t ticks_left[VOICE_COUNT];
    // This tick's output. Every stop needs a live voice, so stops always have room.
    SoundCommand commands[2 * SOUND_STARTS_PER_TICK + VOICE_COUNT];
    uint32_t command_count;
    uint32_t starts;
} Voices;

void voices_init(Voices *voices, Arena *arena);

// Between two ticks: forgets the commands, and frees the voices that have ended.
void voices_advance(Voices *voices);

// When all voices are busy, takes the one nearest its end. Zero past SOUND_STARTS_PER_TICK.
Handle voices_start(Voices *voices, SoundCommand command, uint32_t ticks);
void voices_stop(Voices *voices, Handle voice);

#endif
