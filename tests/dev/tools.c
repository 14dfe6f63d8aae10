// `cartty new`, pictures, and the figures of a run.
#include <cjson/cJSON.h>
#include <stb_image.h>

#include "tests/support/seat.h"

static const char *const TEMPLATES[] = {"blank", "platformer", "topdown", "cells", "party"};

TEST_ROWS(a_new_game_runs_at_once_and_takes_any_input, COUNT_OF(TEMPLATES)) {
    static const char *const BUTTONS[] = {"left", "right", "up", "down", "a", "start"};
    Buffer script = {0};
    for (int tick = 0; tick < 3000; tick += random_int(1, 9)) {
        buffer_format(&script, "%d %s %s\n", tick, random_int(0, 1) ? "press" : "release",
                      BUTTONS[random_u32() % COUNT_OF(BUTTONS)]);
    }
    write_file("input", buffer_string(&script));
    shell_ok("cartty new 'my games/One' --template %s", TEMPLATES[row]);
    Outcome run = shell("cartty run 'my games/One' --backend headless --ticks 3000 --input input");
    ck_assert_msg(run.status == 0 && !*run.err, "%s", run.err);
    assert_contains(
        shell_ok("cartty run 'my games/One' --backend headless --ticks 300 --input input "
                 "--check-rollback"),
        "ticks run again, all equal");
    assert_contains(shell_ok("cat 'my games/One/cart.ini'"), "title = One\nid = One-");
    // As an editor would, and with no cart packed since a file was added.
    shell_ok(
        "cd 'my games/One' && clang @compile_flags.txt -Werror -fsyntax-only main.c && grep -q '^/.cartty/$' .gitignore");
}

TEST(new_overwrites_nothing_and_gives_each_game_its_own_id) {
    write_file("a/.gitignore", "mine");
    shell_ok(
        "cartty new a && cartty new b/a && cartty new c/a && ! (cmp -s a/cart.ini b/a/cart.ini && cmp -s a/cart.ini c/a/cart.ini)");
    ck_assert_str_eq(shell_ok("cat a/.gitignore"), "mine");
    write_file("a/main.c", "mine");
    Outcome run = shell("cartty new a --template cells");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "in it already");
    ck_assert_str_eq(shell_ok("cat a/main.c"), "mine");
}

TEST(a_new_game_keeps_all_of_its_templates_settings_but_the_name) {
    write_file("own/templates/blank/cart.ini",
               "[cart]\ntitle = Old\ntick_rate = 30\nid = old\n[screen]\nsize = 32x32\n");
    shell_ok("cp %s own && ln -s %s own && own/cartty new fresh", build_path("cartty"),
             build_path("sdk"));
    ck_assert_str_eq(
        shell_ok("sed 's/-....$//' fresh/cart.ini"),
        "[cart]\ntitle = fresh\nid = fresh\ntick_rate = 30\n\n[screen]\nsize = 32x32\n");
}

static const char *const SLIPS[][2] = {
    {"rnu game", "Did you mean 'run'?"},
    {"--verison", "Did you mean '--version'?"},
    {"run game --wacth", "Did you mean --watch?"},
    {"run game -ticks 3", "Did you mean --ticks?"},
    {"run game --colours=8", "Did you mean --colors?"},
    {"new x --tempalte cells", "Did you mean --template?"},
    {"new x --template platform", "Did you mean 'platformer'?"},
    {"info x --jsno", "Did you mean --json?"},
    {"run game --backend headless --budget draw=5", "Did you mean 'draws'?"},
    {"run game --backend headless --budget draws", "such as draws=2K"},
};

TEST_ROWS(a_slip_gets_a_suggestion, COUNT_OF(SLIPS)) {
    write_game("void cart_tick(void) { ct_quit(); }");
    Outcome run = shell("cartty %s", SLIPS[row][0]);
    ck_assert_int_eq(run.status, 2);
    assert_contains(run.err, SLIPS[row][1]);
}

