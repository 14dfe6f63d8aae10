// From the bytes that a terminal sends to what a cart sees, on a made-up clock.
#include "term/input/keyboard.h"
#include "term/output/pacer.h"
#include "term/probe.h"
#include "tests/support/test.h"

#define RIGHT "\033[C"
#define LEFT "\033[D"
#define UP "\033[A"
#define DOWN "\033[B"

static InputQueue queue;
static InputState state;
static Keyboard keyboard;
static Parser parser;
static Findings findings;
static int now_ms = 1000;
static int presses[INPUT_BUTTONS];
static int releases[INPUT_BUTTONS];
static int repeats_seen;
static int down_ms[INPUT_BUTTONS];
static Buffer typed;

static void take(void *user, const Token *token) {
    if (!parser.expects_strings || !probe_take(&findings, token)) {
        keyboard_take(&keyboard, token, now_ms * NS_PER_MS);
    }
}

static void start(Keys protocol) {
    Settings settings = settings_default();
    settings.steering = STEERING_GLIDE;
    keyboard_init(&keyboard, &queue);
    holds_configure(&keyboard.holds, &settings);
    keyboard.protocol = protocol;
    parser = (Parser){.take = take};
}

static void steer(Steering steering) {
    start(KEYS_PLAIN);
    keyboard.holds.steering = steering;
}

// A tick each millisecond.
static void wait_ms(int count) {
    for (; count > 0; count--, now_ms++) {
        parser_expire(&parser, now_ms * NS_PER_MS);
        keyboard_expire(&keyboard, now_ms * NS_PER_MS);
        InputRecord record;
        input_take(&queue, &record);
        input_apply(&state, &record);
        repeats_seen += state.repeated[0] != 0;
        for (int button = 0; button < INPUT_BUTTONS; button++) {
            presses[button] += state.pressed[0] >> button & 1;
            releases[button] += state.released[0] >> button & 1;
            down_ms[button] += state.held[0] >> button & 1;
        }
        for (const InputEvent *event = record.events; event < record.events + record.count;
             event++) {
            uint8_t bytes[UTF8_MAX];
            buffer_add(&typed, bytes,
                       event->kind == CT_EVENT_TEXT ? utf8_encode((uint32_t)event->code, bytes)
                                                    : 0);
        }
    }
}

static void send(const char *bytes, int then_ms) {
    parser_feed(&parser, bytes_of_string(bytes), now_ms * NS_PER_MS);
    wait_ms(then_ms);
}

static void hold(const char *key, int delay_ms, int interval_ms, int repeats) {
    send(key, delay_ms);
    for (int i = 0; i < repeats; i++) {
        send(key, interval_ms);
    }
}

static bool is_down(CtButton button) {
    return state.held[0] >> button & 1;
}

static const int KEYBOARDS[][2] = {{250, 33}, {500, 30}, {660, 40}, {200, 20}};

TEST_ROWS(a_held_direction_runs_through_the_pause_and_a_jump, COUNT_OF(KEYBOARDS)) {
    start(KEYS_PLAIN);
    int began_ms = now_ms;
    hold(RIGHT, KEYBOARDS[row][0], KEYBOARDS[row][1], 10);
    send("z", 700);
    send("x", 700);
    ck_assert_int_eq(down_ms[CT_RIGHT], now_ms - began_ms);
    ck_assert(presses[CT_RIGHT] == 1 && presses[CT_A] == 1 && releases[CT_A] == 1 &&
              down_ms[CT_A] == 250);
    wait_ms(500);
    ck_assert_int_eq(releases[CT_RIGHT], 1);
}

TEST(a_direction_ends_soon_after_its_repeats_and_the_pause_is_learnt) {
    start(KEYS_PLAIN);
    hold(RIGHT, 250, 33, 10);
    wait_ms(80);
    ck_assert(!is_down(CT_RIGHT));
    send(LEFT, 1000);
    ck_assert(down_ms[CT_LEFT] > 250 && down_ms[CT_LEFT] < 300);
}

