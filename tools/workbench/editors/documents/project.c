#include "tools/workbench/editors/documents/project.h"

#include <stdlib.h>

#include "tools/os/clock.h"
#include "tools/os/new_file.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/import/pictures/png_writer.h"
#include "tools/workbench/editors/documents/history.h"
#include "tools/workbench/editors/documents/library.h"

const char *project_path(const Project *project, const char *path) {
    return path_join(project->dir, path);
}

const char *project_relative(const Project *project, const char *path) {
    const char *start = path_join(project->dir, "");
    path += strncmp(path, start, strlen(start)) ? 0 : strlen(start);
    while (!strncmp(path, "./", 2)) {
        path += 2;
    }
    return path;
}

// What tells an animated PNG comes before its pixels.
static bool png_is_plain(const char *path) {
    enum { SEARCHED_BYTES = 16 * KIB };
    uint8_t start[SEARCHED_BYTES];
    Bytes file = {start, (uint32_t)source_peek_start(path, start, sizeof start)};
    return !file.size || png_form(file, &(PngForm){0});
}

DocumentKind project_kind_of(const Project *project, const char *path) {
    static const char *const EXTENSIONS[] = {"sprite", "png", "map", "sfx",
                                             "song",   "hex", "gpl", "pal"};
    int found = word_find(bytes_of_string(path_extension(path)), EXTENSIONS, COUNT_OF(EXTENSIONS));
    if (found == AS_PNG - AS_SPRITE && !png_is_plain(project_path(project, path))) {
        return AS_FOREIGN;
    }
    if (found >= 0) {
        return (DocumentKind)min_int(AS_SPRITE + found, AS_PALETTE);
    }
    return !strcmp(path, SETTINGS_FILE)                                    ? AS_SETTINGS
           : file_type_of(project_path(project, path))->kind == ASSET_DATA ? AS_TEXT
                                                                           : AS_FOREIGN;
}

// Files come before the folders beside them.
static int by_path(const void *left, const void *right) {
    const char *a = (*(Document *const *)left)->path;
    const char *b = (*(Document *const *)right)->path;
    size_t a_folder = (size_t)(path_name(a) - a);
    size_t b_folder = (size_t)(path_name(b) - b);
    int order = memcmp(a, b, a_folder < b_folder ? a_folder : b_folder);
    return order                  ? order
           : a_folder != b_folder ? (a_folder > b_folder) - (a_folder < b_folder)
                                  : strcmp(a, b);
}

void project_sort(Project *project) {
    if (project->documents.count) {
        qsort(project->documents.items, project->documents.count, sizeof(Document *), by_path);
    }
    project->setup++;
}

static Document *find_any(const Project *project, const char *path) {
    const Document *key = &(Document){.path = path};
    Document **found = project->documents.count
                           ? bsearch(&key, project->documents.items, project->documents.count,
                                     sizeof(Document *), by_path)
                           : NULL;
    return found ? *found : NULL;
}

Document *project_find(const Project *project, const char *path) {
    Document *document = find_any(project, path);
    return document && document->is_listed ? document : NULL;
}

static Document *append(Project *project, const char *path) {
    Document *document = LASTING(heap_take(1, sizeof *document));
    lasting_set(&document->path, path);
    document->kind = project_kind_of(project, path);
    document->is_listed = true;
    *LASTING(LIST_ADD(&project->documents)) = document;
    return document;
}

Document *project_add(Project *project, const char *path) {
    Document *document = find_any(project, path);
    document = document ? document : append(project, path);
    document->is_listed = true;
    project_sort(project);
    return document;
}

void project_open(Project *project, const char *dir) {
    *project = (Project){.folder.path = ""};
    lasting_set(&project->dir, dir);
    project_scan(project);
}

void project_sweep(Project *project) {
    EACH(heap, &project->old_heaps) {
        heap_delete(*heap);
    }
    EACH(piece, &project->old_pieces) {
        heap_free(*piece);
    }
    LIST_CUT(&project->old_heaps, 0);
    LIST_CUT(&project->old_pieces, 0);
}

void project_close(Project *project) {
    library_close(project);
    EACH(document, &project->documents) {
        heap_delete((*document)->model_heap);
    }
    project_sweep(project);
}

