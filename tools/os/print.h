// tools/os/print.h: results to standard output and messages to standard error, without stdio, which
// would use the heap. While a game runs, its lines go through the player's Log instead, since the
// game may own the terminal.
#ifndef TOOLS_OS_PRINT_H
#define TOOLS_OS_PRINT_H

#include "kernel/base/error.h"

typedef int Outlet;
enum { OUTLET_RESULTS = 1, OUTLET_MESSAGES = 2 };

// The error is ERR_NONE when the reader has only gone away, or a signal has ended the wait for it.
bool outlet_write(Outlet outlet, Bytes bytes, Error *err);

bool outlet_is_file(Outlet outlet);
bool outlet_is_terminal(Outlet outlet);

// The first sends what libraries write to standard error nowhere, and returns the outlet by which
// our own messages still get there. The second undoes that.
Outlet outlet_silence_libraries(void);
void outlet_restore(Outlet messages);

// What follows is the same on every system.

enum { PRINT_LINE_BYTES = 16 * KIB };
#define MESSAGE_PREFIX "cartty: "

// Returns the line, with its prefix and a newline.
Bytes print_format(char room[PRINT_LINE_BYTES], const char *prefix, const char *format,
                   va_list args);

// Each adds a newline. A message starts with MESSAGE_PREFIX.
void print_result(const char *format, ...) PRINTF_LIKE(1, 2);
void print_message(const char *format, ...) PRINTF_LIKE(1, 2);

// The first prints the error. Both return the exit status for it.
int print_error(const Error *err);
int exit_status_of(const Error *err);

#endif
