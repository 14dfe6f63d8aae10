// tools/player/run/log.h: a run's lines on standard output and standard error. While the game owns
// the terminal they would spoil its picture, so those for anything but a plain file are held back.
#ifndef TOOLS_PLAYER_RUN_LOG_H
#define TOOLS_PLAYER_RUN_LOG_H

#include "tools/os/print.h"

enum { LOG_HELD_BYTES = 1024 * KIB }; // Past that, the oldest lines are dropped and counted.

typedef struct {
    Outlet outlet;
    bool has_failed; // It then takes no more.
    Error failure;
    bool holds;
    uint32_t dropped_lines;
    uint32_t held_size;
    char held[LOG_HELD_BYTES];
} LogOutlet;

typedef struct {
    Error last_message; // Its start, without the program's name.
    LogOutlet results;
    LogOutlet messages;
} Log;

// For a zeroed one.
void log_open(Log *log);

// Each adds a newline. A message starts with the program's name, unless it is a line that says
// itself where it comes from.
void log_result(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
void log_message(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
void log_plain_message(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);

// Returns the exit status for it.
int log_error(Log *log, const Error *err);

// Letting go waits for the reader, which a stalled terminal never is. So do it last.
void log_hold(Log *log, bool hold);

// Sends what libraries write to standard error nowhere. Our own messages still get through.
void log_silence_libraries(Log *log, bool silence);

#endif
