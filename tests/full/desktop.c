// A cart of real files, in a real window and in tmux, moved by real key presses.
#include <sndfile.h>

#include "tests/support/clock.h"
#include "tests/support/emulator.h"
#include "tests/support/shell.h"
#include "tests/support/xserver.h"

#define NINJA "superpowers-asset-packs/ninja-adventure/"

// The hero walks until it reaches x = 100, so the picture that follows does not depend on timing.
static bool pack_real_files(void) {
    const char *corpus = data_path("corpus");
    if (!corpus) {
        return false;
    }
    shell_ok("mkdir -p game/assets; cd game/assets; cp %s/art/" NINJA
             "background-elements/tileset.png .;"
             "cp %s/art/" NINJA "characters/1.png hero.png; cp %s/audio/" NINJA
             "sounds/secret-1.wav secret.wav",
             corpus, corpus, corpus);
    write_file("game/cart.ini", "[asset tileset]\nframe = 16x16\n[asset hero]\nframe = 16x16\n");
    write_file(
        "game/assets/yard.map",
        "tiles = tileset\ng = 462\na = 0\nb = 1\nc = 2\nd = 3\ne = 28\nf = 29\nh = 30\ni = 31\n"
        "j = 56\nk = 57\nl = 58\nm = 59\ngggggggggg\ngggggggggg\ngggggggggg\ngggggggggg\ngggggggggg\ngggggggggg\n"
        "[layer]\n.abcd\n.efhi\n.jklm\n");
    write_game(
        "static int x = 80;\nvoid cart_tick(void) {\n"
        "  if (ct_ticks() == 0) { ct_play(SND_SECRET); ct_log(\"ready\"); }\n"
        "  if (ct_down(0, CT_RIGHT) && x < 100 && ++x == 100) ct_log(\"arrived\");\n"
        "  if (ct_mouse_pressed(CT_MOUSE_LEFT)) ct_log(\"click %d,%d\", ct_mouse_x(), ct_mouse_y());\n"
        "  ct_assert(!ct_pressed(0, CT_B));\n"
        "  ct_map(MAP_YARD, 0, 0); ct_sprite(SPR_HERO, 3, x, 56, 0); }");
    write_file("moves", "0 press right\n");
    shell_ok(
        "cartty pack game && cartty run game.cart --backend headless --ticks 30 --input moves --shot walked.png");
    return true;
}

static void open_window(const char *options) {
    shell_ok("(cartty run game.cart --mute %s > log 2> errors; echo $? > status) &", options);
    shell_until("grep -q ready log && xdotool search --onlyvisible --name '^game$' > window");
    shell_ok("xdotool windowfocus --sync $(cat window)");
}

#define WINDOW_IS(how)                                                 \
    "import -window $(cat window) seen.png && convert walked.png " how \
    " wanted.png && compare -metric AE seen.png wanted.png null:"

TEST(a_window_shows_every_pixel_and_takes_keys_and_the_mouse) {
    if (!pack_real_files()) {
        return;
    }
    xserver_start();
    open_window("--scale 3");
    shell_ok("xdotool keydown Right");
    shell_until("grep -q arrived log");
    shell_until(WINDOW_IS("-scale 300%%"));
    shell_ok("xdotool keyup Right windowsize --sync $(cat window) 700 420");
    shell_until(WINDOW_IS("-scale 400%% -background black -gravity center -extent 700x420"));
    shell_ok("xdotool mousemove --window $(cat window) 72 40 click 1");
    shell_until("grep -q 'click 10,5' log");
    shell_ok("xdotool key ctrl+c");
    shell_until("grep -qx 0 status");
}

TEST(a_fault_stays_on_the_screen_until_escape) {
    if (!pack_real_files()) {
        return;
    }
    xserver_start();
    // By position: on this layout, the key that a US keyboard calls X types a Cyrillic letter.
    shell_ok("setxkbmap ru");
    open_window("");
    shell_ok("xdotool key 53");
    shell_until("grep -q 'assertion failed' errors");
    shell_until(
        "import -window $(cat window) -format %%c histogram:info: | grep -qi '#F7F7C5C54848\\|#F7C548'");
    ck_assert_int_ne(shell("test -e status").status, 0);
    shell_ok("xdotool key Escape");
    shell_until("grep -qx 1 status");
}

TEST(the_close_button_answers_during_an_endless_tick) {
    write_file("game/cart.ini", "[limits]\ninstructions = 4000M\n");
    write_game(
        "void cart_tick(void) { ct_log(\"ready\"); for (volatile double x = 1;; x = __builtin_sqrt(x + 3) / 1.1) {} }");
    shell_ok("cartty pack game");
    xserver_start();
    // It answers wmctrl a moment before it is ready, and loses a window that is mapped then.
    shell_ok("openbox --startup 'touch managed' > /dev/null 2>&1 &");
    shell_until("test -e managed");
    open_window("");
    shell_until("wmctrl -c game");
    shell_until("grep -qx 0 status");
    ck_assert_str_eq((const char *)read_file("errors").data, "");
}

