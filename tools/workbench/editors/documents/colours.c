#include "tools/workbench/editors/documents/colours.h"

#include "tools/pack/assets/palette_file.h"
#include "tools/pack/formats/text_palette.h"
#include "tools/workbench/editors/documents/artwork.h"
#include "tools/workbench/editors/documents/files.h"
#include "tools/workbench/editors/documents/history.h"

static void *read_colours(Project *project, Document *document, TextFile file) {
    (void)project, (void)document;
    Palette *palette = heap_take(1, sizeof *palette);
    text_palette_parse(file, palette);
    if (!palette->count) {
        report_error(file.where, "the palette has no colours. Write one a line, such as ff8800.");
    }
    return palette;
}

const Palette *colours_of(Project *project, Document *document) {
    return document_model(project, document, read_colours);
}

Document *colours_in_use(Project *project) {
    const char *path = library_of(project)->config.palette;
    return path ? project_find(project, project_relative(project, path)) : NULL;
}

PaletteEntry *colours_entries(const Palette *palette) {
    PaletteEntry *entries = heap_take(PALETTE_MAX_COLOURS, sizeof *entries);
    for (int i = 0; i < PALETTE_MAX_COLOURS; i++) {
        entries[i] =
            i < (int)palette->count ? (PaletteEntry){palette->rgb[i], i} : (PaletteEntry){0, -1};
    }
    return entries;
}

Document *colours_adopt(Project *project, Error *err) {
    const Palette *palette = &library_of(project)->assets.palette;
    const char *path = project_free_path(project, "palette.hex");
    history_begin_saved(project, "new palette");
    Document *document = files_create(
        project, path, palette_write(BYTES_OF(""), colours_entries(palette), (int)palette->count),
        err);
    return document && library_set(project, (Heading){"screen", ""}, "palette", path, err)
               ? document
               : NULL;
}

bool colours_load(const char *path, Palette *palette, Error *err) {
    Packer packer = {0};
    palette_begin(palette);
    palette_file_read(&packer, palette, path);
    return !packer.report.error_count ||
           error_set(err, ERR_FILE, "%s: %s", path, packer.report.first->text);
}

// What each index becomes: another, or the colour that it had.
typedef struct {
    const char *meanings[COLOUR_NONE];
} Moves;

static const char *follow_word(const Moves *moves, Bytes word) {
    uint64_t index = 0;
    return word.size <= 3 && word_number(word, COLOUR_NONE - 1, &index) && moves->meanings[index]
               ? moves->meanings[index]
               : heap_string(word);
}

static const char *follow_value(const Moves *moves, Bytes value) {
    Buffer text = {0};
    for (Bytes rest = value; word_trim(rest).size;) {
        Bytes quoted = quoted_take(&rest);
        buffer_format(&text, "%s%s", text.size ? " " : "",
                      quoted.size ? heap_format("'%.*s'", WORD_ARGS(quoted))
                                  : follow_word(moves, word_take(&rest)));
    }
    return buffer_string(&text);
}

static void follow_in_legend(Project *project, Document *document, const Moves *moves) {
    Drawing drawing;
    TextFile file;
    LIST(LegendChange) changes = {0};
    if (!text_file_begin(&file, (Where){&(Report){0}, "", 0}, document->content) ||
        !drawing_read(&drawing, file, ASSET_SPRITE)) {
        return;
    }
    EACH(line, &drawing.legend) {
        const char *value = follow_value(moves, line->value);
        if ((character_count(line->key) == 1 || word_is(line->key, "others")) &&
            strcmp(value, follow_value(&(Moves){0}, line->value)) != 0) {
            *LIST_ADD(&changes) = (LegendChange){heap_string(line->key), value};
        }
    }
    document_replace(project, document,
                     legend_write(document->content, ASSET_SPRITE, changes.items, changes.count));
}

// A digit that the legend does not mention is an index itself.
static void follow_in_rows(Project *project, Artwork *artwork, const Moves *moves) {
    uint32_t becomes[128] = {0};
    CellArea whole = artwork->sheet.whole;
    for (uint32_t *cell = whole.cells; cell < area_at(whole, 0, whole.size.y); cell++) {
        const CellLook *look = artwork_look(artwork, *cell);
        if (!look || look->value) {
            continue;
        }
        if (!becomes[*cell] &&
            !artwork_cell_for(project, artwork, follow_word(moves, bytes_of_string(look->meaning)),
                              *cell, &becomes[*cell], &(Error){0})) {
            becomes[*cell] = *cell;
        }
        *cell = becomes[*cell];
    }
    artwork_commit(project, artwork, &(Error){0});
}

int colours_write(Project *project, Document *document, const PaletteEntry *entries, int count) {
    const Palette *old = colours_of(project, document);
    Moves moves = {0};
    bool has_moved = false;
    for (int i = 0; i < (int)old->count; i++) {
        int place = count - 1;
        while (place >= 0 && entries[place].origin != i) {
            place--;
        }
        moves.meanings[i] =
            place == i ? NULL : pixel_meaning(place < 0 ? old->rgb[i] : PIXEL_INDEX + (Pixel)place);
        has_moved |= place != i;
    }
    document_replace(project, document, palette_write(document->content, entries, count));
    int rewritten = 0;
    for (size_t i = 0;
         has_moved && document == colours_in_use(project) && i < project->documents.count; i++) {
        Document *sprite = project->documents.items[i];
        if (sprite->is_listed && sprite->kind == AS_SPRITE && document_load(project, sprite)) {
            uint32_t revision = sprite->revision;
            follow_in_legend(project, sprite, &moves);
            Artwork *artwork = artwork_of(project, sprite);
            if (artwork && artwork->kind == ARTWORK_PIXELS) {
                follow_in_rows(project, artwork, &moves);
            }
            rewritten += sprite->revision != revision;
        }
    }
    return rewritten;
}
