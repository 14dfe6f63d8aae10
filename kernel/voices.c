#include "kernel/voices.h"

void voices_init(Voices *voices, Arena *arena) {
    *voices = (Voices){0};
    pool_init(&voices->pool, arena, "voices", VOICE_COUNT);
}

static void release(Voices *voices, uint32_t slot) {
    pool_release(&voices->pool, pool_handle(&voices->pool, slot));
    voices->ticks_left[slot] = 0;
}

void voices_advance(Voices *voices) {
    voices->command_count = 0;
    voices->starts = 0;
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        if (voices->ticks_left[slot] <= 1) {
            release(voices, slot);
        } else {
            voices->ticks_left[slot]--;
        }
    }
}

Handle voices_start(Voices *voices, SoundCommand command, uint32_t ticks) {
    if (voices->starts == SOUND_STARTS_PER_TICK) {
        return 0;
    }
    if (voices->pool.live == VOICE_COUNT) {
        uint32_t shortest = 0;
        for (uint32_t slot = 1; slot < VOICE_COUNT; slot++) {
            shortest = voices->ticks_left[slot] < voices->ticks_left[shortest] ? slot : shortest;
        }
        release(voices, shortest);
    }
    Handle voice = pool_take(&voices->pool);
    if (voice) {
        command.voice = (uint8_t)pool_find(&voices->pool, voice);
        voices->ticks_left[command.voice] = ticks;
        voices->commands[voices->command_count++] = command;
        voices->starts++;
    }
    return voice;
}

void voices_stop(Voices *voices, Handle voice) {
    int slot = pool_find(&voices->pool, voice);
    if (slot >= 0) {
        release(voices, (uint32_t)slot);
        voices->commands[voices->command_count++] =
            (SoundCommand){.kind = SOUND_STOP, .voice = (uint8_t)slot};
    }
}
