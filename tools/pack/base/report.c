#include "tools/pack/base/report.h"

#include <stdio.h>

#include "kernel/base/text.h"
#include "tools/pack/base/heap.h"
#include "tools/pack/files/progress.h"
#include "tools/text/words.h"

static int errors;
static int warnings;

static void print(Where where, const char *severity, const char *format, va_list args) {
    char raw[2048];
    int start = where.line ? snprintf(raw, 1024, "%s:%d: %s: ", where.path, where.line, severity)
                           : snprintf(raw, 1024, "%s: %s: ", where.path, severity);
    vsnprintf(raw + clamp_int(start, 0, 1023), 1024, format, args);
    char printable[sizeof raw];
    Text line = TEXT_OVER(printable);
    text_add_printable(&line, bytes_of_string(raw));
    progress_clear();
    fprintf(stderr, "%s\n", printable);
}

bool report_error(Where where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (++errors <= REPORT_MAX_SHOWN) {
        print(where, "error", format, args);
    } else if (errors == REPORT_MAX_SHOWN + 1) {
        progress_clear();
        fprintf(stderr, "There are more errors than these %d. Mend them to see the rest.\n",
                REPORT_MAX_SHOWN);
    }
    va_end(args);
    return false;
}

void report_warning(Where where, const char *format, ...) {
    va_list args;
    va_start(args, format);
    warnings++;
    print(where, "warning", format, args);
    va_end(args);
}

int report_error_count(void) {
    return errors;
}

int report_warning_count(void) {
    return warnings;
}

void report_reset(void) {
    errors = warnings = 0;
}

const char *report_suggestion(Bytes word, const char *const *names, size_t count) {
    char buffer[128];
    Text text = TEXT_OVER(buffer);
    text_add_suggestion(&text, word, names, count);
    return heap_format("%s", buffer);
}
