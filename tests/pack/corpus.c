// Other people's pictures, maps, palettes and fonts, through `cartty pack` and `cartty extract`.
#include "tests/support/corpus.h"

#include "gfx/colour.h"
#include "kernel/draw/font.h"
#include "kernel/draw/list.h"
#include "tests/support/studio.h"
#include "tools/pack/import/pictures/load.h"

typedef struct {
    const char *corpus;
    CorpusRow row;
    const char *facts; // These two are from notes.tsv.
    const char *notes;
    Cart cart;
    const char *warnings;
} Case;

static bool is_opaque(Argb pixel) {
    return pixel >> 31;
}

static Raster cropped(Raster raster) {
    Box box = {0};
    for (int y = 0; y < raster.size.y; y++) {
        for (int x = 0; x < raster.size.x; x++) {
            box = is_opaque(*raster_at(raster, x, y)) ? box_around(box, box_at(x, y, 1, 1)) : box;
        }
    }
    return raster_sample(raster, box, box_size(box));
}

// The mean of each 4x4 pixels, which is what dithering gets right.
static Raster blurred(Raster raster) {
    Raster small = raster_new((Point){raster.size.x / 4, raster.size.y / 4});
    for (int i = 0; i < small.size.x * small.size.y; i++) {
        for (int shift = 0; shift < 32; shift += 8) {
            Argb sum = 0;
            for (int j = 0; j < 16; j++) {
                sum += *raster_at(raster, i % small.size.x * 4 + j % 4,
                                  i / small.size.x * 4 + j / 4) >>
                           shift &
                       255;
            }
            small.pixels[i] |= sum / 16 << shift;
        }
    }
    return small;
}