TEST(every_command_has_its_own_help) {
    shell_ok(
        "for c in $(cartty --help | awk '/^  / { print $1 }'); do cartty $c --help > help; grep -q \"^usage: cartty $c\" help && "
        "test $(wc -l < help) -gt 3 && cartty help $c | cmp - help || exit 1; done; test -s help");
}

typedef struct {
    int width, height, frames;
    int *delays_ms;
    uint8_t *rgba;
} GifFrames;

static GifFrames read_gif(const char *path) {
    Bytes file = read_file(path);
    GifFrames gif = {0};
    gif.rgba = stbi_load_gif_from_memory(file.data, (int)file.size, &gif.delays_ms, &gif.width,
                                         &gif.height, &gif.frames, NULL, 4);
    ck_assert_msg(gif.rgba, "%s", stbi_failure_reason());
    return gif;
}

static bool shows(const GifFrames *gif, int frame, Image image, int scale) {
    bool is_same = gif->width == image.width * scale && gif->height == image.height * scale;
    for (int i = 0; is_same && i < gif->width * gif->height; i++) {
        const uint8_t *at = gif->rgba + 4 * ((size_t)frame * gif->width * gif->height + i);
        is_same = (uint32_t)(at[0] << 16 | at[1] << 8 | at[2]) ==
                  image_at(image, i % gif->width / scale, i / gif->width / scale);
    }
    return is_same;
}

static int frame_at(const GifFrames *gif, int ms) {
    int frame = 0;
    while (frame < gif->frames && (ms -= gif->delays_ms[frame]) >= 0) {
        frame++;
    }
    return frame;
}

// Noise fills the compressor's table; then come a small change, a fade and a still picture.
static const char MOVIE[] =
    "static uint8_t noise[96][160];\n"
    "void cart_init(void) { for (int i = 16; i < 255; i++) ct_palette_set(i, ct_random()); }\n"
    "void cart_tick(void) { unsigned t = ct_ticks();\n"
    "  for (int i = 0; t < 3 && i < 96 * 160; i++) noise[0][i] = ct_random() % (t ? 255 : 2);\n"
    "  ct_pixels(noise[0], 160, 96, 0, 0); ct_rect(t < 9 ? t : 9, 5, 3, 3, CT_RED); ct_fade(CT_WHITE, t == 7 ? 0.5f : 0); }";

static const struct { int rate, scale; } MOVIES[] = {{30, 1}, {60, 2}, {240, 1}};

TEST(fps_thins_a_gif_and_keeps_its_speed) {
    write_game("void cart_tick(void) { ct_point(ct_ticks(), 0, 7); }");
    ck_assert_int_eq(run_game("--ticks 60 --fps 10 --gif run.gif").status, 0);
    GifFrames gif = read_gif("run.gif");
    ck_assert_int_eq(gif.frames, 10);
    for (int i = 0; i < gif.frames; i++) {
        ck_assert_int_eq(gif.delays_ms[i], 100);
    }
}

TEST_ROWS(a_gif_has_the_exact_frames_at_the_right_times, COUNT_OF(MOVIES)) {
    int rate = MOVIES[row].rate;
    write_game(MOVIE);
    write_file("game/cart.ini", heap_format("[cart]\ntick_rate = %d", rate));
    shell_ok(
        "cartty pack game; cartty-play game.cart --backend headless --ticks %d --gif run.gif --scale %d",
        rate, MOVIES[row].scale);
    GifFrames gif = read_gif("run.gif");
    ck_assert(frame_at(&gif, 999) == gif.frames - 1 && frame_at(&gif, 1000) == gif.frames &&
              gif.frames <= 10);
    for (int i = 0; i < gif.frames; i++) {
        ck_assert_int_ge(gif.delays_ms[i], 20);
    }
    for (int ms = 0; ms < 400; ms += 20) {
        shell_ok("cartty-play game.cart --backend headless --ticks %d --shot tick.png",
                 ms * rate / 1000 + 1);
        ck_assert_msg(shows(&gif, frame_at(&gif, ms), read_png("tick.png"), MOVIES[row].scale),
                      "at %d ms", ms);
    }
    stbi_image_free(gif.rgba);
    stbi_image_free(gif.delays_ms);
}