TEST(a_slow_repeat_is_understood_from_the_second_hold_on) {
    start(KEYS_PLAIN);
    hold(RIGHT, 500, 83, 6);
    wait_ms(1000);
    hold(LEFT, 500, 83, 6);
    ck_assert(presses[CT_LEFT] == 1 && down_ms[CT_LEFT] == 500 + 6 * 83);
}

TEST_ROWS(the_opposite_direction_or_down_stops_a_run_at_once, 2) {
    start(KEYS_PLAIN);
    hold(RIGHT, 500, 30, 3);
    send("z", 100);
    send(row ? DOWN : LEFT, 1);
    ck_assert(!is_down(CT_RIGHT) && is_down(row ? CT_DOWN : CT_LEFT));
}

TEST(a_second_direction_makes_a_diagonal) {
    start(KEYS_PLAIN);
    hold(RIGHT, 500, 30, 3);
    hold(UP, 500, 30, 5);
    ck_assert(is_down(CT_RIGHT) && is_down(CT_UP));
}

static const int GAPS_MS[] = {0, 80, 110, 160, 240, 300, 500, 690, 900};

TEST_ROWS(each_tap_is_one_press_and_one_release, 2 * COUNT_OF(GAPS_MS) * STEERINGS) {
    steer(row / 2 / COUNT_OF(GAPS_MS));
    CtButton button = row % 2 ? CT_A : CT_RIGHT;
    for (int i = 0; i < 5; i++) {
        send(row % 2 ? "z" : RIGHT, GAPS_MS[row / 2 % COUNT_OF(GAPS_MS)]);
    }
    wait_ms(100);
    send(DOWN, 1);
    wait_ms(2000);
    ck_assert_int_eq(presses[button], 5);
    ck_assert_int_eq(releases[button], 5);
    ck_assert_int_eq(repeats_seen, 0); // Or a menu would move twice.
}

TEST_ROWS(a_held_action_is_one_press_and_is_down_while_it_repeats, COUNT_OF(KEYBOARDS)) {
    start(KEYS_PLAIN);
    hold("z", KEYBOARDS[row][0], KEYBOARDS[row][1], 30);
    ck_assert(is_down(CT_A));
    wait_ms(500);
    ck_assert(!is_down(CT_A) && presses[CT_A] == 1 && releases[CT_A] == 1);
}

TEST(uneven_taps_do_not_spoil_what_was_learnt) {
    start(KEYS_PLAIN);
    hold(RIGHT, 500, 30, 10);
    send("z", 220);
    send("z", 80);
    send("z", 2000);
    hold(LEFT, 500, 30, 10);
    ck_assert(presses[CT_A] == 3 && presses[CT_LEFT] == 1 && down_ms[CT_LEFT] == 800);
}

TEST(a_cart_may_ask_for_plain_taps) {
    start(KEYS_PLAIN);
    keyboard.holds.steering = STEERING_TAPS;
    send(RIGHT, 1000);
    ck_assert(presses[CT_RIGHT] == 1 && releases[CT_RIGHT] == 1 && down_ms[CT_RIGHT] == 0);
}

TEST_ROWS(a_step_is_short_however_the_taps_come, COUNT_OF(GAPS_MS)) {
    steer(STEERING_STEP);
    for (int i = 0; i < 5; i++) {
        send(RIGHT, GAPS_MS[row]);
    }
    wait_ms(2000);
    ck_assert_int_le(down_ms[CT_RIGHT], 5 * 150);
    ck_assert_int_ge(down_ms[CT_RIGHT], 4 * min_int(GAPS_MS[row], 145) + 145);
}

TEST_ROWS(a_held_step_moves_on_from_its_first_repeat_with_one_press, COUNT_OF(KEYBOARDS)) {
    steer(STEERING_STEP);
    hold(RIGHT, KEYBOARDS[row][0], KEYBOARDS[row][1], 20);
    ck_assert_int_eq(down_ms[CT_RIGHT], 150 + 20 * KEYBOARDS[row][1]);
    wait_ms(130);
    ck_assert(!is_down(CT_RIGHT) && presses[CT_RIGHT] == 1 && releases[CT_RIGHT] == 1);
}

