// tests/support/seat.h: a player at a terminal of 80x24, one to a test.
#ifndef TESTS_SUPPORT_SEAT_H
#define TESTS_SUPPORT_SEAT_H

#include "tests/support/pty.h"
#include "tests/support/shell.h"

// In the kitty protocol, so that no key's meaning depends on timing.
#define TAP(code, last) "\033[" #code ";1:1" #last "\033[" #code ";1:3" #last
#define TYPED(code) "\033[" #code ";1:1;" #code "u\033[" #code ";1:3u"
#define ESCAPE TAP(27, u)
#define ENTER TAP(13, u)
#define Z TAP(122, u)
#define X TAP(120, u)
#define C TAP(99, u)
#define UP TAP(1, A)
#define DOWN TAP(1, B)
#define RIGHT TAP(1, C)
#define LEFT TAP(1, D)
#define F1 TAP(1, P)
#define F3 TAP(13, ~)
#define F4 TAP(1, S)
#define F5 TAP(15, ~)
#define F6 TAP(17, ~)
#define F7 TAP(18, ~)
#define F8 TAP(19, ~)
#define F9 TAP(20, ~)
#define F10 TAP(21, ~)
#define F12 TAP(24, ~)

extern Pty *seat;

void seat_start(const char *command);

// Each fails the test unless the text comes on the screen.
void seat_await(const char *text);
void seat_type(const char *keys, const char *then);

int seat_paused_at(void); // The tick that the caption names.

// The program must then end well. The second types Ctrl-C.
void seat_end_with(const char *keys);
void seat_end(void);

#endif
