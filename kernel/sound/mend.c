#include "kernel/sound/mend.h"

// For each voice of one list, its partner in another.
typedef struct {
    const Voice *partners[VOICE_COUNT];
    bool is_taken[VOICE_COUNT];
} Pairing;

Heard mend_begin(Voices *voices, uint32_t ticks) {
    Heard heard = {.damping = voices->damping, .ticks = ticks};
    memcpy(heard.playing, voices->voices, sizeof heard.playing);
    for (uint32_t i = 0; i < VOICE_COUNT; i++) {
        if (voices->ended[i].place < ticks * voice_step(&voices->ended[i])) {
            heard.ended[i] = voices->ended[i]; // It began in those ticks.
            voices->ended[i] = (Voice){0};
        }
    }
    return heard;
}

static bool is_sound(const Voice *voice) {
    return voice->started.kind != SOUND_STOP;
}

static uint64_t distance(const Voice *a, const Voice *b) {
    uint64_t apart = a->place > b->place ? a->place - b->place : b->place - a->place;
    uint64_t loop = a->started.loops ? a->loop_end - a->loop_start : 0;
    return apart <= loop && loop - apart < apart ? loop - apart : apart;
}

static bool is_same_sound(const Voice *a, const Voice *b, uint32_t ticks_apart) {
    const SoundCommand *x = &a->started;
    const SoundCommand *y = &b->started;
    uint64_t step = voice_step(a) > voice_step(b) ? voice_step(a) : voice_step(b);
    return is_sound(a) && x->kind == y->kind && x->asset == y->asset && x->wave == y->wave &&
           x->from_hz == y->from_hz && x->to_hz == y->to_hz && x->duration_ms == y->duration_ms &&
           a->left_out == b->left_out && distance(a, b) <= ticks_apart * step;
}

// Takes and returns one of `others` that is free and the same sound; or NULL.
static const Voice *take_partner(const Voice *voice, const Voice *others, bool *is_taken,
                                 uint32_t ticks_apart) {
    for (uint32_t i = 0; i < VOICE_COUNT; i++) {
        if (!is_taken[i] && is_same_sound(voice, &others[i], ticks_apart)) {
            is_taken[i] = true;
            return &others[i];
        }
    }
    return NULL;
}

// Those that have not moved choose first.
static Pairing pair_up(const Voice *voices, const Voice *others, uint32_t ticks) {
    Pairing pairing = {0};
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < VOICE_COUNT; i++) {
            if (!pairing.partners[i]) {
                pairing.partners[i] =
                    take_partner(&voices[i], others, pairing.is_taken, round * ticks);
            }
        }
    }
    return pairing;
}

// Each voice takes over its partner's channel, and the rest share those that are left.
static void move_channels(Voices *voices, const Pairing *pairing, const Voice *heard) {
    uint8_t channels[VOICE_COUNT];
    for (uint32_t slot = 0, spare = 0; slot < VOICE_COUNT; slot++) {
        const Voice *partner = pairing->partners[slot];
        while (!partner && pairing->is_taken[spare]) {
            spare++;
        }
        channels[slot] = voices->channels[partner ? (uint32_t)(partner - heard) : spare++];
    }
    memcpy(voices->channels, channels, sizeof channels);
}

static void play_on(Voices *voices, const Voice *voice, const Voice *heard, Damping damping) {
    const SoundCommand *now = &voice->started;
    if (heard->fade_ticks && !voice->fade_ticks) {
        voices_restate_one(voices, voice);
        return;
    }
    if (now->gains[0] != heard->started.gains[0] || now->gains[1] != heard->started.gains[1] ||
        now->pitch != heard->started.pitch || now->loops != heard->started.loops ||
        !damping_equal(damping, voices->damping)) {
        voices_send(voices, *now, SOUND_CHANGE);
    }
    if (voice->fade_ticks && !heard->fade_ticks) {
        voices_restate_fade(voices, voice);
    }
}

// It borrows the channel of a voice that is free. Those at the end are the last to be taken.
static void play_late(Voices *voices, const Voice *voice, uint32_t *slot) {
    while (*slot > 0 && is_sound(&voices->voices[*slot - 1])) {
        --*slot;
    }
    if (*slot > 0 && !(voice->left_out >> voices->listener & 1)) {
        SoundCommand command = voice->started;
        command.voice = (uint8_t)-- * slot;
        voices_send(voices, command, command.kind);
    }
}

void mend_end(Voices *voices, const Heard *heard) {
    Pairing playing = pair_up(voices->voices, heard->playing, heard->ticks);
    Pairing ended = pair_up(voices->ended, heard->ended, 0);
    voices->command_count = 0;
    for (uint32_t old = 0; old < VOICE_COUNT; old++) {
        if (is_sound(&heard->playing[old]) && !playing.is_taken[old]) {
            voices_send(voices, (SoundCommand){.voice = (uint8_t)old}, SOUND_STOP);
        }
    }
    move_channels(voices, &playing, heard->playing);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        const Voice *voice = &voices->voices[slot];
        if (playing.partners[slot]) {
            play_on(voices, voice, playing.partners[slot], heard->damping);
        } else if (is_sound(voice) &&
                   (voice->started.loops ||
                    !take_partner(voice, heard->ended, ended.is_taken, heard->ticks))) {
            voices_restate_one(voices, voice);
        }
    }
    for (uint32_t i = 0, slot = VOICE_COUNT; i < VOICE_COUNT; i++) {
        const Voice *voice = &voices->ended[i];
        if (voice->place < heard->ticks * voice_step(voice) && !ended.partners[i] &&
            !take_partner(voice, heard->ended, ended.is_taken, heard->ticks) &&
            !take_partner(voice, heard->playing, playing.is_taken, heard->ticks)) {
            play_late(voices, voice, &slot);
        }
    }
}