static const char TICKER[] =
    "void cart_tick(void) { ct_log(\"%s %u\", ct_ticks() ? \"tick\" : \"ready\", ct_ticks());\n"
    "  if (ct_pressed(1, CT_X)) ct_log(\"leaked\"); }";

TEST(a_window_rewinds_while_its_key_is_held_and_the_recording_holds) {
    write_game(TICKER);
    shell_ok("cartty pack game");
    xserver_start();
    open_window("--record r --hash");
    shell_until("grep -qx 'tick 30' log");
    shell_until(
        "xdotool keydown ctrl+r sleep 1 keyup ctrl+r sleep 0.2; test $(grep -cx 'tick 2' log) -gt 1");
    shell_ok("xdotool key ctrl+c");
    shell_until("grep -qx 0 status");
    assert_lacks(shell_ok("tail -n +2 log | grep -v ^tick"), "leaked");
    ck_assert_str_eq(shell_ok("cartty replay game.cart r --hash | tail -1"),
                     shell_ok("tail -1 log"));
}

TEST(a_game_whose_display_dies_can_be_continued) {
    write_game(TICKER);
    shell_ok("cartty pack game");
    xserver_start();
    open_window("");
    shell_until("grep -qx 'tick 30' log");
    shell_ok("kill $(cat server)");
    shell_until("test -s status");
    ck_assert_int_gt(stat_of(shell_ok("cartty run game.cart --backend headless --ticks 0 --stats "
                                      "--load-state data/cartty/game/resume.state"),
                             "ticks"),
                     30);
}

TEST(tmux_shows_the_hero_walk_on_a_real_key) {
    if (!pack_real_files()) {
        return;
    }
    shell_ok(
        "tmux -f /dev/null new -d -x 160 -y 48 'cartty run game.cart --ticks 6000 --mute  > log'");
    shell_until("grep -q ready log && tmux capture-pane -p -e > before && grep -q ▀ before");
    shell_until("tmux send-keys Right; grep -q arrived log");
    Image wanted = read_png("walked.png");
    bool is_exact = false;
    for (double end = seconds_now() + PATIENCE_SECONDS; !is_exact && seconds_now() < end;) {
        Emulator *copy = emulator_new((Point){160, 50});
        const char *pane = shell_ok("sleep 0.05; tmux capture-pane -p -e -N | sed 's/$/\\r/'");
        emulator_feed(copy, pane, strlen(pane));
        is_exact = true;
        for (int i = 0; i < 160 * 96; i++) {
            is_exact &= emulator_pixel(copy, i % 160, i / 160) == wanted.rgb[i];
        }
        emulator_free(copy);
    }
    shell_ok("tmux send-keys C-c");
    ck_assert(is_exact);
}

TEST(portaudio_gets_the_sounds_own_samples) {
    if (!pack_real_files()) {
        return;
    }
    // The reader sets the pace, as a sound card would.
    write_file(
        "alsa.conf",
        "pcm.default { type file slave.pcm { type null } format raw file "
        "\"|while dd bs=8820 count=1 iflag=fullblock status=none > part && test -s part; do cat part >> heard; sleep 0.04; done\" }\n");
    shell_ok(
        "(SDL_VIDEODRIVER=dummy ALSA_CONFIG_PATH=alsa.conf cartty run game.cart > log 2> errors; echo $? > status) &");
    SF_INFO info = {0};
    SNDFILE *file = sf_open("game/assets/secret.wav", SFM_READ, &info);
    size_t size = (size_t)info.frames * 4;
    short *samples = heap_take(size, 1);
    ck_assert(sf_readf_short(file, samples, info.frames) == info.frames && info.channels == 2);
    sf_close(file);
    shell_until("grep -q ready log && test -s heard");
    shell_until("test $(stat -c %%s heard) -gt %zu", read_file("heard").size + size + 200000);
    Bytes heard = read_file("heard");
    ck_assert(memmem(heard.data, heard.size, samples, size));
    ck_assert_str_eq((const char *)read_file("errors").data, "");
}

TEST(without_a_sound_device_a_game_plays_and_says_nothing) {
    Outcome run = shell("SDL_VIDEODRIVER=dummy cartty run %s --ticks 30 --stats",
                        build_path("carts/moth.cart"));
    ck_assert(run.status == 0 && stat_of(run.out, "ticks") == 30);
    ck_assert_str_eq(run.err, "");
}
