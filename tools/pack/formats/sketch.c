#include "tools/pack/formats/sketch.h"

#include "kernel/base/utf8.h"
#include "kernel/base/width.h"

enum { WIDEST_LINE = 100 }; // Of frames that are put side by side.

const char *character_string(uint32_t codepoint) {
    char *spelt = heap_take(UTF8_MAX + 1, 1);
    utf8_encode(codepoint, (uint8_t *)spelt);
    return spelt;
}

static bool means_nothing(const Sketch *sketch, uint32_t character) {
    uint8_t spelt[UTF8_MAX];
    const LegendLine *line =
        drawing_look_up(&sketch->drawing, (Bytes){spelt, utf8_encode(character, spelt)});
    bool is_none = line && (word_is(line->value, "none") ||
                            (sketch->kind == ASSET_SPRITE && word_is(line->value, "transparent")));
    if (sketch->kind == ASSET_ART) {
        return character == ' ' || (is_none && !sketch->spaces_have_meaning);
    }
    return line ? is_none : character == '.' || character == ' ';
}

static inline uint32_t cell_of(const Sketch *sketch, uint32_t character) {
    bool is_empty = character < 128 ? sketch->empty_ascii[character / 32] >> character % 32 & 1
                                    : means_nothing(sketch, character);
    return is_empty ? 0 : character;
}

// Returns how many cells it fills. With `characters` NULL, it only counts.
static int spread(AssetKind kind, Bytes text, uint32_t *characters) {
    int count = 0;
    for (uint32_t at = 0; at < text.size;) {
        uint32_t character = text.data[at];
        int width = 1;
        if (character < 0x80) {
            at++;
        } else {
            Bytes rest = bytes_slice(text, at, text.size - at);
            character = utf8_take(&rest);
            at = text.size - rest.size;
            width = kind == ASSET_ART ? unicode_width(character) : 1;
        }
        for (int i = 0; characters && i < width; i++) {
            characters[count + i] = i ? SKETCH_TAIL : character;
        }
        count += width;
    }
    return count;
}

// Takes what one frame has of a row.
static Bytes take_piece(AssetKind kind, Bytes *row) {
    if (kind == ASSET_SPRITE) {
        return word_take(row);
    }
    Bytes all = *row;
    *row = bytes_slice(all, all.size, 0);
    return all;
}

static int frames_across(AssetKind kind, Bytes row) {
    int count = 0;
    while (take_piece(kind, &row).size) {
        count++;
    }
    return max_int(count, 1);
}

static Sheet measure(const Sketch *sketch) {
    Point size = {1, 1};
    int frames = 0;
    int y = 0;
    EACH(row, &sketch->drawing.rows) {
        Bytes rest = row->text;
        y = row->starts_part ? 1 : y + 1;
        frames += row->starts_part ? frames_across(sketch->kind, rest) : 0;
        size = (Point){max_int(size.x, spread(sketch->kind, take_piece(sketch->kind, &rest), NULL)),
                       max_int(size.y, y)};
    }
    return sheet_new(size, frames);
}

static void read_cells(Sketch *sketch) {
    bool is_seen[128] = {0};
    int first = 0;
    int across = 0;
    int y = 0;
    EACH(row, &sketch->drawing.rows) {
        first += row->starts_part ? across : 0;
        across = row->starts_part ? frames_across(sketch->kind, row->text) : across;
        y = row->starts_part ? 0 : y + 1;
        Bytes rest = row->text;
        for (int frame = first; frame < first + across; frame++) {
            uint32_t *cells = area_at(sheet_frame(&sketch->sheet, frame), 0, y);
            for (int x = spread(sketch->kind, take_piece(sketch->kind, &rest), cells); x--;) {
                if (cells[x] >= 128 || !is_seen[cells[x]]) {
                    is_seen[cells[x] < 128 ? cells[x] : 0] = true;
                    table_add(&sketch->taken, cells[x]);
                }
                cells[x] = cells[x] == SKETCH_TAIL ? SKETCH_TAIL : cell_of(sketch, cells[x]);
            }
        }
    }
}

bool sketch_read(Sketch *sketch, TextFile file, AssetKind kind) {
    *sketch = (Sketch){0};
    if (!drawing_read(&sketch->drawing, file, kind)) {
        return false;
    }
    sketch->kind = kind != ASSET_MAP && legend_setting(&sketch->drawing, "mode") ? ASSET_ART : kind;
    sketch->spaces_have_meaning = drawing_look_up(&sketch->drawing, BYTES_OF(" ")) != NULL;
    for (uint32_t character = 0; character < 128; character++) {
        sketch->empty_ascii[character / 32] |= (uint32_t)means_nothing(sketch, character)
                                               << character % 32;
    }
    EACH(line, &sketch->drawing.legend) {
        if (character_count(line->key) == 1) {
            table_add(&sketch->taken, utf8_take(&(Bytes){line->key.data, line->key.size}));
        }
    }
    EACH(row, &sketch->drawing.rows) {
        row->text.size += kind == ASSET_MAP && sketch->spaces_have_meaning ? row->spaces : 0;
    }
    sketch->sheet = measure(sketch);
    read_cells(sketch);
    return true;
}

