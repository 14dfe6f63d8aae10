#include "kernel/base/hash.h"

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1
#include <xxhash.h>

_Static_assert(sizeof(XXH3_state_t) <= sizeof(Hasher), "Hasher must hold xxHash's state");

uint64_t hash_bytes(const void *data, size_t size_bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(data, size_bytes, seed);
}

void hasher_begin(Hasher *hasher) {
    memset(hasher, 0, sizeof *hasher);
    XXH3_64bits_reset((XXH3_state_t *)hasher);
}

void hasher_add(Hasher *hasher, const void *data, size_t size_bytes) {
    XXH3_64bits_update((XXH3_state_t *)hasher, data, size_bytes);
}

uint64_t hasher_end(const Hasher *hasher) {
    return XXH3_64bits_digest((const XXH3_state_t *)hasher);
}