static void take_outside_change(Project *project, Document *document, const char *path) {
    Buffer file;
    if (!source_peek(path, &file) || document_hash(buffer_bytes(&file)) == document->file_hash) {
        return;
    }
    Bytes content = document_decode(document, buffer_bytes(&file));
    if (content.data && (!document->is_dirty || bytes_equal(content, document->content))) {
        history_take_file(project, document, content, document_hash(buffer_bytes(&file)));
        lasting_set(
            &project->news,
            heap_format("%s was changed elsewhere, and is shown as it is now.", document->path));
    } else {
        document->has_conflict = document->is_dirty;
    }
}

static void look_at(Project *project, Document *document) {
    const char *path = project_path(project, document->path);
    uint64_t stamp = file_info(path).stamp;
    if (stamp == document->stamp) {
        return;
    }
    document->stamp = stamp;
    if (document->is_loaded) {
        take_outside_change(project, document, path);
    } else {
        document_note_change(project, document);
    }
}

// The palette and assets that cart.ini names may lie outside the folder.
static void add_outsiders(Project *project, Strings *paths) {
    const Config *config = &library_of(project)->config;
    Strings named = {0};
    if (config->palette) {
        *LIST_ADD(&named) = config->palette;
    }
    EACH(section, &config->assets) {
        if (section->file) {
            *LIST_ADD(&named) = section->file;
        }
    }
    EACH(path, &named) {
        if (file_info(*path).kind == FILE_PLAIN) {
            *LIST_ADD(paths) = project_relative(project, *path);
        }
    }
}

void project_scan(Project *project) {
    Strings paths = {0};
    source_list(&(Packer){0}, project->dir, "", &paths);
    add_outsiders(project, &paths);
    Table present = {0};
    Strings unknown = {0};
    EACH(path, &paths) {
        if (table_add(&present, key_of(*path)) && !find_any(project, *path)) {
            *LIST_ADD(&unknown) = *path;
        }
    }
    EACH(path, &unknown) {
        append(project, *path);
    }
    if (unknown.count) {
        project_sort(project);
    }
    EACH(each, &project->documents) {
        Document *document = *each;
        // Unsaved work stays, and saving it makes the file again.
        bool is_present = table_get(&present, key_of(document->path));
        bool is_listed = is_present || (document->is_listed && document->is_dirty);
        if (document->is_listed && document->is_loaded && document->stamp && !is_present) {
            document->stamp = 0;
            lasting_set(&project->news,
                        heap_format("%s was moved or deleted elsewhere.%s", document->path,
                                    is_listed ? " Saving your changes makes it again." : ""));
        }
        project->setup += is_listed != document->is_listed;
        document->is_listed = is_listed;
        if (is_listed) {
            look_at(project, document);
        }
    }
}

Document *project_settings(Project *project, Error *err) {
    const char *path = project_path(project, SETTINGS_FILE);
    if (file_is_absent(path) && !file_append(path, BYTES_OF(""), err)) {
        return NULL;
    }
    Document *document = project_find(project, SETTINGS_FILE);
    document = document ? document : project_add(project, SETTINGS_FILE);
    if (!document_load(project, document)) {
        error_set(err, ERR_FILE, SETTINGS_FILE ": %s", document->error);
        return NULL;
    }
    return document;
}

int project_dirty_count(const Project *project) {
    int count = 0;
    EACH(document, &project->documents) {
        count += (*document)->is_listed && (*document)->is_dirty;
    }
    return count;
}

Drafts project_drafts(Project *project) {
    Drafts drafts = {0};
    EACH(document, &project->documents) {
        if ((*document)->is_listed && (*document)->is_dirty) {
            *LIST_ADD(&drafts) =
                (Draft){project_path(project, (*document)->path), document_draft(*document)};
        }
    }
    return drafts;
}

const char *project_free_path(const Project *project, const char *path) {
    const char *start = path_without_extension(path);
    const char *tried = path;
    for (int number = 2; !file_is_absent(project_path(project, tried)) && number < 100000;
         number++) {
        tried = heap_format("%s%d%s", start, number, path + strlen(start));
    }
    return tried;
}

bool project_make_folders(const Project *project, const char *path, Error *err) {
    int length = (int)(path_name(path) - path);
    return !length ||
           directory_make(project_path(project, heap_format("%.*s", length - 1, path)), false, err);
}

const char *trash_path(const Project *project, const char *path, Error *err) {
    const char *wanted =
        heap_format(TRASH_FOLDER "/%lld-%s", (long long)calendar_seconds(), path_name(path));
    return project_make_folders(project, wanted, err) ? project_free_path(project, wanted) : NULL;
}

bool trash_keep(const Project *project, const char *path, Bytes file, Error *err) {
    const char *place = trash_path(project, path, err);
    return place && file_save(project_path(project, place), file, err);
}
