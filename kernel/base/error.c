#include "kernel/base/error.h"

bool error_set(Error *err, ErrorCode code, const char *format, ...) {
    // Messages quote names from untrusted files.
    char raw[sizeof err->message];
    Text formatted = TEXT_OVER(raw);
    va_list args;
    va_start(args, format);
    text_add_list(&formatted, format, args);
    va_end(args);

    Text message = TEXT_OVER(err->message);
    text_add_printable(&message, text_bytes(&formatted));
    err->code = code;
    return false;
}

bool error_in_file(Error *err, const char *path) {
    return error_set(err, err->code, "%s: %s", path, err->message);
}
