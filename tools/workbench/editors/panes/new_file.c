// Starting a file, taking one in, and starting a game.
#include "tools/os/new_file.h"
#include "tools/os/environment.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/files/templates.h"
#include "tools/pack/import/pictures/png_writer.h"
#include "tools/workbench/editors/documents/files.h"
#include "tools/workbench/editors/panes/panes.h"

enum {
    NEW_SPRITE,
    NEW_PNG,
    NEW_TILES,
    NEW_MAP,
    NEW_EFFECT,
    NEW_SONG,
    NEW_ART,
    NEW_SCRIPT,
    NEW_TEXT,
    NEW_KINDS
};

static const struct {
    const char *label, *detail, *name, *extension;
} KINDS[NEW_KINDS] = {
    {"Sprite", "pixels and animations, kept as text", "hero", "sprite"},
    {"PNG", "a sprite that paint programs can open", "picture", "png"},
    {"Tiles", "a sprite with four tiles to start a map from", "tiles", "sprite"},
    {"Map", "a level made of tiles and objects", "level", "map"},
    {"Effect", "a short sound", "jump", "sfx"},
    {"Song", "music, in a tracker", "theme", "song"},
    {"Character art", "for a game in cells mode", "logo", "sprite"},
    {"Code", "another file of Lua or C", "enemies", NULL},
    {"Other text", "with any name", "notes.txt", ""},
};

static const char SONG[] =
    "tempo = 120\nrows_per_beat = 2\n\n"
    "[instrument lead]\nduty = 25\ndecay = 200\nsustain = 60\nrelease = 60\nvolume = 55\n\n"
    "[instrument bass]\nwave = triangle\nrelease = 40\nvolume = 85\n\n"
    "[instrument drum]\nwave = noise\nnote = A5\ndecay = 110\nsustain = 0\nvolume = 50\n\n"
    "[pattern tune]\n"
    "lead: .   .   .   .   .   .   .   .   | .   .   .   .   .   .   .   .\n"
    "bass: .   .   .   .   .   .   .   .   | .   .   .   .   .   .   .   .\n"
    "drum: .   .   .   .   .   .   .   .   | .   .   .   .   .   .   .   .\n";

static const char TILES[] =
    "g = green\nG = forest\nb = brown\np = peach\ns = slate\nw = grey\no = orange\n\n"
    "gggggggg bbbbbbbb wwwwwwws oooooooo\n"
    "gGggGggG bbbbbpbb wsssssss bbbbbbbb\n"
    "GbGGbGGb bbbbbbbb wsssssss .b....b.\n"
    "bbbbbbbb bpbbbbbb ssssssss ........\n"
    "bbpbbbbb bbbbbbbb wwwswwww ........\n"
    "bbbbbbbb bbbbbbbb sssswsss ........\n"
    "bbbbbpbb bbbbpbbb sssswsss ........\n"
    "bbbbbbbb bbbbbbbb ssssssss ........\n";

static const char *empty_rows(Point size) {
    Buffer rows = {0};
    for (int y = 0; y < size.y; y++) {
        memset(buffer_add(&rows, NULL, (size_t)size.x), '.', (size_t)size.x);
        buffer_add(&rows, "\n", 1);
    }
    return buffer_string(&rows);
}

static bool create(Editor *editor, const char *path, Bytes content, Error *err) {
    Document *document = files_create(&editor->project, path, content, err);
    if (document) {
        const PackedAsset *asset = library_asset(&editor->project, document);
        editor_show(editor, document, (Jump){0});
        editor_tell(editor, asset ? "Made %s. In code it is %s." : "Made %s.%s", path,
                    asset ? asset->constant : "");
    }
    return document;
}

static bool create_sized(Editor *editor, int kind, const char *text, Error *err) {
    enum { MOST_CELLS = 4 * MIB };
    Point size;
    if (!size_parse(text, &size, err) ||
        (size.x * size.y > MOST_CELLS &&
         !error_set(err, ERR_USAGE, "start with at most 2048x2048."))) {
        return false;
    }
    history_begin(&editor->project, "new file");
    return create(
        editor, editor->asked_path,
        kind == NEW_PNG
            ? png_rewrite(BYTES_OF(""), (PngPixels){size, .values = area_new(size).cells}, false)
            : bytes_of_string(heap_format(
                  "%s%s", kind == NEW_ART ? "mode = cells\n. = none\n\n" : "", empty_rows(size))),
        err);
}

