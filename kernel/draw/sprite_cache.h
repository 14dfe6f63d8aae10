// kernel/draw/sprite_cache.h: what drawing a sprite asset needs, kept from one draw to the next. A
// tick may draw a few sprites many thousands of times, so each is found in the cart, and its cost
// worked out, only once. The cache is no part of the state.
#ifndef KERNEL_DRAW_SPRITE_CACHE_H
#define KERNEL_DRAW_SPRITE_CACHE_H

#include "kernel/draw/list.h"

// The animation of a sprite that has none of its own: every frame in turn.
enum { ANIMATION_OF_ALL = UINT16_MAX, ANIMATION_OF_ALL_STEP_MS = 100 };

typedef struct {
    DrawSource first;
    uint32_t id;
    uint32_t frames; // Zero when `id` is no sprite.
    uint32_t frame_bytes;
    uint32_t work;
    uint32_t remapped_work;
    DrawKind kind;
    Point middle;
    Bytes bytes;
} CachedSprite;

// Remembers the sprites last asked for. Zeroed, it is empty.
typedef struct {
    CachedSprite sprites[64];
    uint32_t unknown_id; // The last that was neither zero nor a sprite.
} SpriteCache;

// Where the sprite is, if the cache has it.
static inline CachedSprite *sprite_cache_place(SpriteCache *cache, uint32_t id) {
    return &cache->sprites[id % COUNT_OF(cache->sprites)];
}

void sprite_cache_load(SpriteCache *cache, const DrawList *list, uint32_t id);

static inline const CachedSprite *sprite_cache_find(SpriteCache *cache, const DrawList *list,
                                                    uint32_t id) {
    const CachedSprite *sprite = sprite_cache_place(cache, id);
    if (UNLIKELY(sprite->id != id)) {
        sprite_cache_load(cache, list, id);
    }
    return sprite;
}

// `animation` is a place among the sprite's plus one. Gives -1 when there is no such.
int32_t cached_sprite_frame(const CachedSprite *sprite, uint32_t animation, uint64_t time_ms,
                            bool *finished);

static inline uint32_t cached_sprite_work(const CachedSprite *sprite, const DrawList *list) {
    return UNLIKELY(list->pen.remapped) ? sprite->remapped_work : sprite->work;
}

// Appends a frame that the sprite has, where draw_can_append. Field by field, because a Draw built
// on the stack would be read back before its parts had been stored.
ALWAYS_INLINE Draw *cached_sprite_append(const CachedSprite *sprite, DrawList *list, uint32_t frame,
                                         Point corner, unsigned flips, uint32_t work) {
    uint32_t head = sprite->kind | flips << 8 * offsetof(Draw, flags);
    uint32_t offset = sprite->first.offset + frame * sprite->frame_bytes;
    Draw *draw = draw_append(list, work);
    __builtin_memcpy(draw, &head, sizeof head);
    draw->track = list->track;
    draw->at = corner;
    draw->source = sprite->first;
    draw->source.offset = offset;
    return draw;
}

// Adds a frame with its middle on the pixel `at`. NULL when it is dropped.
static inline Draw *cached_sprite_draw(const CachedSprite *sprite, DrawList *list, int frame,
                                       Point at, unsigned flips, uint32_t work) {
    Point corner = {at.x - sprite->middle.x, at.y - sprite->middle.y};
    return draw_prepare(list, work)
               ? cached_sprite_append(sprite, list, frame_wrap(frame, sprite->frames), corner,
                                      flips, work)
               : NULL;
}

#endif
