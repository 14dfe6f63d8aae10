#include "tools/player/run/log.h"

void log_open(Log *log) {
    log->results.outlet = OUTLET_RESULTS;
    log->messages.outlet = OUTLET_MESSAGES;
}

static void drop_older_half(LogOutlet *out) {
    uint32_t cut = 0;
    while (cut < LOG_HELD_BYTES / 2 || out->held[cut - 1] != '\n') {
        out->dropped_lines += out->held[cut++] == '\n';
    }
    out->held_size -= cut;
    memmove(out->held, out->held + cut, out->held_size);
}

static void put(LogOutlet *out, Bytes lines) {
    if (out->holds) {
        if (lines.size > LOG_HELD_BYTES - out->held_size) {
            drop_older_half(out);
        }
        memcpy(out->held + out->held_size, lines.data, lines.size);
        out->held_size += lines.size;
    } else if (!out->has_failed) {
        out->has_failed = !outlet_write(out->outlet, lines, &out->failure);
    }
}

void log_result(Log *log, const char *format, ...) {
    char room[PRINT_LINE_BYTES];
    va_list args;
    va_start(args, format);
    put(&log->results, print_format(room, "", format, args));
    va_end(args);
}

void log_message(Log *log, const char *format, ...) {
    char room[PRINT_LINE_BYTES];
    va_list args;
    va_start(args, format);
    Bytes line = print_format(room, MESSAGE_PREFIX, format, args);
    va_end(args);
    put(&log->messages, line);
    error_set(&log->last_message, ERR_NONE, "%.*s", (int)(line.size - sizeof MESSAGE_PREFIX),
              room + strlen(MESSAGE_PREFIX));
}

void log_plain_message(Log *log, const char *format, ...) {
    char room[PRINT_LINE_BYTES];
    va_list args;
    va_start(args, format);
    put(&log->messages, print_format(room, "", format, args));
    va_end(args);
}

int log_error(Log *log, const Error *err) {
    log_message(log, "%s", err->message);
    return exit_status_of(err);
}

static void set_holding(LogOutlet *out, bool hold) {
    out->holds = hold && !outlet_is_file(out->outlet);
    if (!out->holds) {
        put(out, (Bytes){(const uint8_t *)out->held, out->held_size});
        out->held_size = 0;
    }
}

void log_hold(Log *log, bool hold) {
    set_holding(&log->results, hold);
    set_holding(&log->messages, hold);
    if (!hold && log->results.dropped_lines) {
        log_message(log,
                    "the first %u lines of the log were dropped while the terminal was in use. "
                    "Redirect standard output to a file to keep them all.",
                    log->results.dropped_lines);
        log->results.dropped_lines = 0;
    }
}

void log_silence_libraries(Log *log, bool silence) {
    outlet_restore(log->messages.outlet);
    log->messages.outlet = silence ? outlet_silence_libraries() : OUTLET_MESSAGES;
}