TEST(the_keys_save_a_screenshot_and_the_last_seconds) {
    write_game(
        "void cart_tick(void) { ct_rect(ct_ticks() % 150, 40, 9, 9, CT_RED); if (ct_ticks() > 200) ct_text(0, 0, CT_WHITE, \"late\"); }");
    write_file("game/cart.ini", "[cart]\ntick_rate = 10");
    shell_ok("cartty pack game");
    seat_start("exec cartty-play game.cart --backend term --mute --hash > out");
    seat_type(F3 F3 F3, "late");
    seat_type(F4, "Paused");
    int ticks = seat_paused_at();
    seat_type(F12, "Saved cartty-game-001.png");
    seat_type(F12, "Saved cartty-game-002.png");
    seat_type(F8, "Saved cartty-game-001.gif");
    seat_end();
    shell_ok(
        "cartty-play game.cart --backend headless --ticks %d --shot last.png --hash | cmp - out;"
        "cartty-play game.cart --backend headless --ticks %d --shot first.png",
        ticks, ticks - 99);
    GifFrames gif = read_gif("cartty-game-001.gif");
    ck_assert(gif.frames == 100 && gif.delays_ms[50] == 100);
    ck_assert(shows(&gif, 0, read_png("first.png"), 3) && shows(&gif, 99, read_png("last.png"), 3));
    ck_assert(shows(&gif, 99, read_png("cartty-game-002.png"), 1));
    stbi_image_free(gif.rgba);
    stbi_image_free(gif.delays_ms);
}

static const char BUSY[] =
    "static volatile int sink;\n"
    "static void leaf(void) { sink = sink * 3 + 1; sink ^= 5; sink += 7; sink *= 9; }\n"
    "static void light(void) { for (int i = 0; i < 100; i++) sink++; }\n"
    "static void heavy(void) { for (int i = 0; i < 2000; i++) leaf(); }\n"
    "void cart_tick(void) { light(); heavy(); CtEntity e = 0;\n"
    "  for (int i = 0; ct_ticks() == 4 && i < 7; i++) e = ct_spawn(0, 0), ct_rect(0, 0, 1, 1, 1), ct_destroy(e); }";

TEST(stats_give_high_water_marks_and_times_and_budgets_hold_them) {
    write_game(BUSY);
    Outcome run = run_game(
        "--ticks 9 --stats --fps 60 --budget draws=7,most_entities=7 --budget tick_worst_us=60M");
    ck_assert_msg(run.status == 0, "%s", run.err);
    ck_assert(stat_of(run.out, "most_draws") == 7 && stat_of(run.out, "most_entities") == 7 &&
              stat_of(run.out, "most_particles") == 0);
    ck_assert(stat_of(run.out, "cart_median_us") > 0 && stat_of(run.out, "frame_worst_us") > 0 &&
              stat_of(run.out, "collision_worst_us") == 0);
    ck_assert(stat_of(run.out, "cart_median_us") <= stat_of(run.out, "cart_worst_us") &&
              stat_of(run.out, "cart_worst_us") <= stat_of(run.out, "tick_worst_us"));
    run = run_game("--ticks 9 --budget entities=6 --budget instructions=1K,frame_worst_us=9");
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, "most_entities is 7, over its budget of 6.");
    assert_contains(run.err, "over its budget of 1000.");
    assert_contains(run.err, "no frame was drawn");
}

TEST(stats_cover_the_pools_in_the_carts_own_memory) {
    write_game(
        "#include <cartty/memory.h>\n#include <stdlib.h>\nCT_COMPONENT_LIMITED(Boss, 3, (int, n)); CT_SCENE(a); static void *volatile kept;\n"
        "void cart_tick(void) { volatile char deep[5000]; deep[0] = 1; kept = (void *)deep; ct_frame_alloc(48); ct_scene_push(&a);\n"
        "  ct_add(ct_create(), Boss); ct_after(9, ct_quit); kept = malloc(200000); }");
    const char *out = run_game("--ticks 2 --stats").out;
    ck_assert(stat_of(out, "most_limited_kind") == 2 && stat_of(out, "most_timers") == 2 &&
              stat_of(out, "most_scenes") == 2);
    ck_assert(stat_of(out, "most_frame_bytes") == 48 &&
              stat_of(out, "most_stack_bytes") / 1000 == 5);
    ck_assert(stat_of(out, "most_ram_bytes") > 128 * KIB + 400000 &&
              stat_of(out, "most_ram_bytes") < 700 * KIB);
}

