// Voices and the mixer, judged by what comes out.
#include <linux/seccomp.h>
#include <math.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "audio/feed.h"
#include "tests/support/fixture.h"
#include "tests/support/shell.h"
#include "tools/pack/formats/readers.h"
#include "tools/pack/import/sounds/sound.h"

enum { TICK_FRAMES = MIXER_RATE / 60, SOUND = ASSET_FIRST_ID };

static Fixture *f;
static Feed feed;
static int16_t heard[12 * MIXER_RATE][2];

static void start(void) {
    fixture_load(f, EMPTY_MODULE);
    fixture_begin(f);
    feed_init(&feed, &f->cart, MIXER_RATE, SOUND_FULL_GAIN);
}

static void start_recording(uint32_t rate, uint32_t channels, uint32_t frames,
                            const int16_t *samples) {
    f = fixture_new();
    fixture_sound(f, rate, channels, frames, samples);
    start();
}

static void start_text(bool (*parse)(TextFile *, Buffer *), const char *text) {
    Buffer bytes = {0};
    ck_assert(parse(&(TextFile){{&(Report){0}, "text", 0}, bytes_of_string(text)}, &bytes));
    f = fixture_new();
    fixture_asset(f, ASSET_SOUND, "SND_TEXT", buffer_bytes(&bytes));
    start();
}

static void listen(int ticks) {
    for (size_t tick = 0; tick < (size_t)ticks; tick++) {
        for (uint32_t i = 0; i < f->console.voices.command_count; i++) {
            ring_push(&feed.ring, &f->console.voices.commands[i]);
        }
        feed_fill(&feed, heard[tick * TICK_FRAMES], TICK_FRAMES);
        fixture_begin(f);
    }
}

static void hear_effect(const char *text, int ticks) {
    start_text(effect_parse, text);
    CT(f, play_with, SOUND, 1, 0, 1);
    listen(ticks);
}

// Between two times in seconds, from the first rise through zero to the last.
static double pitch(double from, double to) {
    double first = 0;
    double last = 0;
    int rises = 0;
    for (int i = (int)(from * MIXER_RATE); i < to * MIXER_RATE; i++) {
        if (heard[i][0] < 0 && heard[i + 1][0] >= 0) {
            last = i + (double)heard[i][0] / (heard[i][0] - heard[i + 1][0]);
            first = rises++ ? first : last;
        }
    }
    return (rises - 1) * MIXER_RATE / (last - first);
}

#define assert_pitch(from, to, hz, cents) \
    ck_assert_double_eq_tol(1200 * log2(pitch(from, to) / (hz)), 0, cents)

// The amplitude of one frequency over the second that starts at 0.1 s.
static double strength(double hz) {
    double real = 0;
    double imaginary = 0;
    for (int i = 0; i < MIXER_RATE; i++) {
        real += heard[4410 + i][0] * cos(2 * M_PI * hz * i / MIXER_RATE);
        imaginary += heard[4410 + i][0] * sin(2 * M_PI * hz * i / MIXER_RATE);
    }
    return 2 * hypot(real, imaginary) / MIXER_RATE;
}

static int peak(double from, double to, int channel) {
    int most = 0;
    for (int i = (int)(from * MIXER_RATE); i < to * MIXER_RATE; i++) {
        most = max_int(most, abs_int(heard[i][channel]));
    }
    return most;
}

static int largest_jump(int ticks) {
    int most = 0;
    for (int i = 1; i < ticks * TICK_FRAMES; i++) {
        most = max_int(most, abs_int(heard[i][0] - heard[i - 1][0]));
    }
    return most;
}

TEST(a_recording_at_the_mixers_rate_comes_out_unchanged_and_at_once) {
    const int16_t sound[] = {100, -200, INT16_MAX, INT16_MIN, 7, 8};
    start_recording(MIXER_RATE, 2, 3, sound);
    CT(f, play_with, SOUND, 1, 0, 1);
    listen(1);
    ck_assert_mem_eq(heard, sound, sizeof sound);
    ck_assert_int_eq(peak(0.0001, 0.016, 0), 0);
}

TEST(rate_pitch_volume_and_pan_apply) {
    start_recording(MIXER_RATE / 4, 1, 3, (int16_t[]){0, 4000, 8000});
    CT(f, play_with, SOUND, 0.5, -1, 2);
    listen(1);
    for (int i = 0; i < 5; i++) {
        ck_assert(heard[i][0] == 1000 * i && heard[i][1] == 0);
    }
}

