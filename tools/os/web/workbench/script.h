// tools/os/web/workbench/script.h: what the script of workbench.html gives in the place of a
// system, besides the clock of page.h. Its files are a tree in memory, which it stores behind the
// program's back. A rerun is a fresh instance of this module in a worker, with a copy of that tree.
// tools/web/workbench/system.js has the other end. Bytes last only during the call.
#ifndef TOOLS_OS_WEB_WORKBENCH_SCRIPT_H
#define TOOLS_OS_WEB_WORKBENCH_SCRIPT_H

#include "tools/os/file.h"

// The script takes only paths like this one's result: absolute, with no dots or doubled slashes.
Path path_normal(const char *path);

typedef struct {
    double kind; // A FileKind.
    double size_bytes, written_at, stamp;
} PageFacts;

void page_facts(const char *path, PageFacts *facts);
uint32_t page_copy(const char *path, uint32_t offset, void *into, uint32_t room);

// Each is false if the folder above is missing, or something else is in the way.
bool page_put(const char *path, const void *bytes, uint32_t size);
bool page_make_folder(const char *path);
bool page_move(const char *path, const char *new_path);
void page_delete(const char *path); // A file, or a folder that is empty.

// Each gives the size of some bytes, which page_give_held then copies. Names each end with a zero.
uint32_t page_hold_names(const char *path);
uint32_t page_hold_output(int rerun, int output);
uint32_t page_hold_input(void);
void page_give_held(void *into);

// The outlets are those of print.h, and after them a rerun's further outputs.
void page_print(int outlet, const void *bytes, uint32_t size);
_Noreturn void page_fail(const char *message);

// The arguments each end with a zero. Returns a number above zero.
int page_rerun(const char *args, uint32_t args_size, const void *input, uint32_t input_size);
enum { PAGE_RERUN_RUNS = -1, PAGE_RERUN_CRASHED = -2 };
int page_rerun_status(int rerun); // Or else its exit status.
void page_rerun_close(int rerun);

// A lock lasts as long as its tab. What others hold is known as of a moment ago.
void page_lock(uint64_t number);
bool page_is_locked(uint64_t first, uint64_t count);

// The first calls the work through `script_call`. It is false if that has called the second.
bool page_try(void (*work)(void *user), void *user);
_Noreturn void page_escape(void);

__attribute__((visibility("default"))) void script_call(void (*work)(void *user), void *user);

#endif
