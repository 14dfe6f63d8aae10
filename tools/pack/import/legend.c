#include "tools/pack/import/legend.h"

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"

Bytes character_take(Bytes *text) {
    Bytes before = *text;
    utf8_take(text);
    return bytes_slice(before, 0, before.size - text->size);
}

int character_count(Bytes text) {
    int count = 0;
    for (; text.size; count++) {
        utf8_take(&text);
    }
    return count;
}

const LegendLine *drawing_look_up(const Drawing *drawing, Bytes character) {
    uint32_t known = table_get(&drawing->by_key, hash_bytes(character.data, character.size, 0));
    return known ? &drawing->legend.items[known - 1] : NULL;
}

void drawing_report_unknown(Drawing *drawing, Where where, Bytes character, const char *example) {
    if (table_add(&drawing->unknown, hash_bytes(character.data, character.size, 0))) {
        report_error(
            where, "'%.*s' is not in the legend. Add a line such as `%.*s = %s` above the rows%s.",
            WORD_ARGS(character), WORD_ARGS(character), example,
            character.data[0] == '=' ? ", or if this is one, put spaces around its `=`" : "");
    }
}

Bytes quoted_take(Bytes *text) {
    Bytes rest = word_trim(*text);
    if (!rest.size || utf8_take(&rest) != '\'' || !rest.size) {
        return (Bytes){0};
    }
    Bytes character = character_take(&rest);
    if (!rest.size || utf8_take(&rest) != '\'') {
        return (Bytes){0};
    }
    *text = rest;
    return character;
}

static Bytes without_comment(Bytes text) {
    for (Bytes rest = text; rest.size;) {
        if (rest.data[0] == ';') {
            return bytes_slice(text, 0, (uint32_t)(rest.data - text.data));
        }
        if (rest.data[0] != '\'' || !quoted_take(&rest).size) {
            utf8_take(&rest);
        }
    }
    return text;
}

// The `=` stands between spaces, so that any character can be a key.
static bool parse_legend_line(Bytes text, LegendLine *line) {
    Bytes quoted = quoted_take(&text);
    line->key = quoted.size ? quoted : word_take(&text);
    if (!bytes_equal(word_take(&text), BYTES_OF("="))) {
        return false;
    }
    line->value = word_trim(without_comment(text));
    return true;
}

static bool add_legend_line(Drawing *drawing, LegendLine line) {
    if (drawing_look_up(drawing, line.key)) {
        return report_error(line.where, "'%.*s' is in the legend twice. Remove one.",
                            WORD_ARGS(line.key));
    }
    if (drawing->legend.count == LEGEND_MAX_ENTRIES) {
        return report_error(line.where, "a legend holds up to %d entries.", LEGEND_MAX_ENTRIES);
    }
    *LIST_ADD(&drawing->legend) = line;
    *table_slot(&drawing->by_key, hash_bytes(line.key.data, line.key.size, 0)) =
        (uint32_t)drawing->legend.count;
    return true;
}

// Tabs that start every row are indentation.
static void unindent(Drawing *drawing) {
    uint32_t tabs = UINT32_MAX;
    EACH(row, &drawing->rows) {
        tabs = min_u32(tabs, (uint32_t)strspn((const char *)row->text.data, "\t"));
    }
    EACH(row, &drawing->rows) {
        row->text = bytes_slice(row->text, tabs, row->text.size - tabs);
    }
}

bool drawing_read(Drawing *drawing, const char *path, const char *marker) {
    *drawing = (Drawing){0};
    TextFile file;
    bool ok = text_file_open(&file, path);
    bool in_legend = true;
    bool starts_part = true;
    for (Bytes text; ok && text_file_next(&file, &text);) {
        LegendLine line = {.where = file.where};
        if (word_trim(text).data[0] == ';') {
            continue;
        }
        if (word_is(word_trim(text), marker)) {
            in_legend = false;
            starts_part = true;
        } else if (in_legend && parse_legend_line(text, &line)) {
            ok = add_legend_line(drawing, line);
        } else if (drawing->rows.count == DRAWING_MAX_ROWS) {
            ok = report_error(file.where, "a file may have %d rows. Split it.", DRAWING_MAX_ROWS);
        } else {
            *LIST_ADD(&drawing->rows) = (Row){file.where, text, starts_part};
            in_legend = starts_part = false;
        }
    }
    unindent(drawing);
    return ok && (drawing->rows.count > 0 ||
                  report_error((Where){path, 0}, "nothing is drawn here. Add rows of characters."));
}

int drawing_part_height(const Drawing *drawing, size_t first) {
    size_t end = first + 1;
    while (end < drawing->rows.count && !drawing->rows.items[end].starts_part) {
        end++;
    }
    return (int)(end - first);
}

const LegendLine *legend_setting(const Drawing *drawing, const char *name) {
    EACH(line, &drawing->legend) {
        if (word_is(line->key, name)) {
            return line;
        }
    }
    return NULL;
}

bool legend_colour(Where where, Bytes value, const Palette *palette, Pixel *pixel) {
    const char *names[NAMED_COLOUR_COUNT];
    for (int i = 0; i < NAMED_COLOUR_COUNT; i++) {
        names[i] = NAMED_COLOURS[i].name;
    }
    value = word_is(value, "gray") ? BYTES_OF("grey") : value;
    int name = word_find(value, names, NAMED_COLOUR_COUNT);
    uint64_t index = 0;
    if (name >= 0) {
        *pixel = PIXEL_INDEX + palette_named(palette, name);
    } else if (word_is(value, "none") || word_is(value, "transparent")) {
        *pixel = PIXEL_NONE;
    } else if (value.size <= 3 && word_number(value, COLOUR_NONE, &index)) {
        *pixel = PIXEL_INDEX + (Pixel)index;
    } else if (!palette_parse_rgb(value, pixel)) {
        return report_error(where,
                            "'%.*s' is no colour. Give a name such as red, an index "
                            "from 0 to 255, #rrggbb or none.%s",
                            WORD_ARGS(value), report_suggestion(value, names, NAMED_COLOUR_COUNT));
    }
    return true;
}

bool legend_animation(const LegendLine *line, Animations *animations) {
    Bytes name = word_is(line->key, "animation") ? BYTES_OF("") : line->key;
    return animations_parse(animations, line->where, name, line->value);
}
