// kernel/cart/cart.h: a cart image, checked once and then used in place. See docs/formats.md.
#ifndef KERNEL_CART_CART_H
#define KERNEL_CART_CART_H

#include "kernel/base/error.h"

#define CART_MAGIC "CARTTY\x1a\n"

// What an exported game is known by. A page starts with the first, and has its cart in the second.
#define CART_PAGE_START "<!DOCTYPE html>"
#define CART_PAGE_ELEMENT "<script id=\"cart\" type=\"application/octet-stream\""
#define CART_PROGRAM_END "CTGAME\x1a\n"

enum {
    CART_VERSION = 1,
    CART_MAX_BYTES = 1024 * MIB,
    CART_MAX_SECTIONS = 64,
    CART_MAX_ASSETS = 65535,
    CART_MAX_TITLE_BYTES = 128,
    CART_MAX_ID_BYTES = 64,

    CART_AT_VERSION = 8,
    CART_AT_SIZE = 12,
    CART_AT_CHECKSUM = 16,
    CART_AT_SECTION_COUNT = 24, // The checksum covers the image from here on.
    CART_HEADER_BYTES = 28,
    CART_SECTION_ROW_BYTES = 12,
    CART_ASSET_ROW_BYTES = 24,

    SCREEN_MIN_SIDE = 16,
    SCREEN_MAX_COLUMNS = 240,
    SCREEN_MAX_ROWS = 67,
    SCREEN_MAX_WIDTH = 640,
    SCREEN_MAX_HEIGHT = 360,
    PALETTE_MAX_COLOURS = 255,
};

enum { SCREEN_PIXELS, SCREEN_CELLS };

// A reader skips a section that it does not know only if its tag starts in lower case.
enum {
    CART_SETTINGS = TAG('C', 'O', 'N', 'F'),
    CART_TITLE = TAG('T', 'I', 'T', 'L'),
    CART_ID = TAG('I', 'D', 'N', 'T'),
    CART_PALETTE = TAG('P', 'A', 'L', 'T'),
    CART_CODE = TAG('C', 'O', 'D', 'E'),
    CART_ASSETS = TAG('A', 'S', 'E', 'T'),
    CART_DATA = TAG('D', 'A', 'T', 'A'),
    CART_LINES = TAG('l', 'i', 'n', 'e'),
    CART_KEYS = TAG('k', 'e', 'y', 's'),
    CART_SOURCES = TAG('s', 'r', 'c', 's'),
};

// How long a direction lasts where keys have no releases. The names are in the same order.
typedef enum { STEERING_GLIDE, STEERING_TAPS, STEERING_STEP, STEERING_LATCH, STEERINGS } Steering;
#define STEERING_NAMES "glide", "taps", "step", "latch"

typedef struct {
#define SETTING(field, ...) uint32_t field;
#include "kernel/cart/settings.def"
} Settings;

// Every part points into the image, which must outlive the Cart and stay unchanged.
typedef struct {
    Bytes image;
    uint64_t checksum;
    Settings settings;
    Bytes title;   // Printable UTF-8.
    Bytes id;      // Safe as a file name.
    Bytes palette; // Red, green and blue for each colour.
    Bytes code;
    Bytes assets;
    Bytes data;
    Bytes lines;
    Bytes keys;    // Its own default keys, for bindings_with_keys; or empty.
    Bytes sources; // A 64-bit hash of each file outside assets/ that went into it and is not text.
} Cart;

bool cart_open(Cart *cart, Bytes image, Error *err);

// Whether a file of this hash_bytes, with no seed, is among its `sources`.
bool cart_has_source(const Cart *cart, uint64_t hash);

Settings settings_default(void);

static inline bool cart_has_cells(const Cart *cart) {
    return cart->settings.mode == SCREEN_CELLS;
}

bool cart_title_is_valid(Bytes title);
bool cart_id_is_valid(Bytes id);

#endif
