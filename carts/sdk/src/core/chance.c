#include <cartty.h>

// 62 bits, so that no range is noticeably uneven.
int ct_random_int(int low, int high) {
    if (low > high) {
        return ct_random_int(high, low);
    }
    uint64_t bits = (uint64_t)ct_random() << 31;
    bits |= (uint64_t)ct_random();
    return (int)(low + (int64_t)(bits % (uint64_t)((int64_t)high - low + 1)));
}

static float random_unit(void) {
    return (float)(ct_random() >> 7) * 0x1p-24F;
}

float ct_random_float(float low, float high) {
    return ct_lerp(low, high, random_unit());
}

bool ct_chance(float probability) {
    return random_unit() < probability;
}

void ct_shuffle_bytes(void *items, int count, size_t size) {
    for (int i = count - 1; i > 0; i--) {
        char *a = (char *)items + i * size;
        char *b = (char *)items + ct_random_int(0, i) * size;
        for (size_t byte = 0; byte < size; byte++) {
            char kept = a[byte];
            a[byte] = b[byte];
            b[byte] = kept;
        }
    }
}
