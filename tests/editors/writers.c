// What the editors write: only what has changed, in the file's own manner.
#include "tests/support/editors/desk.h"
#include "tests/support/studio.h"
#include "tools/pack/import/pictures/png.h"
#include "tools/workbench/editors/documents/colours.h"
#include "tools/workbench/editors/documents/foreign.h"
#include "tools/workbench/editors/documents/sounds.h"
#include "tools/workbench/editors/panes/art/canvas.h"

#define DOT "r = red\n\nr. .r\n.. ..\n"

static const struct {
    const char *name, *before, *keys, *after;
} EDITS[] = {
    {"a.sprite", "\xEF\xBB\xBF; hi\r\nr = red ; why\r\n\r\n\tr.  .r\r\n; between\r\n\t..  ..",
     "6 Down Space", "\xEF\xBB\xBF; hi\r\nr = red ; why\r\n\r\n\tr.  .r\r\n; between\r\n\tr.  .."},
    {"a.sprite", "go = 0 1 50ms ; fast\n\n1\n[frame] ; two\n2\n", "n",
     "go = 0 2 50ms ; fast\n\n1\n[frame] ; two\n1\n[frame]\n2\n"},
    {"a.sprite", "go = 0 1 50ms\n\n1\n[frame]\n2\n", "X", "go = 0 50ms\n\n2\n"},
    {"a.sprite", ". = red\n\n..\n", "e Space", ". = red\n_ = none\n\n_.\n"},
    {"a.sprite", "12\n34\n", "T", "31\n42\n"},
    {"a.sprite", "1..\n...\n", "m Space Space Enter Right Down Enter", "...\n.1.\n"},
    {"a.sprite", "1..\n...\n", "m Space Space Enter Right Down Esc", "1..\n...\n"},
    {"a.sprite", "....\n....\n....\n....\n", "2 o Space End PgDn Space",
     ".22.\n2..2\n2..2\n.22.\n"},
    {"a.sprite", ".1.\n1..\n..1\n", "3 g Right Down Space", ".13\n133\n331\n"},
    {"a.sprite", "mode = cells\n\nab\nc\n", "Down t ; Esc",
     "mode = cells\n# = ';' 5 on none\n\nab\n#\n"},
    {"a.sprite", "mode = cells\n\nab\nc\n", "Down e Space", "mode = cells\n. = none\n\nab\n.\n"},
    {"a.map", "tiles = dot\n# = 0 solid\n\n#  #\n#\n[layer]\n#\n", "] . Down Right Space",
     "tiles = dot\n# = 0 solid\n% = 1\n\n#  #\n#\n[layer]\n#\n % .\n"},
    {"a.map", "tiles = dot\n# = 0 ; wall\n\n#.\n", "1 5",
     "tiles = dot\n# = 0 solid hazard ; wall\n\n#.\n"},
    {"a.sfx", "; zap\r\nPreset = laser\r\nduty=20 ; thin\r\n", "Down Down Right",
     "; zap\r\nPreset = laser\r\nduty=22 ; thin\r\n"},
    {"a.song", "[instrument a]\n[pattern p]\na: C4 .   | D4 - ; end\n", "Down s",
     "[instrument a]\n[pattern p]\na: C4 C#4 | D4 - ; end\n"},
    {"a.song", "[instrument a]\n[pattern p]\ntracks = a a\nC4 D4\n-  ; rest\n", "Ctrl-A }",
     "[instrument a]\n[pattern p]\ntracks = a a\nC5 D5\n-  ; rest\n"},
    {"a.song", "[instrument a]\n[pattern p]\na: C4 . . .\na 2: x ; beat\n", "Right Down -",
     "[instrument a]\n[pattern p]\na: C4 . . .\na 2: x   -   x   x ; beat\n"},
    {"a.gpl", "GIMP Palette\n# mine\n  1   2   3\tOne\n  4   5   6\tTwo\n", "> R",
     "GIMP Palette\n# mine\n  4   5   6\tTwo\n  6   2   3\tOne\n"},
    {"a.pal", "JASC-PAL\r\n0100\r\n1\r\n1 2 3\r\n", "n",
     "JASC-PAL\r\n0100\r\n2\r\n1 2 3\r\n1 2 3\r\n"},
    {"a.lua", "if a then\r\n", "End Enter b Enter e n d", "if a then\r\n    b\r\nend\r\n"},
    {"a.txt", "caf\xE9 one\n", "End Backspace", "caf\xE9 on\n"},
};

