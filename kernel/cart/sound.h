// kernel/cart/sound.h: a sound asset, read in place. It is a recording, in PCM or ADPCM, or a score
// of instruments and notes for the synth. All have one header, so the voices can tell a sound's
// length and loop without knowing which it is.
#ifndef KERNEL_CART_SOUND_H
#define KERNEL_CART_SOUND_H

#include "kernel/base/base.h"

typedef enum { ENCODING_PCM, ENCODING_ADPCM, ENCODING_SCORE } Encoding;

enum {
    SOUND_HEADER_BYTES = 32,
    SOUND_MAX_RATE = 384000,
    SOUND_MAX_FRAMES = INT32_MAX,
    SOUND_MAX_MILLIBEATS = 1000000, // In a minute.
    ADPCM_BLOCK_FRAMES = 512,
    ADPCM_BLOCK_BYTES = 4 + ADPCM_BLOCK_FRAMES / 2, // For each channel.
    SCORE_RATE = 44100,
    SCORE_TRACKS = 8,
    SCORE_MAX_INSTRUMENTS = 256,
    NOTE_BYTES = 16,
    INSTRUMENT_BYTES = 128,
    INSTRUMENT_AT_ARPEGGIO = 80, // The number of steps, whether they repeat, then the steps.
    INSTRUMENT_AT_TABLE = 96,
    ARPEGGIO_MAX_STEPS = 8,
    TABLE_STEPS = 32,
    WAVE_TABLE = 5,
    HZ_ONE = 1 << 8,
    FRAME_ONE = 1 << 16,
};

typedef struct {
    uint32_t rate;
    uint32_t channels;
    uint32_t frames;
    Encoding encoding;
    uint32_t loop_start; // A frame.
    uint32_t millibeats; // In a minute; zero when unknown.
    uint32_t instrument_count;
    uint32_t note_count;
    const uint8_t *data;
    int32_t end_trim; // What the loop is longer than its whole frames, times FRAME_ONE.
    uint32_t tail;    // The frames after the loop, which play only when it does not.
} Sound;

typedef struct {
#define FIELD(name, ...) int32_t name;
#include "kernel/cart/instrument.def"
    int arpeggio_steps;
    bool arpeggio_repeats;
    int8_t arpeggio[ARPEGGIO_MAX_STEPS]; // Semitones.
    int8_t table[TABLE_STEPS];
} Instrument;

// In the score's frames, by rising start.
typedef struct {
    uint32_t start;
    uint32_t length; // Until it is released.
    uint32_t hz;
    uint8_t instrument;
    uint8_t track;
    uint8_t volume; // Percent.
} Note;

bool sound_is_valid(Bytes bytes);
Sound sound_of(Bytes bytes);

// Where it ends, and where it turns back if it loops; both times FRAME_ONE.
static inline uint64_t sound_end(const Sound *sound) {
    return (uint64_t)((int64_t)sound->frames * FRAME_ONE + sound->end_trim);
}

static inline uint64_t sound_loop_end(const Sound *sound) {
    return sound_end(sound) - (uint64_t)sound->tail * FRAME_ONE;
}

Instrument instrument_default(void);

// Both bring every field within its range.
Instrument score_instrument(const Sound *score, uint32_t index);
Note score_note(const Sound *score, uint32_t index);

static inline const uint8_t *adpcm_block(const Sound *sound, uint32_t frame) {
    return sound->data + (size_t)(frame / ADPCM_BLOCK_FRAMES) * ADPCM_BLOCK_BYTES * sound->channels;
}

#endif
