#include <pthread.h>

#include "audio/mixer.h"
#include "audio/ring.h"
#include "tests/support/fixture.h"
#include "tests/support/test.h"

static Mixer mixer;
static int16_t samples[MIXER_RATE][2];

// Plays this tick's commands for a second.
static void listen(Fixture *f) {
    for (uint32_t i = 0; i < f->console.voices.command_count; i++) {
        mixer_apply(&mixer, &f->console.voices.commands[i]);
    }
    mixer_render(&mixer, samples[0], MIXER_RATE);
}

static Fixture *cart_with_sound(uint32_t rate, uint32_t channels, uint32_t frames,
                                const int16_t *sound) {
    Fixture *f = fixture_new();
    fixture_sound(f, rate, channels, frames, sound);
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
    mixer_init(&mixer, &f->cart, MIXER_RATE);
    return f;
}

TEST(a_sound_at_the_mixers_rate_comes_out_unchanged) {
    const int16_t sound[] = {100, -200, INT16_MAX, INT16_MIN, 7, 8};
    Fixture *f = cart_with_sound(MIXER_RATE, 2, 3, sound);
    CT(f, play_with, ASSET_FIRST_ID, 1, 0, 1);
    listen(f);
    ck_assert_mem_eq(samples, sound, sizeof sound);
    ck_assert(samples[3][0] == 0 && samples[3][1] == 0);
}

TEST(rate_pitch_volume_and_pan_apply) {
    Fixture *f = cart_with_sound(MIXER_RATE / 4, 1, 3, (int16_t[]){0, 4000, 8000});
    CT(f, play_with, ASSET_FIRST_ID, 0.5, -1, 2);
    listen(f);
    for (int i = 0; i < 5; i++) {
        ck_assert(samples[i][0] == 1000 * i && samples[i][1] == 0);
    }
}

TEST(loud_voices_clip_rather_than_wrap) {
    Fixture *f = cart_with_sound(MIXER_RATE, 2, 1, (int16_t[]){30000, -30000});
    for (int i = 0; i < VOICE_COUNT; i++) {
        CT(f, play_with, ASSET_FIRST_ID, 1, 0, 1);
    }
    listen(f);
    ck_assert(samples[0][0] == INT16_MAX && samples[0][1] == INT16_MIN);
}

TEST_ROWS(a_tone_has_its_pitch_and_its_length, CT_NOISE) {
    Fixture *f = cart_with_sound(1, 1, 0, NULL);
    CT(f, tone, row, 440, 440, 0.5, 1);
    listen(f);
    int rises = 0;
    int last_heard = 0;
    for (int i = 1, sign = 0; i < MIXER_RATE; i++) {
        rises += sign < 0 && samples[i][0] > 0;
        sign = samples[i][0] ? samples[i][0] : sign;
        last_heard = samples[i][0] ? i : last_heard;
    }
    ck_assert_int_le(abs_int(rises - 220), 1);
    ck_assert_int_le(abs_int(last_heard - MIXER_RATE / 2), 30);
}

TEST(a_stopped_voice_dies_away_without_a_click) {
    static int16_t level[2 * MIXER_RATE];
    for (size_t i = 0; i < COUNT_OF(level); i++) {
        level[i] = 20000;
    }
    Fixture *f = cart_with_sound(MIXER_RATE, 1, COUNT_OF(level), level);
    uint32_t voice = CT(f, play_with, ASSET_FIRST_ID, 1, 0, 1);
    listen(f);
    fixture_begin(f);
    CT(f, stop, voice);
    listen(f);
    ck_assert(!CT(f, playing, voice));
    ck_assert_int_gt(samples[0][0], 19000);
    ck_assert_int_eq(samples[1000][0], 0);
}

TEST(whether_a_voice_plays_follows_from_ticks) {
    Fixture *f = cart_with_sound(1, 1, 0, NULL);
    uint32_t voice = CT(f, tone, CT_SINE, 440, 440, 0.5, 1);
    int ticks = 0;
    for (; CT(f, playing, voice); ticks++) {
        fixture_begin(f);
    }
    ck_assert_int_eq(ticks, 30);
}

TEST(with_every_voice_busy_the_one_nearest_its_end_gives_way) {
    Fixture *f = cart_with_sound(1, 1, 0, NULL);
    uint32_t voices[VOICE_COUNT + 1];
    for (int i = 0; i <= VOICE_COUNT; i++) {
        voices[i] = CT(f, tone, CT_SINE, 440, 440, i == 5 ? 1 : 2, 1);
    }
    for (int i = 0; i <= VOICE_COUNT; i++) {
        ck_assert_int_eq(CT(f, playing, voices[i]), i != 5);
    }
    for (int i = 0; i < 1000; i++) {
        uint32_t voice = CT(f, tone, CT_SINE, 440, 440, 1, 1);
        CT(f, stop, voice);
    }
    assert_contains(buffer_string(&f->warnings), "sounds were started in one tick");
}

enum { COMMANDS = 200000 };

static void *push_all(void *ring) {
    for (uint32_t i = 0; i < COMMANDS;) {
        i += ring_push(ring, &(SoundCommand){.asset = i, .duration_ms = ~i});
    }
    return NULL;
}

TEST(commands_cross_between_threads_whole_and_in_order) {
    static SoundRing ring;
    pthread_t pusher;
    pthread_create(&pusher, NULL, push_all, &ring);
    SoundCommand command;
    for (uint32_t i = 0; i < COMMANDS;) {
        if (ring_pop(&ring, &command)) {
            assert_quietly(command.asset == i && command.duration_ms == ~i, "command %u", i);
            i++;
        }
    }
    pthread_join(pusher, NULL);
    ck_assert(!ring_pop(&ring, &command));
}
