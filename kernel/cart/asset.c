#include "kernel/cart/asset.h"

enum { AT_ID = 0, AT_KIND = 4, AT_NAME = 8, AT_BYTES = 16 };

static const uint8_t *row_at(const Cart *cart, uint32_t index) {
    return cart->assets.data + (size_t)index * CART_ASSET_ROW_BYTES;
}

Asset asset_at(const Cart *cart, uint32_t index) {
    const uint8_t *row = row_at(cart, index);
    return (Asset){
        .id = get_u32(row + AT_ID),
        .kind = get_u32(row + AT_KIND),
        .name = {cart->data.data + get_u32(row + AT_NAME), get_u32(row + AT_NAME + 4)},
        .bytes = {cart->data.data + get_u32(row + AT_BYTES), get_u32(row + AT_BYTES + 4)},
    };
}

int asset_find(const Cart *cart, uint32_t id) {
    for (uint32_t low = 0, high = asset_count(cart); low < high;) {
        uint32_t middle = (low + high) / 2;
        uint32_t found = get_u32(row_at(cart, middle) + AT_ID);
        if (found == id) {
            return (int)middle;
        }
        if (found < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return -1;
}

const char *asset_kind_name(AssetKind kind) {
    static const char *const NAMES[ASSET_KINDS] = {"asset", "sprite", "art", "map",
                                                   "sound", "data",   "font"};
    return NAMES[kind];
}

Sprite sprite_of(Bytes bytes) {
    const uint8_t *at = bytes.data;
    return (Sprite){get_i32(at), get_i32(at + 4), get_i32(at + 8), at + SPRITE_HEADER_BYTES};
}

static bool counts_up_to(int64_t value, int64_t most) {
    return value >= 1 && value <= most;
}

static bool sprite_is_valid(Bytes bytes, uint32_t bytes_each) {
    if (bytes.size < SPRITE_HEADER_BYTES) {
        return false;
    }
    Sprite s = sprite_of(bytes);
    return counts_up_to(s.width, SPRITE_MAX_SIDE) && counts_up_to(s.height, SPRITE_MAX_SIDE) &&
           s.frames >= 1 &&
           animations_are_valid(bytes, SPRITE_HEADER_BYTES +
                                           (uint64_t)s.width * s.height * s.frames * bytes_each +
                                           SPRITE_PADDING_BYTES);
}

static const char *check_rows(const Cart *cart) {
    uint32_t previous_id = ASSET_FIRST_ID - 1;
    uint64_t total_bytes = 0;
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        const uint8_t *row = row_at(cart, i);
        if (!range_fits(get_u32(row + AT_NAME), get_u32(row + AT_NAME + 4), cart->data.size) ||
            !range_fits(get_u32(row + AT_BYTES), get_u32(row + AT_BYTES + 4), cart->data.size)) {
            return "an asset lies outside the file";
        }
        Asset asset = asset_at(cart, i);
        if (asset.id <= previous_id || asset.kind == ASSET_NONE || asset.kind >= ASSET_KINDS) {
            return "an asset has a bad id or kind";
        }
        previous_id = asset.id;
        total_bytes += asset.bytes.size;
        if (total_bytes > cart->data.size) {
            return "assets overlap"; // Which would let a small file take long to check.
        }
        if ((asset.kind == ASSET_SPRITE && !sprite_is_valid(asset.bytes, 1)) ||
            (asset.kind == ASSET_ART &&
             !(cart_has_cells(cart) && sprite_is_valid(asset.bytes, ART_CELL_BYTES)))) {
            return "a sprite has impossible sizes";
        }
        if (asset.kind == ASSET_SOUND && !sound_is_valid(asset.bytes)) {
            return "a sound has impossible sizes";
        }
        if (asset.kind == ASSET_FONT && !glyphs_are_valid(asset.bytes)) {
            return "a font has impossible sizes";
        }
    }
    return NULL;
}

const char *assets_check(const Cart *cart) {
    if (cart->assets.size % CART_ASSET_ROW_BYTES || asset_count(cart) > CART_MAX_ASSETS) {
        return "its table of assets has an impossible size";
    }
    const char *problem = check_rows(cart);
    for (uint32_t i = 0; !problem && i < asset_count(cart); i++) {
        Asset asset = asset_at(cart, i);
        if (asset.kind == ASSET_MAP && !map_is_valid(cart, asset.bytes)) {
            problem = "a map has impossible sizes or tiles";
        }
    }
    return problem;
}
