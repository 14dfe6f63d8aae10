// kernel/base/hash.h: XXH3, for checksums and the state hash. Stored files hold its values, so it
// can never change. It finds damage and divergence, and is no defence against forgery.
#ifndef KERNEL_BASE_HASH_H
#define KERNEL_BASE_HASH_H

#include "kernel/base/base.h"

uint64_t hash_bytes(const void *data, size_t size_bytes, uint64_t seed);

// Hashes pieces as hash_bytes would hash them joined, with seed 0.
typedef struct {
    _Alignas(64) uint8_t opaque[640];
} Hasher;

void hasher_begin(Hasher *hasher);
void hasher_add(Hasher *hasher, const void *data, size_t size_bytes);
uint64_t hasher_end(const Hasher *hasher);

#endif