static int widest_gap(Argb a, Argb b) {
    int gap = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        gap = max_int(gap, abs_int((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    }
    return gap;
}

static void compare(const Case *c, Raster ours, Raster theirs) {
    const char *path = c->row.path;
    bool fits = strtol(c->row.rest, NULL, 10) <= PALETTE_MAX_COLOURS - NAMED_COLOUR_COUNT;
    int64_t error = 0;
    int64_t opaque = 0;
    int gap = 0;
    for (int i = 0; i < theirs.size.x * theirs.size.y; i++) {
        Argb a = ours.pixels[i];
        Argb b = theirs.pixels[i];
        assert_quietly(is_opaque(a) == is_opaque(b), "%s: alpha at %d,%d", path, i % theirs.size.x,
                       i / theirs.size.x);
        if (is_opaque(b)) {
            opaque++;
            error += rgb_distance(a & 0xFFFFFF, b & 0xFFFFFF);
            gap = max_int(gap, widest_gap(a, b));
        }
    }
    if (fits) {
        ck_assert_msg(gap <= (strstr(c->notes, "blend mode") || strstr(c->notes, "cel opacity")),
                      "%s is off by %d", path, gap);
    } else {
        assert_contains(c->warnings, "quantised");
        // As a root mean square, within the 12 levels a channel that evenly spread colours allow.
        ck_assert_msg(error <= 9 * 12 * 12 * opaque, "%s is off by %lld in %lld pixels", path,
                      (long long)error, (long long)opaque);
    }
}

static bool has_translucent_tiles(const Map *map) {
    bool found = false;
    for (uint32_t i = 0; i < map->is.layer_count; i++) {
        MapLayer layer = map_layer(map, i);
        found |=
            layer.pattern != PATTERN_SOLID && !(layer.flags & (LAYER_HIDDEN | LAYER_IS_PICTURE));
    }
    return found;
}

static void check_picture(const Case *c, const char *constant, const char *reference) {
    Raster ours = extracted(constant);
    Raster theirs = read_raster(path_join(c->corpus, reference));
    if (strstr(c->notes, "frame 0 only")) {
        ours = raster_sample(ours, box_at(0, 0, theirs.size.x, theirs.size.y), theirs.size);
    }
    if (strstr(c->notes, "size is not map size")) {
        ours = cropped(ours);
        theirs = cropped(theirs);
    }
    ck_assert_msg(ours.size.x == theirs.size.x && ours.size.y == theirs.size.y, "%s is %dx%d",
                  c->row.path, ours.size.x, ours.size.y);
    Asset asset = asset_named(&c->cart, constant);
    Map map = asset.kind == ASSET_MAP ? map_of(asset.bytes) : (Map){0};
    compare(c, has_translucent_tiles(&map) ? blurred(ours) : ours,
            has_translucent_tiles(&map) ? blurred(theirs) : theirs);
    heap_free(ours.pixels);
    heap_free(theirs.pixels);
}

static bool has_size(const char *facts, const char *name, Point size) {
    return strstr(heap_format("%s ", facts), heap_format("%s=%dx%d ", name, size.x, size.y));
}

// Before the palette, so that blending is checked where there are too many colours for that.
static void check_flattening(const Case *c) {
    Raster ours;
    Raster theirs = read_raster(path_join(c->corpus, c->row.expected));
    ck_assert(raster_load(&(Packer){0}, c->row.path, &ours));
    for (int i = 0; i < ours.size.x * ours.size.y; i++) {
        Argb expected = *raster_at(theirs, i % ours.size.x, i / ours.size.x);
        assert_quietly(ours.pixels[i] >> 24 == expected >> 24 &&
                           (!is_opaque(expected) || widest_gap(ours.pixels[i], expected) <= 1),
                       "%s has %08x for %08x", c->row.path, ours.pixels[i], expected);
    }
}

static void check_aseprite(const Case *c) {
    if (strchr(c->row.expected, '/')) {
        check_flattening(c);
    }
    Bytes bytes = asset_named(&c->cart, "SPR_IT").bytes;
    Sprite sprite = sprite_of(bytes);
    ck_assert(has_size(c->facts, "size", (Point){sprite.width, sprite.height}));
    ck_assert_int_eq(sprite.frames, corpus_fact(c->facts, "frames"));
    ck_assert_int_eq(extracted("SPR_IT").size.x, sprite.width * sprite.frames);
    ck_assert_int_eq(animation_count(bytes), corpus_fact(c->facts, "tags") + (sprite.frames > 1));
    if (sprite.frames > 1) {
        Bytes steps = animation_at(bytes, 0).steps;
        ck_assert_int_eq(get_u32(steps.data + steps.size - 4), corpus_fact(c->facts, "ms"));
    }
}

static void check_ldtk(const Case *c) {
    int levels = 0;
    uint32_t entities = 0;
    for (uint32_t i = 0; i < asset_count(&c->cart); i++) {
        Asset asset = asset_at(&c->cart, i);
        if (asset.kind == ASSET_MAP && !word_is(asset.name, "MAP_IT")) {
            levels++;
            entities += map_of(asset.bytes).is.object_count;
        }
    }
    ck_assert_int_eq(levels, corpus_fact(c->facts, "levels"));
    ck_assert_int_eq(entities, corpus_fact(c->facts, "entities"));
    ck_assert(has_size(c->facts, "size0", extracted("MAP_IT").size));
    // The one project with references for further levels calls them B and C.
    for (int level = 1; level < levels && strstr(c->row.expected, "level0"); level++) {
        int stem = (int)(strlen(c->row.expected) - strlen("0.png"));
        check_picture(c, heap_format("MAP_IT_%c", 'A' + level),
                      heap_format("%.*s%d.png", stem, c->row.expected, level));
    }
}

static void check_palette(const Case *c) {
    Raster colours = extracted("PALETTE");
    int count = (int)corpus_fact(c->facts, "colours");
    ck_assert_int_eq(colours.size.x, min_int(count, PALETTE_MAX_COLOURS));
    ck_assert_int_eq(colours.pixels[0] & 0xFFFFFF, corpus_fact(c->facts, "first"));
    if (count > PALETTE_MAX_COLOURS) {
        assert_contains(c->warnings, "255 is transparent");
    } else {
        ck_assert_int_eq(colours.pixels[count - 1] & 0xFFFFFF, corpus_fact(c->facts, "last"));
    }
}

static int ink_of(const uint8_t *bits, int width, int height) {
    int ink = 0;
    for (int i = 0; i < glyph_row_bytes(width) * height; i++) {
        ink += __builtin_popcount(bits[i]);
    }
    return ink;
}

static void check_font(const Case *c) {
    Font font = font_in(&c->cart, asset_named(&c->cart, "FNT_IT").id);
    GlyphsHeader is = glyphs_header(font.asset);
    long long unencoded = strtoll(shell("grep -c '^ENCODING -1' '%s'", c->row.path).out, NULL, 10);
    ck_assert_int_eq(is.count + unencoded, corpus_fact(c->facts, "glyphs"));
    ck_assert_int_eq(is.ascent, corpus_fact(c->facts, "ascent"));
    ck_assert_int_eq(is.height - is.ascent, corpus_fact(c->facts, "descent"));
    int ink = 0;
    int advance = 0;
    for (uint32_t codepoint = ' '; codepoint <= '~'; codepoint++) {
        Letter letter = font_letter(&font, codepoint);
        ink += ink_of(letter.bits, box_size(letter.box).x, box_size(letter.box).y);
        advance += letter.advance;
    }
    ck_assert_int_eq(ink, corpus_fact(c->facts, "ink"));
    ck_assert_int_eq(advance, corpus_fact(c->facts, "advance"));

    int unseen = 0;
    for (uint32_t i = 0; i < is.count; i++) {
        Glyph glyph = glyph_at(font.asset, i);
        unseen += ink_of(font.asset.data + glyph.offset, glyph.width, glyph.height);
    }
    Raster sheet = extracted("FNT_IT");
    for (int i = 0; i < sheet.size.x * sheet.size.y; i++) {
        unseen -= is_opaque(sheet.pixels[i]);
    }
    ck_assert_int_eq(unseen, 0);
}

static void check_case(Case *c) {
    bool is_palette = !strcmp(c->row.kind, "palette");
    const char *ini = heap_format(is_palette ? "[screen]\npalette = %s" : "[asset it]\nfile = %s",
                                  heap_format("corpus%s", c->row.path + strlen(c->corpus)));
    Outcome run = try_packing(ini);
    if (!strncmp(c->row.expected, "refuse:", strlen("refuse:"))) {
        char *cause = heap_format("%s", c->row.expected + strlen("refuse:"));
        const char *message = strstr(run.err, "error:");
        ck_assert_msg(run.status == 1 && message && strcasestr(message, strsep(&cause, "-")),
                      "%s: %s", c->row.path, run.err);
        return;
    }
    Error err;
    ck_assert_msg(run.status == 0 && cart_open(&c->cart, read_file("game.cart"), &err), "%s",
                  run.err);
    c->warnings = run.err;
    if (!strncmp(c->row.expected, "expected/", strlen("expected/"))) {
        check_picture(c, strcmp(c->row.kind, "map") ? "SPR_IT" : "MAP_IT", c->row.expected);
    }
    const char *extension = path_extension(c->row.path);
    if (!strncmp(extension, "ase", 3)) {
        check_aseprite(c);
    } else if (!strcmp(extension, "ldtk")) {
        check_ldtk(c);
    } else if (is_palette) {
        check_palette(c);
    } else if (!strcmp(c->row.kind, "font")) {
        check_font(c);
    }
}

static const char *const KINDS[] = {"image", "animation", "map", "palette", "font"};

TEST_ROWS(every_real_file_matches_its_reference, COUNT_OF(KINDS)) {
    const char *corpus = data_path("corpus");
    if (!corpus) {
        return;
    }
    shell_ok("mkdir game && ln -s '%s' game/corpus", corpus);
    int checked = 0;
    Bytes notes = read_file(path_join(corpus, "notes.tsv"));
    for (Bytes rows = read_file(path_join(corpus, "cases.tsv")); rows.size;) {
        CorpusRow listed = corpus_take_row(corpus, &rows);
        CorpusRow noted = corpus_take_row(corpus, &notes);
        ck_assert_str_eq(listed.path, noted.path);
        if (!strcmp(listed.kind, KINDS[row])) {
            check_case(&(Case){corpus, listed, noted.expected, noted.rest});
            checked++;
        }
    }
    ck_assert_int_gt(checked, 0);
}