TEST_ROWS(an_edit_changes_no_more_than_it_must, COUNT_OF(EDITS)) {
    const char *path = heap_format("assets/%s", EDITS[row].name);
    write_file("game/assets/dot.sprite", DOT);
    write_file("game/cart.ini", "[screen]\nmode = cells\n");
    write_file(path_join("game", path), EDITS[row].before);
    Editor *editor = desk_open("game", true);
    desk_show(editor, path);
    desk_press(editor, EDITS[row].keys);
    desk_press(editor, "Ctrl-S");
    ck_assert_str_eq((const char *)read_file(path_join("game", path)).data, EDITS[row].after);
    desk_press(editor, "Ctrl-Z Ctrl-Z Ctrl-Z Ctrl-Z Ctrl-S");
    ck_assert_str_eq((const char *)read_file(path_join("game", path)).data, EDITS[row].before);
    editor_close(editor);
}

static Raster decoded(Bytes file) {
    Raster raster;
    ck_assert(png_decode((Where){&(Report){0}, "", 0}, file, &raster));
    return raster;
}

// It erases or paints one cell, and checks that a fresh reading has that and all the others.
static void change_artwork(Project *project, Document *document) {
    Artwork *artwork = artwork_of(project, document);
    ck_assert_msg(artwork, "%s: %s", document->path, document->error);
    CellArea cells = artwork->sheet.whole;
    uint32_t *cell =
        area_at(cells, random_int(0, cells.size.x - 1), random_int(0, cells.size.y - 1));
    const char *meaning = artwork->kind == ARTWORK_MAP          ? "object mark"
                          : artwork->kind == ARTWORK_CHARACTERS ? "'?' 6"
                                                                : "#123456";
    Error err;
    if (*cell && !(artwork->form.is_indexed && artwork->png.colour_count == 256) &&
        !artwork->form.is_grey) {
        *cell = 0;
    } else {
        ck_assert(artwork_cell_for(project, artwork, meaning, 0, cell, &err));
    }
    ck_assert_msg(artwork_commit(project, artwork, &err), "%s: %s", document->path, err.message);
    if (artwork->kind != ARTWORK_PNG) {
        document->model_key = 0;
        const Artwork *again = artwork_of(project, document);
        ck_assert_msg(again, "%s: %s", document->path, document->error);
        for (int i = 0; i < cells.size.x * cells.size.y; i++) {
            assert_quietly(cells.cells[i] == again->sheet.whole.cells[i] ||
                               artwork->kind == ARTWORK_CHARACTERS,
                           "%s: cell %d", document->path, i);
        }
    }
}

static void change(Project *project, Document *document) {
    Error err;
    if (document->kind == AS_SPRITE || document->kind == AS_PNG || document->kind == AS_MAP) {
        change_artwork(project, document);
    } else if (document->kind == AS_EFFECT) {
        ck_assert(sounds_write(project, document,
                               knob_set(document->content, NO_HEADING, KNOB_DUTY, 77), &err));
    } else if (document->kind == AS_SONG) {
        const Sounds *sounds = sounds_of(project, document);
        const Section *section = sounds->song.patterns.items;
        Pattern pattern = pattern_of(&sounds->song, section);
        pattern_set_rows(&pattern, pattern.rows + 1);
        ck_assert_msg(sounds_write(project, document,
                                   pattern_write(sounds->text, &sounds->song, section, &pattern),
                                   &err),
                      "%s", err.message);
        sounds = sounds_of(project, document);
        Pattern again = pattern_of(&sounds->song, sounds->song.patterns.items);
        for (int i = 0; i < pattern.rows * pattern.track_count; i++) {
            assert_quietly(!strcmp(again.tracks[i / pattern.rows].steps[i % pattern.rows],
                                   pattern.tracks[i / pattern.rows].steps[i % pattern.rows]),
                           "%s", document->path);
        }
    } else if (document->kind == AS_PALETTE) {
        const Palette *palette = colours_of(project, document);
        PaletteEntry *entries = colours_entries(palette);
        entries[palette->count - 1].rgb ^= 1;
        colours_write(project, document, entries, (int)palette->count);
        ck_assert_uint_eq(colours_of(project, document)->count, palette->count);
        ck_assert_uint_eq(colours_of(project, document)->rgb[palette->count - 1],
                          palette->rgb[palette->count - 1] ^ 1);
    } else {
        document_splice(project, document, 0, 0, BYTES_OF("\n"));
    }
}

