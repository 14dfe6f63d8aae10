#include "tests/support/seat.h"

Pty *seat;

void seat_start(const char *command) {
    Emulator *terminal = emulator_new((Point){80, 24});
    terminal->has_kitty_keys = true;
    seat = pty_start(terminal, command);
}

void seat_await(const char *text) {
    ck_assert_msg(pty_await(seat, text), "no '%s' in: %.2500s", text,
                  emulator_text(seat->terminal));
}

void seat_type(const char *keys, const char *then) {
    pty_type(seat, keys);
    seat_await(then);
}

int seat_paused_at(void) {
    seat_await("Paused at tick ");
    return (int)strtol(strstr(emulator_text(seat->terminal), "at tick ") + strlen("at tick "), NULL,
                       10);
}

void seat_end_with(const char *keys) {
    pty_type(seat, keys);
    ck_assert(PTY_UNTIL(seat, pty_status(seat) >= 0));
    ck_assert_int_eq(seat->status, 0);
}

void seat_end(void) {
    seat_end_with("\033[99;5u");
}
