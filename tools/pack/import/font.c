// Fonts, through FreeType: bitmaps as they are, and outlines at the size they were drawn for.
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BDF_H
#include <iconv.h>
#include <math.h>
#include <stdlib.h>

#include "kernel/base/utf8.h"
#include "tools/pack/import/importer.h"

enum { FONT_MAX_BYTES = 32 * MIB, LEAST_SIZE = 4, MOST_SIZE = 64, SMOOTH_SIZE = 12 };

typedef struct {
    Where where;
    FT_Face face;
    FT_Int32 load_flags;
    iconv_t converter; // From an old encoding,
    bool has_converter;
    bool is_euc; // which may be of two bytes, each with its high bit left out.
    GlyphsHeader is;
    LIST(Glyph) glyphs;
    Buffer bits;
} FontReader;

typedef LIST(double) Distances;

// How far the points of some letters lie from the first of each, in the font's units.
static Distances sample_outlines(FT_Face face) {
    enum { ENOUGH = 2000, MOST_TRIED = 256 };
    Distances distances = {0};
    FT_UInt index = 0;
    FT_ULong code = FT_Get_Next_Char(face, '/', &index);
    for (int tried = 0; index && tried < MOST_TRIED && distances.count < ENOUGH; tried++) {
        const FT_Outline *outline = &face->glyph->outline;
        bool is_loaded = !FT_Load_Glyph(face, index, FT_LOAD_NO_SCALE);
        for (int i = 1; is_loaded && i < min_int(outline->n_points, ENOUGH); i++) {
            *LIST_ADD(&distances) = (double)outline->points[i].x - (double)outline->points[0].x;
            *LIST_ADD(&distances) = (double)outline->points[i].y - (double)outline->points[0].y;
        }
        code = FT_Get_Next_Char(face, code, &index);
    }
    return distances;
}

// The mean distance from a grid of this unit, in its pixels: 0.25 for points at random.
static double misfit(const Distances *distances, double unit) {
    double sum = 0;
    size_t count = 0;
    EACH(distance, distances) {
        sum += fabs(*distance / unit - round(*distance / unit));
        count += *distance != 0;
    }
    return count ? sum / (double)count : 1;
}

// The size at which a pixel font's squares are pixels: that of the coarsest grid that its outlines
// lie on. It need not be whole. Zero for a smooth font.
static double drawn_size(FT_Face face) {
    const double close_enough = 0.04;
    Distances distances = sample_outlines(face);
    double best = close_enough;
    double size = 0;
    for (int unit = face->units_per_EM / LEAST_SIZE;
         unit * MOST_SIZE >= face->units_per_EM && unit > 1; unit--) {
        double apart = misfit(&distances, unit);
        if (apart < best) {
            best = apart;
            size = (double)face->units_per_EM / unit;
        } else if (size > 0) {
            break;
        }
    }
    return size > 0 && misfit(&distances, face->units_per_EM / round(size)) < close_enough
               ? round(size)
               : size;
}

static bool choose_strike(FontReader *reader, int wanted) {
    FT_Face face = reader->face;
    for (int i = 0; i < face->num_fixed_sizes; i++) {
        if (!wanted || (face->available_sizes[i].y_ppem + 32) / 64 == wanted) {
            return !FT_Select_Size(face, i);
        }
    }
    return false;
}

static bool choose_size(FontReader *reader, int wanted) {
    FT_Face face = reader->face;
    reader->load_flags = FT_LOAD_TARGET_MONO;
    if (choose_strike(reader, wanted)) {
        return true;
    }
    if (!FT_IS_SCALABLE(face)) {
        return report_error(reader->where, "this font has no bitmaps of that size. Remove `size`.");
    }
    double drawn = drawn_size(face);
    double size = wanted ? wanted : drawn > 0 ? drawn : SMOOTH_SIZE;
    if (!wanted && drawn == 0) {
        report_warning(reader->where,
                       "this is no pixel font, so it is drawn %d pixels to the em. Choose with "
                       "`size` under [asset %s] in cart.ini.",
                       SMOOTH_SIZE, path_stem(reader->where.path));
    }
    // Hinting helps curves, and would only bend squares.
    reader->load_flags |= drawn > 0 ? FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP : 0;
    // As a scale, since TrueType would round a size to whole pixels.
    FT_Fixed scale = lround(size * 64 * 65536 / max_int(face->units_per_EM, 1));
    FT_Size_RequestRec request = {FT_SIZE_REQUEST_TYPE_SCALES, scale, scale, 0, 0};
    return !(drawn > 0 ? FT_Request_Size(face, &request)
                       : FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size)) ||
           report_error(reader->where,
                        "the font cannot be drawn at that size. Set another `size`.");
}