// While the step lasts, in the pause, and among the repeats.
TEST_ROWS(a_stepping_direction_runs_on_after_an_action, 3) {
    steer(STEERING_STEP);
    hold(RIGHT, (int[]){100, 300, 500}[row], 30, row == 2 ? 10 : 0);
    send("z", 300);
    send(RIGHT, 700);
    ck_assert(is_down(CT_RIGHT));
    wait_ms(200);
    ck_assert(!is_down(CT_RIGHT));
}

TEST(a_step_that_is_long_over_stays_so_and_a_turn_ends_a_run) {
    steer(STEERING_STEP);
    send(RIGHT, 400);
    send("z", 1000);
    send(RIGHT, 100);
    send("w", 1000); // The other player.
    ck_assert_int_eq(down_ms[CT_RIGHT], 2 * 150);
    hold(RIGHT, 500, 30, 10);
    send(UP, 1);
    ck_assert(!is_down(CT_RIGHT) && is_down(CT_UP));
}

TEST_ROWS(two_directions_struck_together_are_a_diagonal_that_lasts, 2) {
    steer(row ? STEERING_LATCH : STEERING_STEP);
    send(RIGHT, 20);
    hold(DOWN, 500, 30, 100);
    ck_assert(is_down(CT_RIGHT) && is_down(CT_DOWN));
    wait_ms(1000);
    ck_assert(is_down(CT_RIGHT) == row && is_down(CT_DOWN) == row);
}

TEST(a_latched_direction_lasts_until_another_or_down_or_the_menu) {
    steer(STEERING_LATCH);
    hold(RIGHT, 500, 30, 10);
    send("z", 5000);
    ck_assert_uint_eq(state.held[0], 1 << CT_RIGHT);
    const char *const strokes[] = {UP, DOWN, DOWN, DOWN, LEFT, "\033"};
    const unsigned then[] = {1 << CT_UP, 0, 1 << CT_DOWN, 0, 1 << CT_LEFT, 0};
    for (size_t i = 0; i < COUNT_OF(strokes); i++) {
        send(strokes[i], 2000);
        ck_assert_uint_eq(state.held[0], then[i]);
    }
}

// ---- With somebody who sees the keyboard

static int asked;

static void ask(void *user, int key) {
    asked = key;
}

static void tell(int key, KeyNews news, int then_ms) {
    releases_news(&keyboard.releases, key, news, now_ms * NS_PER_MS);
    wait_ms(then_ms);
}

static void strike(const char *bytes, KeyNews answer, int then_ms) {
    asked = 0;
    send(bytes, 1);
    ck_assert_int_ne(asked, 0);
    tell(asked, answer, then_ms - 1);
}

static void start_watched(Steering steering) {
    steer(steering);
    keyboard.releases.ask = ask;
}

TEST_ROWS(a_confirmed_key_is_down_just_as_long_as_it_truly_is, STEERINGS) {
    start_watched((Steering)row);
    strike(RIGHT, KEY_NEWS_DOWN, 80);
    tell(CT_KEY_RIGHT, KEY_NEWS_LIFTED, 500);
    ck_assert(down_ms[CT_RIGHT] >= 79 && down_ms[CT_RIGHT] <= 80 && !queue.infers_releases);
    strike(LEFT, KEY_NEWS_DOWN, 10);
    strike(UP, KEY_NEWS_DOWN, 10);
    strike("z", KEY_NEWS_DOWN, 500);
    hold("z", 30, 30, 100);
    ck_assert(is_down(CT_LEFT) && is_down(CT_UP) && is_down(CT_A) && presses[CT_A] == 1);
    tell(CT_KEY_LEFT, KEY_NEWS_LIFTED, 1);
    ck_assert(!is_down(CT_LEFT) && is_down(CT_UP) && presses[CT_RIGHT] == 1);
}