// It is as large as the screen.
static bool create_map(Editor *editor, int is_new, const char *name, Error *err) {
    Project *project = &editor->project;
    history_begin(project, "new file");
    if (is_new) {
        Document *tiles = files_create(project, project_free_path(project, "assets/tiles.sprite"),
                                       BYTES_OF(TILES), err);
        if (!tiles) {
            return false;
        }
        name = library_asset(project, tiles) ? library_name(library_asset(project, tiles))
                                             : path_stem(tiles->path);
    }
    const PackedAsset *sprite = library_sprite_named(project, bytes_of_string(name));
    const Settings *settings = &library_of(project)->config.settings;
    if (!sprite) {
        return error_set(err, ERR_FILE, "%s cannot be read. Mend it first.", name);
    }
    Point size = {((int)settings->width + sprite->picture.width - 1) / sprite->picture.width,
                  ((int)settings->height + sprite->picture.height - 1) / sprite->picture.height};
    return create(editor, editor->asked_path,
                  bytes_of_string(heap_format(
                      "tiles = %s\n# = 0 solid\n%s\n%s", name,
                      is_new ? "% = 1 solid\n& = 2 solid\n- = 3 one_way\n" : "", empty_rows(size))),
                  err);
}

static void offer_sprites(Editor *editor, bool are_called_tiles) {
    Project *project = &editor->project;
    EACH(asset, &library_of(project)->assets.list) {
        const PackedAsset *sprite = library_sprite(project, asset);
        if (sprite && !sprite->picture.cells &&
            (strcasestr(library_name(sprite), "tile") != NULL) == are_called_tiles &&
            max_int(sprite->picture.width, sprite->picture.height) <= MAP_MAX_TILE_SIDE) {
            dialog_add(editor, (Choice){library_name(sprite),
                                        heap_format("%d of %dx%d", sprite->picture.frames,
                                                    sprite->picture.width, sprite->picture.height),
                                        NULL, false});
        }
    }
}

// Whoever has made tiles already most likely wants those.
static void ask_for_tiles(Editor *editor) {
    dialog_choose(editor, "The map's tiles", "A map's tiles are the frames of a sprite.", true,
                  create_map);
    offer_sprites(editor, true);
    dialog_add(editor,
               (Choice){"New tiles", "grass, earth, stone and a ledge, to draw over", NULL, true});
    offer_sprites(editor, false);
}

static bool take_name(Editor *editor, int kind, const char *text, Error *err) {
    Project *project = &editor->project;
    const char *extension = KINDS[kind].extension               ? KINDS[kind].extension
                            : project_find(project, "main.lua") ? "lua"
                                                                : "c";
    const char *path = heap_string(word_trim(bytes_of_string(text)));
    bool has_own = kind >= NEW_SCRIPT ? *path_extension(path) || !*extension
                                      : path_has_extension(path, extension);
    if (!*path) {
        return error_set(err, ERR_USAGE, "give it a name.");
    }
    path = has_own ? path : heap_format("%s.%s", path, extension);
    path =
        kind >= NEW_SCRIPT || !strncmp(path, "assets/", 7) ? path : heap_format("assets/%s", path);
    if (!file_is_absent(project_path(project, path))) {
        return error_set(err, ERR_FILE, "there is a file called %s already. Choose another name.",
                         path);
    }
    lasting_set(&editor->asked_path, path);
    if (kind == NEW_MAP) {
        ask_for_tiles(editor);
    } else if (kind == NEW_SPRITE || kind == NEW_PNG || kind == NEW_ART) {
        dialog_ask(editor, "Size", "The width and height of one frame. It can be changed later.",
                   kind == NEW_ART   ? "20x6"
                   : kind == NEW_PNG ? "16x16"
                                     : "8x8",
                   create_sized, kind);
    } else {
        history_begin(project, "new file");
        return create(editor, path,
                      bytes_of_string(kind == NEW_TILES    ? TILES
                                      : kind == NEW_EFFECT ? "preset = jump\n"
                                      : kind == NEW_SONG   ? SONG
                                                           : ""),
                      err);
    }
    return true;
}

static bool take_kind(Editor *editor, int kind, const char *label, Error *err) {
    (void)err;
    const char *free = KINDS[kind].extension && *KINDS[kind].extension
                           ? path_stem(project_free_path(
                                 &editor->project, heap_format("assets/%s.%s", KINDS[kind].name,
                                                               KINDS[kind].extension)))
                           : KINDS[kind].name;
    dialog_ask(editor, heap_format("New: %s", label), "Give it a name.", free, take_name, kind);
    return true;
}

void new_file_ask(Editor *editor, int unused) {
    (void)unused;
    bool has_cells = library_of(&editor->project)->assets.has_cells;
    dialog_choose(editor, "New file", NULL, true, take_kind);
    for (int kind = 0; kind < NEW_KINDS; kind++) {
        if (kind != NEW_ART || has_cells) {
            dialog_add(editor, (Choice){KINDS[kind].label, KINDS[kind].detail, NULL, kind});
        }
    }
}

