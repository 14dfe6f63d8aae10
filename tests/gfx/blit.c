// Every path against a model that works a pixel at a time.
#include "tests/gfx/blit_check.h"
#include "tests/support/test.h"

TEST(every_path_gives_the_models_pixels) {
    const BlitPath *paths[BLIT_MAX_PATHS];
    int count = blit_paths(paths);
    for (int i = 0; i < count; i++) {
        int trial = blit_check(paths[i], random_u32(), 20000);
        ck_assert_msg(trial < 0, "%s differs in trial %d", paths[i]->name, trial);
    }
}
