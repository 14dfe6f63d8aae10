// --watch, the overlay and the inspector, in the real player on a pseudo-terminal.
#include "tests/support/seat.h"

#define WATCH "exec cartty run game --watch --backend term --mute >out 2>err "

#define HEALTH "(int, points), (float, old), (char, name, 8)"

static const char GAME[] =
    "#include <cartty/tween.h>\n"
    "CT_COMPONENT(Health, " HEALTH ");\n"
    "CT_STATE(game, (CtEntity, hero), (int, rings), (float, glow));\n"
    "static int plain;\n"
    "static void ring(void) { game.rings++; }\n"
    "static void enter(void) {\n"
    "  ct_add(game.hero = ct_spawn(20, 60), Health, .points = 3, .name = \"Ann\");\n"
    "  ct_add(game.hero, CtSprite, .asset = SPR_DOT); ct_add(game.hero, CtCollider, .w = 20, .h = 20); }\n"
    "static void tick(void) {\n"
    "  if (ct_pressed(0, CT_A)) ct_body(game.hero)->x += 10, ct_get(game.hero, Health)->points++, plain++;\n"
    "  if (ct_pressed(0, CT_B)) ct_every(0.05f, ring), ct_tween(&ct_body(game.hero)->y, 70, 600, 0), ct_log(\"started\");\n"
    "  if (ct_pressed(0, CT_X)) ct_body(game.hero)->x = 999, ct_assert(!\"oops\"); }\n"
    "static void draw(void) { Health *h = ct_get(game.hero, Health);\n"
    "  ct_text(0, 84, CT_WHITE, \"one x%g %s %g plain %d.\", ct_body(game.hero)->x, h->name, (double)h->points, plain); }\n"
    "CT_SCENE(title); CT_SCENE(field, .enter = enter, .tick = tick, .draw = draw);\n"
    "void cart_init(void) { ct_scene_go(&title); }\n"
    "void cart_tick(void) { if (ct_scene() == &title) ct_text(0, 0, CT_WHITE, \"title.\"); if (ct_pressed(0, CT_START)) ct_scene_go(&field); }\n";

static void write_dot(const char *colour) {
    write_file("game/assets/dot.sprite",
               heap_format("x = %s\n%s", colour, "xxxxxxxx\nxxxxxxxx\nxxxxxxxx\nxxxxxxxx\n"));
}

static void play(const char *options) {
    write_game(GAME);
    write_dot("#00ff00");
    seat_start(heap_format(WATCH "%s", options));
    seat_await("title.");
    seat_type(ENTER, "one x20 Ann 3 plain 0.");
    seat_type(Z, "one x30 Ann 4 plain 1.");
}

// As editors do: by writing another file, and renaming it.
static void edit(const char *script, const char *then) {
    shell_ok("sed -i '%s' game/main.c", script);
    seat_await(then);
}

static void await_dot(uint32_t rgb) {
    ck_assert(PTY_UNTIL(seat, emulator_pixel(seat->terminal, 15, 30) == rgb));
}

TEST(a_change_of_code_then_of_a_sprite_shows_and_the_game_goes_on) {
    play("--colors truecolor");
    await_dot(0x00FF00);
    edit("s/\"one/\"two/", "two x30 Ann 4 plain 0.");
    seat_type(Z Z, "two x50 Ann 6 plain 2.");
    edit("s/+= 10/-= 20/; s/\"two/\"three/", "three x50");
    seat_type(Z, "three x30 Ann 7 plain 1.");
    write_dot("#ff00ff");
    await_dot(0xFF00FF);
    seat_await("three x30 Ann 7 plain 1.");
    seat_end();
}

TEST(a_component_gains_loses_moves_and_retypes_fields) {
    play("");
    edit(
        "s/" HEALTH
        "/(int, armour), (char, name, 3), (double, points)/; s/, .name = \"Ann\"//; s/plain %d.\"/armour %d.\"/; s/, plain)/, h->armour)/",
        "one x30 An 4 armour 0.");
    seat_end();
}

