// tools/os/program.h: running another program, such as a compiler. It reads one file and writes
// another, so several can run at once and none ever waits for a pipe to be emptied.
#ifndef TOOLS_OS_PROGRAM_H
#define TOOLS_OS_PROGRAM_H

#include "tools/os/file.h"

typedef struct {
    const char *const *args; // Up to a NULL. The first is looked for on PATH.
    const char *dir;         // To run in.
    const char *input;       // NULL for none.
    const char *output;      // Takes its messages too.
} ProgramDesc;

typedef struct {
    int pid;
} Program;

// The error has no remedy, since only the caller knows where the program comes from.
bool program_start(Program *program, ProgramDesc desc, Error *err);

// True when it exits with status 0.
bool program_wait(Program program);

// Runs a command of the user's own, such as $EDITOR, through the shell and on this terminal. The
// path is one more argument, whatever characters it has.
bool program_start_command(Program *program, const char *command, const char *path, Error *err);

// Never waits. `ok` is as for program_wait.
bool program_has_ended(Program program, bool *ok);

// The file that a program's name stands for.
bool program_find(const char *name, Path *found);

#endif