TEST_ROWS(a_stroke_just_after_a_long_hold_is_a_press_only_if_the_key_is_down, 2) {
    start_watched(STEERING_STEP);
    strike("z", KEY_NEWS_DOWN, 500);
    send("z", 30);
    tell('z', KEY_NEWS_LIFTED, 20);
    strike("z", row ? KEY_NEWS_DOWN : KEY_NEWS_NOT_DOWN, 500);
    ck_assert(presses[CT_A] == 1 + row && is_down(CT_A) == row && !queue.infers_releases);
}

TEST(a_key_that_the_terminal_did_not_report_is_never_down) {
    start_watched(STEERING_STEP);
    tell('z', KEY_NEWS_DOWN, 10);
    queue.text_input = true;
    send("secret", 10);
    ck_assert(!presses[CT_A] && !asked && queue.infers_releases);
}

// It denies the presses, or says nothing.
TEST_ROWS(a_keyboard_that_stops_confirming_is_no_longer_trusted, 2) {
    start_watched(STEERING_GLIDE);
    strike(UP, KEY_NEWS_DOWN, 100);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_eq(queue.infers_releases, i == 2);
        down_ms[CT_RIGHT] = 0;
        strike(RIGHT, row ? KEY_NEWS_LIFTED : KEY_NEWS_NOT_DOWN, 1000);
        ck_assert(i < 2 ? down_ms[CT_RIGHT] >= 150 && down_ms[CT_RIGHT] < 260
                        : down_ms[CT_RIGHT] == 700);
    }
    ck_assert(presses[CT_RIGHT] == 3 && !state.held[0]);
}

// ---- Bytes

TEST(a_lone_escape_is_the_key_and_a_split_arrow_is_an_arrow) {
    start(KEYS_PLAIN);
    send("\033", 10);
    send("[A", 100);
    ck_assert(!queue.menu && presses[CT_UP] == 1);
    send("\033", 100);
    ck_assert(queue.menu);
}

static const struct {
    Keys protocol;
    const char *down;
    const char *up;
    const char *text;
} WAYS_TO_A[] = {
    {KEYS_PLAIN, "Z", "\033[O", "Z"}, // With Caps Lock, until the focus is lost.
    {KEYS_PLAIN, "я", "\033[O", "я"},
    {KEYS_KITTY, "\033[122;;122u\033[122;1:2;122u", "\033[122;1:3u", "zz"},
    {KEYS_KITTY, "\033[119::122;65;87u", "\033[119::122;65:3u", "W"}, // AZERTY, with Caps Lock.
    {KEYS_KITTY, "\033[1103::122;;1103u", "\033[O", "я"},
    {KEYS_WIN32, "\033[90;44;122;1;0;1_\033[90;44;122;1;0;1_", "\033[90;44;122;0;0;1_", "zz"},
    {KEYS_WIN32, "\033[89;44;121;1;0;1_", "\033[89;44;121;0;0;1_", "y"}, // QWERTZ.
};

TEST_ROWS(a_button_works_in_every_protocol_and_layout, COUNT_OF(WAYS_TO_A)) {
    start(WAYS_TO_A[row].protocol);
    int held_ms = WAYS_TO_A[row].protocol == KEYS_PLAIN ? 100 : 3000;
    send(WAYS_TO_A[row].down, held_ms);
    send(WAYS_TO_A[row].up, 1000);
    ck_assert(presses[CT_A] == 1 && releases[CT_A] == 1 && down_ms[CT_A] == held_ms);
    ck_assert_str_eq(buffer_string(&typed), WAYS_TO_A[row].text);
}

TEST(arrows_have_real_releases_and_ctrl_c_quits_in_each_protocol) {
    start(KEYS_KITTY);
    send(UP "\033[39;77;0;1;256;1_", 2000);
    send("\033[1;1:3A\033[39;77;0;0;256;1_", 10);
    ck_assert(down_ms[CT_UP] == 2000 && down_ms[CT_RIGHT] == 2000);
    const char *const ways[] = {"\003", "\033[99;5u", "\033[1089::99;69u", "\033[67;46;3;1;8;1_"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        keyboard.wants_quit = false;
        send(ways[i], 1);
        ck_assert(keyboard.wants_quit && !presses[CT_X]);
    }
}

