// The workbench in a real window, with the mouse.
#include "tests/support/shell.h"
#include "tests/support/xserver.h"

#define MIDDLE_PIXEL "import -window $(cat window) -depth 8 -crop 1x1+320+190 txt: | tail -1"

TEST(a_sprite_is_painted_with_the_mouse_and_shows_in_the_game) {
    write_file("game/assets/dot.sprite", "....\n....\n....\n....\n");
    write_file("game/main.lua",
               "function cart_draw() ct.clear(ct.sprite_pixel(SPR_DOT, 0, 2, 1) % 255) end\n");
    xserver_start();
    shell_ok("(cartty edit game --mute --scale 1 > log 2>&1; echo $? > status) > /dev/null 2>&1 &");
    shell_until("xdotool search --onlyvisible --name 'game - Cartty' > window");
    shell_ok("xdotool mousemove --window $(cat window) 300 8");
    // The heading of the list is drawn once it takes keys.
    shell_until("import -window $(cat window) -crop 1x1+200+24 txt: | grep -qi 3A3A");
    shell_ok(
        "xdotool type /dot && xdotool key Return 6 && xdotool mousemove --window $(cat window) 230 130 mousedown 1 "
        "mousemove --window $(cat window) 360 130 mouseup 1 key ctrl+r");
    shell_until(MIDDLE_PIXEL " | grep -qi D93A45");
    shell_ok("xdotool key Escape");
    shell_until(MIDDLE_PIXEL " | grep -qiv D93A45");
    shell_ok("xdotool key ctrl+s ctrl+q");
    shell_until("test -s status");
    ck_assert_str_eq(shell_ok("cat status log game/assets/dot.sprite"),
                     "0\n....\n6666\n....\n....\n");
}
