// tools/player/output.h: results to standard output and messages to standard error, without stdio,
// which would allocate.
#ifndef TOOLS_PLAYER_OUTPUT_H
#define TOOLS_PLAYER_OUTPUT_H

#include "kernel/base/error.h"

enum { EXIT_DONE = 0, EXIT_BAD = 1, EXIT_USAGE = 2 };

// Each adds a newline. A message starts with the program's name.
void output_result(const char *format, ...) PRINTF_LIKE(1, 2);
void output_message(const char *format, ...) PRINTF_LIKE(1, 2);

// For lines that say themselves where they come from.
void output_plain_message(const char *format, ...) PRINTF_LIKE(1, 2);

// The start of the latest message, without the program's name.
const char *output_last_message(void);

// Prints the error, and returns the exit status for it.
int output_error(const Error *err);

// While a game owns the terminal, lines for anything but a plain file wait. If there are more than
// OUTPUT_HELD_BYTES, the oldest are dropped and counted.
enum { OUTPUT_HELD_BYTES = 1024 * KIB };
void output_hold(bool hold);

// Sends what libraries write to standard error nowhere. Our own messages still get through.
void output_silence_libraries(bool silence);

// The errno with which standard output last failed, or zero.
int output_failure(void);

#endif
