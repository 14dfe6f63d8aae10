// term/tty.h: the terminal device: its modes, its size, and putting it back as it was found.
// Signals are process-wide, so there is only one.
#ifndef TERM_TTY_H
#define TERM_TTY_H

#include "kernel/base/error.h"
#include "kernel/base/geometry.h"

// Returns a descriptor that never blocks, or -1. From now on a crash restores the terminal too.
int tty_open(Error *err);
void tty_close(void);

// Raw mode. What was typed before is kept. False when the terminal is gone, or when a signal ends
// the wait of a job in the background.
bool tty_enter(void);

// What undoes all that was sent, and whether the terminal answers when asked for its attributes.
enum { TTY_FAREWELL_BYTES = 2048 };
void tty_set_farewell(Bytes farewell, bool answers);

// Each question for the attributes that is sent, and each answer that is read, must be counted
// here.
void tty_count_questions(int change);

// Sends the farewell, waits for the terminal to finish answering, so that nothing lands in the
// shell, and restores its modes. Safe in a signal handler.
void tty_leave(void);

// Stops until `fg`. Leave first. With `whole_job`, stops the process group as Ctrl-Z would.
void tty_suspend(bool whole_job);

typedef struct {
    Point cells;
    Point cell_pixels; // Zero when unknown.
} TtySize;

TtySize tty_size(void);

typedef struct {
    bool resized;
    bool told_to_stop;
    bool continued;
} TtySignals;

// Those since the last call.
TtySignals tty_take_signals(void);

int64_t tty_now_ns(void);

#endif