// A row may start with any of these, and a legend needs no quotes for them. After ASCII come
// alphabets, and then enough ideographs for the longest legend.
uint32_t sketch_take_key(Sketch *sketch, uint32_t wanted) {
    static const char ASCII[] = "#%&*+-/<>?@^_~!$:|ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ";
    static const uint32_t RANGES[][2] = {{'A', 'F'},       {'a', 'f'},      {'0', '9'},
                                         {0xC0, 0x24F},    {0x410, 0x44F},  {0x1401, 0x166C},
                                         {0xA500, 0xA60B}, {0x4E00, 0x9FA5}};
    bool is_digit = wanted < 0x80 && strchr("0123456789abcdefABCDEF", (int)wanted);
    if (wanted > ' ' && !(wanted < 0x80 && strchr(";'=[.", (int)wanted)) &&
        !(sketch->kind == ASSET_SPRITE && is_digit) && table_add(&sketch->taken, wanted)) {
        return wanted;
    }
    for (const char *key = ASCII; *key; key++) {
        if (table_add(&sketch->taken, (uint32_t)*key)) {
            return (uint32_t)*key;
        }
    }
    for (size_t i = sketch->kind == ASSET_SPRITE ? 3 : 0;; i++) { // There, digits are colours.
        ENSURE(i < COUNT_OF(RANGES));
        for (uint32_t key = RANGES[i][0]; key <= RANGES[i][1]; key++) {
            if (table_add(&sketch->taken, key)) {
                return key;
            }
        }
    }
}

static bool read_text(Sketch *sketch, Bytes text, AssetKind kind) {
    TextFile file;
    return text_file_begin(&file, (Where){&(Report){0}, "", 0}, text) &&
           sketch_read(sketch, file, kind);
}

static const char *legend_line(const char *key, const char *value) {
    return heap_format(strlen(key) == 1 && strchr(" ;", *key) ? "'%s' = %s" : "%s = %s", key,
                       value);
}

static int last_legend_line(const Drawing *drawing) {
    return drawing->legend.count ? drawing->legend.items[drawing->legend.count - 1].where.line : 0;
}

Bytes legend_write(Bytes text, AssetKind kind, const LegendChange *changes, size_t count) {
    Drawing drawing;
    TextFile file;
    if (!count || !text_file_begin(&file, (Where){&(Report){0}, "", 0}, text) ||
        !drawing_read(&drawing, file, kind)) {
        return text;
    }
    Rewrite rewrite = rewrite_open(text);
    int last = last_legend_line(&drawing);
    bool needs_gap = false;
    for (const LegendChange *change = changes; change < changes + count; change++) {
        const LegendLine *line = drawing_look_up(&drawing, bytes_of_string(change->key));
        int number = line ? line->where.line : 0;
        // One that had no-break spaces was copied, and is written anew.
        bool is_in_place = line && bytes_lie_in(line->value, text);
        if (is_in_place && change->value) {
            rewrite_set_part(&rewrite, number, line->value, change->value);
        } else if (line && change->value) {
            rewrite_set(&rewrite, number, legend_line(change->key, change->value));
        } else if (line) {
            rewrite_remove(&rewrite, number,
                           is_in_place ? line->value : rewrite_line(&rewrite, number));
        } else if (change->value) {
            rewrite_add_after(&rewrite, last, legend_line(change->key, change->value));
            needs_gap = !last;
        }
    }
    if (needs_gap) {
        rewrite_add_after(&rewrite, 0, "");
    }
    return rewrite_finish(&rewrite);
}

typedef struct {
    Sketch old;
    const Sheet *sheet;
    Rewrite rewrite;
    const char *marker;
    bool is_thorough; // Every row is written in full, and so that it cannot be taken for another
                      // line.
    uint32_t blank;   // For empty cells; it may be a space.
    uint32_t visible; // The same, where a space would be lost. Zero until it is needed.
    uint32_t *row;
} Writer;

