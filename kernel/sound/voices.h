// kernel/sound/voices.h: decides which voice plays what, and tells the mixer.
// Sound is one-way: all that a cart may ask is computed here from ticks, never from the device.
#ifndef KERNEL_SOUND_VOICES_H
#define KERNEL_SOUND_VOICES_H

#include "kernel/base/pool.h"
#include "kernel/cart/cart.h"
#include "kernel/cart/sound.h"

enum {
    VOICE_COUNT = 16,
    SOUND_COMMANDS_PER_TICK = 128, // Besides stops and what the console sends itself.
    SOUND_FULL_GAIN = 1 << 12,
    SOUND_PITCH_ONE = 1 << 16,
    SOUND_MAX_HZ = 20000,
    SOUND_MAX_MS = 60000, // Of a tone or a fade.
    MUSIC_PRIORITY = INT32_MAX,
};

typedef enum {
    SOUND_STOP, // Over `duration_ms`.
    SOUND_PLAY, // Fading in over `duration_ms`. This and a tone replace what the voice was playing.
    SOUND_TONE,
    SOUND_CHANGE, // Gains, pitch and looping.
    SOUND_SYNC,   // Where the music should be by now, in case the ticks have stalled.
} SoundKind;

typedef struct {
    uint8_t kind;
    uint8_t voice;
    uint8_t wave;
    bool loops;
    uint16_t gains[2]; // Left and right.
    uint32_t asset;    // An index.
    uint32_t pitch;
    uint32_t from_hz;
    uint32_t to_hz;
    uint32_t duration_ms;
    uint32_t frame; // Also where a sound starts from; in ms, for a tone.
} SoundCommand;

// Places count frames times SOUND_PITCH_ONE times the tick rate, so that a tick is a whole number.
typedef struct {
    SoundCommand started; // With later changes.
    uint32_t rate;
    uint64_t place;
    uint64_t end;
    uint64_t loop_start;
    uint64_t loop_end;
    uint32_t fade_ticks; // Left until it has faded out; zero unless it is fading.
    int32_t priority;
    uint8_t left_out; // A bit for each player who does not hear it.
} Voice;

// How far below SOUND_FULL_GAIN the cart has turned each.
typedef struct {
    uint16_t music;
    uint16_t effects;
} Damping;

typedef struct {
    Pool pool;
    Voice voices[VOICE_COUNT];
    Handle music;
    Damping damping;
    uint32_t tick_rate;
    // For mend.h, and no part of the state.
    uint8_t channels[VOICE_COUNT]; // The mixer's voice for each of these.
    Voice ended[VOICE_COUNT];      // A ring of those that played to their end. Their places run on.
    uint32_t ended_count;
    // This tick's output. A voice is stopped at most twice: gently, then at once.
    SoundCommand commands[3 * (SOUND_COMMANDS_PER_TICK + VOICE_COUNT)];
    uint32_t command_count;
    uint32_t asked;
    int32_t priority; // Of the voices that start next,
    uint8_t left_out; // and likewise. Music is for everyone.
    uint8_t listener; // Whose sounds go to the mixer. It is no part of the state.
} Voices;

void voices_init(Voices *voices, uint32_t tick_rate, Arena *arena);

// Between two ticks: forgets the commands, and frees the voices that have ended.
void voices_advance(Voices *voices, uint32_t ticks);

static inline bool voices_are_swamped(const Voices *voices) {
    return voices->asked == SOUND_COMMANDS_PER_TICK;
}

// `sound` gives the length. When all voices are busy, takes the one of the lowest priority that is
// nearest its end; zero if they all outrank this one, or if swamped.
Handle voices_start(Voices *voices, SoundCommand command, const Sound *sound, int32_t priority);

Voice *voices_find(Voices *voices, Handle handle);           // NULL once it has ended.
void voices_send_change(Voices *voices, const Voice *voice); // After changing `started`.
bool voices_damp(Voices *voices, Damping damping);           // False if that would swamp them.
void voices_stop(Voices *voices, Handle handle, uint32_t fade_ms);

// After a tick, replaces its commands with those that bring any mixer to where the voices are.
void voices_restate(Voices *voices);

// The commands that those are made of, for mend.h.
void voices_restate_one(Voices *voices, const Voice *voice);
void voices_restate_fade(Voices *voices, const Voice *voice);
void voices_send(Voices *voices, SoundCommand command, SoundKind kind);

// A section of the state.
void voices_write(const Voices *voices, StreamOut *out);
void voices_read(Voices *voices, const Cart *cart, StreamIn *in);

static inline bool damping_equal(Damping a, Damping b) {
    return a.music == b.music && a.effects == b.effects;
}

// How far its place moves in a tick. Pitch is a recording's speed, but leaves a tone's length
// alone.
static inline uint64_t voice_step(const Voice *voice) {
    return (uint64_t)voice->rate *
           (voice->started.kind == SOUND_TONE ? SOUND_PITCH_ONE : voice->started.pitch);
}

static inline uint32_t voice_frame(const Voices *voices, const Voice *voice) {
    return (uint32_t)(voice->place / SOUND_PITCH_ONE / voices->tick_rate);
}

#endif