TEST(loud_voices_clip_rather_than_wrap) {
    start_recording(MIXER_RATE, 2, 1, (int16_t[]){30000, -30000});
    for (int i = 0; i < VOICE_COUNT; i++) {
        CT(f, play_with, SOUND, 1, 0, 1);
    }
    listen(1);
    ck_assert(heard[0][0] == INT16_MAX && heard[0][1] == INT16_MIN);
}

static const char *const WAVES[] = {"wave = pulse", "wave = triangle",  "wave = saw",
                                    "wave = sine",  "table = 8cfc8404", "duty = 20"};

TEST_ROWS(every_wave_is_in_tune, COUNT_OF(WAVES)) {
    const struct {
        const char *name;
        double hz;
    } notes[] = {{"E1", 41.203}, {"C4", 261.626}, {"Bb5", 932.328}, {"F#7", 2959.955}};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        hear_effect(heap_format("%s\nnote = %s\nlength = 600", WAVES[row], notes[i].name), 40);
        assert_pitch(0.05, 0.55, notes[i].hz, 5);
    }
}

TEST_ROWS(a_tone_has_its_pitch_and_its_length, CT_NOISE) {
    start_recording(1, 1, 0, NULL);
    uint32_t voice = CT(f, tone, row, 440, 440, 0.5, 1);
    listen(29);
    assert_pitch(0.01, 0.4, 440, 5);
    ck_assert(CT(f, playing, voice) && peak(0.47, 0.48, 0) > 0);
    listen(1);
    ck_assert(!CT(f, playing, voice));
    listen(1);
    ck_assert_int_le(peak(0, 0.016, 0), 30);
}

TEST(slide_arpeggio_and_vibrato_move_the_pitch) {
    hear_effect("wave = sine\nnote = 1000\nslide = 12\nlength = 2000", 70);
    assert_pitch(0.99, 1.01, 2000, 5);
    hear_effect("wave = sine\narpeggio = 0 7 -5\narpeggio_time = 200\nlength = 1000", 60);
    assert_pitch(0.21, 0.39, 659.255, 5);
    assert_pitch(0.41, 0.59, 329.628, 5);
    assert_pitch(0.61, 0.79, 440, 5);
    hear_effect("wave = sine\nnote = 2000\nvibrato = 2\nvibrato_rate = 1\nlength = 1000", 60);
    assert_pitch(0.24, 0.26, 2244.92, 5);
    assert_pitch(0.74, 0.76, 1781.80, 5);
}

TEST(the_envelope_rises_falls_holds_and_ends) {
    hear_effect(
        "wave = sine\nnote = 2000\nattack = 200\ndecay = 200\nsustain = 40\nlength = 600\nrelease = 200\npan = -50",
        60);
    const double levels[][2] = {{0.1, 0.5}, {0.2, 1},   {0.3, 0.7},
                                {0.5, 0.4}, {0.7, 0.2}, {0.81, 0}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        ck_assert_double_eq_tol(peak(levels[i][0] - 0.001, levels[i][0] + 0.001, 0) / 10923.0,
                                levels[i][1], 0.02);
    }
    ck_assert_int_le(abs_int(peak(0, 1, 0) - 2 * peak(0, 1, 1)), 4);
}

TEST(filters_take_away_their_side) {
    hear_effect("wave = saw\nnote = 200\nlength = 2000", 70);
    double low = strength(200);
    double high = strength(6000);
    hear_effect("wave = saw\nnote = 200\nlength = 2000\nlowpass = 800", 70);
    ck_assert(strength(200) > 0.9 * low && strength(6000) < 0.03 * high);
    hear_effect("wave = saw\nnote = 200\nlength = 2000\nhighpass = 3000", 70);
    ck_assert(strength(200) < 0.1 * low && strength(6000) > 0.6 * high);
}

// At 3000 Hz the 13th harmonic folds back to 5100 Hz; left alone it would be 22 dB under the note.
TEST_ROWS(high_notes_hardly_alias, 2) {
    hear_effect(heap_format("wave = %s\nnote = 3000\nlength = 2000", row ? "saw" : "pulse"), 70);
    ck_assert_double_lt(20 * log10(strength(5100) / strength(3000)), -50);
}

