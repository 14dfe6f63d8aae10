// tools/os/fatal.h: the way out for a tool that cannot go on, such as one whose heap has run out.
// Everything else returns an error to its caller.
#ifndef TOOLS_OS_FATAL_H
#define TOOLS_OS_FATAL_H

// Prints the message, and ends the process with EXIT_BAD.
_Noreturn void fatal_error(const char *message);

#endif
