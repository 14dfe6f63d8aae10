#include "tools/player/environment.h"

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
