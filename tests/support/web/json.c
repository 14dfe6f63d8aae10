#include "tests/support/web/json.h"

#include "tests/support/shell.h"

const char *json_format(const char *format, va_list args) {
    char *json = NULL;
    ck_assert_int_ge(vasprintf(&json, format, args), 0);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    const char *kept = heap_format("%s", json);
    free(json);
    return kept;
}