TEST(stopping_changing_stealing_and_pausing_do_not_click) {
    static int16_t level[20 * MIXER_RATE];
    for (size_t i = 0; i < COUNT_OF(level); i++) {
        level[i] = (int16_t)min_int((int)i * 20, 20000);
    }
    start_recording(MIXER_RATE, 1, COUNT_OF(level), level);
    for (int way = 0; way < 4; way++) {
        uint32_t voice = CT(f, play_with, SOUND, 1, 0, 1);
        listen(10);
        if (way < 2) {
            way ? CT(f, stop, voice) : CT(f, change, voice, 0, 0, 1);
        }
        for (int i = 0; way == 2 && i < VOICE_COUNT; i++) {
            CT(f, tone, CT_SINE, 440, 440, 30, 0);
        }
        feed.is_paused = way == 3;
        listen(3);
        ck_assert(heard[0][0] > 19000 && largest_jump(3) < 500 && peak(0.04, 0.05, 0) == 0);
    }
}

TEST(a_sound_replaces_only_what_it_outranks_and_never_the_music) {
    start_recording(1, 1, 1, (int16_t[]){0});
    uint32_t music = CT(f, music_with, SOUND, 1, 0, 1);
    uint32_t voices[VOICE_COUNT - 1];
    for (size_t i = 0; i < COUNT_OF(voices); i++) {
        CT(f, priority, i == 3 || i == 5 ? 1 : 2);
        voices[i] = CT(f, tone, CT_SINE, 440, 440, i == 5 || i == 7 ? 1 : 2, 1);
    }
    fixture_begin(f);
    ck_assert_uint_eq(CT(f, play_with, SOUND, 1, 0, 1), 0);
    CT(f, priority, INT32_MAX);
    ck_assert_uint_ne(CT(f, play_with, SOUND, 1, 0, 1), 0);
    for (size_t i = 0; i < COUNT_OF(voices); i++) {
        ck_assert_int_eq(CT(f, playing, voices[i]), i != 5);
    }
    for (int i = 0; i < 1000; i++) {
        uint32_t voice = CT(f, tone, CT_SINE, 440, 440, 1, 1);
        CT(f, fade_out, voice, 1);
        CT(f, stop, i % 2 ? voice : 0);
    }
    ck_assert(CT(f, playing, music));
    assert_contains(buffer_string(&f->warnings), "sounds were started in one tick");
}

// A click on each beat, at a tempo whose rows are no whole number of frames.
static const char METRONOME[] =
    "tempo = 137\norder = a a a\nloop = 2\n[instrument i]\nnote = 2000\nrelease = 5\n"
    "[pattern a]\ntracks = i\nx\n-\n.\n.\n";

TEST(five_minutes_of_a_song_keep_time_with_the_clock_and_with_ct_beat) {
    start_text(song_parse, METRONOME);
    CT(f, music_with, SOUND, 1, 0, 1);
    int beats = 0;
    double mean_late_ms[5] = {0}; // In each minute.
    for (int tick = 0, quiet = 1000; tick < 5 * 60 * 60; tick++) {
        int beat = (int)CT(f, beat, 1);
        double due = tick * 137 / 3600.0;
        assert_quietly(beat == (due < 3 ? (int)due : 1 + ((int)due - 1) % 2) ||
                           fabs(due - round(due)) < 0.01,
                       "tick %d", tick);
        listen(1);
        for (int i = 0; i < TICK_FRAMES; i++) {
            if (heard[i][0] && quiet >= 1000) {
                double late_ms =
                    ((double)tick * TICK_FRAMES + i) * 1000 / MIXER_RATE - beats++ * 60000.0 / 137;
                // A note waits for its block.
                assert_quietly(late_ms > -0.05 &&
                                   late_ms < (BLOCK_FRAMES + 3) * 1000.0 / MIXER_RATE,
                               "beat %d is %.2f ms late", beats, late_ms);
                mean_late_ms[tick / 3600] += late_ms / 137;
            }
            quiet = heard[i][0] ? 0 : quiet + 1;
        }
    }
    ck_assert_int_eq(beats, 5 * 137);
    ck_assert_double_eq_tol(mean_late_ms[4], mean_late_ms[0], 0.05);
    // The ticks too: five minutes are a whole number of beats.
    const Voices *voices = &f->console.voices;
    ck_assert_double_eq_tol(remainder(voice_frame(voices, voices->voices), 60.0 * MIXER_RATE / 137),
                            0, 1.5);
}

