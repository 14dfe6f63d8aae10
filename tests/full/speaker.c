// What reaches PortAudio, captured by ALSA's file plug-in.
#include "tests/support/devices/pulse.h"
#include "tests/support/pty.h"
#include "tests/support/shell.h"

// The reader sets the pace, as a sound card would. The device is called "capture".
// There is no default, which PortAudio by itself does not survive.
static void plug_in(const char *reader) {
    write_file(
        "alsa.conf",
        heap_format("pcm.capture { type file slave.pcm { type null } format raw file \"|%s\" }\n",
                    reader));
    setenv("ALSA_CONFIG_PATH", "alsa.conf", 1);
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    write_file("game/assets/zap.sfx", "preset = powerup\nvibrato = 1\nlowpass = 3000");
    write_game(
        "void cart_tick(void) { if (ct_ticks() == 0) ct_play(SND_ZAP); if (ct_ticks() == 30) ct_log(\"played\");\n"
        "  ct_text(0, 0, 5, \"at %u\", ct_ticks() / 60); }");
    shell_ok("cartty pack game && cartty run game.cart --backend headless --ticks 30 --wav a.wav");
}

static const char STEADY[] =
    "while dd bs=8820 count=1 iflag=fullblock status=none > part && test -s part; "
    "do cat part >> heard; sleep 0.045; done";

// `cartty listen` stops by the clock, so its reader is fast enough never to fall behind.
static const char HASTY[] =
    "while test $(head -c 176400 | tee -a heard | wc -c) != 0; do sleep 0.02; done; touch drained";

static bool was_heard(void) {
    Bytes wav = read_file("a.wav");
    Bytes heard = read_file("heard");
    return memmem(heard.data, heard.size, wav.data + 44, wav.size - 44);
}

// The reader may fall behind the game, so this goes by what it has heard. The margin is for the
// pipe.
static void play_until_heard(int volume) {
    shell_ok(
        "(cartty run game.cart --audio-device capt --volume %d > log 2> errors & echo $! > pid;"
        " wait; touch ended) &",
        volume);
    shell_until("grep -q played log && test -s heard");
    shell_until("test $(stat -c %%s heard) -gt %u",
                read_file("heard").size + read_file("a.wav").size + 100000);
    shell_ok("kill $(cat pid)");
    shell_until("test -e ended");
}

TEST_ROWS(the_device_gets_what_wav_writes_unless_the_volume_is_down, 3) {
    plug_in(row == 2 ? HASTY : STEADY);
    if (row == 2) {
        shell("cartty listen game/assets/zap.sfx --audio-device capt 2> errors");
        shell_until("test -e drained");
    } else {
        play_until_heard(row ? 50 : 100);
    }
    ck_assert_str_eq((const char *)read_file("errors").data, "");
    ck_assert_int_eq(was_heard(), row != 1);
}

TEST(without_portaudio_the_same_sound_goes_straight_to_alsa) {
    plug_in(STEADY);
    shell_ok("mkdir lib; touch lib/libportaudio.so.2; sed -i s/pcm.capture/pcm.capt/ alsa.conf");
    setenv("LD_LIBRARY_PATH", "lib", 1);
    play_until_heard(100);
    ck_assert(was_heard());
    assert_contains(shell("cartty run game.cart --ticks 1 --data fresh").err,
                    "apt install libportaudio2");
}

TEST(a_device_that_is_named_must_exist_and_the_buffer_is_short) {
    plug_in(STEADY);
    Outcome run = shell("cartty run game.cart --ticks 1 --audio-device other");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "cannot open the sound device 'other'. Choose one of 'capture'");
    const char *latency = strstr(shell_ok("cartty doctor --audio-device capture"), "latency ");
    ck_assert_int_le(strtol(latency + strlen("latency "), NULL, 10), 30);
}

TEST(when_the_device_vanishes_the_game_plays_on_and_the_screen_stays_clean) {
    plug_in("head -c 100000 > heard");
    Pty *s = pty_start(emulator_new((Point){80, 24}),
                       "exec cartty run game.cart --backend term --audio-device capture");
    ck_assert(pty_await(s, "at 2"));
    pty_type(s, "\033");
    ck_assert(pty_await(s, "Volume < 100% >"));
    pty_type(s, "\033[A\033[A\033[A\033[A\033[Dm");
    ck_assert(pty_await(s, "muted"));
    assert_contains(emulator_text(s->terminal), "Volume < 90% >");
    pty_type(s, "q");
    ck_assert(PTY_UNTIL(s, pty_status(s) == 0));
    assert_lacks(buffer_string(&s->received), "ALSA");
    assert_lacks(buffer_string(&s->received), "Expression");
}

// Its tone starts once, so each new device must be told of it. The second row has no PortAudio.
TEST_ROWS(sound_comes_when_a_server_starts_and_again_after_it_has_died, 2) {
    write_game("void cart_tick(void) { if (ct_ticks() == 0) ct_music(SND_HUM);\n"
               "  if (ct_ticks() == 5) ct_log(\"running\"); }");
    write_file("game/assets/hum.sfx", "preset = powerup");
    pulse_prepare();
    shell_ok("cartty pack game");
    if (row) {
        write_file("lib/libportaudio.so.2", "");
    }
    shell_ok("LD_LIBRARY_PATH=lib SDL_VIDEODRIVER=dummy cartty-play game.cart > log 2> errors &");
    shell_until("grep -q running log");
    pulse_start();
    shell_until("grep -q 'Found a sound device' errors");
    pulse_await(true);
    pulse_kill();
    shell_until("grep -q 'sound device is gone' errors");
    pulse_start();
    shell_until("grep -q 'Sound is back' errors");
    pulse_await(true);
    ck_assert_str_eq(shell_ok("wc -l < errors"), row ? "4\n" : "3\n");
}

TEST(the_ring_is_clean_under_thread_sanitizer) {
    // It cannot start where addresses are very random, so setarch turns that off.
    shell_ok(
        "here=$PWD; cd %s; gcc -std=gnu11 -O1 -I. -fsanitize=thread -ffunction-sections -Wl,--gc-sections tests/probes/share_feed.c kernel/cart/asset.c "
        "kernel/cart/sound.c $(ls audio/*.c | grep -v device) -o $here/share",
        source_path("."));
    ck_assert_str_eq(shell_ok("if setarch -R true; then setarch -R ./share; else ./share; fi"),
                     "20000 commands\n");
}