TEST(typing_gives_text_and_no_buttons) {
    start(KEYS_PLAIN);
    queue.text_input = true;
    send("zz\xC3", 10);
    send("\xA9 \033", 100);
    ck_assert_str_eq(buffer_string(&typed), "zzé ");
    ck_assert(!presses[CT_A] && !queue.menu);
}

TEST(any_bytes_at_all_are_harmless) {
    static const char *const PIECES[] = {
        "\033",       "\033[", "\033]4;", "\033P>|", "\033_", "\033\\", ";",     ":",  "?",     "<",
        "9999999999", "1",     "3",       "u",       "_",     "R",      "t",     "S",  "y",     "~",
        "A",          "rgb:",  "f/",      "\xF0",    "\x9F",  "z",      "55357", "\a", "kitty("};
    start(KEYS_PLAIN);
    for (int i = 0; i < 200000; i++) {
        parser.expects_strings = i / 1000 % 2;
        keyboard.protocol = (Keys)(i / 700 % 4);
        keyboard.holds.steering = (Steering)(i / 2900 % STEERINGS);
        keyboard.releases.ask = i > 100000 ? ask : NULL;
        releases_news(&keyboard.releases, asked, (KeyNews)random_int(0, 2), now_ms * NS_PER_MS);
        send(PIECES[random_u32() % COUNT_OF(PIECES)], i % 50 == 0);
        if (i % 100 == 0) {
            traits_decide(&(Profile){.name = "x", .locale = LOCALE_UTF8}, &findings,
                          &(TermOptions){0});
        }
    }
    keyboard_release_all(&keyboard);
    wait_ms(1000);
    ck_assert_int_gt(presses[CT_A], 0);
    ck_assert_mem_eq(presses, releases, sizeof presses);
}

// ---- What is made of the answers

#define NARROW "\033[1;2R\033[1;2R\033[1;2R"

static const struct {
    const char *answers;
    GlyphSet glyphs;
    Colours colours;
    Keys keys;
    Graphics graphics;
} TERMINALS[] = {
    {"", GLYPHS_QUADRANTS, COLOURS_256, KEYS_PLAIN},
    {NARROW
     "\033P>|kitty(0.40.1)\033\\\033[?0u\033]4;201;rgb:1717/4b4b/8d8d\033\\\033_Gi=31;OK\033\\\033[?62;c",
     GLYPHS_OCTANTS, COLOURS_PALETTE, KEYS_KITTY, GRAPHICS_KITTY},
    {NARROW "\033P>|foot(1.13.1)\033\\\033P1$r0;38:2::1:2:3m\033\\\033[?62;4;22c", GLYPHS_SEXTANTS,
     COLOURS_TRUE, KEYS_PLAIN, GRAPHICS_SIXEL},
    {"\033[1;2R\033[1;2R\033[1;1R\033P>|ghostty 1.2.0\033\\", GLYPHS_SEXTANTS, COLOURS_TRUE,
     KEYS_PLAIN},
    {NARROW "\033]4;rgb:1717/4b4b/8d8d\a\033[?1;2c", GLYPHS_QUADRANTS, COLOURS_PALETTE,
     KEYS_PLAIN}, // Old tmux.
    {NARROW "\033]4;201;rgb:ffff/0000/ffff\a\033[?9001;2$y", GLYPHS_QUADRANTS, COLOURS_256,
     KEYS_WIN32},                                                           // Ignores sets.
    {NARROW "\033[>0;1700;1c", GLYPHS_QUADRANTS, COLOURS_TRUE, KEYS_PLAIN}, // Alacritty 0.11.
    {NARROW "\033[>0;2300;1c", GLYPHS_SEXTANTS, COLOURS_TRUE, KEYS_PLAIN},
    {NARROW "\033[>0;136;0c", GLYPHS_QUADRANTS, COLOURS_TRUE, KEYS_PLAIN},  // PuTTY.
    {NARROW "\033[>65;7006;1c", GLYPHS_SEXTANTS, COLOURS_TRUE, KEYS_PLAIN}, // VTE.
    {NARROW "\033P>|VTE(7800)\033\\\033[>61;7800;1c", GLYPHS_SEXTANTS, COLOURS_TRUE, KEYS_PLAIN},
    {NARROW "\033[>1;10;0c", GLYPHS_QUADRANTS, COLOURS_256, KEYS_PLAIN}, // mosh.
    {"\033[1;3R\033[1;2R\033[1;2R", GLYPHS_ASCII, COLOURS_256,
     KEYS_PLAIN}, // Ambiguous characters are wide.
};

