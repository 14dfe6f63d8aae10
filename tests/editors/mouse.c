// The sprite, palette, effect and song panes, as the mouse works them in a window.
#include "tests/support/editors/desk.h"
#include "tests/support/studio.h"
#include "tools/workbench/editors/panes/sound/sound_panes.h"

static Editor *open_with(const char *path, const char *text) {
    write_file("game/cart.ini", "[cart]\ntitle = Mouse\n");
    write_file("game/main.lua", "function cart_draw() end\n");
    write_file(heap_format("game/%s", path), text);
    Editor *editor = desk_open("game", false);
    desk_show(editor, path);
    return editor;
}

// The dot in the middle of the first cell of those words, moved by some cells.
static Point near(const Editor *editor, const char *words, int across, int down) {
    const View *view = &editor->view;
    int length = (int)strlen(words);
    for (int i = 0; i + length <= view->size.x * view->size.y; i++) {
        int same = 0;
        while (same < length && view->cells[i + same].codepoint == (uint8_t)words[same]) {
            same++;
        }
        if (same == length) {
            return (Point){(i % view->size.x + across) * view->unit.x + view->unit.x / 2,
                           (i / view->size.x + down) * view->unit.y + view->unit.y / 2};
        }
    }
    ck_abort_msg("'%s' is not in:\n%s", words, desk_text(editor));
    return (Point){0};
}

static void drag(Editor *editor, int button, Point from, Point to) {
    desk_send(editor, (DeskEvent){DESK_PRESS, 0, button, from});
    desk_send(editor, (DeskEvent){DESK_MOVE, 0, 0, to});
    desk_send(editor, (DeskEvent){DESK_RELEASE, 0, button, to});
}

static void click(Editor *editor, Point at) {
    drag(editor, CT_MOUSE_LEFT, at, at);
}

static const char SONG[] = "[instrument i]\n[pattern a]\ni: . . . . . . G4 .\n";

TEST(the_keys_in_a_heading_are_buttons) {
    Editor *editor = open_with("assets/tune.song", SONG);
    click(editor, near(editor, "E edit", 3, 0));
    ck_assert_ptr_eq(editor_pane(editor), &EFFECT_PANE);
    desk_press(editor, "Esc");
    click(editor, near(editor, "D copy", 3, 0));
    assert_contains(desk_content(editor, "assets/tune.song"),
                    "[pattern part]\ni: . . . . . . G4 .");
    editor_close(editor);
}

TEST(dragging_in_the_roll_sets_a_length_and_spares_later_notes) {
    Editor *editor = open_with("assets/tune.song", SONG);
    Point first = near(editor, "C4", 0, 1);
    drag(editor, CT_MOUSE_LEFT, first, near(editor, "C4", 0, 3));
    assert_contains(desk_content(editor, "assets/tune.song"), "C4 . . - . . G4 .");
    desk_press(editor, "Ctrl-Z");
    ck_assert_str_eq(desk_content(editor, "assets/tune.song"), SONG);
    drag(editor, CT_MOUSE_LEFT, first, near(editor, "C4", 0, 8));
    assert_contains(desk_content(editor, "assets/tune.song"), "C4 . . . . . G4 .");
    Point held = {first.x, first.y + 2 * editor->view.unit.y};
    drag(editor, CT_MOUSE_RIGHT, held, held);
    assert_contains(desk_content(editor, "assets/tune.song"), "i: .  . . . . . G4 .");
    editor_close(editor);
}

TEST(a_selection_stays_while_the_song_plays) {
    Editor *editor = open_with("assets/tune.song", SONG);
    desk_press(editor, "Space Ctrl-A )");
    assert_contains(desk_content(editor, "assets/tune.song"), "G#4");
    editor_close(editor);
}

TEST(a_quick_stroke_over_the_wave_leaves_no_gap_and_keeps_the_rest) {
    Editor *editor = open_with("assets/zap.sfx", "wave = pulse\n");
    click(editor, near(editor, " saw ", 1, 0));
    assert_contains(desk_content(editor, "assets/zap.sfx"), "saw");
    drag(editor, CT_MOUSE_LEFT, near(editor, "Wave:", 0, 1),
         (Point){near(editor, "Wave:", 12, 1).x, 0});
    assert_contains(desk_content(editor, "assets/zap.sfx"), "fffff56789abcdef");
    editor_close(editor);
}

TEST(a_colour_keeps_its_hue_through_grey) {
    Editor *editor = open_with("own.hex", "00ff00\n");
    Point slider = near(editor, "Saturation", 18, 0);
    drag(editor, CT_MOUSE_LEFT, slider, (Point){0, slider.y});
    ck_assert_str_eq(desk_content(editor, "own.hex"), "ffffff\n");
    drag(editor, CT_MOUSE_LEFT, slider, (Point){editor->view.dots.size.x - 1, slider.y});
    ck_assert_str_eq(desk_content(editor, "own.hex"), "00ff00\n");
    desk_type(editor, "HHHHHHHHHHHH");
    ck_assert_str_eq(desk_content(editor, "own.hex"), "00ffff\n");
    editor_close(editor);
}

TEST(a_new_animation_does_not_replace_one_and_tells_its_call) {
    Editor *editor = open_with("assets/hero.sprite", "walk = 1 0\n\n1. .1\n.1 1.\n");
    desk_press(editor, "a Enter Enter");
    assert_contains(desk_content(editor, "assets/hero.sprite"), "walk = 1 0\n");
    assert_contains(desk_text(editor), "ct.animate(entity, \"walk2\")");
    desk_press(editor, "a Enter");
    desk_type(editor, "run\n");
    assert_contains(desk_content(editor, "assets/hero.sprite"), "run = 0-1 120ms\n");
    editor_close(editor);
}