// A file of that name, wherever it is; or else code and settings at the top, and assets below.
static const char *place_for(const Project *project, const char *name) {
    const Document *only = NULL;
    int count = 0;
    EACH(document, &project->documents) {
        if ((*document)->is_listed && !strcmp(path_name((*document)->path), name)) {
            only = *document;
            count++;
        }
    }
    bool is_at_top = path_has_extension(name, "lua c h hex gpl pal") ||
                     !strcmp(name, SETTINGS_FILE) || !strncmp(name, "assets/", 7);
    return count == 1 ? only->path : is_at_top ? name : heap_format("assets/%s", name);
}

// It is then a change from outside, so unsaved edits are safe, and cart.ini's section stays.
static bool replace(Editor *editor, const char *path, Bytes file, Error *err) {
    Project *project = &editor->project;
    Buffer old;
    if ((source_peek(project_path(project, path), &old) &&
         !trash_keep(project, path, buffer_bytes(&old), err)) ||
        !file_save(project_path(project, path), file, err)) {
        return false;
    }
    project_scan(project);
    lasting_set(&project->news, NULL);
    editor_tell(editor, "Replaced %s. The old one is in " TRASH_FOLDER ".", path);
    return true;
}

// With hero.png beside hero.sprite, neither would be SPR_HERO.
static Document *namesake_of(Project *project, const char *name) {
    AssetKind kind = file_type_of(name)->kind;
    if (kind == ASSET_DATA || strchr(name, '/')) {
        return NULL;
    }
    EACH(document, &project->documents) {
        const PackedAsset *asset =
            (*document)->is_listed && !strcasecmp(path_stem((*document)->path), path_stem(name))
                ? library_asset(project, *document)
                : NULL;
        if (asset && asset->kind == kind) {
            return *document;
        }
    }
    return NULL;
}

static bool supersede(Editor *editor, Document *old, const char *name, Bytes file, Error *err) {
    const char *old_path = heap_format("%s", old->path);
    const char *path = heap_format("%.*s%s", (int)(path_name(old_path) - old_path), old_path, name);
    bool ok =
        files_delete(&editor->project, old, err) && files_create(&editor->project, path, file, err);
    if (ok) {
        editor_show(editor, project_find(&editor->project, path), (Jump){0});
        editor_tell(editor, "%s has replaced %s. Ctrl-Z among the files undoes that.", name,
                    path_name(old_path));
    }
    return ok;
}

bool new_file_take(Editor *editor, const char *name, Bytes file) {
    Project *project = &editor->project;
    const char *path = place_for(project, name);
    Document *namesake = namesake_of(project, name);
    Error err;
    editor_settle(editor);
    history_begin(project, "new file");
    bool ok = project_find(project, path) ? replace(editor, path, file, &err)
              : namesake                  ? supersede(editor, namesake, name, file, &err)
                                          : create(editor, path, file, &err);
    return editor_expect(editor, ok, &err);
}

static void template_made(Editor *editor, bool ok, const char *printed) {
    editor_tell(
        editor, "%s",
        ok ? "Here is your game. Ctrl-R plays it, Enter opens a file, and n makes a new one."
           : printed);
    editor->is_warning = !ok;
}

static bool take_template(Editor *editor, int place, const char *label, Error *err) {
    (void)label, (void)err;
    const char *dir = path_absolute(editor->project.dir);
    const char *args[] = {"cartty",
                          "new",
                          dir,
                          "--template",
                          TEMPLATES[place % COUNT_OF(TEMPLATES)].name,
                          place < (int)COUNT_OF(TEMPLATES) ? "--lua" : NULL,
                          NULL};
    editor_run_errand(editor, args, template_made);
    return true;
}

void templates_ask(Editor *editor, int unused) {
    (void)unused;
    dialog_choose(
        editor, "Start a game",
        IS_PAGE
            ? "Choose what to start from."
            : "There is no game in this folder yet. Lua needs nothing else installed, and C needs clang.",
        false, take_template);
    for (int i = 0; i < (int)COUNT_OF(TEMPLATES) + (IS_PAGE ? 0 : TEMPLATES_IN_C); i++) {
        const Template *template = &TEMPLATES[i % COUNT_OF(TEMPLATES)];
        dialog_add(editor,
                   (Choice){heap_format("%s: %s", i < (int)COUNT_OF(TEMPLATES) ? "Lua" : "C",
                                        template->name),
                            template->summary, NULL, i});
    }
}