// The new code has other functions and data before the old, so every address and pointer changes.
TEST(timers_and_tweens_go_on_in_the_new_code) {
    play("");
    seat_type(X, "one");
    shell_until("grep -q started out");
    edit(
        "s/^CT_COMPONENT(Health/CT_COMPONENT(Pad, (char, bytes, 99)); void (*volatile other)(void) = ct_quit; &/;"
        "s/game.rings++/game.rings = -1, game.glow = ct_body(game.hero)->y/; s/(int, rings)/(int, first, 9), &/;"
        "s/\"one x%g/ct_body(game.hero)->y > game.glow \\&\\& game.rings < 0 \\&\\& other ? \"moving\" : \"waiting x%g/",
        "moving");
    edit("s/\\bring\\b/bell/g; s/= -1,/= *(volatile int *)0,/; s/\"moving/\"safe/", "safe");
    seat_type(F1, "timers                 1");
    seat_end();
    assert_lacks((const char *)read_file("err").data, "fault");
}

TEST(a_fade_to_another_scene_goes_on_in_the_new_code) {
    play("");
    edit(
        "s/ct_every(0.05f, ring)/ct_scene_fade(\\&title, 0, 4)/; s/^static int plain;/& extern const CtScene title;/; s/\"one/\"two/",
        "two x30");
    seat_type(X, "two");
    shell_until("grep -q started out");
    edit("s/\"title[.]/\"again./", "again.");
    seat_end();
}

TEST(an_error_or_a_fault_pauses_and_loses_nothing) {
    play("");
    edit("s/plain++;/plain++/", "expected ';'");
    edit("s/plain++$/plain++;/", "one x30 Ann 4 plain 1.");
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "does not pack")));
    seat_type(C, "assertion failed");
    edit("s/ct_scene_go(&title); }/ct_panic(\"early\"); }/", "The new build does not start");
    edit("s/ct_panic(\"early\")/ct_scene_go(\\&title)/; s/\"one/\"two/", "two x30 Ann 4");
    seat_end();
}

TEST(a_change_to_cart_init_asks_for_a_restart) {
    play("");
    edit("s/\"one/\"two/; s/(int, rings)/&, (int, more)/", "two x30");
    assert_lacks(emulator_text(seat->terminal), "cart_init");
    edit("s/void cart_init(void) {/& ct_every(1, ring);/", "What cart_init makes has changed");
    seat_type(ESCAPE, "Paused");
    seat_type(DOWN ENTER, "title.");
    assert_lacks(emulator_text(seat->terminal), "cart_init");
    seat_end();
}

TEST(neither_a_reload_nor_a_fault_harms_the_save) {
    write_game(
        "static int best; void cart_init(void) { ct_load(&best, 4); }\n"
        "void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"best %d.\", best);\n"
        "  if (ct_pressed(0, CT_A) || ct_pressed(0, CT_B)) best += 3, ct_save(&best, 4), ct_assert(!ct_pressed(0, CT_B)); }");
    seat_start(WATCH);
    seat_await("best 0.");
    seat_type(Z, "best 3.");
    seat_end();
    shell_ok(
        "cp game/main.c saving.c; sed -i 's/ct_[ls][oa][av][de](&best, 4)/(void)0/' game/main.c");
    seat_start(WATCH);
    seat_await("best 0.");
    shell_ok("cp saving.c game/main.c");
    seat_await("best 3.");
    seat_type(X, "assertion failed");
    shell_ok("echo // >> game/main.c");
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "assertion failed")));
    write_file("broken", "not a save");
    shell_ok(
        "mkdir $XDG_DATA_HOME/cartty/other; cp broken $XDG_DATA_HOME/cartty/other/game.save; printf '[cart]\\nid = other' > game/cart.ini");
    seat_await("> Continue with those of another build of 'other'");
    seat_type(ENTER, "save is damaged");
    shell_ok("rm game/cart.ini");
    seat_await("best 3.");
    seat_end();
    seat_start(WATCH);
    seat_await("best 3.");
    seat_end();
}

TEST(a_burst_of_saves_ends_on_the_last_and_a_lost_scene_starts_again) {
    play("");
    shell_ok(
        "cp game/main.c a; for i in $(seq 30); do sed \"s/one x/v$i x/\" a > game/main.c; sleep 0.0$((i %% 7)); done");
    seat_await("v30 x30 Ann 4");
    edit("s/\\bfield\\b/meadow/g", "the scene field is gone");
    seat_await("title.");
    seat_end();
}

