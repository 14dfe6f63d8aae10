#include "tools/pack/files/source.h"

#include <stdlib.h>

#include "kernel/base/hash.h"
#include "tools/os/file_changes.h"
#include "tools/os/links.h"

static void observe(Packer *packer, const char *path, bool is_read) {
    if (packer->observe) {
        packer->observe(packer->user, path, is_read);
    }
}

void source_note(Packer *packer, const char *path) {
    observe(packer, path, true);
}

bool source_exists(Packer *packer, const char *path) {
    source_note(packer, path);
    return file_info(path).kind != FILE_NONE;
}

// An error starts with its path, which a report adds for itself.
static const char *cause_of(const Error *err, const char *path) {
    const char *start = heap_format("%s: ", path);
    return heap_format("%s", err->message +
                                 (strncmp(err->message, start, strlen(start)) ? 0 : strlen(start)));
}

// Returns what went wrong, or NULL.
static const char *read_whole(const char *path, uint32_t most_bytes, Buffer *content) {
    *content = (Buffer){0};
    FileInfo info = file_info(path);
    if (info.kind != FILE_PLAIN && info.kind != FILE_NONE) {
        return "this is not a regular file. Name a file.";
    }
    if (info.size_bytes > most_bytes) {
        return heap_format("the file is over %u MiB. Use a smaller one.", most_bytes / MIB);
    }
    Bytes bytes;
    Error err;
    if (!file_read_start(path, buffer_add(content, NULL, info.size_bytes),
                         (uint32_t)info.size_bytes, &bytes, &err)) {
        return cause_of(&err, path);
    }
    return bytes.size == info.size_bytes ? NULL : "cannot read: the file shrank. Try again.";
}

static const Draft *draft_of(const Packer *packer, const char *path) {
    EACH(draft, &packer->drafts) {
        if (files_are_same(draft->path, path)) {
            return draft;
        }
    }
    return NULL;
}

Bytes drafts_flatten(const Drafts *drafts) {
    Buffer flat = {0};
    EACH(draft, drafts) {
        buffer_add(&flat, draft->path, strlen(draft->path) + 1);
        buffer_add_u32(&flat, draft->content.size);
        buffer_add(&flat, draft->content.data, draft->content.size);
    }
    return buffer_bytes(&flat);
}

Drafts drafts_unflatten(Bytes flat) {
    Drafts drafts = {0};
    for (uint32_t at = 0; at < flat.size;) {
        const char *path = (const char *)flat.data + at;
        at += (uint32_t)strnlen(path, flat.size - at) + 1;
        Bytes content = bytes_slice(flat, at + 4, get_u32(bytes_slice(flat, at, 4).data));
        *LIST_ADD(&drafts) = (Draft){path, content};
        at += 4 + content.size;
    }
    return drafts;
}

static bool read_reporting(Packer *packer, const char *path, uint32_t most_bytes, Buffer *content) {
    source_note(packer, path);
    const Draft *draft = draft_of(packer, path);
    const char *problem = draft ? NULL : read_whole(path, most_bytes, content);
    if (draft) {
        *content = (Buffer){0};
        buffer_add(content, draft->content.data, draft->content.size);
    }
    if (!problem && packer->recorded) {
        *LIST_ADD(packer->recorded) =
            (Input){path_absolute(path), hash_bytes(content->data, content->size, 0)};
    }
    return !problem || report_error(packer_where(packer, path), "%s", problem);
}

bool source_read(Packer *packer, const char *path, Buffer *content) {
    return read_reporting(packer, path, SOURCE_MAX_BYTES, content);
}

bool source_read_text(Packer *packer, const char *path, Buffer *content) {
    return read_reporting(packer, path, SOURCE_MAX_TEXT_BYTES, content);
}

bool text_file_open(Packer *packer, TextFile *file, const char *path) {
    Buffer content;
    *file = (TextFile){packer_where(packer, path), BYTES_OF("")};
    return source_read_text(packer, path, &content) &&
           text_file_begin(file, file->where, buffer_bytes(&content));
}

uint64_t source_hash(Packer *packer, const char *path) {
    source_note(packer, path);
    const Draft *draft = draft_of(packer, path);
    return draft ? hash_bytes(draft->content.data, draft->content.size, 0)
                 : file_hash(path, SOURCE_MAX_BYTES);
}

