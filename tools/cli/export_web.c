// One HTML file, with the core and the cart inside.
#include <zlib.h>

#include "tools/cli/export.h"
#include "tools/pack/shipped.h"
#include "tools/pack/source.h"
#include "tools/player/files.h"
#include "tools/player/output.h"

static void add_escaped(Buffer *page, Bytes text) {
    for (uint32_t i = 0; i < text.size; i++) {
        if (strchr("<>&\"'", text.data[i])) {
            buffer_format(page, "&#%d;", text.data[i]);
        } else {
            buffer_add(page, &text.data[i], 1);
        }
    }
}

// The bits from `at` on. Two zero bytes must follow the last.
static uint8_t seven_bits(const uint8_t *bytes, uint64_t at) {
    return (uint8_t)((bytes[at / 8] << 8 | bytes[at / 8 + 1]) >> (9 - at % 8) & 0x7F);
}

// Deflated, then seven bits to a byte, which grows by a seventh where base64 would by a third. Each
// of the four bytes that HTML or an editor would not leave alone joins the next seven bits in a
// character of two bytes. It ends the tag that it is in.
static void add_packed(Buffer *page, Bytes bytes) {
    static const uint8_t SHUNNED[] = {0, '\n', '\r', '<'};
    uLongf size = compressBound(bytes.size);
    uint8_t *packed = heap_take(size + 2, 1);
    ENSURE(compress2(packed, &size, bytes.data, bytes.size, Z_BEST_COMPRESSION) == Z_OK);
    buffer_format(page, "data-size=\"%lu\">", size);
    for (uint64_t at = 0; at < 8 * (uint64_t)size; at += 7) {
        uint8_t bits = seven_bits(packed, at);
        const uint8_t *shunned = memchr(SHUNNED, bits, sizeof SHUNNED);
        if (shunned) {
            at += 7;
            int code = (int)(shunned - SHUNNED + 1) << 7 | seven_bits(packed, at);
            buffer_add(page, (uint8_t[]){(uint8_t)(0xC0 | code >> 6), 0x80 | (code & 0x3F)}, 2);
        } else {
            buffer_add(page, &bits, 1);
        }
    }
}

typedef struct {
    const Cart *cart;
    size_t block_bytes;
    Buffer core;
    Buffer script;
} Parts;

static void add_part(Buffer *page, Bytes name, const Parts *parts) {
    if (word_is(name, "title")) {
        add_escaped(page, parts->cart->title);
    } else if (word_is(name, "id")) {
        add_escaped(page, parts->cart->id);
    } else if (word_is(name, "block")) {
        buffer_format(page, "%zu", parts->block_bytes);
    } else if (word_is(name, "script")) {
        buffer_add(page, parts->script.data, parts->script.size);
    } else {
        add_packed(page, word_is(name, "core") ? buffer_bytes(&parts->core) : parts->cart->image);
    }
}

// In one pass, so that a title which looks like a {{name}} stays as it is.
static void fill_in(Buffer *page, const char *form, const Parts *parts) {
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strstr(form, "{{")) && (close = strstr(open, "}}"))) {
        buffer_add(page, form, (size_t)(open - form));
        add_part(page, (Bytes){(const uint8_t *)open + 2, (uint32_t)(close - open - 2)}, parts);
        form = close + 2;
    }
    buffer_add(page, form, strlen(form));
}

bool export_web(const Cart *cart, size_t pool_bytes, const char *path) {
    enum { SCREEN_AND_JOURNAL_BYTES = 24 * MIB, STATES = 2, MOST_CART_BYTES = 256 * MIB };
    if (cart->image.size > MOST_CART_BYTES) {
        return report_error((Where){path, 0},
                            "a browser cannot hold a cart of over 256M in one page. Use --native.");
    }
    // A phone cannot spare the native player's whole block. A state is smaller than the pools.
    Parts parts = {.cart = cart,
                   .block_bytes = (1 + STATES) * pool_bytes + SCREEN_AND_JOURNAL_BYTES};
    Buffer form = {0};
    const char *dir = shipped_folder("web");
    if (!dir || !source_read(path_join(dir, "page.html"), &form) ||
        !source_read(path_join(dir, "page.js"), &parts.script) ||
        !source_read(path_join(dir, "core.wasm"), &parts.core)) {
        return false;
    }
    Buffer page = {0};
    fill_in(&page, buffer_string(&form), &parts);
    Error err;
    return file_save(path, buffer_bytes(&page), &err) || !output_error(&err);
}
