#include "tools/player/output.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/player/files.h"

enum { LINE_BYTES = 16 * KIB };

typedef struct {
    int fd;
    int failure;
    bool holds;
    uint32_t held_size;
    uint32_t dropped_lines;
    char *held;
} Stream;

static char last_message[sizeof(Error)];
static char held_results[OUTPUT_HELD_BYTES];
static char held_messages[OUTPUT_HELD_BYTES];
static Stream results = {.fd = STDOUT_FILENO, .held = held_results};
static Stream messages = {.fd = STDERR_FILENO, .held = held_messages};

static void drop_older_half(Stream *stream) {
    uint32_t cut = 0;
    while (cut < OUTPUT_HELD_BYTES / 2 || stream->held[cut - 1] != '\n') {
        stream->dropped_lines += stream->held[cut++] == '\n';
    }
    stream->held_size -= cut;
    memmove(stream->held, stream->held + cut, stream->held_size);
}

static void put(Stream *stream, const char *bytes, uint32_t size) {
    if (stream->holds) {
        if (size > OUTPUT_HELD_BYTES - stream->held_size) {
            drop_older_half(stream);
        }
        memcpy(stream->held + stream->held_size, bytes, size);
        stream->held_size += size;
    } else if (!stream->failure && !write_all(stream->fd, bytes, size)) {
        stream->failure = errno;
    }
}

static void put_line(Stream *stream, const char *prefix, const char *format, va_list args) {
    char buffer[LINE_BYTES];
    Text line = TEXT_OVER(buffer);
    text_add(&line, "%s", prefix);
    text_add_list(&line, format, args);
    buffer[line.length] = '\n';
    put(stream, buffer, line.length + 1);
}

void output_result(const char *format, ...) {
    va_list args;
    va_start(args, format);
    put_line(&results, "", format, args);
    va_end(args);
}

void output_message(const char *format, ...) {
    va_list args;
    va_start(args, format);
    put_line(&messages, "cartty: ", format, args);
    va_end(args);
    Text last = TEXT_OVER(last_message);
    va_start(args, format);
    text_add_list(&last, format, args);
    va_end(args);
}

const char *output_last_message(void) {
    return last_message;
}

void output_plain_message(const char *format, ...) {
    va_list args;
    va_start(args, format);
    put_line(&messages, "", format, args);
    va_end(args);
}

int output_error(const Error *err) {
    output_message("%s", err->message);
    return err->code == ERR_USAGE ? EXIT_USAGE : EXIT_BAD;
}

static void set_holding(Stream *stream, bool hold) {
    struct stat status;
    stream->holds = hold && !(fstat(stream->fd, &status) == 0 && S_ISREG(status.st_mode));
    if (!stream->holds) {
        put(stream, stream->held, stream->held_size);
        stream->held_size = 0;
    }
}

void output_hold(bool hold) {
    set_holding(&results, hold);
    set_holding(&messages, hold);
    if (!hold && results.dropped_lines) {
        output_message("the first %u lines of the log were dropped while the terminal was in use. "
                       "Redirect standard output to a file to keep them all.",
                       results.dropped_lines);
        results.dropped_lines = 0;
    }
}

void output_silence_libraries(bool silence) {
    if (silence && messages.fd == STDERR_FILENO) {
        int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        if (kept >= 0 && nowhere >= 0) {
            dup2(nowhere, STDERR_FILENO);
        }
        messages.fd = kept >= 0 ? kept : STDERR_FILENO;
        close(nowhere);
    } else if (!silence && messages.fd != STDERR_FILENO) {
        dup2(messages.fd, STDERR_FILENO);
        close(messages.fd);
        messages.fd = STDERR_FILENO;
    }
}

int output_failure(void) {
    return results.failure;
}
