#include "tools/workbench/editors/documents/artwork.h"

#include <ctype.h>
#include <stdlib.h>

#include "gfx/colour.h"
#include "kernel/base/utf8.h"
#include "kernel/base/width.h"
#include "tools/pack/formats/readers.h"
#include "tools/workbench/editors/documents/history.h"

CellLook *artwork_add_look(Artwork *artwork, CellLook look) {
    *LIST_ADD(&artwork->looks) = look;
    *table_slot(&artwork->by_cell, look.cell) = (uint32_t)artwork->looks.count;
    if (look.cell < COUNT_OF(artwork->by_ascii)) {
        artwork->by_ascii[look.cell] = (uint16_t)artwork->looks.count;
    }
    return &artwork->looks.items[artwork->looks.count - 1];
}

const CellLook *artwork_look(const Artwork *artwork, uint32_t cell) {
    uint32_t place = cell < COUNT_OF(artwork->by_ascii) ? artwork->by_ascii[cell]
                                                        : table_get(&artwork->by_cell, cell);
    return place ? &artwork->looks.items[place - 1] : NULL;
}

Argb artwork_colour(const Artwork *artwork, uint32_t cell) {
    if (artwork->kind == ARTWORK_PNG) {
        return artwork->form.is_indexed && cell ? artwork->png.colours[cell - 1] : cell;
    }
    const CellLook *look = artwork_look(artwork, cell);
    return look ? look->colour : 0;
}

const char *pixel_meaning(Pixel pixel) {
    return pixel == PIXEL_NONE     ? "none"
           : pixel_is_index(pixel) ? heap_format("%u", pixel & 255)
                                   : heap_format("#%06x", pixel & PIXEL_RGB);
}

const char *artwork_meaning(const Artwork *artwork, uint32_t cell) {
    if (artwork->kind == ARTWORK_PNG && cell) {
        Argb colour = artwork_colour(artwork, cell);
        return colour >> 24 == 255 ? pixel_meaning(colour & PIXEL_RGB)
                                   : heap_format("#%06x%02x", colour & PIXEL_RGB, colour >> 24);
    }
    const CellLook *look = cell ? artwork_look(artwork, cell) : NULL;
    return cell == SKETCH_TAIL ? "tail" : look ? look->meaning : "none";
}

static uint32_t key_of_line(const LegendLine *line) {
    Bytes key = line->key;
    return character_count(key) == 1 ? utf8_take(&key) : 0;
}

static CellLook pixel_look(const Artwork *artwork, uint32_t cell, Pixel pixel, const char *value) {
    return (CellLook){cell, pixel_meaning(pixel), value, true,
                      .colour = argb_of(&artwork->palette, pixel)};
}

static void read_pixel_looks(Artwork *artwork) {
    EACH(line, &artwork->sketch.drawing.legend) {
        Pixel pixel = PIXEL_NONE;
        if (key_of_line(line) &&
            legend_colour(line->where, line->value, &artwork->palette, &pixel)) {
            artwork_add_look(
                artwork, pixel_look(artwork, key_of_line(line), pixel, heap_string(line->value)));
        }
    }
    for (const char *digit = "0123456789abcdefABCDEF"; *digit; digit++) {
        if (!artwork_look(artwork, (uint32_t)*digit)) {
            Pixel index = (Pixel)strtol((char[]){*digit, 0}, NULL, 16);
            artwork_add_look(artwork,
                             pixel_look(artwork, (uint32_t)*digit, PIXEL_INDEX + index, NULL));
        }
    }
}

static const char *style_words(ArtStyle style) {
    return heap_format("%s on %s%s", pixel_meaning(style.fg), pixel_meaning(style.bg),
                       style.bold ? " bold" : "");
}

static CellLook character_look(const Artwork *artwork, uint32_t cell, ArtStyle style,
                               const char *value) {
    uint32_t shown = style.shown_as ? style.shown_as : cell;
    return (CellLook){cell,
                      heap_format("'%s' %s", character_string(shown), style_words(style)),
                      value,
                      true,
                      argb_of(&artwork->palette, style.fg),
                      argb_of(&artwork->palette, style.bg),
                      .shown = shown,
                      .bold = style.bold};
}

