// `cartty run`, `cartty info` and `cartty-play`, as a user types them.
#include <cjson/cJSON.h>
#include <sndfile.h>

#include "tests/support/shell.h"

#define MOTH build_path("carts/moth.cart")

TEST(a_cart_has_the_c_library_that_needs_no_system) {
    write_file("game/parts/more.c", "int twice(int n) { return 2 * n; }");
    write_game(
        "#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        "int twice(int n); static int made;\n"
        "__attribute__((constructor)) static void once(void) { made += ct_tick_rate(); }\n"
        "static int less(const void *a, const void *b) { return *(int *)a - *(int *)b; }\n"
        "void cart_init(void) { int v[] = {3, 1, 2}; qsort(v, 3, sizeof *v, less);\n"
        "  printf(\"%d%d%d %.3f\", v[0], v[1], v[2], sin(ct_ticks() + 1)); ct_log(\" %d\", twice(4));\n"
        "  int pieces = 0; void *volatile p; while ((p = malloc(100000))) pieces++;\n"
        "  fprintf(stderr, \"%d\\n\", pieces); }\n"
        "void cart_tick(void) { printf(\"t%u\", ct_ticks()); if (ct_ticks() == 1) ct_quit(); }\n"
        "void cart_draw(void) { printf(\"d%d\", made); }");
    Outcome run = run_game("");
    ck_assert_str_eq(run.err, "");
    ck_assert_str_eq(run.out, "123 0.841 8\n9\nt0d60t1d60\n");
}

TEST(scripted_input_arrives_on_its_tick) {
    write_game(
        "void cart_tick(void) { CtEvent e;\n"
        "  if (ct_pressed(1, CT_RIGHT) || ct_released(1, CT_RIGHT)) ct_log(\"%u %d\", ct_ticks(), ct_down(1, CT_RIGHT));\n"
        "  if (ct_ticks() == 7) ct_text_input(true);\n"
        "  if (ct_pressed(0, CT_A)) ct_log(\"a at %d,%d\", ct_mouse_x(), ct_mouse_y());\n"
        "  while (ct_next_event(&e)) if (e.kind == CT_EVENT_TEXT || e.kind == CT_EVENT_KEY) ct_log(\"%u %d\", ct_ticks(), e.code); }");
    write_file(
        "moves",
        "0 press right 1\n5 release right 1\n6 mouse 3 4\n7 key z\n8 key z\n8 key esc\n9 text é\n");
    ck_assert_str_eq(run_game("--ticks 10 --input moves").out,
                     "0 1\n5 0\na at 3,4\n7 122\n8 122\n8 27\n9 233\n");
}

TEST(the_hash_follows_seed_and_input_and_nothing_else) {
    const char *play = heap_format("cartty-play %s --backend headless --ticks 300 --hash", MOTH);
    const char *plain = shell_ok("%s", play);
    ck_assert_int_eq((int)strspn(plain + strlen("hash: "), "0123456789abcdef"), 16);
    ck_assert_str_eq(plain, shell_ok("%s --seed 0 --fps 144 --shot a.png --wav a.wav", play));
    ck_assert_str_ne(plain, shell_ok("%s --seed 1", play));
    ck_assert_str_ne(plain, shell_ok("%s --input %s", play, source_path("carts/moth/demo.input")));
}

TEST(headless_renders_only_the_frames_that_are_asked_for) {
    const char *play = heap_format("cartty run %s --backend=headless --ticks 120 --stats", MOTH);
    ck_assert_int_eq(stat_of(shell_ok("%s", play), "ticks"), 120);
    ck_assert_int_eq(stat_of(shell_ok("%s", play), "frames"), 0);
    ck_assert_int_eq(stat_of(shell_ok("%s --fps 25", play), "frames"), 50);
    ck_assert_int_eq(stat_of(shell_ok("%s --fps 144", play), "frames"), 288);
}

TEST(a_shot_and_a_wav_are_what_other_readers_see) {
    write_file("game/cart.ini", "[cart]\ntick_rate = 50\n[screen]\nsize = 33x17\n");
    write_file("game/assets/dot.sprite", "r = #123456\nr.\n.r\n");
    write_game(
        "void cart_tick(void) { if (ct_ticks() == 25) ct_tone(CT_SQUARE, 440, 440, 1, 1);\n"
        "  ct_clear(CT_RED); ct_sprite_scaled(SPR_DOT, 0, 1, 1, 4, 6, CT_FLIP_X);\n"
        "  ct_sprite_rotated(SPR_DOT, 0, 20, 5, CT_PI / 2, 1, 0); ct_dither(0.5f); ct_rect(0, 12, 4, 4, CT_BLACK); }");
    ck_assert_int_eq(run_game("--ticks 50 --shot s.png --wav s.wav").status, 0);
    Image shot = read_png("s.png");
    ck_assert(shot.width == 33 && shot.height == 17);
    ck_assert(image_at(shot, 2, 3) == 0xD93A45 && image_at(shot, 3, 3) == 0x123456 &&
              image_at(shot, 2, 4) == 0x123456);
    ck_assert(image_at(shot, 20, 4) == 0x123456 && image_at(shot, 19, 4) == 0xD93A45 &&
              image_at(shot, 19, 5) == 0x123456);
    ck_assert(image_at(shot, 0, 12) == 0x0D0B14 && image_at(shot, 1, 12) == 0xD93A45);

    SF_INFO info = {0};
    SNDFILE *file = sf_open("s.wav", SFM_READ, &info);
    static short samples[44100][2];
    ck_assert(file && info.frames == 44100 && info.channels == 2 &&
              sf_readf_short(file, samples[0], 44100) == 44100);
    sf_close(file);
    ck_assert(samples[22049][0] == 0 && samples[22051][0] > 0);
}

