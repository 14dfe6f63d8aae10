// Two on one keyboard, sticks, and controls.ini.
#include "tools/player/input/controls.h"
#include "kernel/input/input.h"
#include "term/input/holds.h"
#include "tests/support/seat.h"
#include "tests/support/travel.h"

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

TEST(a_carts_own_keys_play_and_the_players_own_win) {
    write_game(
        "void cart_tick(void) { for (int b = 0; b <= CT_SELECT; b++) for (int p = 0; p < 2; p++)\n"
        "  if (ct_pressed(p, b)) ct_log(\"%d:%d\", p, b); }");
    write_file("game/cart.ini", "[Player 0]\r\nup = W up ; both\r\nb = shift\r\n");
    write_file("input", "1 key w\n2 key up\n3 key x\n4 key shift\n5 key a\n");
    ck_assert_str_eq(run_game("--ticks 9 --input input").out, "0:2\n0:2\n0:5\n1:0\n");

    shell_ok("cartty pack game");
    write_file("config/cartty/controls.ini", "[player 0]\na = w\n");
    seat_start("XDG_CONFIG_HOME=$PWD/config exec cartty-play game.cart --backend term --mute");
    seat_type(ESCAPE, "> Resume");
    seat_type(UP UP UP ENTER, "Keys of player 0");
    seat_await("up      up");
    seat_await("a       w");
    seat_await("b       shift");
    seat_end_with("\003");

    write_file("game/cart.ini", "[player 4]\n[player 1]\njump = z\na = esc\n");
    const char *errors = shell("cartty pack game").err;
    assert_contains(errors, "cart.ini:1: error: write this as one of [player 0] to [player 3]");
    assert_contains(errors, "cart.ini:3: error: expected a button");
    assert_contains(errors, "cart.ini:4: error: expected a key other than");
}

TEST(forged_keys_bind_nothing_that_is_no_button) {
    uint8_t keys[300];
    memset(keys, INPUT_CONTROLS + 1, sizeof keys);
    keys[CT_KEY_ESCAPE] = keys['k'] = INPUT_CONTROLS;
    Bindings bindings = bindings_with_keys((Bytes){keys, sizeof keys});
    for (int key = 0; key < INPUT_KEYS; key++) {
        ck_assert_int_eq(bindings_control(&bindings, key), key == 'k' ? INPUT_CONTROLS - 1 : -1);
    }
}

TEST(a_carts_item_in_the_consoles_menu_reaches_it_and_its_replay) {
    write_game(
        "static int level; void cart_tick(void) { ct_text(0, 0, CT_WHITE, \"level %d.\", level);\n"
        "  ct_menu_item(\"Dull \\033[2J\"); level += ct_menu_item(level ? \"Harder\" : \"Difícil\");\n"
        "  if (level == 2 && ct_ticks() == 5) ct_log(\"twice\"); }");
    shell_ok("cartty pack game");
    seat_start("exec cartty-play game.cart --backend term --mute --record r --hash > out");
    seat_await("level 0.");
    seat_type(ESCAPE, "Dull \xEF\xBF\xBD[2J");
    seat_type(DOWN DOWN, "> Difícil");
    seat_type(ENTER, "level 1.");
    seat_type(ESCAPE, "Harder");
    seat_end_with("\003");
    assert_contains(shell_ok("cartty replay game.cart r --hash"),
                    hash_in((const char *)read_file("out").data));
    write_file("input", "1 menu Difícil\n2 menu Difícil\n3 menu Harder\n");
    ck_assert_str_eq(shell_ok("cartty-play game.cart --backend headless --ticks 9 --input input"),
                     "twice\n");
}

static int loudest(const char *path, size_t from_tick, size_t to_tick, size_t channel) {
    enum { HEADER_BYTES = 44, TICK_FRAMES = 735 };
    const uint8_t *samples = read_file(path).data + HEADER_BYTES;
    int peak = 0;
    for (size_t frame = from_tick * TICK_FRAMES; frame < to_tick * TICK_FRAMES; frame++) {
        peak = max_int(peak, abs_int((int16_t)get_u16(samples + 4 * frame + 2 * channel)));
    }
    return peak;
}

TEST(music_and_effects_have_their_own_volumes_which_a_state_keeps) {
    write_game(
        "void cart_init(void) { ct_change(ct_music(SND_HUM), 1, -1, 1); ct_loop(ct_play_with(SND_HUM, 1, 1, 1), true); }\n"
        "void cart_tick(void) { if (ct_ticks() == 20) ct_volumes(0.5f, 0); if (ct_ticks() == 40) ct_volumes(0, 1); }");
    write_file("game/assets/hum.sfx", "wave = square\nlength = 2000\nsustain = 100\n");
    shell_ok(
        "cartty pack game; run='cartty-play game.cart --backend headless'; $run --ticks 60 --wav a.wav;"
        "$run --ticks 25 --save-state s; $run --ticks 10 --load-state s --wav b.wav");
    int full = loudest("a.wav", 10, 20, 0);
    ck_assert(full > 1000 && abs_int(loudest("a.wav", 25, 40, 0) - full / 2) < full / 20);
    ck_assert(!loudest("a.wav", 25, 40, 1) && !loudest("a.wav", 45, 60, 0));
    ck_assert_int_eq(loudest("a.wav", 45, 60, 1), loudest("a.wav", 10, 20, 1));
    ck_assert(loudest("b.wav", 2, 10, 0) > full / 3 && !loudest("b.wav", 2, 10, 1));
}