static void compare_pictures(const char *path, Bytes before, Bytes after) {
    enum { AT_COLOUR_TYPE = 25 };
    Raster old = decoded(before);
    Raster new = decoded(after);
    int differences = 0;
    for (int i = 0; i < old.size.x * old.size.y; i++) {
        differences +=
            old.pixels[i] != new.pixels[i] || (old.indices && old.indices[i] != new.indices[i]);
    }
    ck_assert_msg(differences == 1 && before.data[AT_COLOUR_TYPE] == after.data[AT_COLOUR_TYPE],
                  "%s: %d pixels differ", path, differences);
    ck_assert_msg(!old.colour_count ||
                      !memcmp(old.colours, new.colours, old.colour_count * sizeof(Argb)),
                  "%s", path);
}

// Returns how many it tried.
static int change_and_reverse_all(uint64_t most_bytes) {
    Project project;
    Error err;
    int count = 0;
    project_open(&project, "game");
    EACH(each, &project.documents) {
        Document *document = *each;
        Heap *heap = heap_new();
        heap_choose(heap);
        const char *path = project_path(&project, document->path);
        Bytes before = read_file(path);
        if (document->kind != AS_FOREIGN && before.size <= most_bytes &&
            document_load(&project, document) && document->content.size <= 16 * most_bytes &&
            (document->kind != AS_PALETTE || colours_of(&project, document))) {
            history_begin(&project, "test");
            change(&project, document);
            if (document->is_dirty) {
                ck_assert_msg(document_save(&project, document, &err), "%s", err.message);
                if (document->kind == AS_PNG) {
                    compare_pictures(path, before, read_file(path));
                }
                ck_assert(history_undo(&project, document, &(Undone){0}, &err) &&
                          document_save(&project, document, &err));
                ck_assert_msg(bytes_equal(before, read_file(path)), "%s has changed", path);
                count++;
            }
        }
        heap_choose(NULL);
        project_sweep(&project);
        heap_delete(heap);
    }
    project_close(&project);
    return count;
}

TEST(every_bundled_file_survives_a_change_and_its_reversal) {
    const char *folders =
        shell_ok("find '%s' -name cart.ini -printf '%%h\\n'", source_path("carts"));
    int count = 0;
    for (Bytes rest = bytes_of_string(folders); rest.size;) {
        shell_ok("rm -rf game && cp -RL '%s' game", heap_string(line_take(&rest)));
        count += change_and_reverse_all(64 * MIB);
    }
    ck_assert_int_gt(count, 250);
}

// The corpus has 73 such files. The second row takes the large pictures too.
TEST_MATRIX(every_file_of_the_corpus_survives_a_change_and_its_reversal, 1, 2) {
    const char *corpus = data_path("corpus");
    if (corpus) {
        shell_ok(
            "mkdir game && cd '%s' && find . -path ./expected -prune -o -iregex '.*\\.\\(png\\|hex\\|gpl\\|pal\\)' -print0 | xargs -0 cp --parents --no-preserve=mode -t \"$OLDPWD/game\"",
            corpus);
        ck_assert_int_gt(change_and_reverse_all(row ? 64 * MIB : 8 * KIB), row ? 70 : 40);
    }
}

TEST(a_copy_of_a_translucent_layer_stays_translucent) {
    write_picture("game/assets/tile.png", "rrrr/rrrr/rrrr/rrrr");
    write_file(
        "game/assets/mist.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='4' tileheight='4'>"
        "<tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='1' columns='1'>"
        "<image source='tile.png' width='4' height='4'/></tileset>"
        "<layer name='a' width='1' height='1' opacity='0.5'><data encoding='csv'>1</data></layer></map>");
    Editor *editor = desk_open("game", true);
    desk_show(editor, "assets/mist.tmx");
    desk_press(editor, "c");
    assert_contains(desk_content(editor, "assets/mist_tiles.sprite"), ".\n.");
    editor_close(editor);
}

TEST(a_copy_of_a_tiled_map_looks_the_same) {
    shell_ok("mkdir -p game/assets && cd '%s' && cp harbour.tmx town.* \"$OLDPWD/game/assets\"",
             source_path("carts/lamplighter/assets/maps"));
    Editor *editor = desk_open("game", true);
    desk_show(editor, "assets/harbour.tmx");
    desk_press(editor, "c");
    ck_assert_str_eq(editor->document->path, "assets/harbour_copy.map");
    ck_assert_ptr_eq(editor_pane(editor), &MAP_PANE);
    editor_close(editor);
    packed("");
    Raster original = extracted("MAP_HARBOUR");
    Raster copy = extracted("MAP_HARBOUR_COPY");
    ck_assert_int_eq(copy.size.x * copy.size.y, original.size.x * original.size.y);
    ck_assert(!memcmp(original.pixels, copy.pixels, sizeof(Argb) * copy.size.x * copy.size.y));
}
