#include "tools/pack/shipped.h"

#include <limits.h>
#include <stdlib.h>

#include "tools/pack/source.h"

const char *shipped_folder(const char *name) {
    char program[PATH_MAX];
    char found[PATH_MAX];
    const char *const places[] = {"", "../share/cartty/"};
    if (!realpath("/proc/self/exe", program)) {
        strcpy(program, "/");
    }
    *strrchr(program, '/') = '\0';
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (realpath(heap_format("%s/%s%s", program, places[i], name), found)) {
            return heap_format("%s", found);
        }
    }
    report_error(
        (Where){heap_format("%s/%s", program, name), 0},
        "this part of Cartty is missing. Keep cartty in its build folder, and run `make` again.");
    return NULL;
}
