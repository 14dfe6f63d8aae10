#include "tools/os/environment.h"

#include <stdlib.h>

const char *environment_get(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool environment_add_folder(Text *path, const char *name, const char *usual) {
    const char *named = environment_get(name);
    const char *home = environment_get("HOME");
    if (named && named[0] == '/') { // The XDG specification has a relative path ignored.
        text_add(path, "%s", named);
        return true;
    }
    if (home) {
        text_add(path, "%s/%s", home, usual);
    }
    return home != NULL;
}

bool shipped_find(const char *name, Path *found) {
    static const char *const PLACES[] = {"", "../share/cartty/"};
    char program[PATH_BYTES];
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
