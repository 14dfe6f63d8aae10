// The game within the workbench, as edits reach it.
#include "tests/support/editors/desk.h"

static Editor *editor;
static Console *game;

static void press_play(void) {
    desk_press(editor, "Ctrl-R");
    for (int i = 0; i < 100 && editor->stage.wish; i++) {
        desk_wait(editor, 50);
    }
}

// This process finds no SDK to pack with, so the game gets its code ready made.
static void play_and_leave(void) {
    Cart cart;
    write_game(
        "void cart_init(void) { if (ct_sprite_pixel(SPR_DOT, 0, 0, 0) == 7) ct_panic(\"early\"); }\n"
        "void cart_tick(void) { ct_sprite(SPR_DOT, 0, 0, 0, 0); }");
    write_file("game/assets/dot.sprite", "11\n11\n");
    shell_ok("cartty pack game && rm game/*.[ch]");
    ck_assert(cart_open(&cart, read_file("game.cart"), &(Error){0}));
    write_bytes("game/game.wasm", cart.code);
    write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
    editor = desk_open("game", true);
    game = &editor->stage.player->session.console;
    press_play();
    desk_wait(editor, 200);
    ck_assert_msg(editor->stage.is_in_front && game->ticks > 0, "%s", editor->message);
    stage_leave(&editor->stage);
}

// Gives the colour of the picture's corner.
static int look_at_game(void) {
    editor_show_game(editor);
    editor->must_draw = true;
    desk_wait(editor, 1000);
    return *canvas_at(&editor->stage.renderer.canvas, 0, 0);
}

static void paint(const char *colour) {
    desk_show(editor, "assets/dot.sprite");
    desk_press(editor, heap_format("%s Space", colour));
}

TEST(the_paused_picture_shows_new_art_and_the_code_is_not_compiled_again) {
    play_and_leave();
    uint32_t ticks = game->ticks;
    const uint8_t *memory = game->vm.memory;
    const Trial *trial = &workbench_reloader(editor->stage.player)->trial;
    ck_assert_int_eq(look_at_game(), 1);
    paint("3");
    ck_assert_int_eq(look_at_game(), 3);
    size_t first_trial_bytes = trial->code_block.used;
    paint("5");
    ck_assert_int_eq(look_at_game(), 5);
    ck_assert(game->ticks == ticks && game->vm.memory == memory);
    ck_assert(first_trial_bytes && trial->code_block.used == first_trial_bytes);
    editor_close(editor);
}

TEST(a_build_that_does_not_start_leaves_the_picture_and_is_reported_by_playing) {
    play_and_leave();
    paint("7");
    ck_assert_int_eq(look_at_game(), 1);
    uint32_t builds = editor->stage.builds;
    desk_wait(editor, 1000);
    ck_assert(editor->stage.is_picture_stuck && editor->stage.builds == builds);
    press_play();
    ck_assert(!editor->stage.is_in_front);
    assert_contains(editor->message, "early");
    editor_close(editor);
}
