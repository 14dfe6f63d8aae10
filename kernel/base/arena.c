#include "kernel/base/arena.h"

void arena_init(Arena *arena, void *block, size_t size_bytes) {
    ENSURE((uintptr_t)block % ARENA_ALIGN == 0);
    *arena = (Arena){.base = block, .capacity = size_bytes - size_bytes % ARENA_ALIGN};
}

void *arena_free_space(const Arena *arena, size_t *size_bytes) {
    *size_bytes = arena->refused ? 0 : arena->capacity - arena->used;
    return arena->base + arena->used;
}

static ArenaRegion *region_for(Arena *arena, const char *name) {
    uint32_t count = arena->region_count;
    bool continues = count > 0 && bytes_equal(bytes_of_string(arena->regions[count - 1].name),
                                              bytes_of_string(name));
    if (!continues && count < ARENA_NAMES) {
        arena->regions[arena->region_count++] = (ArenaRegion){name, arena->used, 0};
    }
    return &arena->regions[arena->region_count - 1];
}

void arena_keep(Arena *arena, const char *name, size_t size_bytes) {
    ENSURE(size_bytes <= arena->capacity - arena->used);
    ArenaRegion *region = region_for(arena, name);
    arena->used += (size_bytes + ARENA_ALIGN - 1) / ARENA_ALIGN * ARENA_ALIGN;
    region->size_bytes = arena->used - region->start;
    if (arena->dirty < arena->used) {
        arena->dirty = arena->used;
    }
}

void *arena_take(Arena *arena, const char *name, uint64_t size_bytes) {
    if (!arena->refused && size_bytes > arena->capacity - arena->used) {
        arena->refused = name;
    }
    if (arena->refused) {
        return NULL;
    }
    uint8_t *piece = arena->base + arena->used;
    size_t stale = arena->dirty - arena->used;
    memset(piece, 0, stale < size_bytes ? stale : (size_t)size_bytes);
    arena_keep(arena, name, (size_t)size_bytes);
    return piece;
}

bool arena_check(const Arena *arena, Error *err) {
    return !arena->refused ||
           error_set(err, ERR_NO_ROOM,
                     "the pool '%s' does not fit in this player's %zu MiB. Lower the sizes under "
                     "[memory] in cart.ini, or build the player with a larger BLOCK_MIB.",
                     arena->refused, arena->capacity / MIB);
}

void arena_rewind(Arena *arena, size_t mark) {
    ENSURE(mark <= arena->used);
    while (arena->region_count > 0 && arena->regions[arena->region_count - 1].start >= mark) {
        arena->region_count--;
    }
    if (arena->region_count > 0) {
        ArenaRegion *last = &arena->regions[arena->region_count - 1];
        last->size_bytes = mark - last->start;
    }
    arena->used = mark;
    arena->refused = NULL;
}