static void read_character_looks(Artwork *artwork) {
    const Drawing *drawing = &artwork->sketch.drawing;
    const ArtStyle *styles = character_art_styles(drawing, &artwork->palette, &(Animations){0});
    artwork->usual_style = styles[drawing->legend.count];
    EACH(line, &drawing->legend) {
        if (key_of_line(line)) {
            artwork_add_look(artwork, character_look(artwork, key_of_line(line),
                                                     styles[line - drawing->legend.items],
                                                     heap_string(line->value)));
        }
    }
    CellArea all = artwork->sheet.whole;
    for (size_t i = 0; i < (size_t)all.size.x * all.size.y; i++) {
        if (all.cells[i] && all.cells[i] != SKETCH_TAIL && !artwork_look(artwork, all.cells[i])) {
            artwork_add_look(artwork,
                             character_look(artwork, all.cells[i], artwork->usual_style, NULL));
        }
    }
}

static void cut_up(Artwork *artwork, CellArea whole, const AssetConfig *config) {
    artwork->sheet = sheet_cut(whole, config->cut);
    artwork->is_cut = config->cut.frame.x > 0;
}

static bool read_sprite(const Assets *all, Artwork *artwork, TextFile file,
                        const AssetConfig *config) {
    PackedAsset asset = {.report = file.where.report, .path = file.where.path};
    TextFile again = file;
    if (!text_sprite_parse(&again, all, &asset) ||
        !animations_check(&asset.animations,
                          config->cut.frame.x ? INT32_MAX : asset.picture.frames) ||
        !sketch_read(&artwork->sketch, file, ASSET_SPRITE)) {
        return false;
    }
    heap_free(asset.picture.pixels);
    artwork->animations = asset.animations;
    artwork->sheet = artwork->sketch.sheet;
    artwork->kind = artwork->sketch.kind == ASSET_ART ? ARTWORK_CHARACTERS : ARTWORK_PIXELS;
    (artwork->kind == ARTWORK_PIXELS ? read_pixel_looks : read_character_looks)(artwork);
    if (artwork->kind == ARTWORK_PIXELS && artwork->sheet.frames == 1 && config->cut.frame.x) {
        cut_up(artwork, artwork->sheet.whole, config);
    }
    return true;
}

static inline uint32_t cell_of_value(const Artwork *artwork, uint32_t value) {
    if (artwork->form.is_indexed) {
        return artwork->png.colours[value] >> 24 ? value + 1 : 0;
    }
    return value >> 24 ? value : 0;
}

static bool read_png(Artwork *artwork, TextFile file, const AssetConfig *config) {
    if (!file.rest.size) {
        return report_error(file.where, "the file has gone.");
    }
    PngContent content = png_content_open(file.rest);
    artwork->kind = ARTWORK_PNG;
    artwork->png = content.head;
    png_form(content.file, &artwork->form);
    for (size_t i = 0; i < (size_t)content.head.size.x * content.head.size.y; i++) {
        content.values[i] = cell_of_value(artwork, content.values[i]);
    }
    cut_up(artwork, (CellArea){content.values, content.head.size.x, content.head.size}, config);
    return true;
}

// It may outlast the library, unless it is a map's.
static void *read_artwork(Project *project, Document *document, TextFile file) {
    Artwork *artwork = heap_take(1, sizeof *artwork);
    const Assets *all = &library_of(project)->assets;
    const PackedAsset *asset = library_asset(project, document);
    const AssetConfig *config = asset ? &asset->config : &(AssetConfig){0};
    artwork->document = document;
    artwork->palette = all->palette;
    if (document->kind == AS_MAP) {
        artwork->kind = ARTWORK_MAP;
        return artwork_read_tiles(project, artwork, file) ? artwork : NULL;
    }
    if (!(document->kind == AS_PNG ? read_png(artwork, file, config)
                                   : read_sprite(all, artwork, file, config))) {
        return NULL;
    }
    Animations own = {0};
    EACH(animation, &config->animations) {
        PackedAnimation *copy = LIST_ADD(&own);
        *copy = (PackedAnimation){heap_format("%s", animation->name), file.where,
                                  .plays = animation->plays};
        EACH(step, &animation->steps) {
            *LIST_ADD(&copy->steps) = *step;
        }
    }
    animations_override(&artwork->animations, &own);
    return artwork;
}

