// The ways in which work could be lost.
#include <sys/stat.h>

#include "tests/support/editors/desk.h"
#include "tests/support/shell.h"
#include "tests/support/studio.h"
#include "tools/workbench/editors/panes/art/canvas.h"

static void make_game(void) {
    write_file(
        "game/cart.ini",
        "[screen]\nmode = cells\npalette = own.hex\n\n[asset sheet]\nframe = 2x2 ; small\nanimation go = 0 1\n");
    write_file("game/own.hex", "000000\nff0000\n00ff00\n0000ff\n");
    write_file("game/main.lua",
               "function cart_draw()\n    ct.sprite(SPR_SHEET, 0, 1, 1) -- SPR_SHEETS\nend\n");
    write_file("game/assets/hero.sprite", "x = 2\nrun = 0 1\n\n1x. ..3\n... 1..\n");
    write_file("game/assets/sign.sprite", "mode = cells\no = '@' 1 on 2\n\n<o>\n 世\n");
    write_picture("game/assets/sheet.png", "rg../b.../..yy/..yy");
    write_file("game/assets/room.map",
               "tiles = sheet\n# = 0 solid\n~ = sheet 3\n@ = object hero\n\n#.~\n.@#\n");
    write_file("game/assets/zap.sfx", "preset = laser\n");
    write_file("game/assets/tune.song",
               "order = a a+2\n[instrument i]\n[pattern a]\ni: C4 . E4 -\ni 2: x\n");
}

static const char *listing(void) {
    return shell_ok(
        "cd game && find . -path ./.cartty -prune -o -type f -print0 | sort -z | xargs -0 md5sum");
}

// Any action but those that leave the pane for good or take long.
static void do_something(Editor *editor) {
    static const char *const ANSWERS[] = {"3x2",     "go2 = 0 0",     "7", "name",
                                          "#102030", "sheet 1 solid", "",  "é;"};
    Point size = editor->view.dots.size;
    Actions actions = actions_now(editor);
    const Action *action = actions.items[random_int(0, (int)actions.count - 1)];
    int what = random_int(0, 9);
    if (editor->dialog) {
        desk_type(editor, what < 5 ? ANSWERS[random_int(0, COUNT_OF(ANSWERS) - 1)] : "");
        desk_press(editor, what == 9 ? "Esc" : what == 8 ? "Down Enter" : "Enter");
    } else if (what < 3) {
        DeskEventKind kind = editor->pointer.button < 0 ? DESK_PRESS
                             : what                     ? DESK_RELEASE
                                                        : DESK_MOVE;
        desk_send(editor,
                  (DeskEvent){kind,
                              0,
                              kind == DESK_RELEASE ? editor->pointer.button : random_int(0, 5) == 0,
                              {random_int(0, size.x - 1),
                               random_int(editor->view.unit.y, size.y - 1 - editor->view.unit.y)}});
    } else if (what == 3) {
        desk_press(editor, "z Space");
    } else if (*action->keys && action->run != editor_play && action->run != editor_quit &&
               action->run != actions_list && !strstr(action->keys, "Ctrl-E") &&
               !strstr(action->keys, "F6") && !strstr(action->keys, "Ctrl-O") &&
               !strstr(action->keys, "Ctrl-N")) {
        Bytes rest = bytes_of_string(action->keys);
        Bytes key = word_take(&rest);
        for (; rest.size && random_int(0, 2); key = word_take(&rest)) {
        }
        desk_press(editor, heap_string(key));
    }
}

// The last rows have pixels in place of characters, and those after them are longer runs.
TEST_MATRIX(random_work_that_is_all_undone_gives_the_original, 11, 90) {
    static const char *const PATHS[] = {"assets/hero.sprite",
                                        "assets/sign.sprite",
                                        "assets/sheet.png",
                                        "assets/room.map",
                                        "assets/zap.sfx",
                                        "assets/tune.song",
                                        "own.hex",
                                        "main.lua",
                                        "cart.ini"};
    make_game();
    const char *before = listing();
    bool has_characters = row / COUNT_OF(PATHS) % 2 == 0;
    Editor *editor = desk_open("game", has_characters);
    Project *project = &editor->project;
    editor->errand.pid = INT32_MAX; // So that no export starts.
    for (int i = 0; i < row; i++) {
        random_u32();
    }
    for (int i = 0; i < (row > 10 ? 1500 : has_characters ? 300 : 60); i++) {
        if (!editor->dialog && (i % 50 == 0 || !editor->document)) {
            desk_show(editor, PATHS[row % COUNT_OF(PATHS)]);
            editor->document->shows_as_text = false;
        }
        do_something(editor);
    }
    editor->errand.pid = 0;
    dialog_close(editor);
    editor_settle(editor);
    int undone = 0;
    for (int had = -1; had != undone;) {
        had = undone;
        EACH(document, &project->documents) {
            for (; history_undo(project, *document, &(Undone){0}, &(Error){0}); undone++) {
            }
        }
    }
    ck_assert_int_gt(undone, 0);
    ck_assert(editor_save_all(editor));
    ck_assert_str_eq(listing(), before);
    editor_close(editor);
}

