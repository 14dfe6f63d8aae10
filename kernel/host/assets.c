// Host calls that read assets.
#include "kernel/cart/slice.h"
#include "kernel/draw/font.h"
#include "kernel/host/handlers.h"

int host_find_asset(Console *console, uint32_t id, AssetKind kind, const char *call) {
    int index = asset_find(console->cart, id);
    if (index < 0) {
        if (id != 0) {
            console_warn(console, WARN_ASSET,
                         "ct_%s was given %u, which is no asset of this cart, so it did nothing. "
                         "Use the constant of a file in assets/.",
                         call, id);
        }
        return -1;
    }
    Asset asset = asset_at(console->cart, (uint32_t)index);
    if (kind != ASSET_NONE && asset.kind != kind) {
        console_warn(console, WARN_ASSET,
                     "ct_%s needs a %s asset but was given %.*s, so it did nothing.", call,
                     asset_kind_name(kind), (int)min_u32(asset.name.size, 100), asset.name.data);
        return -1;
    }
    return index;
}

static bool find_bytes(Console *console, uint32_t id, AssetKind kind, const char *call,
                       Bytes *bytes) {
    int index = host_find_asset(console, id, kind, call);
    *bytes = index < 0 ? BYTES_OF("") : asset_at(console->cart, (uint32_t)index).bytes;
    return index >= 0;
}

bool host_find_sprite(Console *console, uint32_t id, const char *call, Sprite *sprite) {
    Bytes bytes;
    bool found = find_bytes(console, id, ASSET_SPRITE, call, &bytes);
    *sprite = found ? sprite_of(bytes) : (Sprite){0};
    return found;
}

bool host_find_art(const Console *console, uint32_t id, Sprite *art) {
    int index = cart_has_cells(console->cart) ? asset_find(console->cart, id) : -1;
    if (index < 0 || asset_at(console->cart, (uint32_t)index).kind != ASSET_ART) {
        return false;
    }
    *art = sprite_of(asset_at(console->cart, (uint32_t)index).bytes);
    return true;
}

static Point size_of(Console *console, uint32_t id, const char *call) {
    int index = font_find(id) ? -1 : host_find_asset(console, id, ASSET_NONE, call);
    Asset asset = index < 0 ? (Asset){0} : asset_at(console->cart, (uint32_t)index);
    if (font_find(id) || asset.kind == ASSET_FONT) {
        Font font = font_in(console->cart, cart_has_cells(console->cart) ? FONT_OF_CELLS : id);
        return (Point){font.width, font.height};
    }
    if (asset.kind == ASSET_SPRITE || asset.kind == ASSET_ART) {
        Sprite sprite = sprite_of(asset.bytes);
        return (Point){sprite.width, sprite.height};
    }
    if (asset.kind == ASSET_MAP) {
        Map map = map_of(asset.bytes);
        return (Point){map.is.columns * map.is.tile.x, map.is.rows * map.is.tile.y};
    }
    return (Point){0, 0};
}

HANDLER(width) {
    return (uint32_t)size_of(console, a->asset, "width").x;
}

HANDLER(height) {
    return (uint32_t)size_of(console, a->asset, "height").y;
}

HANDLER(frames) {
    Sprite sprite;
    if (!host_find_art(console, a->sprite, &sprite)) {
        host_find_sprite(console, a->sprite, "frames", &sprite);
    }
    return (uint32_t)sprite.frames;
}

HANDLER(sprite_pixel) {
    Sprite sprite;
    if (!host_find_sprite(console, a->sprite, "sprite_pixel", &sprite) || a->x < 0 || a->y < 0 ||
        a->x >= sprite.width || a->y >= sprite.height) {
        return COLOUR_NONE;
    }
    return sprite_frame(&sprite, a->frame)[a->y * sprite.width + a->x];
}

HANDLER(find_slice) {
    Bytes bytes;
    Bytes name;
    uint8_t *out = vm_bytes(&console->vm, a->slice, sizeof(SliceFacts));
    if (!out || !host_text(console, a->name, a->size, &name) ||
        !find_bytes(console, a->sprite, ASSET_SPRITE, "find_slice", &bytes)) {
        return false;
    }
    Sprite sprite = sprite_of(bytes);
    const uint8_t *padding = sprite.pixels + (size_t)sprite.width * sprite.height * sprite.frames;
    uint32_t frame = frame_wrap(a->frame, (uint32_t)sprite.frames);
    uint64_t at = get_u32(padding + PADDING_AT_SLICES);
    SliceRow row;
    for (uint32_t left = get_u32(padding + PADDING_AT_SLICE_COUNT);
         left && range_fits(at, sizeof row, bytes.size) && vm_keep_going(&console->vm);
         left--, at += sizeof row) {
        vm_charge(&console->vm, NAME_COST + name.size / VM_BYTES_PER_INSTRUCTION);
        memcpy(&row, bytes.data + at, sizeof row);
        if (frame >= row.first_frame && frame <= row.last_frame &&
            range_fits(row.name_offset, row.name_bytes, bytes.size) &&
            (!name.size ||
             bytes_equal(bytes_slice(bytes, row.name_offset, row.name_bytes), name))) {
            memcpy(out, &row.facts, sizeof row.facts);
            return true;
        }
    }
    return false;
}

HANDLER(size) {
    Bytes bytes;
    find_bytes(console, a->data, ASSET_DATA, "size", &bytes);
    return bytes.size;
}

HANDLER(read) {
    uint8_t *into = vm_bytes(&console->vm, a->into, a->size);
    Bytes bytes;
    if (!into || !find_bytes(console, a->data, ASSET_DATA, "read", &bytes) ||
        a->offset >= bytes.size) {
        return 0;
    }
    uint32_t size = min_u32(a->size, bytes.size - a->offset);
    vm_charge(&console->vm, size / VM_BYTES_PER_INSTRUCTION);
    memcpy(into, bytes.data + a->offset, size);
    return size;
}
