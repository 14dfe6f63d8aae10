// The C library's own would give every run the same numbers.
#include <cartty.h>
#include <stdlib.h>

static bool is_seeded;
static uint64_t state;

void srand(unsigned seed) {
    is_seeded = true;
    state = seed;
}

int rand(void) {
    if (!is_seeded) {
        return ct_random();
    }
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (int)(state >> 33);
}