TEST(renaming_is_followed_everywhere_and_is_one_undo) {
    make_game();
    const char *before = listing();
    Editor *editor = desk_open("game", true);
    desk_type(editor, "/sheet\n");
    desk_press(editor, "Esc r");
    desk_type(editor, "cave\n");
    assert_contains(shell_ok("cat game/main.lua"), "(SPR_CAVE, 0, 1, 1) -- SPR_SHEETS");
    assert_contains(shell_ok("cat game/assets/room.map"),
                    "tiles = cave\n# = 0 solid\n~ = cave 3\n");
    assert_contains(shell_ok("cat game/cart.ini"), "[asset cave]\nframe = 2x2 ; small");
    shell_ok("cartty pack game -o game.cart");
    desk_press(editor, "Ctrl-Z");
    ck_assert_str_eq(listing(), before);
    editor_close(editor);
}

TEST(a_deleted_file_is_moved_aside_with_its_unsaved_work) {
    make_game();
    Editor *editor = desk_open("game", true);
    desk_type(editor, "/hero\n");
    desk_press(editor, "3 Space Esc Delete");
    ck_assert(file_is_absent("game/assets/hero.sprite"));
    assert_contains(shell_ok("cat game/.cartty/trash/*hero.sprite"), "3x. ..3");
    desk_press(editor, "Ctrl-Z");
    assert_contains(shell_ok("cat game/assets/hero.sprite"), "3x. ..3");
    desk_press(editor, "n Enter");
    desk_type(editor, "hero\n");
    assert_contains(desk_text(editor), "already");
    editor_close(editor);
}

TEST(reordering_colours_leaves_the_art_as_it_looked_and_is_one_undo) {
    make_game();
    Editor *editor = desk_open("game", true);
    desk_show(editor, "own.hex");
    desk_press(editor, "Right >");
    ck_assert_str_eq(desk_content(editor, "assets/hero.sprite"),
                     "x = 1\nrun = 0 1\n\n2x. ..3\n... 2..\n");
    assert_contains(desk_content(editor, "assets/sign.sprite"), "o = '@' 2 on 1");
    desk_press(editor, "Ctrl-Z");
    ck_assert_int_eq(project_dirty_count(&editor->project), 0);
    editor_close(editor);
}

TEST(saving_keeps_the_mode_and_writes_only_what_has_changed) {
    make_game();
    chmod("game/assets/hero.sprite", 0664);
    uint64_t stamp = file_info("game/assets/room.map").stamp;
    Editor *editor = desk_open("game", true);
    desk_show(editor, "assets/room.map");
    desk_press(editor, "Right Space Ctrl-Z");
    desk_show(editor, "assets/hero.sprite");
    desk_press(editor, "3 Space Ctrl-S");
    ck_assert_str_eq(shell_ok("stat -c %%a game/assets/hero.sprite"), "664\n");
    ck_assert_uint_eq(file_info("game/assets/room.map").stamp, stamp);
    editor_close(editor);
}

TEST_ROWS(two_people_see_each_others_saves_and_lose_nothing, 3) {
    make_game();
    Editor *mine = desk_open("game", true);
    Editor *theirs = desk_open("game", true);
    desk_show(mine, "main.lua");
    desk_show(theirs, "main.lua");
    desk_type(theirs, "-- first\n");
    desk_press(theirs, "Ctrl-S");
    desk_wait(mine, 3000);
    assert_contains(desk_text(mine), "-- first");
    desk_type(mine, "-- mine\n");
    desk_type(theirs, "-- theirs\n");
    desk_press(theirs, "Ctrl-S");
    desk_press(mine, "Ctrl-S");
    assert_contains(shell_ok("cat game/main.lua"), "-- theirs");
    desk_press(mine, (const char *[]){"b Enter", "m Enter", "t Enter"}[row]);
    assert_contains(shell_ok("cat game/main.lua"), row == 1 ? "-- mine" : "-- theirs");
    assert_contains(shell_ok("cat game/%s", row ? ".cartty/trash/*" : "main-mine.lua"),
                    row == 1 ? "-- theirs" : "-- mine");
    editor_close(mine);
    editor_close(theirs);
}

