// kernel/world/pairs.h: every pair of colliders that overlap, ordered by the first and then the
// second. They are found in batches, perhaps on several threads, and sorted, so the order shows
// nothing of how they were found.
#ifndef KERNEL_WORLD_PAIRS_H
#define KERNEL_WORLD_PAIRS_H

#include "kernel/world/collision.h"

// The pairs that the cart is going through, which do not outlast a tick.
typedef struct {
    Collision *collision;
    uint32_t masks[2];
    uint64_t *keys;       // Two places each.
    uint64_t *spare_keys; // Room to sort those, and then their two handles each.
    uint32_t capacity;
    uint32_t count;
    uint32_t taken;
    uint32_t asked; // A bit for each of the first 32 sets that the cart has looked in meanwhile.
    uint32_t next_first; // When they did not all fit: the place that the next batch starts from,
    uint32_t end;        // and how many colliders there were.
} Pairs;

// Check the arena afterwards.
void pairs_init(Pairs *pairs, Collision *collision, Arena *arena);

static inline void pairs_forget(Pairs *pairs) {
    pairs->count = pairs->taken = pairs->next_first = pairs->end = 0;
}

// Each pair comes once, with its first on a layer of one mask and its second on one of the other.
// Those with a collider that has since been removed are skipped.
void pairs_begin(Pairs *pairs, uint32_t first_mask, uint32_t second_mask);
uint64_t pairs_next(Pairs *pairs); // Two handles, the first in the low half; or zero.

#endif