TEST(the_bundled_game_can_be_started_lost_and_started_again) {
    write_file("moves", "20 key z\n3000 key z\n");
    const char *play =
        heap_format("cartty-play %s --backend headless --input moves --shot s.png --ticks", MOTH);
    const struct {
        int ticks;
        bool has_bar, is_over;
    } moments[] = {{10, false, false}, {30, true, false}, {2990, false, true}, {3010, true, false}};
    for (size_t i = 0; i < COUNT_OF(moments); i++) {
        shell_ok("%s %d", play, moments[i].ticks);
        Image shot = read_png("s.png");
        ck_assert_int_eq(image_at(shot, 30, 4) == 0xFAD94F, moments[i].has_bar);
        ck_assert_int_eq(image_at(shot, 44, 19) == 0xF07BB0, moments[i].is_over);
    }
}

static const char *const BAD_FILES[][2] = {
    {"true", "x.cart: cannot open: No such file"},
    {"head -c 1000 $GOOD > x.cart", "x.cart: the cart is truncated"},
    {": > x.cart", "x.cart: the file is empty"},
    {"cp $GOOD x.cart; printf '\\377\\377' | dd of=x.cart bs=1 seek=999 conv=notrunc",
     "x.cart: the cart was altered"},
    {"echo 'some other file that is long enough' > x.cart", "x.cart: this is not a Cartty cart"},
};

TEST_ROWS(a_bad_cart_is_named_with_the_cause, COUNT_OF(BAD_FILES)) {
    shell_ok("GOOD=%s; %s", MOTH, BAD_FILES[row][0]);
    const char *const commands[] = {"cartty run x.cart --backend headless", "cartty-play x.cart",
                                    "cartty info x.cart"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Outcome run = shell("%s", commands[i]);
        ck_assert(run.status == 1 && !*run.out);
        assert_contains(run.err, BAD_FILES[row][1]);
    }
}

static const char *const BAD_USAGE[][2] = {
    {"", "usage"},
    {"pak x", "Did you mean 'pack'?"},
    {"pack", "folder"},
    {"pack a b", "'b'"},
    {"info", "name a cart"},
    {"run x --tick 1", "no option --tick"},
    {"run x --ticks", "--ticks needs a value"},
    {"run x --ticks -1", "whole number"},
    {"run x --fps 0", "from 1 to"},
    {"run x --backend tty", "one of"},
    {"run x --hash=1", "takes no value"},
};

TEST_ROWS(wrong_usage_exits_with_2, COUNT_OF(BAD_USAGE)) {
    Outcome run = shell("cartty %s", BAD_USAGE[row][0]);
    ck_assert(run.status == 2 && !*run.out);
    assert_contains(run.err, BAD_USAGE[row][1]);
}

TEST(with_nowhere_to_show_a_game_the_message_says_what_to_do) {
    Outcome run = shell("cartty run %s", MOTH);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "--backend headless");
    run = shell("cartty run %s --backend headless --shot no/such/folder.png", MOTH);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "no/such/folder.png: cannot write");
}

TEST(an_output_never_replaces_an_input) {
    write_game("void cart_tick(void) {}");
    shell_ok("cartty pack game");
    ck_assert_int_eq(shell("cartty pack game -o game/main.c").status, 2);
    ck_assert_int_eq(
        shell("cartty run game.cart --backend headless --ticks 1 --shot ./game.cart").status, 2);
    shell_ok("cartty pack game -o again.cart && cmp game.cart again.cart");
}

TEST(likely_mistakes_get_a_warning_and_rand_follows_the_seed) {
    write_game(
        "#include <stdlib.h>\nvoid cart_init(void) { ct_rect(0, 0, 5, 5, 1); ct_log(\"%d\", rand()); }\n"
        "void cart_tick(void) { ct_clear(0xFF0000); }");
    Outcome run = run_game("--ticks 2");
    assert_contains(run.err, "what cart_init draws is never shown");
    assert_contains(run.err, "a colour is an index");
    ck_assert_str_ne(run.out, run_game("--ticks 2 --seed 1").out);
}

TEST(a_full_display_list_warns_once_and_plays_on) {
    write_file("game/cart.ini", "[memory]\ndraws = 10\n");
    write_game("void cart_tick(void) { for (int i = 0; i < 11; i++) ct_point(i, 0, 1); }");
    Outcome run = run_game("--ticks 5");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.err,
                     "cartty: game: warning: tick 0: the display list is full at 10 draws, and the "
                     "rest were dropped. Raise `draws` under [memory] in cart.ini.\n");
}

TEST(a_log_that_nobody_reads_ends_the_run) {
    write_game("void cart_tick(void) { ct_log(\"a\\033[31m\\r\\a\"); }");
    ck_assert_str_eq(run_game("| head -1").out, "a�[31m��\n");
}

TEST(info_gives_the_header_the_memory_and_the_assets) {
    cJSON *info = cJSON_Parse(shell_ok("cartty info --json %s", MOTH));
    ck_assert_str_eq(cJSON_GetObjectItem(info, "title")->valuestring, "Moth Run");
    ck_assert_str_eq(cJSON_GetObjectItem(info, "steering")->valuestring, "taps");
    ck_assert_int_eq(cJSON_GetObjectItem(cJSON_GetObjectItem(info, "memory"), "ram")->valueint,
                     MIB);
    ck_assert_int_eq(
        cJSON_GetArraySize(cJSON_GetObjectItem(info, "assets")),
        strtol(shell_ok("find %s -type f | wc -l", source_path("carts/moth/assets")), NULL, 10));
    cJSON_Delete(info);
    assert_contains(shell_ok("cartty info %s", MOTH), "width 16, height 12, frames 3");
}
