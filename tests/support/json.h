// tests/support/json.h: JSON as the tests write it for a browser, with ' for ".
#ifndef TESTS_SUPPORT_JSON_H
#define TESTS_SUPPORT_JSON_H

#include "tests/support/shell.h"

static inline const char *json_format(const char *format, va_list args) {
    enum { MOST_BYTES = 4 * KIB };
    char *json = heap_take(MOST_BYTES, 1);
    ck_assert_int_lt(vsnprintf(json, MOST_BYTES, format, args), MOST_BYTES);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    return json;
}

#endif
