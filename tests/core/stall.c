// Sound, when the ticks stop and the device goes on asking.
#include "audio/feed.h"
#include "tests/support/fixture.h"
#include "tests/support/test.h"

static Fixture *f;
static Feed feed;
static int16_t heard[5 * MIXER_RATE][2];

static void tick_with_tone(double seconds) {
    fixture_begin(f);
    CT(f, tone, CT_SQUARE, 440, 440, seconds, 1);
    for (uint32_t i = 0; i < f->console.voices.command_count; i++) {
        ring_push(&feed.ring, &f->console.voices.commands[i]);
    }
}

// Fills that many frames. Gives the first that is loud, or -1.
static int onset_within(int frames) {
    feed_fill(&feed, heard[0], (uint32_t)frames);
    for (int i = 0; i < frames; i++) {
        if (abs_int(heard[i][0]) > 1000) {
            return i;
        }
    }
    return -1;
}

TEST(a_tone_ends_during_a_stall_and_the_next_starts_as_promptly) {
    f = fixture_new();
    fixture_load(f, EMPTY_MODULE);
    feed_init(&feed, &f->cart, MIXER_RATE, SOUND_FULL_GAIN);
    tick_with_tone(1);
    int usual = onset_within(4 * MIXER_RATE);
    ck_assert(usual >= 0 && usual < MIXER_RATE / 200);
    ck_assert_int_eq(onset_within(MIXER_RATE), -1);
    tick_with_tone(0.1);
    int after = onset_within(MIXER_RATE / 60);
    ck_assert(after >= 0 && after < MIXER_RATE / 200);
}