TEST(settings_new_files_and_files_outside_the_folder_are_watched) {
    play("--colors truecolor");
    write_file("art/dot.sprite", "1");
    shell_ok("rm game/assets/dot.sprite");
    seat_await("SPR_DOT");
    write_file("game/cart.ini", "[screen]\nsize = 160x92\n[asset dot]\nfile = ../art/dot.sprite");
    seat_await("Reloaded");
    write_file("art/dot.sprite", "z");
    seat_await("'z' is not in the legend");
    write_file("art/dot.sprite", "x = #0000ff\nxxxx\nxxxx\nxxxx\nxxxx");
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "does not pack")));
    seat_type(Z, "one x40 Ann 5");
    seat_end();
}

TEST(a_cart_file_is_watched_too_and_may_be_written_in_place) {
    write_game("void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"one\"); }");
    shell_ok("cartty pack game; sed -i s/one/two/ game/main.c; cartty pack game -o next.cart");
    seat_start("exec cartty-play game.cart --watch --backend term --mute");
    seat_await("one");
    shell_ok("head -c 99 next.cart > game.cart");
    seat_await("does not start");
    shell_ok("cat next.cart > game.cart");
    seat_await("two");
    seat_end();
}

TEST(a_first_build_that_fails_is_waited_out) {
    write_game("void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"mended\") }");
    seat_start(WATCH);
    shell_until("grep -q 'waiting for a change' err");
    edit("s/) }/); }/", "mended");
    seat_end();
}

TEST_ROWS(a_reload_or_an_edit_ends_a_recording_and_says_so, 2) {
    play("--record game.replay");
    shell_ok("cartty pack game -o first.cart");
    if (row) {
        edit("s/\"one/\"two/", "the reload ends the recording");
    } else {
        seat_type(F10, "1 entities");
        seat_type(DOWN ENTER RIGHT, "an edit ends the recording");
    }
    seat_end();
    assert_contains(shell_ok("cartty replay first.cart game.replay"), "hashes equal");
}

TEST(the_inspector_lists_and_edits_while_paused) {
    play("");
    seat_type(F10, "#0   SPR_DOT Health at 30, 60");
    seat_type(ENTER, "hero             #0");
    seat_type(ESCAPE, "1 entities");
    seat_type(DOWN ENTER, "points           4");
    seat_type(RIGHT DOWN DOWN TYPED(66) ENTER, "name             \"B\"");
    seat_type(UP TYPED(120) ENTER, "That is no number");
    seat_type(ESCAPE, "Type a value");
    seat_type(DOWN DOWN DOWN TYPED(55) TYPED(53) ENTER, "x                75");
    seat_type(F10, "one x75 B 5 plain 1.");
    ck_assert(PTY_UNTIL(seat, !strstr(emulator_text(seat->terminal), "F10 close")));
    seat_type(Z, "one x85");
    seat_end();
}

TEST(the_overlay_shows_pools_colliders_and_the_log) {
    play("--colors truecolor");
    seat_type(Z Z Z Z Z Z Z Z Z, "one x120");
    ck_assert_uint_eq(emulator_pixel(seat->terminal, 55, 30),
                      emulator_pixel(seat->terminal, 70, 30));
    seat_type(F1, "entities               1        1     1024");
    ck_assert_uint_ne(emulator_pixel(seat->terminal, 55, 30),
                      emulator_pixel(seat->terminal, 70, 30));
    seat_type(X F1, "started");
    seat_end();
}

TEST(a_wav_goes_on_across_a_change_of_tick_rate) {
    play("--wav s.wav");
    write_file("game/cart.ini", "[cart]\ntick_rate = 10");
    seat_await("`tick_rate` has changed");
    seat_type(ENTER, "one x20");
    write_file("game/cart.ini", "[cart]\ntick_rate = 240");
    seat_await("title.");
    seat_type(ENTER, "one x20");
    seat_end();
    assert_contains((const char *)read_file("s.wav").data, "RIFF");
    ck_assert_int_lt(read_file("s.wav").size, 120 * 44100 * 4);
}
