// The reruns of process.h, and the ways out of a piece of work.
#include "tools/os/process.h"

#include <stdlib.h>

#include "tools/os/environment.h"
#include "tools/os/escape.h"
#include "tools/os/fatal.h"
#include "tools/os/memory.h"
#include "tools/os/print.h"
#include "tools/os/web/workbench/script.h"

const char *process_own_path(const char *started_as) {
    (void)started_as;
    return PAGE_SHIPPED "/workbench.wasm";
}

bool rerun_start(Rerun *rerun, const char *const *args, const Bytes *given, size_t count,
                 const char *name, Error *err) {
    size_t args_size = 0;
    size_t input_size = 0;
    for (const char *const *arg = args; *arg; arg++) {
        args_size += strlen(*arg) + 1;
    }
    for (size_t i = 0; i < count; i++) {
        input_size += given[i].size;
    }
    char *all = malloc(args_size + input_size + 1);
    if (!all) {
        return error_set(err, ERR_NO_ROOM, "%s: the browser has no more memory.", name);
    }
    char *end = all;
    for (const char *const *arg = args; *arg; arg++) {
        end = stpcpy(end, *arg) + 1;
    }
    for (size_t i = 0; i < count; i++) {
        end = given[i].size ? mempcpy(end, given[i].data, given[i].size) : end;
    }
    rerun->pid = rerun->outputs[0] = page_rerun(all, args_size, all + args_size, input_size);
    free(all);
    return true;
}

bool rerun_has_ended(Rerun *rerun, const char *name, bool *ok, Error *err) {
    int status = rerun->pid ? page_rerun_status(rerun->pid) : PAGE_RERUN_RUNS;
    err->code = ERR_NONE;
    if (status == PAGE_RERUN_RUNS) {
        return false;
    }
    if (status == PAGE_RERUN_CRASHED) {
        error_set(err, ERR_FILE,
                  "%s has crashed, or ran out of memory. Look at the files that changed last.",
                  name);
    }
    rerun->pid = 0;
    *ok = status == EXIT_DONE;
    return true;
}

static Bytes take_held(uint32_t size) {
    uint8_t *room = memory_map(size);
    if (!room) {
        return BYTES_OF("");
    }
    page_give_held(room);
    return (Bytes){room, size};
}

Bytes rerun_output(const Rerun *rerun, int output) {
    return take_held(page_hold_output(rerun->outputs[0], output));
}

void rerun_close(Rerun *rerun) {
    if (rerun->outputs[0]) {
        page_rerun_close(rerun->outputs[0]);
    }
    *rerun = (Rerun){0};
}

Bytes rerun_receive(void) {
    return take_held(page_hold_input());
}

bool rerun_send(int output, Bytes bytes) {
    page_print(OUTLET_MESSAGES + output, bytes.data, bytes.size);
    return true;
}

void fatal_error(const char *message) {
    page_fail(message);
}

void script_call(void (*work)(void *user), void *user) {
    work(user);
}

// An exception leaves the stack pointer where it was thrown. A function that has a frame of its own
// puts it right as it returns.
bool escape_try(Escape *escape, void (*work)(void *user), void *user) {
    char frame = 0;
    escape->place = &frame;
    bool has_returned = page_try(work, user);
    escape->place = NULL;
    return has_returned;
}

void escape_take(Escape *escape) {
    ENSURE(escape->place);
    page_escape();
}
