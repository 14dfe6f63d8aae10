// 12 MiB in use, of which 64 words, all over, change on each tick.
#include <cartty.h>
#include <string.h>

enum { WORDS = 3 << 20 };

static uint32_t words[WORDS];

void cart_init(void) {
    memset(words, 7, sizeof words);
}

void cart_tick(void) {
    for (int i = 0; i < 64; i++) {
        words[ct_random() % WORDS] += words[ct_random() % WORDS];
    }
}