// A BDF names its encoding as X11 did. This is what iconv calls it.
static const char *name_encoding(FontReader *reader, const char *registry, const char *encoding) {
    // By how the registry starts, since a year or a maker may follow.
    static const char *const NAMES[][2] = {
        {"JISX0208", "EUC-JP"}, {"GB2312", "EUC-CN"}, {"KSC5601", "EUC-KR"}, {"KSX1001", "EUC-KR"},
        {"JISX0201", "CP932"},  {"BIG5", "BIG5"},     {"GBK", "GBK"},        {"TIS620", "TIS-620"}};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!strncasecmp(registry, NAMES[i][0], strlen(NAMES[i][0]))) {
            reader->is_euc = !strncmp(NAMES[i][1], "EUC", 3);
            return NAMES[i][1];
        }
    }
    return !strncasecmp(encoding, "CP", 2) ? encoding
           : !strcasecmp(registry, "IBM")  ? heap_format("IBM%s", encoding)
                                           : heap_format("%s-%s", registry, encoding);
}

// One that iconv does not know is taken for Unicode.
static void choose_encoding(FontReader *reader) {
    FT_Face face = reader->face;
    const char *registry = NULL;
    const char *encoding = NULL;
    if (face->charmap && face->charmap->encoding == FT_ENCODING_UNICODE) {
        return;
    }
    if (face->num_charmaps == 0 || FT_Set_Charmap(face, face->charmaps[0]) ||
        FT_Get_BDF_Charset_ID(face, &encoding, &registry) || !registry || !encoding) {
        return;
    }
    reader->converter = iconv_open("UTF-32LE", name_encoding(reader, registry, encoding));
    reader->has_converter = (intptr_t)reader->converter != -1;
}

// Above UNICODE_LAST if it stands for no character.
static uint32_t codepoint_of(const FontReader *reader, FT_ULong code) {
    enum { SYMBOLS = 0xF000 }; // Where Windows keeps the characters of a symbol font.
    if (!reader->has_converter) {
        bool is_symbol = reader->face->charmap->encoding == FT_ENCODING_MS_SYMBOL;
        return (uint32_t)(is_symbol && code >> 8 == SYMBOLS >> 8 ? code - SYMBOLS : code);
    }
    code |= reader->is_euc ? 0x8080 : 0;
    char bytes[2] = {(char)(code >> 8), (char)code};
    size_t in_left = code > 0xFF ? 2 : 1;
    uint32_t codepoint = UINT32_MAX;
    iconv(reader->converter, &(char *){bytes + 2 - in_left}, &in_left,
          &(char *){(char *)&codepoint}, &(size_t){sizeof codepoint});
    return codepoint;
}

static bool is_ink(const FT_Bitmap *bitmap, int x, int y) {
    int depth = bitmap->pixel_mode == FT_PIXEL_MODE_GRAY    ? 8
                : bitmap->pixel_mode == FT_PIXEL_MODE_GRAY4 ? 4
                : bitmap->pixel_mode == FT_PIXEL_MODE_GRAY2 ? 2
                                                            : 1;
    // FreeType passes on a BDF's glyph that has a size and no rows.
    return bitmap->buffer && x * depth / 8 < bitmap->pitch &&
           bitmap->buffer[y * bitmap->pitch + x * depth / 8] << x * depth % 8 & 0x80;
}

static Box ink_box(const FT_Bitmap *bitmap) {
    Box box = {0};
    for (int y = 0; y < (int)bitmap->rows; y++) {
        for (int x = 0; x < (int)bitmap->width; x++) {
            box = is_ink(bitmap, x, y) ? box_around(box, box_at(x, y, 1, 1)) : box;
        }
    }
    return box;
}

