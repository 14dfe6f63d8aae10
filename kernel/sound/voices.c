#include "kernel/sound/voices.h"

#include "kernel/cart/asset.h"
#include "kernel/cart/constants.h"

enum { LEFT_OUT_SHIFT = 16 }; // In a state, they share a word with the wave.

void voices_init(Voices *voices, uint32_t tick_rate, Arena *arena) {
    *voices = (Voices){.tick_rate = tick_rate};
    pool_init(&voices->pool, arena, "voices", VOICE_COUNT);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        voices->channels[slot] = (uint8_t)slot;
    }
}

static void release(Voices *voices, uint32_t slot) {
    pool_release(&voices->pool, pool_handle(&voices->pool, slot));
    voices->voices[slot] = (Voice){0};
}

void voices_send(Voices *voices, SoundCommand command, SoundKind kind) {
    ENSURE(voices->command_count < COUNT_OF(voices->commands));
    command.kind = (uint8_t)kind;
    bool is_music = voices->voices[command.voice].priority == MUSIC_PRIORITY;
    int gain = SOUND_FULL_GAIN - (is_music ? voices->damping.music : voices->damping.effects);
    for (uint32_t i = 0; i < COUNT_OF(command.gains); i++) {
        command.gains[i] = (uint16_t)(command.gains[i] * gain / SOUND_FULL_GAIN);
    }
    if (voices->voices[command.voice].left_out >> voices->listener & 1) {
        command.gains[0] = command.gains[1] = 0;
    }
    command.voice = voices->channels[command.voice];
    voices->commands[voices->command_count++] = command;
}

Voice *voices_find(Voices *voices, Handle handle) {
    int slot = pool_find(&voices->pool, handle);
    return slot < 0 ? NULL : &voices->voices[slot];
}

void voices_advance(Voices *voices, uint32_t ticks) {
    voices->command_count = 0;
    voices->asked = 0;
    voices->priority = 0;
    for (uint32_t i = 0; i < min_u32(voices->ended_count, VOICE_COUNT); i++) {
        voices->ended[i].place += voice_step(&voices->ended[i]);
    }
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        Voice *voice = &voices->voices[slot];
        voice->place += voice_step(voice);
        if (voice->started.loops && voice->loop_end && voice->place >= voice->loop_end) {
            voice->place = voice->loop_start +
                           (voice->place - voice->loop_end) % (voice->loop_end - voice->loop_start);
        }
        if (voice->rate && voice->place >= voice->end) {
            voices->ended[voices->ended_count++ % VOICE_COUNT] = *voice;
        }
        if (voice->place >= voice->end || (voice->fade_ticks && --voice->fade_ticks == 0)) {
            release(voices, slot);
        }
    }
    const Voice *music = voices_find(voices, voices->music);
    if (music && ticks % voices->tick_rate == 0) {
        voices_send(
            voices,
            (SoundCommand){.voice = music->started.voice, .frame = voice_frame(voices, music)},
            SOUND_SYNC);
    }
}

static uint64_t ticks_left(const Voice *voice) {
    return voice->fade_ticks      ? voice->fade_ticks
           : voice->started.loops ? UINT64_MAX
                                  : (voice->end - voice->place) / voice_step(voice);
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

static void measure(const Voices *voices, Voice *voice, const Sound *sound) {
    _Static_assert((int)FRAME_ONE == SOUND_PITCH_ONE, "places count in both");
    voice->rate = sound->rate;
    voice->end = sound_end(sound) * voices->tick_rate;
    voice->loop_end = sound_loop_end(sound) * voices->tick_rate;
    voice->loop_start = (uint64_t)sound->loop_start * FRAME_ONE * voices->tick_rate;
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
        command.voice = (uint8_t)pool_find(&voices->pool, handle);
        voices->voices[command.voice] =
            (Voice){.started = command,
                    .priority = priority,
                    .left_out = priority == MUSIC_PRIORITY ? 0 : voices->left_out};
        measure(voices, &voices->voices[command.voice], sound);
        voices->asked++;
        voices_send(voices, command, command.kind);
    }
    return handle;
}

void voices_send_change(Voices *voices, const Voice *voice) {
    voices->asked++;
    voices_send(voices, voice->started, SOUND_CHANGE);
}

bool voices_damp(Voices *voices, Damping damping) {
    if (damping_equal(damping, voices->damping)) {
        return true;
    }
    if (voices->asked + voices->pool.live > SOUND_COMMANDS_PER_TICK) {
        return false;
    }
    voices->damping = damping;
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        if (pool_handle(&voices->pool, slot)) {
            voices_send_change(voices, &voices->voices[slot]);
        }
    }
    return true;
}

void voices_stop(Voices *voices, Handle handle, uint32_t fade_ms) {
    Voice *voice = voices_find(voices, handle);
    if (!voice || (voice->fade_ticks && fade_ms)) {
        return;
    }
    voices_send(voices, (SoundCommand){.voice = voice->started.voice, .duration_ms = fade_ms},
                SOUND_STOP);
    voice->fade_ticks = (fade_ms * voices->tick_rate + 999) / 1000;
    if (fade_ms == 0) {
        release(voices, voice->started.voice);
    }
}

void voices_restate_fade(Voices *voices, const Voice *voice) {
    uint32_t left_ms = voice->fade_ticks * 1000 / voices->tick_rate;
    voices_send(voices, (SoundCommand){.voice = voice->started.voice, .duration_ms = left_ms},
                SOUND_STOP);
}

