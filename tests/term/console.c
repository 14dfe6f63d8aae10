// The real player on a Linux console whose keyboard is a file: see tests/probes/stand_in_devices.c.
#include <linux/kd.h>

#include "gfx/backend/board/device.h"
#include "tests/support/seat.h"

static void answer_with_keys(unsigned long request, int code) {
    KeyBits keys = {0};
    keys.bytes[code / 8] = (uint8_t)(1 << code % 8);
    write_bytes("keys", (Bytes){keys.bytes, sizeof keys});
    shell_ok("mv keys dev/input/event3.%lx", request);
}

TEST(on_the_console_a_key_is_down_until_the_keyboard_says_that_it_is_up) {
    write_game(
        "static int ticks; void cart_tick(void) { ticks += ct_down(0, CT_RIGHT);\n"
        "  ct_text(0, 0, 5, \"down %d long %d real %d\", ct_down(0, CT_RIGHT), ticks > 90, ct_real_releases()); }");
    shell_ok(
        "cartty pack game; mkdir -p dev/input; touch dev/input/event3; echo -n x > dev/console.%x",
        KDGKBTYPE);
    answer_with_keys(EVIOCGBIT(EV_KEY, sizeof(KeyBits)), KEY_RIGHT);
    answer_with_keys(EVIOCGKEY(sizeof(KeyBits)), KEY_RIGHT);
    seat = pty_start(
        emulator_new((Point){80, 24}),
        heap_format(
            "TERM=linux LD_PRELOAD=%s/tests/stand_in_devices.so exec %s/cartty-play game.cart --backend term --mute",
            plain_build(), plain_build()));
    seat_await("down 0 long 0 real 0");
    seat_type("\033[C", "down 1 long 1 real 1");
    answer_with_keys(EVIOCGKEY(sizeof(KeyBits)), KEY_A);
    seat_await("down 0 long 1 real 1");
    seat_end_with("\003");
}
