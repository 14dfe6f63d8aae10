#include "tools/player/shipped.h"

#include <stdlib.h>

bool shipped_find(const char *name, Path *found) {
    static const char *const PLACES[] = {"", "../share/cartty/"};
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        strcpy(program, "/");
    }
    *strrchr(program, '/') = '\0';
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        Path path;
        Text text = TEXT_OVER(path.text);
        text_add(&text, "%s/%s%s", program, PLACES[i], name);
        if (realpath(path.text, found->text)) {
            return true;
        }
    }
    Text text = TEXT_OVER(found->text);
    text_add(&text, "%s/%s", program, name);
    return false;
}
