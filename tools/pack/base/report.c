#include "tools/pack/base/report.h"

#include <stdio.h>

#include "kernel/base/text.h"
#include "tools/pack/base/heap.h"
#include "tools/text/words.h"

static void add(Where where, bool is_error, const char *format, va_list args) {
    char text[1024];
    vsnprintf(text, sizeof text, format, args);
    size_t path_bytes = strlen(where.path) + 1;
    size_t text_bytes = strlen(text) + 1;
    Message *message = heap_take_lasting(sizeof *message + path_bytes + text_bytes);
    char *strings = (char *)(message + 1);
    *message = (Message){.is_error = is_error,
                         .line = where.line,
                         .path = memcpy(strings, where.path, path_bytes),
                         .text = memcpy(strings + path_bytes, text, text_bytes)};
    Report *report = where.report;
    *(report->first ? &report->last->next : &report->first) = message;
    report->last = message;
}

bool report_error(Where where, const char *format, ...) {
    if (++where.report->error_count <= REPORT_MAX_ERRORS) {
        va_list args;
        va_start(args, format);
        add(where, true, format, args);
        va_end(args);
    }
    return false;
}

void report_warning(Where where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    where.report->warning_count++;
    add(where, false, format, args);
    va_end(args);
}

Message *report_take(Report *report) {
    Message *message = report->first;
    report->first = message ? message->next : NULL;
    return message;
}

const char *report_suggestion(Bytes word, const char *const *names, size_t count) {
    char buffer[128];
    Text text = TEXT_OVER(buffer);
    text_add_suggestion(&text, word, names, count);
    return heap_format("%s", buffer);
}