Artwork *artwork_of(Project *project, Document *document) {
    return document_model(project, document, read_artwork);
}

static bool first_error(const Report *report, Error *err) {
    return error_set(err, ERR_USAGE, "%s",
                     report->first ? report->first->text : "that cannot be painted here.");
}

// Besides a legend's colours, it takes #rrggbbaa.
static bool parse_colour(const Artwork *artwork, const char *meaning, Pixel *pixel, Argb *colour,
                         Error *err) {
    Report report = {0};
    bool has_alpha = *meaning == '#' && strlen(meaning) == 9;
    if (!legend_colour((Where){&report, "", 0},
                       (Bytes){(const uint8_t *)meaning, has_alpha ? 7 : (uint32_t)strlen(meaning)},
                       &artwork->palette, pixel)) {
        return first_error(&report, err);
    }
    *colour = argb_of(&artwork->palette, *pixel);
    *colour =
        has_alpha ? (*colour & PIXEL_RGB) | (Argb)strtol(meaning + 7, NULL, 16) << 24 : *colour;
    return true;
}

// A full palette gives its nearest colour.
static uint32_t indexed_cell_for(Artwork *artwork, Argb colour) {
    PngHead *png = &artwork->png;
    int nearest = 0;
    for (int i = 0, least = INT32_MAX; i < png->colour_count; i++) {
        int distance = rgb_distance(png->colours[i] & PIXEL_RGB, colour & PIXEL_RGB) +
                       4096 * abs_int((int)(png->colours[i] >> 24) - (int)(colour >> 24));
        nearest = distance < least ? i : nearest;
        least = min_int(least, distance);
    }
    if (png->colours[nearest] != colour && png->colour_count < RASTER_MAX_COLOURS) {
        png->colours[nearest = (int)png->colour_count++] = colour;
    }
    return (uint32_t)nearest + 1;
}

static uint32_t png_cell_for(Artwork *artwork, Argb colour) {
    PngForm form = artwork->form;
    if (!form.has_alpha && !form.is_indexed) {
        colour = colour >> 24 < 128 ? 0 : colour | 0xFF000000;
    }
    if (form.is_grey) {
        colour = (colour & 0xFF000000) | (uint32_t)rgb_brightness(colour & PIXEL_RGB) * 0x010101;
    }
    return !(colour >> 24) ? 0 : form.is_indexed ? indexed_cell_for(artwork, colour) : colour;
}

static const CellLook *find_meaning(const Artwork *artwork, const char *meaning) {
    EACH(look, &artwork->looks) {
        if (!strcmp(look->meaning, meaning) && look->cell != ' ') {
            return look;
        }
    }
    return NULL;
}

static uint32_t add_new(Artwork *artwork, CellLook look, uint32_t wanted) {
    look.cell = sketch_take_key(&artwork->sketch, wanted);
    look.is_written = !look.value;
    return artwork_add_look(artwork, look)->cell;
}

// A colour of the palette is written as its index, so that it follows the palette.
static uint32_t pixel_cell_for(Artwork *artwork, Pixel pixel) {
    const CellLook *known = find_meaning(artwork, pixel_meaning(pixel));
    for (uint32_t i = 0; !known && i < artwork->palette.count; i++) {
        pixel = artwork->palette.rgb[i] == pixel ? PIXEL_INDEX + i : pixel;
    }
    known = known ? known : find_meaning(artwork, pixel_meaning(pixel));
    return known ? known->cell
                 : add_new(artwork, pixel_look(artwork, 0, pixel, pixel_meaning(pixel)), 0);
}

