// What these carts share. A failed ct_assert gives its line.
#ifndef CHECK_H
#define CHECK_H

#include <cartty.h>
#include <math.h>
#include <string.h>

#include "assets.h"

static char trail[512];

// Calls leave a trail of words, which EXPECT_TRAIL compares and forgets.
static inline void note(const char *word) {
    strlcat(trail, *trail ? " " : "", sizeof trail);
    strlcat(trail, word, sizeof trail);
}

#define EXPECT_TRAIL(words) \
    (strcmp(trail, words) ? ct_panic("the trail is '%s'", trail) : (void)(*trail = 0))
#define NOTING(name)         \
    static void name(void) { \
        note(#name);         \
    }

static inline bool near(float a, float b) {
    return fabsf(a - b) < 1e-3F;
}

static inline void done(void) {
    ct_log("done");
    ct_quit();
}

#endif
