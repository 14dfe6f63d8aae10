#include "tools/pack/languages/c/process.h"

void process_add_args(Process *process, const char *const *args) {
    for (; *args; args++) {
        *LIST_ADD(&process->args) = *args;
    }
}

bool process_start(Process *process, Error *err) {
    *LIST_ADD(&process->args) = NULL;
    return program_start(
        &process->program,
        (ProgramDesc){process->args.items, process->dir, process->input, process->output}, err);
}
