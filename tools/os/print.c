#include "tools/os/print.h"

#include "tools/os/process.h"

Bytes print_format(char room[PRINT_LINE_BYTES], const char *prefix, const char *format,
                   va_list args) {
    Text line = text_over(room, PRINT_LINE_BYTES);
    text_add(&line, "%s", prefix);
    text_add_list(&line, format, args);
    room[line.length++] = '\n';
    return text_bytes(&line);
}

void print_result(const char *format, ...) {
    char room[PRINT_LINE_BYTES];
    va_list args;
    va_start(args, format);
    outlet_write(OUTLET_RESULTS, print_format(room, "", format, args), &(Error){0});
    va_end(args);
}

void print_message(const char *format, ...) {
    char room[PRINT_LINE_BYTES];
    va_list args;
    va_start(args, format);
    outlet_write(OUTLET_MESSAGES, print_format(room, MESSAGE_PREFIX, format, args), &(Error){0});
    va_end(args);
}

int exit_status_of(const Error *err) {
    return err->code == ERR_USAGE ? EXIT_USAGE : EXIT_BAD;
}

int print_error(const Error *err) {
    print_message("%s", err->message);
    return exit_status_of(err);
}
