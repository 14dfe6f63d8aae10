// Runs the renderer's paths on another CPU, and prints the names of those that are right.
#include <stdio.h>

#include "tests/gfx/blit_check.h"

int main(void) {
    const BlitPath *paths[BLIT_MAX_PATHS];
    int count = blit_paths(paths);
    for (int i = 0; i < count; i++) {
        printf("%s %s\n", paths[i]->name, blit_check(paths[i], 1, 20000) < 0 ? "right" : "wrong");
    }
    return 0;
}
