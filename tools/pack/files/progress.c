#include "tools/pack/files/progress.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel/base/text.h"
#include "tools/pack/files/source.h"
#include "tools/os/clock.h"

enum { QUIET_MS = 1000, TERMINAL_GAP_MS = 100, LOG_GAP_MS = 2000, SLOW_FILE_BYTES = 4 * MIB };

static struct {
    bool tells_all;
    bool is_showing;
    size_t done;
    size_t total;
    int64_t due_ms;
} progress;

static int64_t now_ms(void) {
    return monotonic_ns() / NS_PER_MS;
}

void progress_tell_all(void) {
    progress.tells_all = true;
}

void progress_begin(size_t file_count) {
    progress.done = 0;
    progress.total = file_count;
    progress.due_ms = now_ms() + QUIET_MS;
}

void progress_next_file(void) {
    progress.done++;
}

void progress_converting(const char *path) {
    struct stat status;
    bool will_be_slow = stat(path, &status) == 0 && status.st_size >= SLOW_FILE_BYTES;
    if (!progress.tells_all && !will_be_slow && now_ms() < progress.due_ms) {
        return;
    }
    progress_clear();
    progress.is_showing = !progress.tells_all && isatty(STDERR_FILENO);
    progress.due_ms = now_ms() + (progress.is_showing ? TERMINAL_GAP_MS : LOG_GAP_MS);
    char name[1024];
    Text printable = text_over(name, progress.is_showing ? 48 : sizeof name); // So as not to wrap.
    text_add_printable(&printable, bytes_of_string(progress.is_showing ? path_name(path) : path));
    fprintf(stderr, "[%zu/%zu] converting %s%s", progress.done, progress.total, name,
            progress.is_showing ? "" : "\n");
}

void progress_compiling(const char *path) {
    if (progress.tells_all) {
        char name[1024];
        Text printable = TEXT_OVER(name);
        text_add_printable(&printable, bytes_of_string(path));
        fprintf(stderr, "compiling %s\n", name);
    }
}

void progress_clear(void) {
    if (progress.is_showing) {
        fputs("\r\033[K", stderr);
    }
    progress.is_showing = false;
}
