// Two on one keyboard, sticks, and controls.ini.
#include "tools/player/input/controls.h"
#include "kernel/input/input.h"
#include "term/input/holds.h"
#include "tests/support/shell.h"

static InputQueue queue;
static InputState state;

static void tick(void) {
    InputRecord record;
    input_take(&queue, &record);
    input_apply(&state, &record);
}

TEST(two_players_share_a_keyboard_and_two_keys_a_button) {
    input_key(&queue, 'z', true);
    input_key(&queue, '.', true);
    input_key(&queue, 'a', true);
    input_key(&queue, 'z', false);
    tick();
    ck_assert(state.held[0] == 1 << CT_A && state.held[1] == 1 << CT_LEFT && !state.released[0]);
    ck_assert(input_has_key(state.keys_pressed, 'z') && !input_has_key(state.keys_held, 'z') &&
              input_has_key(state.keys_held, '.'));
    input_release_all(&queue);
    tick();
    ck_assert(!state.held[0] && !state.held[1] && !input_has_key(state.keys_held, '.'));
}

TEST(without_releases_one_players_turn_does_not_stop_the_other) {
    Holds holds = {.queue = &queue};
    holds_stroke(&holds, CT_KEY_RIGHT, NS_PER_SECOND);
    holds_stroke(&holds, 'd', NS_PER_SECOND + 100 * NS_PER_MS);
    holds_stroke(&holds, 'a', NS_PER_SECOND + 200 * NS_PER_MS);
    tick();
    ck_assert(state.held[0] == 1 << CT_RIGHT && state.held[1] == 1 << CT_LEFT);
}

TEST(a_stick_takes_one_event_a_tick_and_centres_when_unplugged) {
    for (int i = 0; i < 5000; i++) {
        input_axis(&queue, 3, CT_RIGHT_STICK_Y, i % 2 ? -32768 : 32767);
    }
    ck_assert_uint_eq(queue.count, 1);
    tick();
    ck_assert_int_eq(state.axes[3][CT_RIGHT_STICK_Y], -127);
    input_release_pad(&queue, 3);
    tick();
    ck_assert_int_eq(state.axes[3][CT_RIGHT_STICK_Y], 0);
}

TEST(a_line_replaces_a_buttons_keys_and_takes_them_from_others) {
    Bindings bindings = USUAL_BINDINGS;
    Error err;
    ck_assert(controls_parse(
        &bindings,
        BYTES_OF(
            "\xEF\xBB\xBF; mine\r\n[Player 0]\r\n\tUP = W space ; jump\r\nb =\r\nx = = ;\r\n\r\n"
            "[ player 3 ]\nstart=9\n[pad]\na = east right_shoulder\n"),
        "file", &err));
    queue.bindings = &bindings;
    for (const char *key = "wx9\x82="; *key; key++) {
        input_key(&queue, (uint8_t)*key, true);
    }
    input_pad(&queue, 2, PAD_SOUTH, true);
    input_pad(&queue, 1, PAD_EAST, true);
    input_pad(&queue, 1, PAD_RIGHT_SHOULDER, true);
    input_pad(&queue, 1, PAD_EAST, false);
    tick();
    ck_assert_mem_eq(state.held,
                     ((uint16_t[]){1 << CT_UP | 1 << CT_X, 1 << CT_A, 0, 1 << CT_START}), 8);
    ck_assert(bindings_control(&bindings, CT_KEY_UP) == -1 &&
              bindings_control(&bindings, ' ') == CT_UP &&
              bindings_control(&bindings, ';') == CT_X);
}

static const char *const MISTAKES[][2] = {
    {"a = z", ":1: expected a section such as [player 0] first"},
    {"[player 4]", ":1: expected [player 0] to [player 3], or [pad]"},
    {"[player 0]\njump = z", ":2: expected a button (left,"},
    {"[player 0]\n\na = spcae",
     ":3: expected a key: one character, or a name such as enter or left, not 'spcae'"},
    {"[player 0]\na = esc", "other than that of the console's menu"},
    {"[pad]\na = z", ":2: expected left, right, up, down, south"},
    {"[pad]\na", ":2: expected a line such as"},
};

TEST_ROWS(a_bad_controls_file_is_refused_by_line, COUNT_OF(MISTAKES)) {
    write_file("config/cartty/controls.ini", MISTAKES[row][0]);
    const char *run = heap_format("XDG_CONFIG_HOME=$PWD/config cartty-play %s --ticks 1",
                                  build_path("carts/lamplighter.cart"));
    Outcome outcome = shell("%s --backend term", run);
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, "config/cartty/controls.ini:");
    assert_contains(outcome.err, MISTAKES[row][1]);
    shell_ok("%s --backend headless", run);
}