TEST_ROWS(answers_decide_the_traits_and_no_key_among_them_is_lost, COUNT_OF(TERMINALS)) {
    start(KEYS_PLAIN);
    parser.expects_strings = true;
    send("h", 0);
    for (const char *byte = TERMINALS[row].answers; *byte; byte++) {
        send((char[]){*byte, '\0'}, 1);
    }
    send("i", 1);
    Profile profile = {
        .name = "xterm-256color", .is_ansi = true, .colours = 256, .locale = LOCALE_UTF8};
    Traits traits = traits_decide(&profile, &findings, &(TermOptions){0});
    ck_assert_int_eq(traits.glyphs, TERMINALS[row].glyphs);
    ck_assert_int_eq(traits.colours, TERMINALS[row].colours);
    ck_assert(traits.keys == TERMINALS[row].keys && traits.graphics == TERMINALS[row].graphics);
    ck_assert_str_eq(buffer_string(&typed), "hi");
}

// ---- Pacing, over a made-up link with a round trip of 40 ms

static const struct {
    int bytes_per_ms;
    int least_frames; // In ten seconds.
    int most_age_ms;
} LINKS[] = {{1250, 590, 40}, {125, 165, 110}, {10, 13, 1450}};

TEST_ROWS(a_slow_link_gets_fewer_frames_rather_than_older_ones, COUNT_OF(LINKS)) {
    Pacer pacer = {.round_trip_ns = 40 * NS_PER_MS};
    LIST(int) answers_ms = {0};
    size_t answered = 0;
    int free_ms = 0;
    for (int ms = 0, due = 0; ms < 10000; ms++) {
        for (; answered < answers_ms.count && answers_ms.items[answered] <= ms; answered++) {
            pacer_answered(&pacer, ms * NS_PER_MS);
        }
        if (ms * 60 / 1000 >= due && pacer_allows(&pacer, ms * NS_PER_MS)) {
            due = ms * 60 / 1000 + 1;
            pacer_sent(&pacer, 7000, ms * NS_PER_MS);
            free_ms = max_int(free_ms, ms) + 7000 / LINKS[row].bytes_per_ms;
            *LIST_ADD(&answers_ms) = free_ms + 40;
            ck_assert_int_le(free_ms + 20 - ms, LINKS[row].most_age_ms);
        }
    }
    ck_assert_int_ge((int)answers_ms.count, LINKS[row].least_frames);
}

TEST(a_lost_answer_does_not_stop_the_frames_for_good) {
    Pacer pacer = {0};
    pacer_sent(&pacer, 100, NS_PER_SECOND);
    ck_assert(!pacer_allows(&pacer, 2 * NS_PER_SECOND) && pacer_allows(&pacer, 4 * NS_PER_SECOND));
    pacer_sent(&pacer, 100, 4 * NS_PER_SECOND);
    pacer_answered(&pacer, 4 * NS_PER_SECOND + NS_PER_MS);
    ck_assert_int_eq(pacer.count, 0);
}

