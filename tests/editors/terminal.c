// The real program, on a pseudo-terminal.
#include <signal.h>

#include "tests/support/pty.h"
#include "tests/support/shell.h"

static Pty *pty;

static void type(const char *keys, const char *then) {
    pty_type(pty, keys);
    ck_assert_msg(pty_await(pty, then), "no '%s' in:\n%s", then, emulator_text(pty->terminal));
}

static void start(const char *then) {
    pty = pty_start(emulator_new((Point){80, 24}), "exec cartty edit game --backend term --mute");
    type("", then);
}

static void quit(const char *keys) {
    pty_type(pty, keys);
    ck_assert(PTY_UNTIL(pty, pty_status(pty) >= 0));
    ck_assert_int_eq(pty_status(pty), 0);
    ck_assert(!pty->terminal->reports_mouse && pty->terminal->shows_cursor);
}

static void make_game(void) {
    write_file("game/cart.ini", "[screen]\nmode = cells\n");
    write_file("game/assets/dot.sprite", "1111\n1111\n");
    write_file(
        "game/main.lua",
        "local presses = 0\n"
        "function cart_tick()\n"
        "    if ct.pressed(0, ct.A) then presses = presses + 1 end\n"
        "    if ct.pressed(0, ct.B) then error('on purpose') end\n"
        "end\n"
        "function cart_draw()\n"
        "    ct.text(0, 0, ct.WHITE, 'presses %d, colour %d', presses, ct.sprite_pixel(SPR_DOT, 0, 0, 0))\n"
        "    ct.sprite(SPR_DOT, 0, 10, 10)\n"
        "end\n");
}

TEST(an_unsaved_edit_shows_in_the_game_which_keeps_its_state) {
    make_game();
    start("main.lua");
    type("\022", "presses 0, colour 1");
    type("z", "presses 1");
    type("\033", "all keys");
    type("/dot\r7 \022", "presses 1, colour 7");
    type("\020", "Paused");
    type("\033[<0;12;11M\033[<0;12;11m", "Pencil");
    type("\022", "presses 1");
    type("x", "on purpose");
    type("\014", "line 4 of");
    type("\025", "presses 0");
    type("\021", "unsaved changes");
    assert_contains(shell_ok("cat game/assets/dot.sprite"), "1111\n1111");
    quit("\r");
    assert_contains(shell_ok("cat game/assets/dot.sprite"), "7111\n1111");
    ck_assert_str_eq(shell("find \"$XDG_DATA_HOME\" -type f").out, "");
}

// Over a slow line keys come together, and in the game's protocol until the terminal has heard.
TEST_ROWS(keys_that_come_with_ctrl_c_are_the_editors, 2) {
    static const char *const BURSTS[] = {
        "\003Ab\rc",
        // With kitty's reports of Ctrl and Shift going down, and of an arrow coming up.
        "\033[57442;5u\033[99;5u\033[57441;2u\033[97:65;2;65u\033[1;1:3D\033[98;;98u\033[13u\033[99;;99u",
    };
    make_game();
    start("main.lua");
    type("\r\022", "presses 0, colour 1");
    type(BURSTS[row], "clocal presses");
    quit("\021\r");
    ck_assert_str_eq(shell_ok("head -2 game/main.lua"), "Ab\nclocal presses = 0\n");
}

TEST(unsaved_c_is_compiled_and_its_error_is_shown) {
    write_file("game/cart.ini", "[screen]\nmode = cells\n");
    write_file("game/main.c",
               "#include <cartty.h>\nvoid cart_tick(void) {\n    ct_text(0, 0, 5, \"old\");\n}\n");
    start("main.c");
    type("\r\006old\rnew\" oops\022", "Expected");
    ck_assert_ptr_null(strstr(emulator_text(pty->terminal), "expected")); // It is said once.
    type("\032", "Undid");
    type("\006old\rnew text\022", "new text");
    quit("\021\r");
}

TEST(pasted_text_is_neither_commands_nor_indented) {
    write_file("game/main.lua", "");
    start("main.lua");
    type("\033[200~nqr\033[201~", "cannot be pasted");
    type("\r\033[200~if a then\r\tb\021\rend\033[201~\003\032\031\023", "Saved");
    ck_assert_str_eq(shell_ok("cat game/main.lua"), "if a then\n\tb\021\nend");
    quit("\021");
}

TEST_ROWS(work_outlives_a_kill_and_a_hang_up, 2) {
    make_game();
    start("main.lua");
    type("\r-- precious\r", "precious");
    if (!row) {
        shell_until("grep -rq precious \"${XDG_STATE_HOME:-$HOME/.local/state}\"");
    }
    kill(pty->pid, row ? SIGHUP : SIGKILL);
    ck_assert(PTY_UNTIL(pty, pty_status(pty) >= 0));
    start("Unsaved work");
    type("\r", "precious");
    quit("\021\r");
    assert_contains(shell_ok("cat game/main.lua"), "-- precious\nlocal");
}

TEST(a_new_folder_gets_a_template_and_the_other_editor_gets_the_file) {
    setenv("VISUAL", "sed -i '1i -- from outside'", 1);
    start("Start a game");
    type("\r", "Here is your game");
    type("\r\005", "-- from outside");
    quit("\021");
}
