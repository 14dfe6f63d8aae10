// What the panes show and offer first.
#include "tests/support/editors/desk.h"

TEST(a_line_that_goes_past_an_edge_is_marked_there) {
    write_file("game/main.lua", heap_format("-- %0100d\n-- short\n", 7));
    Editor *editor = desk_open("game", true);
    desk_show(editor, "main.lua");
    assert_contains(desk_text(editor), "000…\n");
    desk_press(editor, "End");
    assert_contains(desk_text(editor), "1 …000");
    assert_contains(desk_text(editor), "007 ");
    editor_close(editor);
}

TEST(the_plainest_call_is_offered_first) {
    write_file("game/main.lua", "");
    Editor *editor = desk_open("game", true);
    editor->references[1] =
        "constant\tct.A\tct.A\t\t\ncall\tct.sprite_pixel\t\t\t\ncall\tct.sprite\t\t\t\n";
    desk_show(editor, "main.lua");
    desk_press(editor, "Ctrl-D");
    desk_type(editor, "spri\n ct.");
    desk_press(editor, "Tab");
    ck_assert_str_eq(desk_content(editor, "main.lua"), "ct.sprite ct.sprite");
    editor_close(editor);
}

TEST(a_new_map_takes_the_tiles_that_there_are) {
    write_file("game/main.lua", "");
    write_file("game/assets/hero.sprite", "11\n11\n");
    write_file("game/assets/tiles.sprite", "22\n22\n");
    Editor *editor = desk_open("game", true);
    desk_type(editor, "nmap\n\n\n");
    assert_contains(desk_content(editor, "assets/level.map"), "tiles = tiles\n");
    editor_close(editor);
}
