// One HTML file, with the core and the cart inside.
#include <sodium.h>
#include <zlib.h>

#include "gfx/icon.h"
#include "gfx/png.h"
#include "kernel/console/scripts.h"
#include "tools/cli/export.h"
#include "tools/os/memory.h"
#include "tools/os/new_file.h"
#include "tools/os/print.h"
#include "tools/pack/files/shipped.h"
#include "tools/pack/files/source.h"

static void add_escaped(Buffer *page, Bytes text) {
    for (uint32_t i = 0; i < text.size; i++) {
        if (strchr("<>&\"'", text.data[i])) {
            buffer_format(page, "&#%d;", text.data[i]);
        } else {
            buffer_add(page, &text.data[i], 1);
        }
    }
}

static void add_base64(Buffer *page, const uint8_t *bytes, size_t size) {
    size_t room = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    const char *text =
        sodium_bin2base64(heap_take(room, 1), room, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    buffer_add(page, text, room - 1);
}

static void add_icon(Buffer *page, const Cart *cart) {
    Icon *icon = heap_take(1, sizeof *icon);
    icon_draw(icon, cart);
    Canvas canvas = {icon->pixels, ICON_SIDE, ICON_SIDE, ICON_SIDE, 0};
    Arena scratch = block_of(MIB);
    Bytes png = {0};
    png_encode_rgba(&canvas, icon->rgb, &scratch, &png, &(Error){0});
    buffer_format(page, "data:image/png;base64,");
    add_base64(page, png.data, png.size);
    block_unmap(&scratch);
}

// Deflated, and then in base64.
static void add_packed(Buffer *page, Bytes bytes) {
    uLongf size = compressBound(bytes.size);
    uint8_t *packed = heap_take(size, 1);
    ENSURE(compress2(packed, &size, bytes.data, bytes.size, Z_BEST_COMPRESSION) == Z_OK);
    add_base64(page, packed, size);
}

typedef struct {
    const Cart *cart;
    size_t block_bytes;
    bool joins;
    Buffer core;
    Buffer script;
} Parts;

static void add_part(Buffer *page, Bytes name, const Parts *parts) {
    if (word_is(name, "title")) {
        add_escaped(page, parts->cart->title);
    } else if (word_is(name, "id")) {
        add_escaped(page, parts->cart->id);
    } else if (word_is(name, "icon")) {
        add_icon(page, parts->cart);
    } else if (word_is(name, "block")) {
        buffer_format(page, "%zu", parts->block_bytes);
    } else if (word_is(name, "joins")) {
        buffer_format(page, "%s", parts->joins ? "true" : "false");
    } else if (word_is(name, "reach")) { // Not every browser's 'self' covers WebSockets.
        buffer_format(page, "%s", parts->joins ? "; connect-src ws: wss:" : "");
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

// The cart has it too, but deflated, where nobody could read it.
static void add_licence(Buffer *page, const Cart *cart) {
    int index = asset_find(cart, SCRIPTS_LICENCE_ASSET);
    Asset licence = index < 0 ? (Asset){0} : asset_at(cart, (uint32_t)index);
    if (licence.kind == ASSET_DATA) {
        buffer_format(page, "<!--\n");
        for (uint32_t i = 0; i < licence.bytes.size; i++) { // A comment cannot end without these.
            buffer_add(page,
                       strchr("<>", licence.bytes.data[i]) ? (const uint8_t *)" "
                                                           : &licence.bytes.data[i],
                       1);
        }
        buffer_format(page, "-->\n");
    }
}

bool export_page(Packer *packer, const Cart *cart, size_t pool_bytes, bool joins, Buffer *page) {
    enum { SCREEN_AND_JOURNAL_BYTES = 16 * MIB, STATES = 4 };
    // A phone cannot spare the native player's whole block. A state is smaller than the pools,
    // loading one takes two, and the journal takes as much again.
    Parts parts = {.cart = cart,
                   .joins = joins,
                   .block_bytes = (1 + STATES) * pool_bytes + SCREEN_AND_JOURNAL_BYTES};
    Buffer form = {0};
    const char *dir = shipped_folder(packer, "web");
    if (!dir || !source_read(packer, path_join(dir, "page.html"), &form) ||
        !source_read(packer, path_join(dir, "page.js"), &parts.script) ||
        !source_read(packer, path_join(dir, "core.wasm"), &parts.core)) {
        return false;
    }
    fill_in(page, buffer_string(&form), &parts);
    add_licence(page, cart);
    return true;
}

bool export_web(Packer *packer, const Cart *cart, size_t pool_bytes, const char *path) {
    enum { MOST_CART_BYTES = 256 * MIB };
    if (cart->image.size > MOST_CART_BYTES) {
        return report_error(packer_where(packer, path),
                            "a browser cannot hold a cart of over 256M in one page. Use --native.");
    }
    Buffer page = {0};
    Error err;
    return export_page(packer, cart, pool_bytes, false, &page) &&
           (file_save(path, buffer_bytes(&page), &err) || !print_error(&err));
}