static uint32_t visible_blank(Writer *w) {
    const LegendLine *space = drawing_look_up(&w->old.drawing, BYTES_OF(" "));
    const char *meaning = w->old.kind == ASSET_ART && space
                              ? heap_format("' ' %.*s", WORD_ARGS(space->value))
                              : "none";
    w->visible = w->visible || cell_of(&w->old, '.') ? w->visible : '.';
    EACH(line, &w->old.drawing.legend) {
        Bytes key = line->key;
        if (!w->visible && character_count(key) == 1 && word_is(line->value, meaning) &&
            !strchr(" ;", key.data[0])) {
            w->visible = utf8_take(&key);
        }
    }
    if (!w->visible) {
        bool has_dots = table_get(&w->old.taken, '.');
        w->visible = has_dots ? sketch_take_key(&w->old, '_') : '.';
        rewrite_add_after(&w->rewrite, last_legend_line(&w->old.drawing),
                          legend_line(character_string(w->visible), meaning));
    }
    return w->visible;
}

// A wide character that has lost either half loses both.
static uint32_t wanted_at(AssetKind kind, const uint32_t *cells, int x, int width) {
    if (kind != ASSET_ART || cells[x] < 0x80) {
        return cells[x];
    }
    if (cells[x] == SKETCH_TAIL) {
        return x && cells[x - 1] != SKETCH_TAIL && unicode_width(cells[x - 1]) == 2 ? SKETCH_TAIL
                                                                                    : 0;
    }
    return unicode_width(cells[x]) < 2 || (x + 1 < width && cells[x + 1] == SKETCH_TAIL) ? cells[x]
                                                                                         : 0;
}

// Adds one frame's row, with the old characters wherever they still mean the same.
static void add_piece(Writer *w, Buffer *line, Bytes old, const uint32_t *cells, bool is_full) {
    int width = w->sheet->cut.frame.x;
    int had = spread(w->old.kind, old, w->row);
    int length = is_full ? width : max_int(min_int(had, width), 1);
    bool is_same = !is_full;
    for (int x = 0; x < width; x++) {
        uint32_t cell = wanted_at(w->old.kind, cells, x, width);
        uint32_t was = x >= had                   ? 0
                       : w->row[x] == SKETCH_TAIL ? SKETCH_TAIL
                                                  : cell_of(&w->old, w->row[x]);
        w->row[x] = x < had && was == cell ? w->row[x] : cell;
        length = cell ? max_int(length, x + 1) : length;
        is_same &= was == cell;
    }
    if (is_same && old.data) {
        buffer_add(line, old.data, old.size);
        return;
    }
    for (int x = 0; x < length; x++) {
        uint32_t character = w->row[x] ? w->row[x] : w->blank;
        bool must_show = x == length - 1 || (w->is_thorough && x == 0);
        if (!character || (character == ' ' && !cell_of(&w->old, ' ') && must_show)) {
            character = visible_blank(w);
        }
        uint8_t spelt[UTF8_MAX];
        buffer_add(line, spelt, character == SKETCH_TAIL ? 0 : utf8_encode(character, spelt));
    }
}

// `row` is the one that it replaces, or NULL.
static const char *spell_row(Writer *w, const Row *row, int first, int across, int y,
                             bool is_full) {
    const Row *model = row ? row : w->old.drawing.rows.items;
    Bytes whole = rewrite_line(&w->rewrite, model->where.line);
    Buffer line = {0};
    buffer_add(&line, whole.data,
               row ? (size_t)(row->text.data - whole.data)
                   : strspn((const char *)whole.data, "\t"));
    Bytes rest = row ? row->text : BYTES_OF("");
    for (int frame = first; frame < first + across; frame++) {
        const uint8_t *gap = rest.data;
        Bytes old = take_piece(w->old.kind, &rest);
        buffer_add(&line, old.size ? gap : (const uint8_t *)" ",
                   old.size ? (size_t)(old.data - gap) : frame > first);
        add_piece(w, &line, row ? old : (Bytes){0}, area_at(sheet_frame(w->sheet, frame), 0, y),
                  is_full);
    }
    return buffer_string(&line);
}

static int rows_needed(CellArea frame) {
    for (int y = frame.size.y; y > 0; y--) {
        for (int x = 0; x < frame.size.x; x++) {
            if (*area_at(frame, x, y - 1)) {
                return y;
            }
        }
    }
    return 0;
}

static void write_part(Writer *w, const Row *rows, int had, int first, int across, bool is_full) {
    int height = !across   ? 0
                 : is_full ? w->sheet->cut.frame.y
                           : max_int(had, rows_needed(sheet_frame(w->sheet, first)));
    for (int y = 0; y < max_int(height, had); y++) {
        int number = rows[min_int(y, had - 1)].where.line;
        if (y >= height) {
            rewrite_remove(&w->rewrite, number, rewrite_line(&w->rewrite, number));
        } else if (y >= had) {
            rewrite_add_after(&w->rewrite, number, spell_row(w, NULL, first, across, y, true));
        } else {
            const char *line = spell_row(w, &rows[y], first, across, y, is_full);
            Bytes old = rewrite_line(&w->rewrite, number);
            old.size = (uint32_t)(rows[y].text.data + rows[y].text.size - old.data);
            if (!bytes_equal(old, bytes_of_string(line))) {
                rewrite_set(&w->rewrite, number, line);
            }
        }
    }
}

