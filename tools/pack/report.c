#include "tools/pack/report.h"

#include <ctype.h>
#include <stdio.h>

#include "kernel/base/text.h"
#include "tools/pack/heap.h"
#include "tools/pack/progress.h"

enum { MAX_NAME = 64 };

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

// How many characters must be added, dropped or changed.
static int distance(Bytes a, Bytes b) {
    int row[MAX_NAME + 1];
    for (int j = 0; j <= MAX_NAME; j++) {
        row[j] = j;
    }
    for (uint32_t i = 0; i < a.size; i++) {
        int diagonal = row[0]++;
        for (uint32_t j = 0; j < b.size; j++) {
            int changed = diagonal + (tolower(a.data[i]) != tolower(b.data[j]));
            diagonal = row[j + 1];
            row[j + 1] = min_int(changed, min_int(row[j], row[j + 1]) + 1);
        }
    }
    return row[b.size];
}

const char *report_suggestion(Bytes word, const char *const *names, size_t count) {
    const char *best = NULL;
    int best_distance = word.size < 4 ? 2 : 3;
    for (size_t i = 0; i < count && word.size <= MAX_NAME; i++) {
        Bytes name = bytes_of_string(names[i]);
        int apart = name.size <= MAX_NAME ? distance(word, name) : MAX_NAME;
        if (apart < best_distance) {
            best = names[i];
            best_distance = apart;
        }
    }
    return best ? heap_format(" Did you mean '%s'?", best) : "";
}
