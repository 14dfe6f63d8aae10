#include "kernel/cart/cart.h"

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"
#include "kernel/cart/asset.h"

#define REMEDY "Download or pack the cart again."

static bool damaged(Error *err, const char *what) {
    return error_set(err, ERR_CART_DAMAGED, "the cart is damaged: %s. " REMEDY, what);
}

Settings settings_default(void) {
    return (Settings){
#define SETTING(field, section, key, fallback, ...) .field = (fallback),
#include "kernel/cart/settings.def"
    };
}

static bool screen_suits_mode(const Settings *settings) {
    return settings->mode == SCREEN_CELLS
               ? settings->width <= SCREEN_MAX_COLUMNS && settings->height <= SCREEN_MAX_ROWS
               : settings->width >= SCREEN_MIN_SIDE && settings->height >= SCREEN_MIN_SIDE;
}

bool cart_title_is_valid(Bytes title) {
    for (Bytes rest = title; rest.size;) {
        if (unicode_is_control(utf8_take(&rest))) {
            return false;
        }
    }
    return title.size <= CART_MAX_TITLE_BYTES && utf8_is_valid(title);
}

bool cart_id_is_valid(Bytes id) {
    for (uint32_t i = 0; i < id.size; i++) {
        uint8_t c = id.data[i];
        bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        if (!plain && c != '_' && (i == 0 || (c != '-' && c != '.'))) {
            return false;
        }
    }
    return id.size > 0 && id.size <= CART_MAX_ID_BYTES;
}

static bool check_header(Bytes image, Error *err) {
    Bytes magic = BYTES_OF(CART_MAGIC);
    if (image.size == 0) {
        return error_set(err, ERR_CART_TRUNCATED, "the file is empty. " REMEDY);
    }
    if (memcmp(image.data, magic.data, min_u32(image.size, magic.size)) != 0) {
        return error_set(err, ERR_NOT_A_CART,
                         "this is not a Cartty cart. Make one from a game's folder with "
                         "`cartty pack DIR`.");
    }
    if (image.size < CART_HEADER_BYTES) {
        return error_set(err, ERR_CART_TRUNCATED,
                         "the cart is truncated: it ends within its header. " REMEDY);
    }
    uint32_t version = get_u32(image.data + CART_AT_VERSION);
    if (version != CART_VERSION) {
        return error_set(err, ERR_CART_VERSION,
                         "the cart has format version %u, and this Cartty reads version %u. "
                         "Update Cartty; if it is current, the file is damaged.",
                         version, CART_VERSION);
    }
    uint32_t size = get_u32(image.data + CART_AT_SIZE);
    if (size > image.size) {
        return error_set(err, ERR_CART_TRUNCATED,
                         "the cart is truncated: it should have %u bytes, but has %u. " REMEDY,
                         size, image.size);
    }
    if (size < image.size) {
        return damaged(err, "the file is longer than its header says");
    }
    uint64_t checksum =
        hash_bytes(image.data + CART_AT_SECTION_COUNT, size - CART_AT_SECTION_COUNT, 0);
    return checksum == get_u64(image.data + CART_AT_CHECKSUM) ||
           error_set(err, ERR_CART_CHECKSUM,
                     "the cart was altered or damaged: its checksum is wrong. " REMEDY);
}

static Bytes *section_for(Cart *cart, uint32_t tag, Bytes *settings) {
    switch (tag) {
    case CART_SETTINGS: return settings;
    case CART_TITLE: return &cart->title;
    case CART_ID: return &cart->id;
    case CART_PALETTE: return &cart->palette;
    case CART_CODE: return &cart->code;
    case CART_ASSETS: return &cart->assets;
    case CART_DATA: return &cart->data;
    case CART_LINES: return &cart->lines;
    case CART_KEYS: return &cart->keys;
    case CART_SOURCES: return &cart->sources;
    default: return NULL;
    }
}

static bool find_sections(Cart *cart, Bytes *settings, Error *err) {
    Bytes image = cart->image;
    uint32_t count = get_u32(image.data + CART_AT_SECTION_COUNT);
    if (count > CART_MAX_SECTIONS ||
        !range_fits(CART_HEADER_BYTES, count * CART_SECTION_ROW_BYTES, image.size)) {
        return damaged(err, "its table of sections is too long");
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *row = image.data + CART_HEADER_BYTES + (size_t)i * CART_SECTION_ROW_BYTES;
        uint32_t offset = get_u32(row + 4);
        uint32_t size = get_u32(row + 8);
        Bytes *section = section_for(cart, get_u32(row), settings);
        if (!range_fits(offset, size, image.size)) {
            return damaged(err, "a section lies outside the file");
        }
        if (section) {
            *section = bytes_slice(image, offset, size);
        } else if (row[0] < 'a' || row[0] > 'z') {
            return error_set(err, ERR_CART_VERSION,
                             "the cart needs a section, '%.*s', that this Cartty does not know. "
                             "Update Cartty.",
                             4, row);
        }
    }
    return true;
}

static bool read_setting(Bytes *rest, uint32_t *value, uint32_t least, uint32_t most,
                         const char *name, Error *err) {
    if (rest->size >= sizeof *value) {
        *value = get_u32(rest->data);
        *rest = bytes_slice(*rest, sizeof *value, rest->size - sizeof *value);
    }
    return (*value >= least && *value <= most) ||
           error_set(err, ERR_CART_DAMAGED,
                     "the cart is damaged: its %s is %u, outside %u to %u. " REMEDY, name, *value,
                     least, most);
}

static bool read_settings(Settings *settings, Bytes rest, Error *err) {
    *settings = settings_default();
    bool ok = true;
#define SETTING(field, section, key, fallback, least, most, unit) \
    ok = ok && read_setting(&rest, &settings->field, least, most, #field, err);
#include "kernel/cart/settings.def"
    return ok &&
           (rest.size == 0 ||
            error_set(err, ERR_CART_VERSION,
                      "the cart has settings that this Cartty does not know. Update Cartty."));
}

bool cart_open(Cart *cart, Bytes image, Error *err) {
    Bytes none = {image.data, 0};
    Bytes settings = none;
    *cart = (Cart){.image = image, .title = none, .code = none, .assets = none, .data = none};
    if (!check_header(image, err) || !find_sections(cart, &settings, err) ||
        !read_settings(&cart->settings, settings, err)) {
        return false;
    }
    cart->checksum = get_u64(image.data + CART_AT_CHECKSUM);
    if (!screen_suits_mode(&cart->settings)) {
        return damaged(err, "its screen has an impossible size");
    }
    if (!cart_title_is_valid(cart->title) || !cart_id_is_valid(cart->id)) {
        return damaged(err, "its title or id is not allowed");
    }
    uint32_t palette_bytes = cart->palette.size;
    if (palette_bytes == 0 || palette_bytes % 3 || palette_bytes > 3 * PALETTE_MAX_COLOURS) {
        return damaged(err, "its palette has an impossible size");
    }
    const char *problem = assets_check(cart);
    return !problem || damaged(err, problem);
}

bool cart_has_source(const Cart *cart, uint64_t hash) {
    for (uint32_t at = 0; range_fits(at, sizeof hash, cart->sources.size); at += sizeof hash) {
        if (get_u64(cart->sources.data + at) == hash) {
            return true;
        }
    }
    return false;
}
