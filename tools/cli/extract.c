// `cartty extract`.
#include <strings.h>

#include "gfx/png.h"
#include "gfx/typeface.h"
#include "tools/cli/commands.h"
#include "tools/os/memory.h"
#include "tools/os/new_file.h"
#include "tools/os/print.h"
#include "tools/pack/files/source.h"
#include "tools/player/run/destination.h"

enum { MAX_PIXELS = 256 * MIB, GLYPHS_ACROSS = 32 };

typedef struct {
    const Cart *cart;
    Asset asset;
    uint32_t rgb[256];
    Arena arena;
    Canvas canvas;
    Error *err;
} Extraction;

// A transparent canvas, in an arena with room for its PNG too.
static bool begin(Extraction *e, int64_t width, int64_t height) {
    if (width > MAX_PIXELS || height > MAX_PIXELS || (width + 32) * height > MAX_PIXELS) {
        return error_set(e->err, ERR_NO_ROOM,
                         "the picture would be %llux%llu, and the limit is %d pixels. Use `cartty "
                         "run --shot` to see a part.",
                         (unsigned long long)width, (unsigned long long)height, MAX_PIXELS);
    }
    size_t size_bytes = (size_t)((width + 32) * height * 6 + 4 * width) + MIB;
    uint8_t *block = heap_take(size_bytes + ARENA_ALIGN, 1);
    arena_init(&e->arena, block + ARENA_ALIGN - (uintptr_t)block % ARENA_ALIGN, size_bytes);
    e->canvas = canvas_take(&e->arena, (int)width, (int)height);
    ENSURE(e->canvas.pixels);
    memset(e->canvas.pixels, COLOUR_NONE, (size_t)e->canvas.stride * e->canvas.height);
    return true;
}

static bool draw_sprite(Extraction *e) {
    Sprite sprite = sprite_of(e->asset.bytes);
    if (!begin(e, (int64_t)sprite.width * sprite.frames, sprite.height)) {
        return false;
    }
    for (int frame = 0; frame < sprite.frames; frame++) {
        for (int y = 0; y < sprite.height; y++) {
            memcpy(canvas_at(&e->canvas, frame * sprite.width, y),
                   sprite_frame(&sprite, frame) + (size_t)y * sprite.width, (size_t)sprite.width);
        }
    }
    return true;
}

// As a window shows it.
static bool draw_art(Extraction *e) {
    Sprite art = sprite_of(e->asset.bytes);
    if (!begin(e, (int64_t)art.width * art.frames * CELL_WIDTH,
               (int64_t)art.height * CELL_HEIGHT)) {
        return false;
    }
    Page page = page_take(&e->arena, (Point){art.width * art.frames, art.height});
    Painter painter = painter_plain(page.colours, blit_best_path());
    memset(page.colours.pixels, COLOUR_NONE, (size_t)page.colours.stride * art.height);
    for (int i = 0; i < page.colours.width * art.height; i++) {
        page.cells[i] = (ArtCell){' ', COLOUR_NONE, COLOUR_NONE, false};
    }
    Draw draw = {
        .kind = DRAW_ART,
        .source = {(uint32_t)(art.pixels - e->cart->image.data), art.width, art.width, art.height}};
    for (int frame = 0; frame < art.frames; frame++) {
        page_type(&page, &painter, &(DrawList){.cart = e->cart}, &draw,
                  (Point){frame * art.width, 0});
        draw.source.offset += (uint32_t)(art.width * art.height * ART_CELL_BYTES);
    }
    page_finish(&page);
    typeface_draw_page(&page, e->canvas);
    return true;
}

// The visible layers of tiles, without parallax.
static bool draw_map(Extraction *e) {
    Map map = map_of(e->asset.bytes);
    Box bounds = map.is.bounds;
    if (!begin(e, box_size(bounds).x, box_size(bounds).y)) {
        return false;
    }
    Painter painter = painter_plain(e->canvas, blit_best_path());
    MapView view = {.cart = e->cart, .map = map, .cells = map.cell_table};
    for (uint32_t i = 0; i < map.is.layer_count; i++) {
        MapLayer layer = map_layer(&map, i);
        if (!(layer.flags & (LAYER_HIDDEN | LAYER_IS_PICTURE))) {
            paint_map_veiled(&painter, &view, &layer,
                             (Point){layer.offset.x - bounds.left, layer.offset.y - bounds.top});
        }
    }
    return true;
}

// Every glyph in white, by rising code point, in cells that hold any of them.
static bool draw_font(Extraction *e) {
    Font font = font_in(e->cart, e->asset.id);
    uint32_t count = glyphs_header(font.asset).count;
    Box cell = {0, 0, 1, font.height};
    for (uint32_t i = 0; i < count; i++) {
        Glyph g = glyph_at(font.asset, i);
        cell = (Box){min_int(cell.left, g.left), min_int(cell.top, g.top),
                     max_int(cell.right, max_int(g.left + g.width, g.advance)),
                     max_int(cell.bottom, g.top + g.height)};
    }
    Point size = box_size(cell);
    if (!begin(e, size.x * GLYPHS_ACROSS,
               size.y * max_i64((count + GLYPHS_ACROSS - 1LL) / GLYPHS_ACROSS, 1))) {
        return false;
    }
    Painter painter = painter_plain(e->canvas, blit_best_path());
    e->rgb[0] = 0xFFFFFF;
    for (uint32_t i = 0; i < count; i++) {
        Glyph g = glyph_at(font.asset, i);
        Point pen = {(int)(i % GLYPHS_ACROSS) * size.x - cell.left,
                     (int)(i / GLYPHS_ACROSS) * size.y - cell.top};
        paint_glyph(&painter, font.asset.data + g.offset,
                    box_at(pen.x + g.left, pen.y + g.top, g.width, g.height), 0);
    }
    return true;
}

