#include "tools/workbench/editors/documents/files.h"

#include "kernel/base/utf8.h"
#include "tools/os/new_file.h"
#include "tools/pack/data/names.h"
#include "tools/workbench/editors/documents/artwork.h"
#include "tools/workbench/editors/documents/history.h"

bool path_has_extension(const char *path, const char *extensions) {
    bool found = false;
    for (Bytes rest = bytes_of_string(extensions); rest.size && !found;) {
        found = word_is(word_take(&rest), path_extension(path));
    }
    return found;
}

static bool check_path(const Project *project, const char *path, Error *err) {
    if (!*path_stem(path) || strchr("./", path[0]) || strstr(path, "/.") || strstr(path, "//") ||
        !*path_name(path)) {
        return error_set(
            err, ERR_USAGE,
            "'%s' is hidden, or is not a file within the game's folder. Choose another name.",
            path);
    }
    return file_is_absent(project_path(project, path)) ||
           error_set(err, ERR_FILE, "there is a file called %s already. Choose another name.",
                     path);
}

// It starts in the trash, which is where undoing this puts it back.
Document *files_create(Project *project, const char *path, Bytes file, Error *err) {
    const char *first = check_path(project, path, err) ? trash_path(project, path, err) : NULL;
    if (!first || !file_save(project_path(project, first), file, err)) {
        return NULL;
    }
    Document *document = LASTING(heap_take(1, sizeof *document));
    lasting_set(&document->path, first);
    *LASTING(LIST_ADD(&project->documents)) = document;
    project_sort(project);
    if (!document_move(project, document, path, err)) {
        return NULL;
    }
    document->kind = project_kind_of(project, path);
    return document;
}

// What others know a file by.
typedef struct {
    const char *path;
    const char *constant; // This and the next are NULL unless it is an asset.
    const char *name;
} Known;

static Known known_as(Project *project, const Document *document) {
    const PackedAsset *asset = library_asset(project, document);
    return (Known){document->path, asset ? asset->constant : NULL,
                   asset ? library_name(asset) : NULL};
}

static const char *lua_module(const char *path) {
    char *name = heap_format("%s", path_without_extension(path));
    for (char *slash = name; (slash = strchr(slash, '/'));) {
        *slash = '.';
    }
    return name;
}

// Only in lines that have that word, since the same text may be quoted for other reasons.
static Bytes replace_quoted(Bytes text, const char *word, const char *old, const char *new) {
    Rewrite rewrite = rewrite_open(text);
    for (int number = 1; number <= rewrite_last(&rewrite); number++) {
        Bytes line = rewrite_line(&rewrite, number);
        for (const char *quote = "\"'"; *quote && memmem(line.data, line.size, word, strlen(word));
             quote++) {
            const char *wanted = heap_format("%c%s%c", *quote, old, *quote);
            const uint8_t *found = memmem(line.data, line.size, wanted, strlen(wanted));
            if (found) {
                rewrite_set_part(&rewrite, number, (Bytes){found + 1, (uint32_t)strlen(old)}, new);
                break;
            }
        }
    }
    return rewrite_finish(&rewrite);
}

static Bytes follow_in_code(const Document *code, Known old, Known new) {
    Bytes text = code->content;
    if (old.constant && new.constant) {
        return text_replace_word(text, old.constant, new.constant, "_");
    }
    if (path_has_extension(old.path, "lua")) {
        return replace_quoted(text, "require", lua_module(old.path), lua_module(new.path));
    }
    size_t folder = (size_t)(path_name(code->path) - code->path);
    text = replace_quoted(text, "include", old.path, new.path);
    return folder && !strncmp(code->path, old.path, folder)
               ? replace_quoted(text, "include", old.path + folder,
                                new.path + (strncmp(code->path, new.path, folder) ? 0 : folder))
               : text;
}

// A legend's line names a sprite, if any, in its first word.
static Bytes follow_in_map(Bytes text, Known old, Known new) {
    Drawing drawing;
    TextFile file;
    LIST(LegendChange) changes = {0};
    if (!old.constant || !new.name || !text_file_begin(&file, (Where){&(Report){0}, "", 0}, text) ||
        !drawing_read(&drawing, file, ASSET_MAP)) {
        return text;
    }
    EACH(line, &drawing.legend) {
        Bytes rest = line->value;
        const char *word = heap_string(word_is(line->key, "tiles") ? rest : word_take(&rest));
        if (!strcmp(names_constant(ASSET_SPRITE, path_without_extension(word)), old.constant) ||
            !strcmp(names_constant(ASSET_SPRITE, path_stem(word)), old.constant)) {
            *LIST_ADD(&changes) = (LegendChange){
                heap_string(line->key), word_is(line->key, "tiles")
                                            ? new.name
                                            : heap_format("%s%.*s", new.name, WORD_ARGS(rest))};
        }
    }
    return legend_write(text, ASSET_MAP, changes.items, changes.count);
}