// The line of the marker between two rows, or zero.
static int marker_between(const Writer *w, int after, int before) {
    for (int number = before - 1; number > after; number--) {
        if (word_is(text_before_comment(rewrite_line(&w->rewrite, number)), w->marker)) {
            return number;
        }
    }
    return 0;
}

static void write_parts(Writer *w) {
    const Rows *rows = &w->old.drawing.rows;
    Point size = w->sheet->cut.frame;
    Point old_size = w->old.sheet.cut.frame;
    bool is_full = w->is_thorough || size.x != old_size.x || size.y != old_size.y ||
                   w->sheet->frames != w->old.sheet.frames;
    int most_across = w->old.kind == ASSET_SPRITE ? max_int(WIDEST_LINE / (size.x + 1), 1) : 1;
    int frame = 0;
    int last_line = 0;
    for (size_t first = 0, had = 0; first < rows->count; first += had) {
        const Row *top = &rows->items[first];
        had = (size_t)drawing_part_height(&w->old.drawing, first);
        int across = frames_across(w->old.kind, top->text);
        if (first + had == rows->count) {
            most_across = first && across == 1 ? 1 : most_across;
            across = max_int(across, most_across);
        }
        across = min_int(across, w->sheet->frames - frame);
        int marker = marker_between(w, last_line, top->where.line);
        if (marker && !across) {
            rewrite_remove(&w->rewrite, marker,
                           text_before_comment(rewrite_line(&w->rewrite, marker)));
        }
        write_part(w, top, (int)had, frame, across, is_full);
        if (!marker && w->is_thorough) { // Last, so that it follows what the legend has gained.
            visible_blank(w);
            rewrite_add_after(&w->rewrite, top->where.line - 1, w->marker);
        }
        frame += across;
        last_line = top[had - 1].where.line;
    }
    for (int across = 0; (across = min_int(most_across, w->sheet->frames - frame));
         frame += across) {
        rewrite_add_after(&w->rewrite, last_line, w->marker);
        for (int y = 0; y < size.y; y++) {
            rewrite_add_after(&w->rewrite, last_line, spell_row(w, NULL, frame, across, y, true));
        }
    }
}

static bool reads_as(Bytes text, AssetKind kind, const Writer *w) {
    Sketch read;
    Point size = w->sheet->cut.frame;
    bool ok = read_text(&read, text, kind) && read.sheet.frames == w->sheet->frames &&
              read.sheet.cut.frame.x == size.x && read.sheet.cut.frame.y == size.y;
    for (int i = 0; ok && i < read.sheet.frames * size.y; i++) {
        const uint32_t *got = area_at(read.sheet.whole, 0, i);
        const uint32_t *cells = area_at(sheet_frame(w->sheet, i / size.y), 0, i % size.y);
        for (int x = memcmp(got, cells, size.x * sizeof *got) ? 0 : size.x; x < size.x; x++) {
            uint32_t cell = wanted_at(read.kind, cells, x, size.x);
            ok &= got[x] == cell || (!cell && got[x] == w->visible) ||
                  (!got[x] && !cell_of(&read, cell));
        }
    }
    return ok;
}

// Whether a line is a row depends on all the others, so the result is read back.
Bytes sketch_write(Bytes text, AssetKind kind, const Sheet *sheet) {
    for (int attempt = 0; attempt < 2; attempt++) {
        Writer w = {.sheet = sheet,
                    .rewrite = rewrite_open(text),
                    .marker = kind == ASSET_MAP ? "[layer]" : "[frame]",
                    .is_thorough = attempt};
        if (!read_text(&w.old, text, kind)) {
            break;
        }
        bool uses_spaces = !w.old.spaces_have_meaning && table_get(&w.old.taken, ' ') &&
                           !table_get(&w.old.taken, '.');
        w.blank = w.old.kind == ASSET_ART || uses_spaces ? ' ' : 0;
        w.row =
            heap_take((size_t)max_int(sheet->cut.frame.x, w.old.sheet.cut.frame.x), sizeof *w.row);
        write_parts(&w);
        Bytes written = rewrite_finish(&w.rewrite);
        if (reads_as(written, kind, &w)) {
            return written;
        }
    }
    return (Bytes){0};
}
