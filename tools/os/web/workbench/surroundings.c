// What the workbench finds around it in a page: little but its own parts, and the other tabs.
#include "tools/os/clock.h"
#include "tools/os/environment.h"
#include "tools/os/lock.h"
#include "tools/os/print.h"
#include "tools/os/program.h"
#include "tools/os/signals.h"
#include "tools/os/thread.h"
#include "tools/os/web/workbench/script.h"

const char *environment_get(const char *name) {
    (void)name;
    return NULL;
}

// With no folder for its state, the workbench keeps unsaved work in the game's own.
bool environment_add_folder(Text *path, const char *name, const char *usual) {
    (void)usual;
    bool is_cache = !strcmp(name, "XDG_CACHE_HOME");
    text_add(path, "%s", is_cache ? "/cache" : "");
    return is_cache;
}

bool shipped_find(const char *name, Path *found) {
    Text text = TEXT_OVER(found->text);
    text_add(&text, PAGE_SHIPPED "/%s", name);
    return !file_is_absent(found->text);
}

bool outlet_write(Outlet outlet, Bytes bytes, Error *err) {
    (void)err;
    page_print(outlet, bytes.data, bytes.size);
    return true;
}

bool outlet_is_file(Outlet outlet) {
    (void)outlet;
    return true;
}

bool outlet_is_terminal(Outlet outlet) {
    (void)outlet;
    return false;
}

Outlet outlet_silence_libraries(void) {
    return OUTLET_MESSAGES;
}

void outlet_restore(Outlet messages) {
    (void)messages;
}

// Each tab has a tree of its own, so nobody else is in the directory.
int directory_lock(const char *path, Error *err) {
    (void)path, (void)err;
    return 0;
}

void directory_unlock(int lock) {
    (void)lock;
}

// The numbers are drawn at random, so those of all files can be one set.
int numbered_locks_open(const char *path) {
    (void)path;
    return 0;
}

void numbered_locks_close(int locks) {
    (void)locks;
}

bool numbered_lock_take(int locks, uint64_t number) {
    (void)locks;
    page_lock(number);
    return true;
}

bool numbered_locks_are_held(int locks, uint64_t first, uint64_t count) {
    (void)locks;
    return page_is_locked(first, count);
}

bool program_start_command(Program *program, const char *command, const char *path, Error *err) {
    (void)program, (void)path;
    return error_set(err, ERR_USAGE, "a page cannot run %s.", command);
}

bool program_has_ended(Program program, bool *ok) {
    (void)program;
    *ok = false;
    return true;
}

int64_t thread_cpu_ns(void) {
    return monotonic_ns();
}

const Workers *workers_start(uint32_t count) {
    (void)count;
    return NULL;
}

void signals_catch(void) {}
void signals_forget(void) {}