static bool character_cell_for(Artwork *artwork, const char *meaning, uint32_t *cell, Error *err) {
    Report report = {0};
    LegendLine line = {{&report, "", 0}, .value = bytes_of_string(meaning)};
    Bytes quoted = quoted_take(&line.value);
    ArtStyle style = {quoted.size ? utf8_take(&quoted) : 0, PIXEL_NONE, PIXEL_NONE, false};
    if (!style.shown_as || !character_art_style(&line, &artwork->palette, &style)) {
        return first_error(&report, err);
    }
    CellLook look = character_look(artwork, 0, style, style_words(style));
    const CellLook *known = find_meaning(artwork, look.meaning);
    if (known) {
        *cell = known->cell;
        return true;
    }
    look.cell = sketch_take_key(&artwork->sketch, style.shown_as);
    if (look.cell != style.shown_as && unicode_width(style.shown_as) != 1) {
        return error_set(err, ERR_USAGE,
                         "a wide character has one pair of colours in each sprite.");
    }
    bool is_usual = !strcmp(look.value, style_words(artwork->usual_style));
    look.value = look.cell != style.shown_as ? look.meaning : is_usual ? NULL : look.value;
    look.is_written = !look.value;
    *cell = artwork_add_look(artwork, look)->cell;
    return true;
}

static bool tile_cell_for(Project *project, Artwork *artwork, const char *meaning, uint32_t *cell,
                          Error *err) {
    CellLook look;
    if (!artwork_read_tile(project, artwork, meaning, &look, err)) {
        return false;
    }
    const CellLook *known = find_meaning(artwork, look.meaning);
    *cell = known ? known->cell
                  : add_new(artwork, look,
                            look.object ? (uint8_t)tolower((uint8_t)*look.object) & 0x7F : 0);
    return true;
}

static bool cell_for(Project *project, Artwork *artwork, const char *meaning, uint32_t *cell,
                     Error *err) {
    Pixel pixel = PIXEL_NONE;
    Argb colour = 0;
    if (artwork->looks.count >= LEGEND_MAX_ENTRIES - 1 - artwork->animations.count &&
        !find_meaning(artwork, meaning)) {
        return error_set(err, ERR_NO_ROOM, "the legend is full, at %d lines.", LEGEND_MAX_ENTRIES);
    }
    if (artwork->kind == ARTWORK_MAP) {
        return tile_cell_for(project, artwork, meaning, cell, err);
    }
    if (artwork->kind == ARTWORK_CHARACTERS) {
        return character_cell_for(artwork, meaning, cell, err);
    }
    if (!parse_colour(artwork, meaning, &pixel, &colour, err)) {
        return false;
    }
    *cell = artwork->kind == ARTWORK_PNG ? png_cell_for(artwork, colour)
            : colour >> 24 < 128         ? 0
                                         : pixel_cell_for(artwork, pixel);
    return true;
}

bool artwork_cell_for(Project *project, Artwork *artwork, const char *meaning, uint32_t hint,
                      uint32_t *cell, Error *err) {
    bool can_be = artwork->kind != ARTWORK_PNG ||
                  (artwork->form.is_indexed && hint <= artwork->png.colour_count);
    *cell = !strcmp(meaning, "tail") && artwork->kind == ARTWORK_CHARACTERS ? SKETCH_TAIL : 0;
    if (*cell || !strcmp(meaning, "none")) {
        return true;
    }
    if (hint && can_be && !strcmp(artwork_meaning(artwork, hint), meaning)) {
        *cell = hint;
        return true;
    }
    const CellLook *known = find_meaning(artwork, meaning);
    if (known) {
        *cell = known->cell;
        return true;
    }
    return IN_HEAP(artwork->document->model_heap, cell_for(project, artwork, meaning, cell, err));
}

// The index for a pixel that has been erased, which may have to be added. -1 when there is no room.
static int clear_index(PngHead *png) {
    for (int i = 0; i < png->colour_count; i++) {
        if (!(png->colours[i] >> 24)) {
            return i;
        }
    }
    if (png->colour_count == RASTER_MAX_COLOURS) {
        return -1;
    }
    png->colours[png->colour_count] = 0;
    return (int)png->colour_count++;
}

