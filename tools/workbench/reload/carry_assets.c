#include "tools/workbench/reload/carry_assets.h"

#include "tools/text/words.h"
#include "tools/workbench/reload/carry_tiles.h"
#include "tools/workbench/reload/pass.h"

// The index in the new cart of one of the old cart's assets, or -1.
static int same_asset(const Console *to, const Console *from, uint32_t index) {
    return index < asset_count(from->cart) ? asset_find(to->cart, asset_at(from->cart, index).id)
                                           : -1;
}

// The game may have kept the frames that ct_map_object gave it, and which of its numbers are those
// cannot be told.
static bool objects_keep_their_frames(const Map *old, const Map *fresh) {
    for (uint32_t i = 0; i < min_u32(old->is.object_count, fresh->is.object_count); i++) {
        MapTile was;
        MapTile is;
        if (map_cell_tile(old, map_object(old, i).cell, &was) &&
            map_cell_tile(fresh, map_object(fresh, i).cell, &is) && was.number == is.number &&
            was.frame != is.frame) {
            return false;
        }
    }
    return true;
}

static void carry_maps(Console *to, const Console *from, Losses *losses) {
    for (uint32_t i = 0; i < asset_count(from->cart); i++) {
        Asset asset = asset_at(from->cart, i);
        if (asset.kind != ASSET_MAP) {
            continue;
        }
        Map old = map_of(asset.bytes);
        int index = same_asset(to, from, i);
        if (index < 0 || asset_at(to->cart, (uint32_t)index).kind != ASSET_MAP) {
            if (tiles_map(&from->kit.tiles, from->cart, i).cell_table != old.cell_table) {
                losses_add(losses, "the changed tiles of %.*s", WORD_ARGS(asset.name));
            }
            continue;
        }
        Map fresh = map_of(asset_at(to->cart, (uint32_t)index).bytes);
        carry_tiles(to, (uint32_t)index, from, i, losses);
        if (!objects_keep_their_frames(&old, &fresh)) {
            losses_add(losses, "the frames of the tile objects of %.*s", WORD_ARGS(asset.name));
        }
    }
}

// Of no kind unless it is a sprite or character art.
static Asset sprite_with_id(const Cart *cart, uint32_t id) {
    int index = asset_find(cart, id);
    Asset asset = index < 0 ? (Asset){0} : asset_at(cart, (uint32_t)index);
    return asset.kind == ASSET_SPRITE || asset.kind == ASSET_ART ? asset : (Asset){0};
}

// As an entity holds it: a place among the sprite's animations plus one, or zero for none.
static uint32_t find_animation(Bytes sprite, Bytes name) {
    for (uint32_t i = 0; i < animation_count(sprite); i++) {
        if (bytes_equal(animation_at(sprite, i).name, name)) {
            return i + 1;
        }
    }
    return 0;
}

static void carry_animations(Console *to, const Console *from, Losses *losses) {
    World *world = &to->kit.world;
    const Set *set = world->builtins[BUILTIN_SPRITE];
    for (uint32_t i = 0; set && i < set->count; i++) {
        Look *look = (Look *)world_items(world, BUILTIN_SPRITE) + i;
        Asset old = sprite_with_id(from->cart, look->asset);
        Asset fresh = sprite_with_id(to->cart, look->asset);
        if (old.kind && fresh.kind && look->animation - 1U < animation_count(old.bytes)) {
            Bytes name = animation_at(old.bytes, look->animation - 1U).name;
            look->animation = (uint16_t)find_animation(fresh.bytes, name);
            if (!look->animation) {
                losses_add(losses, "the animation \"%.*s\" of %.*s", WORD_ARGS(name),
                           WORD_ARGS(old.name));
            }
        }
    }
}

// A sound that has changed plays from its start, and one that has gone stops.
static void carry_voices(Console *to, const Console *from, Arena *scratch, Losses *losses) {
    Voices voices = from->voices;
    PoolSlot slots[VOICE_COUNT];
    voices.pool.slots = memcpy(slots, from->voices.pool.slots, voices.pool.opened * sizeof *slots);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        Voice *voice = &voices.voices[slot];
        if (!pool_handle(&voices.pool, slot) || voice->started.kind == SOUND_TONE) {
            continue;
        }
        int index = same_asset(to, from, voice->started.asset);
        if (index < 0) {
            losses_add(losses, "the sound %.*s",
                       WORD_ARGS(asset_at(from->cart, voice->started.asset).name));
            pool_release(&voices.pool, pool_handle(&voices.pool, slot));
        } else if (!bytes_equal(asset_at(to->cart, (uint32_t)index).bytes,
                                asset_at(from->cart, voice->started.asset).bytes)) {
            voice->place = 0;
        }
        voice->started.asset = (uint32_t)index;
    }
    if (!PASS(scratch, voices_write(&voices, out), voices_read(&to->voices, to->cart, in))) {
        voices_read(&to->voices, to->cart, &(StreamIn){0});
        losses_add(losses, "the sounds that were playing");
    }
}

static uint32_t packed_colour(const Cart *cart, uint32_t index) {
    const uint8_t *rgb =
        3 * index < cart->palette.size ? cart->palette.data + 3 * index : (const uint8_t[3]){0};
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

// The packer keeps indices where it can. It cannot when the palette's file grows, and a cart file
// that is watched was packed with no word of the one that runs.
static bool has_moved(const Cart *to, const Cart *from, uint32_t index) {
    uint32_t colour = packed_colour(from, index);
    for (uint32_t i = 0; i < to->palette.size / 3 && packed_colour(to, index) != colour; i++) {
        if (packed_colour(to, i) == colour && packed_colour(from, i) != colour) {
            return true;
        }
    }
    return false;
}

// Only the colours that the game had changed.
static void carry_palette(Console *to, const Console *from, Losses *losses) {
    for (uint32_t i = 0; i < COUNT_OF(to->list.palette); i++) {
        if (from->list.palette[i] != packed_colour(from->cart, i)) {
            to->list.palette[i] = from->list.palette[i];
        }
        if (i < from->cart->palette.size / 3 && has_moved(to->cart, from->cart, i)) {
            losses_add(losses, "the indices of colours");
        }
    }
}

void carry_assets(Console *to, const Console *from, Arena *scratch, Losses *losses) {
    carry_maps(to, from, losses);
    carry_animations(to, from, losses);
    carry_voices(to, from, scratch, losses);
    carry_palette(to, from, losses);
}
