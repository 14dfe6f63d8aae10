// tests/support/pty.h: a shell command on a pseudo-terminal, with an Emulator at the other end.
#ifndef TESTS_SUPPORT_PTY_H
#define TESTS_SUPPORT_PTY_H

#include <termios.h>

#include "tests/support/clock.h"
#include "tests/support/emulator.h"

typedef struct {
    Emulator *terminal;
    int master;
    int slave; // Kept open, to see its modes and what is left unread.
    pid_t pid;
    struct termios modes; // At the start.
    bool is_silent;       // The terminal answers nothing.
    Buffer received;
    size_t fed;
    int status;
} Pty;

// TERM is xterm-256color unless the command says otherwise.
Pty *pty_start(Emulator *terminal, const char *command);

// Passes on what has come, waiting briefly for it. Returns how many bytes.
size_t pty_pump(Pty *s, int wait_ms);

void pty_type(Pty *s, const char *keys);
void pty_resize(Pty *s, Point size);

// As a shell would give it; -1 while the command runs.
int pty_status(Pty *s);

// Pumps until the screen has the text, and the rest of that frame; false if it never comes.
bool pty_await(Pty *s, const char *text);

// Pumps until the condition holds; false if it never does.
#define PTY_UNTIL(s, condition)                                \
    ({                                                         \
        bool holds = false;                                    \
        for (double end = seconds_now() + PATIENCE_SECONDS;    \
             !(holds = (condition)) && seconds_now() < end;) { \
            pty_pump(s, 10);                                   \
        }                                                      \
        holds;                                                 \
    })

#endif