void voices_restate_one(Voices *voices, const Voice *voice) {
    SoundCommand command = voice->started;
    command.frame = voice_frame(voices, voice);
    if (command.kind == SOUND_PLAY) {
        int64_t played_ms = (int64_t)command.frame * 1000 / voice->rate;
        command.duration_ms = (uint32_t)max_i64(command.duration_ms - played_ms, 0);
    }
    voices_send(voices, command, command.kind);
    if (voice->fade_ticks) {
        voices_restate_fade(voices, voice);
    }
}

void voices_restate(Voices *voices) {
    voices->command_count = 0;
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        if (pool_handle(&voices->pool, slot)) {
            voices_restate_one(voices, &voices->voices[slot]);
        } else {
            voices_send(voices, (SoundCommand){.voice = (uint8_t)slot}, SOUND_STOP);
        }
    }
}

// `asked` and `priority` are here because those of cart_init last into the first tick.
void voices_write(const Voices *voices, StreamOut *out) {
    bool is_damped = !damping_equal(voices->damping, (Damping){0});
    if (!voices->pool.opened && !voices->priority && !is_damped) {
        return;
    }
    const uint32_t head[] = {voices->music, voices->asked, (uint32_t)voices->priority};
    stream_put(out, head, sizeof head);
    pool_write(&voices->pool, out);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        const Voice *voice = &voices->voices[slot];
        const SoundCommand *c = &voice->started;
        const uint32_t fields[] = {
            c->kind,           c->wave | (uint32_t)voice->left_out << LEFT_OUT_SHIFT,
            c->loops,          c->gains[0],
            c->gains[1],       c->asset,
            c->pitch,          c->from_hz,
            c->to_hz,          c->duration_ms,
            voice->fade_ticks, (uint32_t)voice->priority};
        if (pool_handle(&voices->pool, slot)) {
            stream_put(out, fields, sizeof fields);
            stream_put(out, &voice->place, sizeof voice->place);
        }
    }
    if (is_damped) {
        stream_put_u32(out, voices->damping.music);
        stream_put_u32(out, voices->damping.effects);
    }
}

static void read_command(Voice *voice, StreamIn *in) {
    SoundCommand *c = &voice->started;
    c->kind = (uint8_t)stream_get_up_to(in, SOUND_TONE);
    uint32_t wave = stream_get_up_to(in, 0xFU << LEFT_OUT_SHIFT);
    c->wave = stream_require(in, (uint16_t)wave <= CT_NOISE) ? (uint8_t)wave : 0;
    voice->left_out = (uint8_t)(wave >> LEFT_OUT_SHIFT);
    c->loops = stream_get_up_to(in, c->kind == SOUND_PLAY);
    c->gains[0] = (uint16_t)stream_get_up_to(in, SOUND_FULL_GAIN);
    c->gains[1] = (uint16_t)stream_get_up_to(in, SOUND_FULL_GAIN);
    c->asset = stream_get_u32(in);
    c->pitch = stream_get_up_to(in, 16 * SOUND_PITCH_ONE);
    c->from_hz = stream_get_up_to(in, SOUND_MAX_HZ * HZ_ONE);
    c->to_hz = stream_get_up_to(in, SOUND_MAX_HZ * HZ_ONE);
    c->duration_ms = stream_get_up_to(in, SOUND_MAX_MS);
    stream_require(in, c->kind != SOUND_STOP && c->pitch >= SOUND_PITCH_ONE / 16 &&
                           (c->kind == SOUND_PLAY || min_u32(c->from_hz, c->to_hz) >= HZ_ONE));
}

static void read_voice(const Voices *voices, Voice *voice, const Cart *cart, StreamIn *in) {
    const SoundCommand *c = &voice->started;
    read_command(voice, in);
    voice->fade_ticks = stream_get_up_to(in, SOUND_MAX_MS / 1000 * voices->tick_rate);
    voice->priority = (int32_t)stream_get_u32(in);
    stream_get(in, &voice->place, sizeof voice->place);
    Sound sound = {.rate = 1000, .frames = c->duration_ms};
    if (c->kind == SOUND_PLAY &&
        stream_require(in, c->asset < asset_count(cart) &&
                               asset_at(cart, c->asset).kind == ASSET_SOUND)) {
        sound = sound_of(asset_at(cart, c->asset).bytes);
    }
    measure(voices, voice, &sound);
    stream_require(in, voice->place <= voice->end);
}

void voices_read(Voices *voices, const Cart *cart, StreamIn *in) {
    pool_clear(&voices->pool);
    memset(voices->voices, 0, sizeof voices->voices);
    voices->music = voices->command_count = voices->asked = voices->priority = 0;
    voices->damping = (Damping){0};
    if (!stream_has_more(in)) {
        return;
    }
    voices->music = stream_get_u32(in);
    voices->asked = stream_get_up_to(in, SOUND_COMMANDS_PER_TICK);
    voices->priority = (int32_t)stream_get_u32(in);
    pool_read(&voices->pool, in);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        if (pool_handle(&voices->pool, slot)) {
            voices->voices[slot].started.voice = (uint8_t)slot;
            read_voice(voices, &voices->voices[slot], cart, in);
        }
    }
    if (stream_has_more(in)) {
        voices->damping.music = (uint16_t)stream_get_up_to(in, SOUND_FULL_GAIN);
        voices->damping.effects = (uint16_t)stream_get_up_to(in, SOUND_FULL_GAIN);
    }
}
