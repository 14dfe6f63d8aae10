#include "tools/pack/import/legend.h"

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
    EACH(line, &drawing->legend) {
        if (bytes_equal(line->key, character)) {
            return line;
        }
    }
    return NULL;
}

// The `=` stands between spaces, so that any character can be a key.
static bool parse_legend_line(Bytes text, LegendLine *line) {
    line->key = word_take(&text);
    if (!bytes_equal(word_take(&text), BYTES_OF("="))) {
        return false;
    }
    const uint8_t *comment = memchr(text.data, ';', text.size);
    text.size = comment ? (uint32_t)(comment - text.data) : text.size;
    line->value = word_trim(text);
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
    return true;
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
        } else {
            *LIST_ADD(&drawing->rows) = (Row){file.where, text, starts_part};
            in_legend = starts_part = false;
        }
    }
    return ok && (drawing->rows.count > 0 ||
                  report_error((Where){path, 0}, "nothing is drawn here. Add rows of characters."));
}
