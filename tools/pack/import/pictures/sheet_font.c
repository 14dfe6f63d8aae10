// A font from a picture: a grid of frames, one for each character.
#include <stdlib.h>

#include "kernel/base/utf8.h"
#include "kernel/cart/glyphs.h"
#include "tools/pack/base/table.h"
#include "tools/pack/data/frames.h"
#include "tools/pack/import/importer.h"
#include "tools/pack/import/pictures/load.h"

typedef struct {
    Picture frames;
    Pixel paper;
    int gap; // Zero when every glyph is as wide as a frame.
    LIST(Glyph) glyphs;
    Buffer bits;
} Sheet;

// What is transparent or, if nothing is, the colour that has the majority.
static Pixel paper_of(const Picture *frames) {
    Pixel leader = PIXEL_NONE;
    size_t lead = 0;
    for (size_t i = 0; i < picture_pixel_count(frames); i++) {
        if (frames->pixels[i] == PIXEL_NONE) {
            return PIXEL_NONE;
        }
        leader = lead ? leader : frames->pixels[i];
        lead += frames->pixels[i] == leader ? 1 : -1;
    }
    return leader;
}

static bool has_several_inks(const Sheet *sheet) {
    Pixel ink = sheet->paper;
    for (size_t i = 0; i < picture_pixel_count(&sheet->frames); i++) {
        Pixel pixel = sheet->frames.pixels[i];
        if (pixel != sheet->paper && ink != sheet->paper && pixel != ink) {
            return true;
        }
        ink = pixel == sheet->paper ? ink : pixel;
    }
    return false;
}

static bool is_ink(const Sheet *sheet, int frame, int x, int y) {
    const Picture *frames = &sheet->frames;
    return frames->pixels[((size_t)frame * frames->height + y) * frames->width + x] != sheet->paper;
}

static Box ink_box(const Sheet *sheet, int frame) {
    Box box = {0};
    for (int y = 0; y < sheet->frames.height; y++) {
        for (int x = 0; x < sheet->frames.width; x++) {
            box = is_ink(sheet, frame, x, y) ? box_around(box, box_at(x, y, 1, 1)) : box;
        }
    }
    return box;
}

// An empty frame is a character that the font lacks.
static void add_glyph(Sheet *sheet, int frame, uint32_t codepoint) {
    Box ink = ink_box(sheet, frame);
    Point size = box_size(ink);
    if (box_is_empty(ink)) {
        return;
    }
    *LIST_ADD(&sheet->glyphs) = (Glyph){
        .codepoint = codepoint,
        .offset = (uint32_t)sheet->bits.size,
        .left = (int16_t)(sheet->gap ? 0 : ink.left),
        .top = (int16_t)ink.top,
        .width = (uint8_t)size.x,
        .height = (uint8_t)size.y,
        .advance = (uint8_t)(sheet->gap ? min_int(size.x + sheet->gap, GLYPH_MAX_SIDE)
                                        : sheet->frames.width),
    };
    for (int y = ink.top; y < ink.bottom; y++) {
        uint8_t *row = buffer_add(&sheet->bits, NULL, (size_t)glyph_row_bytes(size.x));
        for (int x = 0; x < size.x; x++) {
            row[x / 8] |= (uint8_t)(is_ink(sheet, frame, ink.left + x, y) << (7 - x % 8));
        }
    }
}

static bool read_glyphs(Sheet *sheet, const PackedAsset *asset) {
    const char *characters = asset->config.characters;
    Bytes rest = bytes_of_string(characters ? characters : "");
    Table seen = {0};
    for (int frame = 0; frame < sheet->frames.frames && (rest.size || !characters); frame++) {
        uint32_t codepoint = characters ? utf8_take(&rest) : (uint32_t)(' ' + frame);
        if (codepoint != ' ' && codepoint <= UNICODE_LAST && table_add(&seen, codepoint)) {
            add_glyph(sheet, frame, codepoint);
        }
    }
    if (rest.size) {
        return report_error(
            asset->config.where,
            "%s has %d frames, which leaves none for '%.*s'. Correct `frame` or `characters`.",
            asset->path, sheet->frames.frames, WORD_ARGS(rest));
    }
    return true;
}

// A sheet often has only capitals, or only small letters.
static void fill_other_case(Sheet *sheet) {
    bool has[128] = {false};
    EACH(glyph, &sheet->glyphs) {
        has[glyph->codepoint < COUNT_OF(has) ? glyph->codepoint : 0] = true;
    }
    for (size_t i = 0, count = sheet->glyphs.count; i < count; i++) {
        Glyph twin = sheet->glyphs.items[i];
        twin.codepoint ^= 'a' ^ 'A';
        if ((twin.codepoint | ('a' ^ 'A')) - 'a' < 26 && !has[twin.codepoint]) {
            *LIST_ADD(&sheet->glyphs) = twin;
        }
    }
}

static int by_codepoint(const void *left, const void *right) {
    return (int)((const Glyph *)left)->codepoint - (int)((const Glyph *)right)->codepoint;
}

static void store(Sheet *sheet, Buffer *out) {
    Picture frames = sheet->frames;
    GlyphsHeader is = {frames.height, frames.height,
                       sheet->gap ? (frames.width + 1) / 2 : frames.width,
                       (uint32_t)sheet->glyphs.count};
    qsort(sheet->glyphs.items, sheet->glyphs.count, sizeof(Glyph), by_codepoint);
    EACH(glyph, &sheet->glyphs) {
        glyph->offset += (uint32_t)(sizeof is + sheet->glyphs.storage.size);
    }
    buffer_add(out, &is, sizeof is);
    buffer_add(out, sheet->glyphs.items, sheet->glyphs.storage.size);
    buffer_add(out, sheet->bits.data, sheet->bits.size);
}

bool import_sheet_font(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Point frame = asset->config.cut.frame;
    if (!frame.x || max_int(frame.x, frame.y) > GLYPH_MAX_SIDE) {
        return report_error(
            asset->config.where,
            "a font's sheet needs the size of one character, up to %d pixels a side. Give it, as in `frame = 6x8`.",
            GLYPH_MAX_SIDE);
    }
    Raster raster;
    PackedAsset cut = *asset;
    if (!raster_load(packer, asset->path, &raster) ||
        !frames_cut(&cut, raster_to_picture(raster))) {
        return false;
    }
    Sheet sheet = {cut.picture, paper_of(&cut.picture), .gap = asset->config.gap};
    if (has_several_inks(&sheet)) {
        report_warning(
            asset_where(asset),
            "a font has one colour, so all of this one's are drawn alike. Leave out any outline or shadow, and add those with ct_text_style.");
    }
    if (!read_glyphs(&sheet, asset)) {
        return false;
    }
    if (!sheet.glyphs.items) {
        return report_error(asset_where(asset),
                            "the font's frames are all empty. Draw its characters.");
    }
    fill_other_case(&sheet);
    store(&sheet, &asset->bytes);
    return true;
}
