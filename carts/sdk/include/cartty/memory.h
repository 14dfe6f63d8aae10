// cartty/memory.h: memory that is never freed by hand.
#ifndef CARTTY_MEMORY_H
#define CARTTY_MEMORY_H

#include <cartty.h>

// Allocate zeroed memory, or formatted text, that lasts until the end of the tick. The arena has 64
// KiB. When it is full these return NULL or "", with one warning. To change its size, put
// `CT_FRAME_ARENA(1 << 20);` in one file.
void *ct_frame_alloc(size_t size);
const char *ct_frame_text(const char *format, ...) CT_FORMAT(1);
#define ct_frame_array(Type, count) ((Type *)ct_frame_alloc(ct_bytes_for(count, sizeof(Type))))
#define CT_FRAME_ARENA(bytes) const size_t ct_frame_capacity = (bytes)

// Defines a pool, which holds a fixed number of structs at addresses that never change.
//
//     static CT_POOL(shots, Shot, 64);
//     Shot *shot = ct_pool_take(shots);          // Zeroed; NULL when all are taken.
//     CT_EACH_IN_POOL(shot, shots) { ... ct_pool_release(shots, shot); }
#define CT_POOL(pool, Type, capacity) \
    struct {                          \
        CtPoolState state;            \
        int links[capacity];          \
        Type items[capacity];         \
    } pool

#define ct_pool_take(pool) ((__typeof__(&(pool).items[0]))ct_pool_take_bytes(CT_POOL_(pool)))
#define ct_pool_release(pool, item) ct_pool_release_bytes(CT_POOL_(pool), item) // Safe to repeat.
#define ct_pool_count(pool) ((pool).state.count)
#define ct_pool_clear(pool) ((void)((pool).state = (CtPoolState){0}))
#define CT_EACH_IN_POOL(item, pool)                \
    for (__typeof__(&(pool).items[0]) item = NULL; \
         (item = ct_pool_next_bytes(CT_POOL_(pool), item));)

// For the macros above.
typedef struct {
    int count;
    int opened;
    int first_free; // A place plus one.
} CtPoolState;

typedef struct {
    CtPoolState *state;
    int *links;
    char *items;
    size_t size;
    int capacity;
} CtPoolView;

#define CT_POOL_(pool)                                                                         \
    (&(CtPoolView){&(pool).state, (pool).links, (char *)(pool).items, sizeof((pool).items[0]), \
                   sizeof((pool).links) / sizeof(int)})

void *ct_pool_take_bytes(const CtPoolView *pool);
void ct_pool_release_bytes(const CtPoolView *pool, const void *item);
void *ct_pool_next_bytes(const CtPoolView *pool, const void *item);

static inline size_t ct_bytes_for(size_t count, size_t size) {
    return size && count > SIZE_MAX / size ? SIZE_MAX : count * size;
}

#endif