static bool draw_palette(Extraction *e) {
    bool ok = begin(e, e->cart->palette.size / 3, 1);
    for (int i = 0; ok && i < e->canvas.width; i++) {
        e->canvas.pixels[i] = (uint8_t)i;
    }
    return ok;
}

static bool write_png(const Cart *cart, Asset asset, const char *output, Error *err) {
    static bool (*const DRAW[ASSET_KINDS])(Extraction *) = {[ASSET_NONE] = draw_palette,
                                                            [ASSET_SPRITE] = draw_sprite,
                                                            [ASSET_ART] = draw_art,
                                                            [ASSET_MAP] = draw_map,
                                                            [ASSET_FONT] = draw_font};
    Extraction e = {.cart = cart, .asset = asset, .err = err};
    for (uint32_t i = 0; i < cart->palette.size; i++) {
        e.rgb[i / 3] = e.rgb[i / 3] << 8 | cart->palette.data[i];
    }
    Bytes png;
    if (!DRAW[asset.kind](&e) || !png_encode_rgba(&e.canvas, e.rgb, &e.arena, &png, err)) {
        return error_in_file(err, output);
    }
    return file_save(output, png, err);
}

static bool write_data(Bytes data, const char *output, Error *err) {
    Buffer old;
    return (source_peek(output, &old) && bytes_equal(buffer_bytes(&old), data)) ||
           (destination_check(output, RESULT_DATA, NULL, err) && file_save(output, data, err));
}

static bool write_asset(const Cart *cart, uint32_t index, Asset asset, const char *output,
                        Error *err) {
    if (asset.kind == ASSET_DATA) {
        return write_data(asset.bytes, output, err);
    }
    bool is_sound = asset.kind == ASSET_SOUND;
    return destination_check(output, is_sound ? RESULT_WAV : RESULT_PNG, cart, err) &&
           (is_sound ? sound_write_wav(cart, index, output, err)
                     : write_png(cart, asset, output, err));
}

static bool extract(const char *path, const char *name, const char *output, Error *err) {
    Bytes image;
    Cart cart;
    Arena block = block_map();
    if (!file_load(path, &block, &image, err) ||
        (!cart_open(&cart, image, err) && !error_in_file(err, path))) {
        return false;
    }
    if (!strcasecmp(name, "palette")) {
        return write_asset(&cart, 0, (Asset){.kind = ASSET_NONE}, output, err);
    }
    Strings names = {0};
    for (uint32_t i = 0; i < asset_count(&cart); i++) {
        Asset asset = asset_at(&cart, i);
        if (word_is(asset.name, name)) {
            return write_asset(&cart, i, asset, output, err);
        }
        char printable[80];
        Text text = TEXT_OVER(printable);
        text_add_printable(&text,
                           bytes_slice(asset.name, 0, min_u32(asset.name.size, sizeof printable)));
        *LIST_ADD(&names) = heap_format("%s", printable);
    }
    return error_set(err, ERR_FILE, "%s: there is no %s.%s `cartty info` lists the assets.", path,
                     name, report_suggestion(bytes_of_string(name), names.items, names.count));
}

typedef struct {
    const char *words[2]; // The cart and the constant.
    const char *output;
} ExtractArguments;

static const Option OPTIONS[] = {
    {"-o", OPTION_TEXT, offsetof(ExtractArguments, output), "FILE", 0, 0, "where to write it"},
};

static const Syntax SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), offsetof(ExtractArguments, words), 2};

static int run(char **args) {
    ExtractArguments asked = {0};
    Error err;
    if (!arguments_read(&SYNTAX, args, &asked, &err)) {
        return print_error(&err);
    }
    if (!asked.words[1] || !asked.output || files_are_same(asked.words[0], asked.output)) {
        return usage_error(&EXTRACT_COMMAND,
                           "name a cart, an asset's constant and another file to write");
    }
    return extract(asked.words[0], asked.words[1], asked.output, &err) ? EXIT_DONE
                                                                       : print_error(&err);
}

const Command EXTRACT_COMMAND = {
    .name = "extract",
    .arguments = "CART NAME -o FILE",
    .summary = "write one of a cart's assets to a file",
    .details =
        "NAME is a constant that `cartty info` lists, such as SPR_HERO, or PALETTE. Pictures,\n"
        "maps and fonts become PNGs, sounds WAVs, and data stays as it is.",
    .syntax = &SYNTAX,
    .run = run,
};
