#include "tools/pack/files/output.h"

#include "kernel/base/text.h"
#include "tools/os/clock.h"
#include "tools/os/file.h"
#include "tools/os/print.h"

enum { QUIET_MS = 1000, TERMINAL_GAP_MS = 100, LOG_GAP_MS = 2000, SLOW_FILE_BYTES = 4 * MIB };

static void print(const Packer *packer, const char *text) {
    if (packer->printed) {
        text_add(packer->printed, "%s", text);
        return;
    }
    outlet_write(OUTLET_MESSAGES, bytes_of_string(text), &(Error){0});
}

// Names and quotations come from the game's files, and must not reach a terminal as control codes.
static void print_safely(const Packer *packer, const char *text, const char *end) {
    char buffer[2 * KIB];
    Text line = text_over(buffer, sizeof buffer - strlen(end));
    text_add_printable(&line, bytes_of_string(text));
    memcpy(buffer + strlen(buffer), end, strlen(end) + 1);
    print(packer, buffer);
}

static void clear_progress(Packer *packer) {
    Progress *progress = &packer->progress;
    if (progress->is_showing) {
        print(packer, "\r\033[K");
    }
    progress->is_showing = false;
}

static void print_messages(Packer *packer) {
    for (Message *message = NULL; (message = report_take(&packer->report));) {
        Buffer line = {0};
        buffer_format(&line, "%.1000s", message->path);
        if (message->line) {
            buffer_format(&line, ":%d", message->line);
        }
        buffer_format(&line, ": %s: %s", message->is_error ? "error" : "warning", message->text);
        clear_progress(packer);
        print_safely(packer, buffer_string(&line), "\n");
        heap_free(line.data);
        heap_free(message);
    }
}

void output_report(Packer *packer) {
    if (packer->is_quiet) {
        return;
    }
    print_messages(packer);
    clear_progress(packer);
    if (packer->report.error_count > REPORT_MAX_ERRORS &&
        !packer->progress.has_told_of_more_errors) {
        print(packer,
              heap_format("There are more errors than these %d. Mend them to see the rest.\n",
                          REPORT_MAX_ERRORS));
        packer->progress.has_told_of_more_errors = true;
    }
}

void output_text(Packer *packer, const char *text) {
    output_report(packer);
    print(packer, packer->is_quiet ? "" : text);
}

static int64_t now_ms(void) {
    return monotonic_ns() / NS_PER_MS;
}

void progress_begin(Packer *packer, size_t file_count) {
    packer->progress.done = 0;
    packer->progress.total = file_count;
    packer->progress.due_ms = now_ms() + QUIET_MS;
}

void progress_next_file(Packer *packer) {
    packer->progress.done++;
}

void progress_converting(Packer *packer, const char *path) {
    Progress *progress = &packer->progress;
    bool will_be_slow = file_info(path).size_bytes >= SLOW_FILE_BYTES;
    if (packer->is_quiet || (!packer->is_verbose && !will_be_slow && now_ms() < progress->due_ms)) {
        return;
    }
    output_report(packer);
    progress->is_showing = !packer->is_verbose && outlet_is_terminal(OUTLET_MESSAGES);
    progress->due_ms = now_ms() + (progress->is_showing ? TERMINAL_GAP_MS : LOG_GAP_MS);
    char name[1024];
    Text printable = text_over(name, progress->is_showing ? 48 : sizeof name); // So as not to wrap.
    text_add_printable(&printable, bytes_of_string(progress->is_showing ? path_name(path) : path));
    print(packer, heap_format("[%zu/%zu] converting %s%s", progress->done, progress->total, name,
                              progress->is_showing ? "" : "\n"));
}

void progress_compiling(Packer *packer, const char *path) {
    if (packer->is_verbose) {
        output_report(packer);
        print_safely(packer, heap_format("compiling %s", path), "\n");
    }
}
