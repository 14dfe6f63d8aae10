// tools/pack/base/report.h: the list of what is wrong with a game. Readers add errors and warnings
// to it and go on where they can, so that one run finds them all. Nothing here prints: the command
// line shows the list in a terminal, and an editor could show it beside the text. A Where names a
// line of a file together with the list for its mistakes, so it is all that a reader needs to be
// given.
#ifndef TOOLS_PACK_BASE_REPORT_H
#define TOOLS_PACK_BASE_REPORT_H

#include "kernel/base/base.h"

typedef struct Message {
    struct Message *next;
    bool is_error;
    int line;
    const char *path;
    const char *text;
} Message;

// Errors past these are counted but not listed.
enum { REPORT_MAX_ERRORS = 50 };

// Zeroed, it is empty. Its messages lie in the heap, and outlast heap_free_since.
typedef struct {
    Message *first;
    Message *last;
    int error_count;
    int warning_count;
} Report;

typedef struct {
    Report *report;
    const char *path;
    int line; // From 1. Zero means the whole file.
} Where;

static inline Where where_whole(Where where) {
    return (Where){where.report, where.path, 0};
}

bool report_error(Where where, const char *format, ...) PRINTF_LIKE(2, 3); // Returns false.
void report_warning(Where where, const char *format, ...) PRINTF_LIKE(2, 3);

// Takes the oldest off the list, for the caller to heap_free. NULL when there is none. The counts
// stay as they are.
Message *report_take(Report *report);

// " Did you mean 'x'?" for the name closest to `word`, or "" when none is close.
const char *report_suggestion(Bytes word, const char *const *names, size_t count);

#endif
