#include "kernel/input/input.h"
#include "tests/support/block.h"
#include "tests/support/test.h"
#include "tools/player/input/script.h"

static InputQueue queue;
static InputRecord record;
static InputState state;

static void tick(void) {
    input_take(&queue, &record);
    input_apply(&state, &record);
}

static void tap(int key) {
    input_key(&queue, key, true);
    input_key(&queue, key, false);
}

TEST(a_terminals_repeats_reach_the_button_for_one_tick) {
    InputQueue keys = {.infers_releases = true};
    InputState seen = {0};
    for (int tick = 0; tick < 4; tick++) {
        if (tick != 2) {
            input_key(&keys, CT_KEY_UP, true);
        }
        InputRecord taken;
        input_take(&keys, &taken);
        input_apply(&seen, &taken);
        ck_assert_int_eq(seen.repeated[0], tick % 2 << CT_UP);
    }
}

TEST(a_tap_between_two_ticks_is_one_press_and_one_release) {
    tap('z');
    tick();
    ck_assert(state.pressed[0] == 1 << CT_A && state.released[0] == 1 << CT_A && !state.held[0]);
    tick();
    ck_assert(!state.pressed[0] && !state.released[0]);
}

TEST(two_taps_within_a_tick_take_a_tick_each) {
    tap('z');
    tap('z');
    for (int i = 0; i < 3; i++) {
        tick();
        ck_assert_int_eq(state.pressed[0], i < 2 ? 1 << CT_A : 0);
    }
}

TEST(up_then_left_within_a_tick_keep_their_order) {
    tap(CT_KEY_UP);
    tap(CT_KEY_LEFT);
    tick();
    Buffer order = {0};
    for (uint32_t i = 0; i < record.count; i++) {
        if (record.events[i].kind == CT_EVENT_PRESS) {
            buffer_format(&order, "%d ", record.events[i].code);
        }
    }
    ck_assert_str_eq(buffer_string(&order), "2 0 ");
}

TEST(auto_repeat_is_no_press) {
    input_key(&queue, 'x', true);
    tick();
    input_key(&queue, 'x', true);
    tick();
    ck_assert(state.held[0] == 1 << CT_B && !state.pressed[0]);
    ck_assert(record.count == 1 && record.events[0].kind == CT_EVENT_KEY_REPEAT);
}

TEST(a_button_is_down_while_any_source_holds_it) {
    input_key(&queue, 'z', true);
    input_button(&queue, SOURCE_PAD, 0, CT_A, true);
    input_key(&queue, 'z', false);
    tick();
    ck_assert(state.held[0] == 1 << CT_A && !state.released[0]);
    input_release_all(&queue);
    tick();
    ck_assert(!state.held[0] && state.released[0] == 1 << CT_A);
}

TEST(during_text_input_keys_are_no_buttons) {
    tap(CT_KEY_ESCAPE);
    ck_assert(queue.menu && queue.count == 0);
    queue = (InputQueue){.text_input = true};
    tap('z');
    tap(CT_KEY_ESCAPE);
    tick();
    ck_assert(!queue.menu && !state.pressed[0] && record.count == 4);
}

TEST(a_flooded_queue_never_loses_a_release) {
    for (int i = 0; i < 20000; i++) {
        input_key(&queue, random_int(1, INPUT_KEYS - 1), random_int(0, 2));
        input_resume_key(&queue, random_int(1, INPUT_KEYS - 1), random_int(0, 1));
        input_button(&queue, SOURCE_PAD, random_int(0, 3), (CtButton)random_int(0, 9),
                     random_int(0, 2));
        input_mouse_button(&queue, (CtMouseButton)random_int(0, 2), random_int(0, 1));
    }
    input_release_all(&queue);
    int balance = 0;
    while (queue.count) {
        tick();
        for (int device = 0; device < INPUT_DEVICES; device++) {
            balance += __builtin_popcount(state.pressed[device]) -
                       __builtin_popcount(state.released[device]);
        }
    }
    ck_assert_int_eq(balance, 0);
    ck_assert_mem_eq(state.held, (uint16_t[INPUT_DEVICES]){0}, sizeof state.held);
}

TEST(a_script_may_be_untidy_and_out_of_order) {
    Script script;
    Error err;
    ck_assert(script_parse(&script,
                           BYTES_OF("\xEF\xBB\xBF# notes\r\n\r\n2\tPRESS Right 1 # go\r\n"
                                    "1 text \"é #\"\n1 mouse -3 7\n3 key Enter"),
                           "s", block_arena(), &err));
    script_feed(&script, 1, &queue);
    tick();
    ck_assert(record.count == 4 && record.events[0].code == 0xE9 && record.events[2].code == '#');
    ck_assert(state.mouse_x == -3 && state.mouse_y == 7);
    script_feed(&script, 3, &queue);
    tick();
    ck_assert(state.held[1] == 1 << CT_RIGHT && state.pressed[0] == 1 << CT_START);
}

static const char *const BAD_LINES[][2] = {
    {"soon press a", "tick"},     {"1 push a", "'push'"},         {"1 press fire", "'fire'"},
    {"1 press a 4", "0 to 3"},    {"1 mouse 5", "X and Y"},       {"1 key nothing", "'nothing'"},
    {"1 press a 0 0", "the end"}, {"99999999999 press a", "tick"}};

TEST_ROWS(a_bad_script_line_is_named, COUNT_OF(BAD_LINES)) {
    Script script;
    Error err;
    ck_assert(!script_parse(&script,
                            bytes_of_string(heap_format("0 press a\n%s\n", BAD_LINES[row][0])),
                            "moves.txt", block_arena(), &err));
    assert_contains(err.message, "moves.txt:2: ");
    assert_contains(err.message, BAD_LINES[row][1]);
}
