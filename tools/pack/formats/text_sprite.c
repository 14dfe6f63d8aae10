// .sprite files: see docs/assets.md.
#include <ctype.h>

#include "tools/pack/data/frames.h"
#include "tools/pack/formats/legend.h"
#include "tools/pack/formats/readers.h"

typedef struct {
    Drawing drawing;
    Pixel *colours; // For each line of the legend.
    Picture picture;
} SpriteReader;

// A key of one character is a colour, and a longer one names an animation.
static bool read_legend_line(PackedAsset *asset, const LegendLine *line, const Palette *palette,
                             Pixel *pixel) {
    if (word_is(line->key, " ")) {
        return report_error(line->where, "spaces divide frames here. Use another character.");
    }
    return character_count(line->key) == 1 ? legend_colour(line->where, line->value, palette, pixel)
                                           : legend_animation(line, &asset->animations);
}

static Pixel pixel_for(SpriteReader *reader, Where where, Bytes character) {
    const LegendLine *line = drawing_look_up(&reader->drawing, character);
    int c = tolower(character.data[0]);
    if (line) {
        return reader->colours[line - reader->drawing.legend.items];
    }
    if (isxdigit(c)) {
        return PIXEL_INDEX + (Pixel)(isdigit(c) ? c - '0' : c - 'a' + 10);
    }
    if (c != '.') {
        drawing_report_unknown(&reader->drawing, where, character, "red");
    }
    return PIXEL_NONE;
}

static int word_count(Bytes text) {
    int count = 0;
    while (word_take(&text).size) {
        count++;
    }
    return count;
}

// Reads row `y` of `across` frames that lie side by side.
static bool read_row(SpriteReader *reader, const Row *row, int y, int across, Pixel *first_frame) {
    const Picture *picture = &reader->picture;
    if (word_count(row->text) != across) {
        return report_error(row->where,
                            "this row has %d frames side by side, and the one above has "
                            "%d. Spaces divide frames; a transparent pixel is '.'.",
                            word_count(row->text), across);
    }
    Bytes rest = row->text;
    for (int frame = 0; frame < across; frame++) {
        Bytes word = word_take(&rest);
        if (character_count(word) != picture->width) {
            return report_error(row->where,
                                "this row is %d pixels wide, and the first is %d. Make "
                                "them equal.",
                                character_count(word), picture->width);
        }
        Pixel *to = first_frame + ((size_t)frame * picture->height + y) * picture->width;
        while (word.size) {
            *to++ = pixel_for(reader, row->where, character_take(&word));
        }
    }
    return true;
}

static bool read_frames(SpriteReader *reader) {
    const Drawing *drawing = &reader->drawing;
    Picture *picture = &reader->picture;
    Bytes top = drawing->rows.items[0].text;
    picture->width = character_count(word_take(&top));
    picture->height = drawing_part_height(drawing, 0);
    Buffer pixels = {0};
    for (size_t first = 0; first < drawing->rows.count; first += (size_t)picture->height) {
        const Row *rows = &drawing->rows.items[first];
        int across = word_count(rows->text);
        uint64_t frame_pixels = (uint64_t)picture->width * picture->height;
        if (drawing_part_height(drawing, first) != picture->height) {
            return report_error(rows->where,
                                "this frame has %d rows, and the first has %d. Make "
                                "them equal.",
                                drawing_part_height(drawing, first), picture->height);
        }
        picture->frames += across;
        if (max_int(picture->width, picture->height) > SPRITE_MAX_SIDE ||
            frame_pixels * (uint64_t)picture->frames > PICTURE_MAX_PIXELS) {
            return report_error(rows->where,
                                "a sprite may have %d pixels a side and %d in all. "
                                "Split it.",
                                SPRITE_MAX_SIDE, PICTURE_MAX_PIXELS);
        }
        Pixel *added = buffer_add(&pixels, NULL, (size_t)frame_pixels * across * sizeof(Pixel));
        for (int y = 0; y < picture->height; y++) {
            if (!read_row(reader, &rows[y], y, across, added)) {
                return false;
            }
        }
    }
    picture->pixels = (Pixel *)pixels.data;
    return drawing->unknown.count == 0;
}

bool text_sprite_parse(TextFile *file, const Assets *all, PackedAsset *asset) {
    SpriteReader reader = {0};
    if (!drawing_read(&reader.drawing, *file, ASSET_SPRITE)) {
        return false;
    }
    if (legend_setting(&reader.drawing, "mode")) {
        return character_art_read(asset, all, &reader.drawing);
    }
    bool ok = true;
    Pixel *colour = reader.colours = heap_take(reader.drawing.legend.count, sizeof(Pixel));
    EACH(line, &reader.drawing.legend) {
        ok &= read_legend_line(asset, line, &all->palette, colour++);
    }
    return read_frames(&reader) && ok && frames_cut(asset, reader.picture);
}