static Bytes follow_in_settings(Bytes text, const Config *config, Known old, Known new) {
    static const char *const KEYS[][2] = {
        {"cart", "code"}, {"cart", "tiled_project"}, {"screen", "palette"}};
    for (size_t i = 0; i < COUNT_OF(KEYS) + config->assets.count; i++) {
        bool is_asset = i >= COUNT_OF(KEYS);
        Heading heading = is_asset
                              ? (Heading){"asset", config->assets.items[i - COUNT_OF(KEYS)].name}
                              : (Heading){KEYS[i][0], ""};
        const char *key = is_asset ? "file" : KEYS[i][1];
        const char *value = settings_get(text, heading, key);
        if (value && !strcmp(value, old.path)) {
            text = settings_set(text, heading, key, new.path);
        }
    }
    return text;
}

static int follow(Project *project, const Config *config, Known old, Known new) {
    int changed = 0;
    bool stays_in_folder = path_name(old.path) - old.path == path_name(new.path) - new.path &&
                           !strncmp(old.path, new.path, (size_t)(path_name(old.path) - old.path));
    EACH(each, &project->documents) {
        Document *other = *each;
        bool is_code = path_has_extension(other->path, "c h lua");
        bool is_editors =
            stays_in_folder && path_has_extension(other->path, "tmx tsx tmj tsj tx ldtk");
        if (!other->is_listed ||
            !(is_code || is_editors || other->kind == AS_MAP || other->kind == AS_SETTINGS) ||
            !document_load(project, other)) {
            continue;
        }
        Bytes text =
            is_code ? follow_in_code(other, old, new)
            : is_editors
                ? text_replace_word(other->content, heap_format("%s\"", path_name(old.path)),
                                    heap_format("%s\"", path_name(new.path)), "_-.")
            : other->kind == AS_MAP ? follow_in_map(other->content, old, new)
                                    : follow_in_settings(other->content, config, old, new);
        changed += !bytes_equal(text, other->content);
        document_replace(project, other, text);
    }
    return changed;
}

// The name of the section of cart.ini that is about this file alone, or NULL.
static const char *own_section(Project *project, const Document *document) {
    const PackedAsset *asset = library_asset(project, document);
    const Assets *assets = &library_of(project)->assets;
    EACH(other, &assets->list) {
        if (asset && other != asset && other->config.name == asset->config.name) {
            return NULL;
        }
    }
    return asset ? asset->config.name : NULL;
}

static bool check_type(const Project *project, const Document *document, const char *path,
                       Error *err) {
    return (document->kind == AS_TEXT && project_kind_of(project, path) == AS_TEXT) ||
           word_is(bytes_of_string(path_extension(path)), path_extension(document->path)) ||
           error_set(err, ERR_USAGE,
                     "another name does not change what a file holds. Keep the .%s.",
                     path_extension(document->path));
}

static void change_section(Project *project, const char *section, const char *name, bool copies) {
    Document *settings = section ? project_settings(project, &(Error){0}) : NULL;
    if (settings) {
        document_replace(project, settings,
                         (copies ? settings_copy_section : settings_rename_section)(
                             settings->content, (Heading){"asset", section}, name));
    }
}

bool files_rename(Project *project, Document *document, const char *path, int *changed,
                  Error *err) {
    if (document->kind == AS_SETTINGS) {
        return error_set(err, ERR_USAGE, "the settings are always in " SETTINGS_FILE ".");
    }
    const Config *config = &library_of(project)->config;
    const PackedAsset *asset = library_asset(project, document);
    bool is_named_by_section = asset && asset->config.file;
    const char *section = is_named_by_section ? NULL : own_section(project, document);
    Known old = known_as(project, document);
    history_begin_saved(project, "renaming");
    if (!check_type(project, document, path, err) || !check_path(project, path, err) ||
        !document_move(project, document, path, err)) {
        return false;
    }
    Known new =
        is_named_by_section ? (Known){path, old.constant, old.name} : known_as(project, document);
    change_section(project, section, new.name, false);
    *changed = follow(project, config, old, new) + (section != NULL);
    return true;
}

Document *files_copy(Project *project, Document *document, const char *path, Error *err) {
    const PackedAsset *asset = library_asset(project, document);
    const char *section = asset && !asset->config.file ? asset->config.name : NULL;
    Buffer file = {0};
    if (!check_type(project, document, path, err)) {
        return NULL;
    }
    if (!document->is_dirty && !source_peek(project_path(project, document->path), &file)) {
        error_set(err, ERR_FILE, "%s cannot be read.", document->path);
        return NULL;
    }
    history_begin_saved(project, "copying");
    Document *copy = files_create(
        project, path, document->is_dirty ? document_draft(document) : buffer_bytes(&file), err);
    const PackedAsset *made = copy ? library_asset(project, copy) : NULL;
    if (made && !made->config.name) {
        change_section(project, section, library_name(made), true);
    }
    return copy;
}

bool files_delete(Project *project, Document *document, Error *err) {
    const char *section = own_section(project, document);
    const char *palette = library_of(project)->config.palette;
    bool is_palette = palette && !strcmp(project_relative(project, palette), document->path);
    const char *place = trash_path(project, document->path, err);
    history_begin_saved(project, "deleting");
    if (!place || !document_move(project, document, place, err)) {
        return false;
    }
    change_section(project, section, NULL, false);
    return !is_palette || library_set(project, (Heading){"screen", ""}, "palette", NULL, err);
}