static void add_bits(FontReader *reader, const FT_Bitmap *bitmap, Box box) {
    for (int y = box.top; y < box.bottom; y++) {
        uint8_t *row = buffer_add(&reader->bits, NULL, (size_t)glyph_row_bytes(box_size(box).x));
        for (int x = 0; x < box_size(box).x; x++) {
            row[x / 8] |= (uint8_t)(is_ink(bitmap, box.left + x, y) << (7 - x % 8));
        }
    }
}

static bool add_glyph(FontReader *reader, uint32_t codepoint, FT_UInt index) {
    FT_GlyphSlot slot = reader->face->glyph;
    // Loading gives the bitmap's size, so one that is too large is never drawn.
    bool ok = !FT_Load_Glyph(reader->face, index, reader->load_flags);
    if (ok && (slot->bitmap.width > GLYPH_MAX_SIDE || slot->bitmap.rows > GLYPH_MAX_SIDE ||
               slot->advance.x / 64 >= GLYPH_MAX_SIDE || reader->bits.size > FONT_MAX_BYTES)) {
        return report_error(reader->where,
                            "a font may have glyphs of %d pixels a side, and %d MiB of them. Use a "
                            "smaller size.",
                            GLYPH_MAX_SIDE, FONT_MAX_BYTES / MIB);
    }
    if (!ok || FT_Render_Glyph(slot, FT_RENDER_MODE_MONO)) {
        return report_error(reader->where,
                            "the glyph for U+%04X is damaged. Export the font again.", codepoint);
    }
    Box ink = ink_box(&slot->bitmap);
    *LIST_ADD(&reader->glyphs) = (Glyph){
        .codepoint = codepoint,
        .offset = (uint32_t)reader->bits.size,
        .left = (int16_t)whole_within((double)slot->bitmap_left + ink.left, GLYPH_MAX_SIDE),
        .top = (int16_t)whole_within((double)reader->is.ascent - slot->bitmap_top + ink.top,
                                     GLYPH_MAX_SIDE),
        .width = (uint8_t)box_size(ink).x,
        .height = (uint8_t)box_size(ink).y,
        .advance = (uint8_t)max_i64((slot->advance.x + 32) / 64, 0),
    };
    add_bits(reader, &slot->bitmap, ink);
    return true;
}

static bool measure(FontReader *reader) {
    const FT_Size_Metrics *metrics = &reader->face->size->metrics;
    double ascent = (double)metrics->ascender;
    double descent = -(double)metrics->descender;
    if (reader->load_flags & FT_LOAD_NO_HINTING) { // FreeType has rounded those two outward.
        ascent = (double)FT_MulFix(reader->face->ascender, metrics->y_scale);
        descent = -(double)FT_MulFix(reader->face->descender, metrics->y_scale);
    }
    ascent = round(ascent / 64);
    double height = ascent + round(descent / 64);
    if (height < 1 || height > GLYPH_MAX_SIDE || fabs(ascent) > GLYPH_MAX_SIDE) {
        return report_error(reader->where,
                            "a line is %.0f pixels tall, and may be 1 to %d. Use another size.",
                            height, GLYPH_MAX_SIDE);
    }
    reader->is = (GlyphsHeader){(int)height, (int)ascent, max_int((int)height / 3, 1), 0};
    return true;
}

static bool read_glyphs(FontReader *reader) {
    FT_UInt index = 0;
    for (FT_ULong code = FT_Get_First_Char(reader->face, &index); index && code <= UNICODE_LAST;
         code = FT_Get_Next_Char(reader->face, code, &index)) {
        uint32_t codepoint = codepoint_of(reader, code);
        if (codepoint <= UNICODE_LAST && !add_glyph(reader, codepoint, index)) {
            return false;
        }
    }
    return reader->glyphs.count > 0 ||
           report_error(reader->where, "the font has no characters. Export it with Unicode codes.");
}

static int by_codepoint(const void *left, const void *right) {
    const Glyph *a = left;
    const Glyph *b = right;
    return a->codepoint != b->codepoint ? (int)a->codepoint - (int)b->codepoint
                                        : (int)a->offset - (int)b->offset;
}

