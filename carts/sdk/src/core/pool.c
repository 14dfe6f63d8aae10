#include <cartty/memory.h>
#include <string.h>

enum { TAKEN = -1 }; // Otherwise a link is the next free place plus one.

void *ct_pool_take_bytes(const CtPoolView *pool) {
    CtPoolState *state = pool->state;
    int place = state->first_free - 1;
    if (place >= 0) {
        state->first_free = pool->links[place];
    } else if (state->opened < pool->capacity) {
        place = state->opened++;
    } else {
        return NULL;
    }
    state->count++;
    pool->links[place] = TAKEN;
    return memset(pool->items + place * pool->size, 0, pool->size);
}

static size_t place_of(const CtPoolView *pool, const void *item) {
    return ((uintptr_t)item - (uintptr_t)pool->items) / pool->size;
}

void ct_pool_release_bytes(const CtPoolView *pool, const void *item) {
    size_t place = place_of(pool, item);
    if (place < (size_t)pool->state->opened && pool->links[place] == TAKEN) {
        pool->links[place] = pool->state->first_free;
        pool->state->first_free = (int)place + 1;
        pool->state->count--;
    }
}

void *ct_pool_next_bytes(const CtPoolView *pool, const void *item) {
    for (size_t place = item ? place_of(pool, item) + 1 : 0; place < (size_t)pool->state->opened;
         place++) {
        if (pool->links[place] == TAKEN) {
            return pool->items + place * pool->size;
        }
    }
    return NULL;
}