// Colours that were only tried are left out of the palette.
static void trim_palette(PngHead *head, const PngContent *old, const uint32_t *values) {
    int64_t count = old->head.colour_count;
    for (size_t i = 0;
         head->colour_count > old->head.colour_count && i < (size_t)head->size.x * head->size.y;
         i++) {
        count = max_i64(count, (int64_t)values[i] + 1);
    }
    size_t rest = (size_t)(RASTER_MAX_COLOURS - count) * sizeof(Argb);
    memcpy(head->colours + count, old->head.colours + count, rest);
    head->colour_count = count;
}

// A transparent pixel that was so already keeps whatever colour it hid.
static Bytes write_png(Artwork *artwork, Error *err) {
    PngContent old = png_content_open(artwork->document->content);
    CellArea whole = artwork->sheet.whole;
    artwork->png.size = whole.size;
    Bytes content = png_content_new(&artwork->png, old.file);
    uint32_t *values = png_content_open(content).values;
    int clear = artwork->form.is_indexed ? -1 : 0;
    for (int y = 0; y < whole.size.y; y++) {
        const uint32_t *cells = area_at(whole, 0, y);
        uint32_t *row = values + (size_t)y * whole.size.x;
        int had = y < old.head.size.y ? old.head.size.x : 0;
        const uint32_t *was = old.values + (size_t)y * had;
        for (int x = 0; x < whole.size.x; x++) {
            if (cells[x]) {
                row[x] = cells[x] - artwork->form.is_indexed;
            } else if (x < had && !cell_of_value(artwork, was[x])) {
                row[x] = was[x];
            } else if (clear >= 0 || (clear = clear_index(&artwork->png)) >= 0) {
                row[x] = (uint32_t)clear;
            } else {
                error_set(err, ERR_NO_ROOM,
                          "this PNG's palette is full, and none of its colours is transparent.");
                return (Bytes){0};
            }
        }
    }
    PngHead head = artwork->png;
    trim_palette(&head, &old, values);
    memcpy((uint8_t *)content.data, &head, sizeof head);
    return content;
}

static Bytes write_text(Artwork *artwork, Error *err) {
    CellArea whole = artwork->sheet.whole;
    LIST(LegendChange) added = {0};
    bool has_unwritten = false;
    EACH(look, &artwork->looks) {
        has_unwritten |= !look->is_written;
    }
    for (size_t i = 0; has_unwritten && i < (size_t)whole.size.x * whole.size.y; i++) {
        CellLook *look = (CellLook *)artwork_look(artwork, whole.cells[i]);
        if (look && !look->is_written) {
            look->is_written = true;
            *LIST_ADD(&added) = (LegendChange){character_string(look->cell), look->value};
        }
    }
    AssetKind kind = artwork->kind == ARTWORK_MAP ? ASSET_MAP : ASSET_SPRITE;
    Sheet uncut = sheet_cut(whole, (Cutting){0});
    Bytes text =
        sketch_write(legend_write(artwork->document->content, kind, added.items, added.count), kind,
                     artwork->is_cut ? &uncut : &artwork->sheet);
    if (!text.data) {
        error_set(err, ERR_USAGE,
                  "that row would be read as a comment or a marker, so it cannot be written.");
    }
    return text;
}

bool artwork_commit(Project *project, Artwork *artwork, Error *err) {
    Document *document = artwork->document;
    Bytes content = (artwork->kind == ARTWORK_PNG ? write_png : write_text)(artwork, err);
    if (content.data) {
        document_replace(project, document, content);
    }
    // Where `.` is not empty, the writer may have taken a character of its own for that.
    if (content.data && artwork->kind != ARTWORK_CHARACTERS && !artwork_look(artwork, '.')) {
        document_keep_model(project, document);
    } else {
        document->model_key = 0;
    }
    return content.data != NULL;
}