static void store(FontReader *reader, Buffer *out) {
    qsort(reader->glyphs.items, reader->glyphs.count, sizeof(Glyph), by_codepoint);
    reader->is.count = (uint32_t)reader->glyphs.count;
    EACH(glyph, &reader->glyphs) {
        glyph->offset += (uint32_t)(sizeof reader->is + reader->glyphs.storage.size);
        if (glyph->codepoint == ' ' && glyph->advance > 0) {
            reader->is.space = glyph->advance;
        }
    }
    buffer_add(out, &reader->is, sizeof reader->is);
    buffer_add(out, reader->glyphs.items, reader->glyphs.storage.size);
    buffer_add(out, reader->bits.data, reader->bits.size);
}

// FreeType knows only a part of BDF 2.2, and wants spaces between words and a name for each
// glyph. An advance that is given for the whole font goes to each glyph, before any of its own.
static void simplify_bdf(TextFile *text, Buffer *out) {
    static const char *const UNUSED[] = {"ATTRIBUTES", "COMMENT", "CONTENTVERSION", "DWIDTH1",
                                         "METRICSSET", "SWIDTH",  "SWIDTH1",        "VVECTOR"};
    uint64_t usual_advance = UINT64_MAX;
    bool in_glyphs = false;
    for (Bytes line; text_file_next(text, &line);) {
        Bytes key = word_take(&line);
        line = word_trim(line);
        in_glyphs |= word_is(key, "CHARS");
        if (!in_glyphs && word_is(key, "DWIDTH")) {
            word_number(word_take(&line), UINT16_MAX, &usual_advance);
        } else if (word_find(key, UNUSED, COUNT_OF(UNUSED)) < 0) {
            bool is_name = word_is(key, "STARTCHAR") || word_is(key, "FONT");
            line = is_name && !line.size ? BYTES_OF("unnamed") : line;
            buffer_add(out, key.data, key.size);
            for (Bytes word = word_take(&line); word.size; word = word_take(&line)) {
                buffer_add(out, " ", 1);
                buffer_add(out, word.data, word.size);
            }
            buffer_add(out, "\n", 1);
        }
        if (word_is(key, "ENCODING") && in_glyphs && usual_advance <= UINT16_MAX) {
            buffer_format(out, "DWIDTH %u 0\n", (unsigned)usual_advance);
        }
    }
}

// A BDF declares its encoding, and its comments are often in that. Its keywords are ASCII.
static bool read_file(Packer *packer, const char *path, Buffer *file) {
    if (!word_is(bytes_of_string(path_extension(path)), "bdf")) {
        return source_read(packer, path, file);
    }
    Buffer content;
    if (!source_read_text(packer, path, &content)) {
        return false;
    }
    TextFile text = {packer_where(packer, path), text_after_mark(buffer_bytes(&content))};
    if (memchr(text.rest.data, '\0', text.rest.size)) {
        return text_file_begin(&text, text.where, text.rest);
    }
    simplify_bdf(&text, file);
    return true;
}

static bool read_face(FontReader *reader, FT_Library library, Bytes file, int size) {
    FT_Error error = FT_New_Memory_Face(library, file.data, (FT_Long)file.size, 0, &reader->face);
    if (error) {
        return report_error(reader->where,
                            "cannot read this as a font (FreeType's error 0x%02X). Export it again "
                            "as BDF or TTF.",
                            (unsigned)error);
    }
    choose_encoding(reader);
    bool ok = choose_size(reader, size) && measure(reader) && read_glyphs(reader);
    if (reader->has_converter) {
        iconv_close(reader->converter);
    }
    return ok;
}

bool import_font(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    FontReader reader = {.where = asset_where(asset)};
    FT_Library library = NULL;
    Buffer file = {0};
    if (!read_file(packer, asset->path, &file)) {
        return false;
    }
    if (FT_Init_FreeType(&library)) {
        return report_error(reader.where, "FreeType would not start. Free some memory.");
    }
    bool ok = read_face(&reader, library, buffer_bytes(&file), asset->config.font_size);
    if (ok) {
        store(&reader, &asset->bytes);
    }
    FT_Done_FreeType(library);
    return ok;
}