const char *source_beside(Packer *packer, Where from, const char *name) {
    int folder = name[0] == '/' ? 0 : (int)(path_name(from.path) - from.path);
    char *path = heap_format("%.*s%s", folder, from.path, name);
    for (char *c = path + folder; *c; c++) {
        *c = *c == '\\' ? '/' : *c; // As some tools write on Windows.
    }
    if (source_exists(packer, path) && *name) {
        return path;
    }
    report_error(from,
                 "this refers to '%s', and there is no file %s. Put it there, in that letter case, "
                 "or correct the path in the editor.",
                 name, path);
    return NULL;
}

bool source_peek(const char *path, Buffer *content) {
    return !read_whole(path, SOURCE_MAX_BYTES, content);
}

size_t source_peek_start(const char *path, void *into, size_t most_bytes) {
    Bytes start;
    return source_size(path) &&
                   file_read_start(path, into, (uint32_t)most_bytes, &start, &(Error){0})
               ? start.size
               : 0;
}

uint64_t source_size(const char *path) {
    FileInfo info = file_info(path);
    return info.kind == FILE_PLAIN ? info.size_bytes : 0;
}

uint64_t source_identity(const char *path) {
    return file_info(path).identity;
}

static void add_name(void *names, const char *name) {
    *LIST_ADD((Strings *)names) = heap_format("%s", name);
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool source_peek_names(const char *dir, Strings *names, Error *err) {
    *names = (Strings){0};
    bool ok = directory_list(dir, add_name, names, err);
    if (names->count > 0) {
        qsort(names->items, names->count, sizeof *names->items, by_name);
    }
    return ok;
}

static bool is_clutter(const char *name) {
    static const char *const NAMES[] = {"Thumbs.db", "desktop.ini", "__MACOSX"};
    static const char *const EXTENSIONS[] = {"bak", "orig", "swp", "tmp", "autosave"};
    char last = name[strlen(name) - 1];
    return name[0] == '.' || last == '~' || (name[0] == '#' && last == '#') ||
           word_find(bytes_of_string(name), NAMES, COUNT_OF(NAMES)) >= 0 ||
           word_find(bytes_of_string(path_extension(name)), EXTENSIONS, COUNT_OF(EXTENSIONS)) >= 0;
}

// One that is being listed, and those that it lies in.
typedef struct Folder {
    const char *path;
    const char *relative; // From the top, which is ".".
    uint64_t identity;
    const struct Folder *outer;
} Folder;

// A link can lead back to a folder that holds it.
static bool is_within(const Folder *folder, uint64_t identity) {
    return folder && (folder->identity == identity || is_within(folder->outer, identity));
}

static bool list_folder(Packer *packer, const Folder *folder, const char *except, Strings *paths) {
    Strings names;
    Error err;
    observe(packer, folder->path, false);
    if (!source_peek_names(folder->path, &names, &err)) {
        return report_error(packer_where(packer, folder->path), "%s", cause_of(&err, folder->path));
    }
    bool ok = true;
    EACH(name, &names) {
        if (is_clutter(*name) || !strcmp(*name, except)) {
            continue;
        }
        const char *path = path_join(folder->path, *name);
        const char *relative = path_join(folder->relative, *name);
        FileInfo info = file_info(path);
        if (info.kind == FILE_DIRECTORY && !is_within(folder, info.identity)) {
            ok &= list_folder(packer, &(Folder){path, relative, info.identity, folder}, "", paths);
        } else if (info.kind == FILE_PLAIN || info.kind == FILE_NONE) {
            // A broken link counts, so that reading it reports it.
            observe(packer, path, false);
            *LIST_ADD(paths) = relative;
        }
    }
    return ok;
}

bool source_list(Packer *packer, const char *dir, const char *except, Strings *paths) {
    return list_folder(packer, &(Folder){dir, ".", source_identity(dir), NULL}, except, paths);
}

const char *path_absolute(const char *path) {
    Path folder;
    return path[0] != '/' && directory_current(&folder) ? heap_format("%s/%s", folder.text, path)
                                                        : path;
}

const char *path_real(const char *path) {
    Path real;
    return heap_format("%s", file_real_path(path, &real) ? real.text : path);
}
