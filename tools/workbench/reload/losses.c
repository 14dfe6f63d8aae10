#include "tools/workbench/reload/losses.h"

#include <string.h>

static bool is_listed(const Losses *losses, const char *item) {
    size_t size = strlen(item);
    for (const char *at = losses->text; (at = strstr(at, item)); at++) {
        if (at[size] == ',' || at[size] == '\0') {
            return true;
        }
    }
    return false;
}

void losses_add(Losses *losses, const char *format, ...) {
    static const char MORE[] = ", and more";
    char raw[128];
    char item[sizeof raw];
    Text text = TEXT_OVER(raw);
    va_list args;
    va_start(args, format);
    text_add_list(&text, format, args);
    va_end(args);
    Text printable = TEXT_OVER(item);
    text_add_printable(&printable, text_bytes(&text));
    if (losses->is_cut_short || is_listed(losses, item)) {
        return;
    }
    Text list = {losses->text, sizeof losses->text, losses->length};
    losses->is_cut_short =
        list.length + strlen(", ") + printable.length + sizeof MORE > list.capacity;
    if (losses->is_cut_short) {
        text_add(&list, "%s", MORE);
    } else {
        text_add(&list, "%s%s", list.length ? ", " : "", item);
    }
    losses->length = list.length;
}
