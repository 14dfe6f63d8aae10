#include "tools/pack/formats/legend.h"

#include <ctype.h>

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
        uint32_t at = (uint32_t)(rest.data - text.data);
        if (rest.data[0] == ';' || text_has_hash_comment_at(text, at)) {
            return bytes_slice(text, 0, at);
        }
        if (rest.data[0] != '\'' || !quoted_take(&rest).size) {
            utf8_take(&rest);
        }
    }
    return text;
}

// The `=` stands between spaces, so that any character can be a key: a no-break space too, though
// after the first character it is a plain one.
static bool parse_legend_line(Bytes text, LegendLine *line) {
    if (!text.size) {
        return false;
    }
    Bytes quoted = quoted_take(&text);
    Bytes rest = text;
    uint32_t first = quoted.size ? 0 : character_take(&rest).size;
    text = text_with_plain_spaces(text, first);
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

static bool is_blank(const Row *row) {
    return word_trim(row->text).size == 0;
}

// Tabs that start every row are indentation.
static void unindent(Drawing *drawing) {
    uint32_t tabs = UINT32_MAX;
    EACH(row, &drawing->rows) {
        tabs = is_blank(row) ? tabs
                             : min_u32(tabs, (uint32_t)strspn((const char *)row->text.data, "\t"));
    }
    EACH(row, &drawing->rows) {
        uint32_t skipped = min_u32(tabs, row->text.size);
        row->text = bytes_slice(row->text, skipped, row->text.size - skipped);
    }
}

// The spaces at the end of a line count only if nothing else follows them.
static Row row_of(Where where, Bytes line) {
    Bytes text = word_trim(line);
    uint32_t size = text.size ? (uint32_t)(text.data - line.data) + text.size
                              : min_u32((uint32_t)strspn((const char *)line.data, "\t"), line.size);
    uint32_t spaces = (uint32_t)strspn((const char *)line.data + size, " ");
    return (Row){where, bytes_slice(line, 0, size), size + spaces == line.size ? spaces : 0, false};
}

// Rows start with # too, so only more of the legend after it can tell.
static bool may_be_comment(Bytes text) {
    return text.size > 2 && !memcmp(text.data, "# ", 2) && isalpha(text.data[2]);
}

static bool read_lines(Drawing *drawing, TextFile file, const char *marker) {
    bool in_legend = true;
    bool starts_part = true;
    while (file.rest.size) {
        file.where.line++;
        Row row = row_of(file.where, line_take(&file.rest));
        Bytes text = word_trim(row.text);
        LegendLine line = {.where = file.where};
        if (text.size ? text.data[0] == ';' : !row.spaces && starts_part) {
            continue;
        }
        if (word_is(text_before_comment(text), marker)) {
            in_legend = false;
            starts_part = true;
        } else if (in_legend && parse_legend_line(text, &line)) {
            drawing->rows = (Rows){0}; // Those were blank lines and comments within the legend.
            starts_part = true;
            if (!add_legend_line(drawing, line)) {
                return false;
            }
        } else if (drawing->rows.count == DRAWING_MAX_ROWS) {
            return report_error(file.where, "a file may have %d rows. Split it.", DRAWING_MAX_ROWS);
        } else {
            row.starts_part = starts_part;
            *LIST_ADD(&drawing->rows) = row;
            starts_part = false;
            in_legend &= text.size == 0 || may_be_comment(text);
        }
    }
    return true;
}

// What the other rows tell about whether a blank line is one.
typedef struct {
    bool spaces_are_cells;
    uint32_t width; // Of the widest.
    bool has_spaces;
    bool has_dots;
    bool has_warned;
} Blanks;

// A line that spaces fill is a row. A shorter one may be a row that an editor has trimmed, or a gap
// in the text with a stray space. Where there is doubt, the author is told what was decided.
static bool is_row(Blanks *blanks, const Row *row, bool is_between) {
    if (!is_blank(row) || !blanks->spaces_are_cells) {
        return !is_blank(row);
    }
    bool is_full = row->spaces >= blanks->width;
    bool is_kept = is_full || (row->spaces && is_between && blanks->has_spaces);
    bool is_doubtful = is_kept              ? blanks->has_dots && !blanks->has_spaces
                       : blanks->has_spaces ? row->spaces || is_between
                                            : row->spaces && is_between;
    if (is_doubtful && !blanks->has_warned) {
        report_warning(row->where,
                       "%s, as are any like it. Fill out a row as the others are, and "
                       "remove a line that is none.",
                       is_kept ? "this line of spaces is a row" : "this blank line is skipped");
        blanks->has_warned = true;
    }
    return is_kept;
}

static void keep_rows_of_part(Rows *kept, Blanks *blanks, const Row *first, const Row *end) {
    const Row *top = first;
    const Row *bottom = end;
    while (top < end && is_blank(top)) {
        top++;
    }
    while (bottom > top && is_blank(bottom - 1)) {
        bottom--;
    }
    size_t before = kept->count;
    for (const Row *row = first; row < end; row++) {
        if (is_row(blanks, row, row > top && row < bottom)) {
            *LIST_ADD(kept) = (Row){row->where, row->text, row->spaces, false};
            kept->items[before].starts_part = true;
        }
    }
}

static void settle_blank_lines(Drawing *drawing, bool spaces_are_cells) {
    Blanks blanks = {spaces_are_cells, .width = 1};
    EACH(row, &drawing->rows) {
        blanks.width = (uint32_t)max_int((int)blanks.width, character_count(row->text));
        blanks.has_spaces |= memchr(row->text.data, ' ', row->text.size) != NULL;
        blanks.has_dots |= memchr(row->text.data, '.', row->text.size) != NULL;
    }
    Rows kept = {0};
    for (size_t first = 0, height = 0; first < drawing->rows.count; first += height) {
        height = (size_t)drawing_part_height(drawing, first);
        keep_rows_of_part(&kept, &blanks, &drawing->rows.items[first],
                          &drawing->rows.items[first + height]);
    }
    heap_free(drawing->rows.items);
    drawing->rows = kept;
}

bool drawing_read(Drawing *drawing, TextFile file, AssetKind kind) {
    *drawing = (Drawing){0};
    if (!read_lines(drawing, file, kind == ASSET_MAP ? "[layer]" : "[frame]")) {
        return false;
    }
    unindent(drawing);
    settle_blank_lines(drawing, kind == ASSET_MAP || legend_setting(drawing, "mode"));
    return drawing->rows.count > 0 ||
           report_error(where_whole(file.where), "nothing is drawn here. Add rows of characters.");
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
