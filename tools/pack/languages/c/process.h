// tools/pack/languages/c/process.h: running the compiler and its kin.
#ifndef TOOLS_PACK_LANGUAGES_C_PROCESS_H
#define TOOLS_PACK_LANGUAGES_C_PROCESS_H

#include <sys/types.h>

#include "tools/pack/base/heap.h"

typedef struct {
    Strings args;
    const char *dir;    // To run in.
    const char *input;  // Files. NULL means /dev/null.
    const char *output; // Takes standard error too.
    pid_t pid;
} Process;

void process_add_args(Process *process, const char *const *args); // Up to a NULL.
#define PROCESS_ADD(process, ...) process_add_args(process, (const char *[]){__VA_ARGS__, NULL})

// Returns an errno, or zero. The program is looked for on PATH.
int process_start(Process *process);

// The file that a program's name stands for, or "".
const char *process_find(const char *program);

// True when it exits with status 0.
bool process_wait(const Process *process);

#endif