TEST(a_profile_accounts_for_every_instruction_and_changes_nothing) {
    write_game(BUSY);
    const char *out = shell_ok(
        "cartty run game --backend headless --ticks 50 --profile | awk 'NR > 1 && NR < 5 { print $3, $4 }' | xargs");
    assert_contains(out, "leaf (main.c:3) heavy (main.c:5)");
    write_game(
        "static volatile int n; void cart_tick(void) { for (int i = 0; i < 99; i++) n += ct_random(); }");
    shell_ok("cartty pack game");
    const char *play = "cartty-play game.cart --backend headless --ticks 1000 --hash";
    out = shell_ok(
        "%s --stats --profile | tee all | awk '$3 == \"cart_tick\" { print \"spent:\", $2 } /^most_ins/'",
        play);
    ck_assert_int_eq(stat_of(out, "spent"), 1000 * stat_of(out, "most_instructions"));
    shell_ok("%s | grep -qFf - all", play);
}

// The helper is short, and is called from far into a long function, which then draws.
TEST(a_profile_charges_a_function_the_same_wherever_it_is_called_from) {
    long long spent[2];
    for (int is_late = 0; is_late < 2; is_late++) {
        write_game(heap_format("static volatile int n;\n"
                               "#define TEN n++; n++; n++; n++; n++; n++; n++; n++; n++; n++;\n"
                               "static void helper(void) { n += 3; }\n"
                               "void cart_tick(void) { %s ct_rect(0, 0, 160, 96, 1); }",
                               is_late ? "TEN TEN TEN helper();" : "helper(); TEN TEN TEN"));
        spent[is_late] = stat_of(shell_ok("cartty run game --backend headless --ticks 1 --profile |"
                                          "awk '$3 == \"helper\" { print \"spent:\", $2 }'"),
                                 "spent");
    }
    ck_assert_int_eq(spent[0], spent[1]);
    ck_assert(spent[0] > 3 && spent[0] < 20);
}

// Perfetto wants the slices of a thread to nest.
TEST(a_trace_is_json_whose_slices_nest) {
    write_game(BUSY);
    ck_assert_int_eq(run_game("--ticks 2000 --fps 30 --trace run.json").status, 0);
    cJSON *trace = cJSON_Parse((const char *)read_file("run.json").data);
    ck_assert(trace);
    int ticks = 0, frames = 0, carts = 0, counters = 0;
    double first = -1, last = 0;
    const cJSON *event = NULL;
    cJSON_ArrayForEach(event, cJSON_GetObjectItem(trace, "traceEvents")) {
        const char *name = cJSON_GetObjectItem(event, "name")->valuestring;
        char kind = cJSON_GetObjectItem(event, "ph")->valuestring[0];
        counters += kind == 'C' && !strcmp(name, "draws");
        if (kind == 'X') {
            double start = cJSON_GetObjectItem(event, "ts")->valuedouble;
            double end = start + cJSON_GetObjectItem(event, "dur")->valuedouble;
            bool is_tick = !strcmp(name, "tick");
            assert_quietly(is_tick ? (first < 0 || start <= first) && end >= last - 1e-4
                                   : start >= last - 1e-4,
                           "%s at %f", name, start);
            first = is_tick || !strcmp(name, "frame") ? -1 : first < 0 ? start : first;
            last = end;
            ticks += is_tick, frames += !strcmp(name, "frame"), carts += !strcmp(name, "cart");
        }
    }
    ck_assert(ticks == 2000 && frames >= 999 && carts == 2000 && counters == 2);
    cJSON_Delete(trace);
}
