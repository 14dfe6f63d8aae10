// tools/pack/languages/c/process.h: a run of the compiler or one of its kin, whose command line is
// built up in the packer's heap.
#ifndef TOOLS_PACK_LANGUAGES_C_PROCESS_H
#define TOOLS_PACK_LANGUAGES_C_PROCESS_H

#include "tools/os/program.h"
#include "tools/pack/base/heap.h"

typedef struct {
    Strings args;
    const char *dir;    // To run in.
    const char *input;  // A file, or NULL.
    const char *output; // A file, which takes its messages too.
    Program program;    // Once it has started.
} Process;

void process_add_args(Process *process, const char *const *args); // Up to a NULL.
#define PROCESS_ADD(process, ...) process_add_args(process, (const char *[]){__VA_ARGS__, NULL})

// Nothing can be added afterwards. program_wait ends it.
bool process_start(Process *process, Error *err);

#endif