static const struct {
    Keys protocol;
    Shortcut shortcut;
    const char *down;
    const char *up;
} SHORTCUT_STROKES[] = {
    {KEYS_PLAIN, SHORTCUT_REWIND, "\022", ""},
    {KEYS_PLAIN, SHORTCUT_REWIND, "\033[17~", ""},
    {KEYS_PLAIN, SHORTCUT_FASTER, "\033OR", ""},
    {KEYS_PLAIN, SHORTCUT_SAVE, "\033[[E", ""},
    {KEYS_PLAIN, SHORTCUT_LOAD, "\033[20~", ""},
    {KEYS_KITTY, SHORTCUT_REWIND, "\033[114;5u", "\033[114;1:3u"},
    {KEYS_KITTY, SHORTCUT_PAUSE, "\033[S", "\033[1;1:3S"},
    {KEYS_WIN32, SHORTCUT_REWIND, "\033[117;64;0;1;0;1_", "\033[117;64;0;0;0;1_"},
    {KEYS_WIN32, SHORTCUT_STEP, "\033[78;49;14;1;8;1_", "\033[78;49;110;0;0;1_"},
};

static bool has_only_ctrl_queued(void) {
    return queue.count == 0 || (queue.count == 1 && queue.events[0].code == CT_KEY_CTRL);
}

TEST_ROWS(the_consoles_keys_go_down_and_up_and_never_reach_the_cart, COUNT_OF(SHORTCUT_STROKES)) {
    __auto_type stroke = SHORTCUT_STROKES[row];
    start(stroke.protocol);
    parser_feed(&parser, bytes_of_string(stroke.down), now_ms * NS_PER_MS);
    ck_assert(has_only_ctrl_queued());
    wait_ms(600);
    ck_assert(queue.shortcuts.is_down[stroke.shortcut]);
    parser_feed(&parser, bytes_of_string(stroke.up), now_ms * NS_PER_MS);
    wait_ms(*stroke.up ? 0 : 150);
    ck_assert(!queue.shortcuts.is_down[stroke.shortcut] && has_only_ctrl_queued());
    ck_assert_int_eq(queue.shortcuts.presses[stroke.shortcut], 1);
}

TEST(with_no_releases_rewinding_lasts_through_the_pause_and_ends_with_the_repeats) {
    start(KEYS_PLAIN);
    for (int i = 0; i < 20; i++) {
        parser_feed(&parser, BYTES_OF("\022"), now_ms * NS_PER_MS);
        wait_ms(i ? 33 : 500);
        ck_assert(queue.shortcuts.is_down[SHORTCUT_REWIND]);
    }
    wait_ms(100);
    ck_assert(!queue.shortcuts.is_down[SHORTCUT_REWIND]);
    ck_assert_int_eq(queue.shortcuts.presses[SHORTCUT_REWIND], 1);
}

static unsigned modifiers_down(void) {
    return input_has_key(state.keys_held, CT_KEY_SHIFT) * MODIFIER_SHIFT |
           input_has_key(state.keys_held, CT_KEY_CTRL) * MODIFIER_CTRL |
           input_has_key(state.keys_held, CT_KEY_ALT) * MODIFIER_ALT;
}

TEST(modifiers_are_keys_where_a_terminal_reports_them) {
    start(KEYS_KITTY);
    send("\033[57441;2u\033[57448;6u\033[122;6u\033[120;6u", 900);
    ck_assert_uint_eq(modifiers_down(), MODIFIER_SHIFT | MODIFIER_CTRL);
    ck_assert(keyboard.wants_suspend && state.held[0] == 1 << CT_B);
    send("\033[57441;6:3u\033[57448;1:3u\033[57443u", 5);
    ck_assert_uint_eq(modifiers_down(), MODIFIER_ALT);
    send("\033[16;42;0;1;16;1_", 5);
    ck_assert_uint_eq(modifiers_down(), MODIFIER_SHIFT);
}

TEST(elsewhere_modifiers_last_as_long_as_the_key_that_they_came_with) {
    start(KEYS_PLAIN);
    send("\033[1;6C", 20);
    ck_assert(modifiers_down() == (MODIFIER_SHIFT | MODIFIER_CTRL) &&
              state.held[0] == 1 << CT_RIGHT);
    send("Z", 20);
    ck_assert_uint_eq(modifiers_down(), MODIFIER_SHIFT);
    wait_ms(2000);
    ck_assert_uint_eq(modifiers_down(), 0);
}