// Even a stroke that has not ended. Those of a workbench that is still open are not offered.
TEST(work_is_recoverable_within_a_second) {
    make_game();
    Editor *killed = desk_open("game", true);
    desk_show(killed, "assets/sheet.png");
    desk_press(killed, "3 Enter Down");
    desk_wait(killed, 1000);
    Editor *beside = desk_open("game", true);
    ck_assert_ptr_null(beside->dialog);
    recovery_close(&killed->recovery);
    Editor *next = desk_open("game", true);
    assert_contains(desk_text(next), "assets/sheet.png");
    desk_press(next, "Enter Ctrl-S");
    ck_assert_str_eq(letters_of(read_raster("game/assets/sheet.png")), "bg../b.../..yy/..yy");
    editor_close(next);
    editor_close(beside);
    ck_assert_ptr_null((next = desk_open("game", true))->dialog);
    editor_close(next);
    project_close(&killed->project);
    heap_delete(killed->stage.problem_heap);
    canvas_release(killed->document->views[0]);
}

TEST(keys_that_were_meant_for_the_game_do_nothing_after_its_fault) {
    write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
    write_bytes("game/game.wasm", assemble("(module (func (export \"cart_tick\") unreachable))"));
    Editor *editor = desk_open("game", true);
    desk_press(editor, "Ctrl-R");
    for (int i = 0; i < 1000 && !editor->shows_game; i++) {
        desk_wait(editor, 50);
    }
    for (int i = 0; i < 4; i++) {
        desk_press(editor, "?");
        ck_assert_ptr_null(editor->dialog);
        desk_wait(editor, 500);
    }
    assert_contains(editor->message, "fault");
    desk_wait(editor, 500);
    desk_press(editor, "?");
    ck_assert_ptr_nonnull(editor->dialog);
    editor_close(editor);
}

TEST_ROWS(a_file_that_goes_from_under_its_editor_is_told_of, 2) {
    make_game();
    Editor *editor = desk_open("game", true);
    desk_show(editor, "assets/hero.sprite");
    desk_press(editor, row ? "3 Space" : "3");
    file_remove("game/assets/hero.sprite");
    for (int i = 0; i < 1000 && !editor->message; i++) {
        desk_wait(editor, 50);
    }
    assert_contains(editor->message, "hero.sprite was moved or deleted elsewhere.");
    desk_press(editor, row ? "Ctrl-S" : "Delete");
    ck_assert(!file_is_absent(row ? "game/assets/hero.sprite" : "game/main.lua"));
    editor_close(editor);
}

TEST(a_renaming_says_when_it_is_not_wholly_saved) {
    make_game();
    Editor *editor = desk_open("game", true);
    desk_type(editor, "/main\n\n");
    desk_press(editor, "Esc");
    desk_type(editor, "/sheet\n");
    desk_press(editor, "Esc r");
    desk_type(editor, "cave\n");
    assert_contains(editor->message, "not saved yet in main.lua");
    editor_close(editor);
}

// Only the first is a team's folder, with a umask that lets the team read.
TEST_ROWS(what_one_of_a_team_makes_the_others_can_change, 4) {
    make_game();
    umask(row == 3 ? 077 : 022);
    shell_ok("chmod %s game game/assets", (const char *[]){"2775", "775", "3775", "2775"}[row]);
    Editor *editor = desk_open("game", true);
    desk_type(editor, "neffect\npop\n");
    ck_assert_str_eq(shell_ok("stat -c %%A game/assets/pop.sfx game/.cartty/trash | cut -c6"),
                     row ? "-\n-\n" : "w\nw\n");
    editor_close(editor);
}

TEST(a_file_that_does_not_parse_opens_as_text_at_its_error) {
    make_game();
    write_file("game/assets/hero.sprite", "11\n11\n1?\n");
    Editor *editor = desk_open("game", true);
    desk_show(editor, "assets/hero.sprite");
    assert_contains(desk_text(editor), "line 3 of");
    assert_contains(desk_text(editor), "'?' is not in the legend");
    desk_press(editor, "End Backspace 2 Ctrl-T");
    ck_assert_ptr_eq(editor_pane(editor), &SPRITE_PANE);
    editor_close(editor);
}

TEST(the_manual_lists_the_keys_as_they_are) {
    assert_contains((const char *)read_file(source_path("docs/workbench.md")).data, panes_manual());
}
