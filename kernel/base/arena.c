#include "kernel/base/arena.h"

static size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

// Leaves the first `size_bytes` of the free space open, and poisons what follows.
static void poison_past(Arena *arena, size_t size_bytes) {
    if (!POISONS || !arena->base) {
        return;
    }
    unpoison(arena->base + arena->used, min_size(size_bytes, arena->poisoned - arena->used));
    size_t open_end = arena->used + size_bytes;
    size_t start = open_end > arena->poisoned ? open_end : arena->poisoned;
    size_t end = min_size(open_end - open_end % ARENA_ALIGN + POISON_REACH_BYTES, arena->capacity);
    if (start <= end) {
        poison(arena->base + start, end - start);
        arena->poisoned = end;
    }
}

void arena_init(Arena *arena, void *block, size_t size_bytes) {
    ENSURE((uintptr_t)block % ARENA_ALIGN == 0);
    *arena = (Arena){.base = block, .capacity = size_bytes - size_bytes % ARENA_ALIGN};
    poison_past(arena, 0);
}

void arena_release(Arena *arena) {
    unpoison(arena->base, arena->poisoned);
}

void *arena_free_space(Arena *arena, size_t *size_bytes) {
    if (!arena->base) {
        *size_bytes = 0;
        return NULL;
    }
    if (POISONS) {
        unpoison(arena->base + arena->used, arena->poisoned - arena->used);
        arena->poisoned = arena->used;
    }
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
    poison_past(arena, size_bytes);
    arena->used += (size_bytes + ARENA_ALIGN - 1) / ARENA_ALIGN * ARENA_ALIGN;
    region->size_bytes = arena->used - region->start;
    arena->used += min_size(ARENA_GAP, arena->capacity - arena->used);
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
    arena_keep(arena, name, (size_t)size_bytes);
    memset(piece, 0, min_size(stale, (size_t)size_bytes));
    return piece;
}

bool arena_check(const Arena *arena, Error *err) {
    return !arena->refused ||
           error_set(err, ERR_NO_ROOM,
                     "the pool '%s' does not fit in this player's %zu MiB. Lower the sizes under "
                     "[memory] in cart.ini, or build the player with a larger BLOCK_MIB.",
                     arena->refused, arena->capacity / MIB);
}

bool arena_seal(Arena *arena, const void *start, size_t size_bytes) {
    size_t offset = (size_t)((const uint8_t *)start - arena->base);
    if (!arena->pages->protect(arena->base + offset, size_bytes, true)) {
        return false;
    }
    arena->sealed_start = arena->sealed_end ? arena->sealed_start : offset;
    arena->sealed_end = offset + size_bytes;
    return true;
}

static void unseal_from(Arena *arena, size_t mark) {
    bool is_all = mark <= arena->sealed_start;
    size_t start =
        is_all ? arena->sealed_start : mark - (uintptr_t)(arena->base + mark) % ARENA_PAGE_BYTES;
    ENSURE(arena->pages->protect(arena->base + start, arena->sealed_end - start, false));
    arena->sealed_end = is_all ? 0 : start;
}

void arena_rewind(Arena *arena, size_t mark) {
    ENSURE(mark <= arena->used);
    if (mark < arena->sealed_end) {
        unseal_from(arena, mark);
    }
    while (arena->region_count > 0 && arena->regions[arena->region_count - 1].start >= mark) {
        arena->region_count--;
    }
    if (arena->region_count > 0) {
        ArenaRegion *last = &arena->regions[arena->region_count - 1];
        last->size_bytes = mark - last->start;
    }
    if (mark < arena->used) {
        poison(arena->base + mark, arena->used - mark);
    }
    arena->used = mark;
    arena->refused = NULL;
}