TEST(after_a_stall_a_beep_is_on_time_and_the_music_meets_the_ticks) {
    start_text(song_parse, METRONOME);
    uint32_t music = CT(f, music_with, SOUND, 0, 0, 1);
    listen(10);
    feed_fill(&feed, heard[0], 5 * MIXER_RATE - MIXER_RATE / 4);
    CT(f, tone, CT_SQUARE, 440, 440, 0.1, 1);
    listen(60);
    ck_assert_int_gt(peak(0, 0.003, 0), 1000);
    int ticks_frame = (int)voice_frame(&f->console.voices, voices_find(&f->console.voices, music));
    ck_assert_int_le(abs_int((int)(feed.mixer.voices[0].source.position >> 32) - ticks_frame),
                     BLOCK_FRAMES);
}

// A sine of 441 Hz, whose whole cycles fill the loop.
static void start_sine(uint32_t rate, uint32_t frames) {
    Buffer samples = {0};
    for (uint32_t i = 0; i < frames; i++) {
        buffer_add(&samples, &(int16_t){(int16_t)lround(10000 * cos(2 * M_PI * 441 * i / rate))},
                   2);
    }
    PackedAsset asset = {0};
    ck_assert(sound_store_recording(&asset, (Sound){.rate = rate, .channels = 1}, &samples));
    f = fixture_new();
    fixture_asset(f, ASSET_SOUND, "SND_A", buffer_bytes(&asset.bytes));
    fixture_asset(f, ASSET_SOUND, "SND_B", buffer_bytes(&asset.bytes));
    start();
}

TEST_ROWS(a_loop_has_no_seam, 3) {
    if (row < 2) {
        start_sine(row ? 352800 : 22050, row ? 705600 : 1000); // The long one is compressed.
    } else {
        start_text(song_parse,
                   "[instrument i]\nwave = sine\nattack = 0\n[pattern a]\ntracks = i\nA4\n.\n.");
    }
    uint32_t voice = CT(f, play_with, SOUND, 1, 0, 1);
    CT(f, loop, voice, 1);
    listen(1);
    listen(300);
    ck_assert_int_lt(largest_jump(300), 720); // The steepest that the sine itself gets is 685.
    assert_pitch(0, 4.9, row < 2 ? 441 : 440, 1);
    ck_assert(CT(f, playing, voice));
}

TEST(music_crossfades_and_asking_again_changes_nothing) {
    start_sine(MIXER_RATE, 1000);
    uint32_t first = CT(f, music_with, SOUND, 1, 0, 1);
    CT(f, change, first, 1, -1, 1);
    listen(5);
    ck_assert_uint_eq(CT(f, music_with, SOUND, 1, 0, 1), first);
    uint32_t second = CT(f, music_with, SOUND + 1, 1, 2, 1);
    CT(f, change, second, 1, 1, 1);
    listen(119);
    ck_assert(abs_int(peak(0.49, 0.5, 0) - 7500) < 150 && abs_int(peak(0.49, 0.5, 1) - 2500) < 150);
    ck_assert(CT(f, playing, first) && (int)CT(f, beat, 1) == -1);
    listen(2);
    ck_assert(!CT(f, playing, first) && peak(0.02, 0.03, 0) == 0 && peak(0.02, 0.03, 1) == 10000);
}

TEST(a_stream_that_is_late_is_silent_and_keeps_its_place) {
    start_sine(MIXER_RATE, 15 * MIXER_RATE);
    feed.residency.is_late[1] = true; // From 2.9 to 5.8 seconds.
    CT(f, music_with, SOUND, 1, 0, 0);
    listen(420);
    ck_assert(peak(2.7, 2.8, 0) > 9000 && peak(3, 5.7, 0) == 0);
    for (int i = 6 * MIXER_RATE; i < 7 * MIXER_RATE; i++) {
        assert_quietly(fabs(heard[i][0] - 10000 * cos(2 * M_PI * 441 * i / MIXER_RATE)) < 150,
                       "frame %d", i);
    }
}

// In this mode the kernel kills a process at any system call but read, write and exit.
TEST(the_callback_makes_no_system_call) {
    start_text(song_parse, METRONOME);
    CT(f, music_with, SOUND, 1, 0, 1);
    listen(1);
    pid_t child = fork();
    if (child == 0) {
        ring_push(
            &feed.ring,
            &(SoundCommand){.kind = SOUND_TONE, .voice = 1, .duration_ms = 500, .pitch = 1 << 16});
        bool is_confined = prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT) == 0;
        feed_fill(&feed, heard[0], MIXER_RATE);
        syscall(SYS_exit, is_confined ? 0 : 77);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (status == 77 << 8) {
        test_skip("a filter is already in force here, which rules out strict seccomp");
        return;
    }
    ck_assert_int_eq(status, 0);
}
