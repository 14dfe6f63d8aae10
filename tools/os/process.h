// tools/os/process.h: this process and copies of it. Work that may crash, hang or use the heap is
// done in a child, where it can harm nothing else. An exported page has no such thing, so the
// session does not use this. workbench.html has only reruns.
#ifndef TOOLS_OS_PROCESS_H
#define TOOLS_OS_PROCESS_H

#include "kernel/base/error.h"

enum { EXIT_DONE = 0, EXIT_BAD = 1, EXIT_USAGE = 2 };

// A path that leads to this program. `started_as` serves on a system that has no /proc.
const char *process_own_path(const char *started_as);

// Has it called if a library ends the process, as Xlib does when its connection drops.
void process_on_exit(void (*call)(int status, void *user), void *user);

// For a kiosk: the process cannot be suspended, and leaves no core file.
void process_confine(void);

// For a child: it has none of its parent's handlers, and is killed after that much work.
void process_limit(int cpu_seconds);

// Zeroed, there is none. It is told to stop when its parent dies.
typedef struct {
    int pid;
    int pipe;
    void *answer;
    size_t answer_bytes;
} Child;

// It fills in its own copy of the answer, which the parent then gets.
typedef void ChildWork(const void *task, void *answer);

bool child_start(Child *child, ChildWork *work, const void *task, void *answer, size_t answer_bytes,
                 Error *err);
bool child_has_answered(const Child *child); // Or has died.

// Waits for it, and passes on a signal to stop. False when it died first, and then the answer is
// rubbish.
bool child_finish(Child *child);

void child_kill(Child *child); // Harmless when there is none.

// Starts and finishes one that may use the terminal, and puts that back if the child is killed.
// Errors call it `name`.
bool child_run(ChildWork *work, const void *task, void *answer, size_t answer_bytes,
               const char *name, Error *err);

// Runs one whose answer is bytes of any number, which memory_unmap frees. The error is ERR_NONE
// when `make` failed, and has said why itself.
bool child_make(bool (*make)(const void *task, Bytes *made), const void *task, const char *name,
                Bytes *made, Error *err);

// This program, started afresh with other arguments. What it prints is kept as one output, and it
// can send two more. It is given some bytes to read. Zeroed, it is not running and has none.
enum { RERUN_PRINTED, RERUN_OUTPUTS = 3 };

typedef struct {
    int pid;
    int outputs[RERUN_OUTPUTS]; // Each plus one.
} Rerun;

// `args` ends with NULL. What is given comes to it as one piece. Errors call it `name`.
bool rerun_start(Rerun *rerun, const char *const *args, const Bytes *given, size_t count,
                 const char *name, Error *err);

// Never waits. Once it has ended, `ok` says whether that was well. If it was killed, `err` says by
// what, and is otherwise ERR_NONE.
bool rerun_has_ended(Rerun *rerun, const char *name, bool *ok, Error *err);

Bytes rerun_output(const Rerun *rerun, int output); // memory_unmap frees it.
void rerun_close(Rerun *rerun);                     // It is stopped if it still runs.

// For the program that was started, which receives first.
Bytes rerun_receive(void);
bool rerun_send(int output, Bytes bytes);

#endif
