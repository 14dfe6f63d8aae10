#include <string.h>

#include "kit.h"

void ct_fail_over(const char *before, const char *name, const char *after) {
    char message[200] = "";
    strlcat(message, before, sizeof message);
    strlcat(message, name, sizeof message);
    strlcat(message, after, sizeof message);
    ct_fail(message, strlen(message));
    __builtin_trap();
}

bool ct_is_redeclared(const char **first, const char *definition, const char *name) {
    bool is_known = *first != NULL;
    if (is_known && strcmp(*first, definition) != 0) {
        ct_fail_over("two files declare ", name,
                     " differently. Rename one, or declare it once, in a header");
    }
    *first = definition;
    return is_known;
}
