#include "kernel/draw/sprite_cache.h"

#include "kernel/draw/work.h"

void sprite_cache_load(SpriteCache *cache, const DrawList *list, uint32_t id) {
    CachedSprite *sprite = sprite_cache_place(cache, id);
    int index = asset_find(list->cart, id);
    Asset asset = index < 0 ? (Asset){0} : asset_at(list->cart, (uint32_t)index);
    bool is_art = asset.kind == ASSET_ART && cart_has_cells(list->cart);
    if (asset.kind != ASSET_SPRITE && !is_art) {
        *sprite = (CachedSprite){.id = id};
        cache->unknown_id = id ? id : cache->unknown_id;
        return;
    }
    Sprite s = sprite_of(asset.bytes);
    *sprite = (CachedSprite){
        .first = {(uint32_t)(s.pixels - list->cart->image.data), s.width, s.width, s.height},
        .id = id,
        .frames = (uint32_t)s.frames,
        .frame_bytes = (uint32_t)(s.width * s.height) * (is_art ? ART_CELL_BYTES : 1),
        .work = work_of(list, is_art ? ART : BLIT, s.width, s.height),
        .remapped_work = work_of(list, is_art ? ART : REMAPPED_BLIT, s.width, s.height),
        .kind = is_art ? DRAW_ART : DRAW_SPRITE,
        .middle = {s.width / 2, s.height / 2},
        .bytes = asset.bytes,
    };
}

int32_t cached_sprite_frame(const CachedSprite *sprite, uint32_t animation, uint64_t time_ms,
                            bool *finished) {
    *finished = false;
    if (sprite->frames && animation == ANIMATION_OF_ALL) {
        return (int32_t)(time_ms / ANIMATION_OF_ALL_STEP_MS % sprite->frames);
    }
    if (!sprite->frames || animation - 1 >= animation_count(sprite->bytes)) {
        return -1;
    }
    Animation found = animation_at(sprite->bytes, animation - 1);
    return (int32_t)frame_wrap(animation_frame(&found, time_ms, finished), sprite->frames);
}
