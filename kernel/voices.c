#include "kernel/voices.h"

void voices_init(Voices *voices, uint32_t tick_rate, Arena *arena) {
    *voices = (Voices){.tick_rate = tick_rate};
    pool_init(&voices->pool, arena, "voices", VOICE_COUNT);
}

static void release(Voices *voices, uint32_t slot) {
    pool_release(&voices->pool, pool_handle(&voices->pool, slot));
    voices->voices[slot] = (Voice){0};
}

static void send(Voices *voices, SoundCommand command, SoundKind kind) {
    ENSURE(voices->command_count < COUNT_OF(voices->commands));
    command.kind = (uint8_t)kind;
    voices->commands[voices->command_count++] = command;
}

Voice *voices_find(Voices *voices, Handle handle) {
    int slot = pool_find(&voices->pool, handle);
    return slot < 0 ? NULL : &voices->voices[slot];
}

static uint64_t step_of(const Voice *voice) {
    // Pitch is a recording's speed, but it leaves a tone's length alone.
    return (uint64_t)voice->rate *
           (voice->started.kind == SOUND_TONE ? SOUND_PITCH_ONE : voice->started.pitch);
}

void voices_advance(Voices *voices, uint32_t ticks) {
    voices->command_count = 0;
    voices->asked = 0;
    voices->priority = 0;
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        Voice *voice = &voices->voices[slot];
        voice->place += step_of(voice);
        if (voice->started.loops && voice->end && voice->place >= voice->end) {
            voice->place =
                voice->loop_start + (voice->place - voice->end) % (voice->end - voice->loop_start);
        }
        if (voice->place >= voice->end || (voice->fade_ticks && --voice->fade_ticks == 0)) {
            release(voices, slot);
        }
    }
    const Voice *music = voices_find(voices, voices->music);
    if (music && ticks % voices->tick_rate == 0) {
        send(voices,
             (SoundCommand){.voice = music->started.voice, .frame = voice_frame(voices, music)},
             SOUND_SYNC);
    }
}

static uint64_t ticks_left(const Voice *voice) {
    return voice->fade_ticks      ? voice->fade_ticks
           : voice->started.loops ? UINT64_MAX
                                  : (voice->end - voice->place) / step_of(voice);
}

static void steal(Voices *voices, int32_t priority) {
    uint32_t least = 0;
    for (uint32_t slot = 1; slot < VOICE_COUNT; slot++) {
        const Voice *a = &voices->voices[slot];
        const Voice *b = &voices->voices[least];
        least = a->priority < b->priority ||
                        (a->priority == b->priority && ticks_left(a) < ticks_left(b))
                    ? slot
                    : least;
    }
    if (voices->voices[least].priority <= priority) {
        release(voices, least);
    }
}

Handle voices_start(Voices *voices, SoundCommand command, const Sound *sound, int32_t priority) {
    if (voices_are_swamped(voices)) {
        return 0;
    }
    if (voices->pool.live == VOICE_COUNT) {
        steal(voices, priority);
    }
    Handle handle = pool_take(&voices->pool);
    if (handle) {
        uint64_t unit = (uint64_t)SOUND_PITCH_ONE * voices->tick_rate;
        command.voice = (uint8_t)pool_find(&voices->pool, handle);
        voices->voices[command.voice] = (Voice){
            command, sound->rate, 0, sound->frames * unit, sound->loop_start * unit, 0, priority};
        voices->asked++;
        send(voices, command, command.kind);
    }
    return handle;
}

void voices_send_change(Voices *voices, const Voice *voice) {
    voices->asked++;
    send(voices, voice->started, SOUND_CHANGE);
}

void voices_stop(Voices *voices, Handle handle, uint32_t fade_ms) {
    Voice *voice = voices_find(voices, handle);
    if (!voice || (voice->fade_ticks && fade_ms)) {
        return;
    }
    send(voices, (SoundCommand){.voice = voice->started.voice, .duration_ms = fade_ms}, SOUND_STOP);
    voice->fade_ticks = (fade_ms * voices->tick_rate + 999) / 1000;
    if (fade_ms == 0) {
        release(voices, voice->started.voice);
    }
}
