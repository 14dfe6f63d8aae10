// file.h, file_changes.h and links.h over the script's tree, which has no links.
#include "tools/os/file.h"

#include <stdlib.h>

#include "kernel/base/hash.h"
#include "tools/os/environment.h"
#include "tools/os/file_changes.h"
#include "tools/os/links.h"
#include "tools/os/memory.h"
#include "tools/os/web/workbench/script.h"

Path path_normal(const char *path) {
    Path normal;
    Text text = TEXT_OVER(normal.text);
    text_add(&text, "%s", path[0] == '/' || !*path ? "" : PAGE_DOWNLOADS);
    for (const char *rest = path; *rest; rest += *rest == '/') {
        int length = (int)strcspn(rest, "/");
        if (length == 2 && !memcmp(rest, "..", 2)) {
            text.length = text.length ? (uint32_t)(strrchr(normal.text, '/') - normal.text) : 0;
            normal.text[text.length] = '\0';
        } else if (length > 1 || (length && *rest != '.')) {
            text_add(&text, "/%.*s", length, rest);
        }
        rest += length;
    }
    text_add(&text, "%s", text.length || !*path ? "" : "/");
    return normal;
}

FileInfo file_info(const char *path) {
    Path normal = path_normal(path);
    PageFacts facts = {0};
    page_facts(normal.text, &facts);
    return facts.kind == FILE_NONE
               ? (FileInfo){0}
               : (FileInfo){(FileKind)facts.kind, (uint64_t)facts.size_bytes,
                            (int64_t)facts.written_at,
                            hash_bytes(normal.text, strlen(normal.text), 0), (uint64_t)facts.stamp};
}

bool file_is_absent(const char *path) {
    return file_info(path).kind == FILE_NONE;
}

bool file_real_path(const char *path, Path *real) {
    *real = path_normal(path);
    return !file_is_absent(path);
}

static bool expect(const char *path, FileKind kind, const char *name, Error *err) {
    return file_info(path).kind == kind ||
           error_set(err, ERR_FILE, "%s: cannot open: there is no such %s. Check the path.", name,
                     kind == FILE_PLAIN ? "file" : "folder");
}

bool file_read_start(const char *path, uint8_t *into, uint32_t room, Bytes *bytes, Error *err) {
    *bytes = (Bytes){into, page_copy(path_normal(path).text, 0, into, room)};
    return expect(path, FILE_PLAIN, path, err);
}

bool file_load_copy(const char *path, const char *name, Arena *arena, Bytes *bytes, Error *err) {
    (void)arena;
    uint32_t size = (uint32_t)file_info(path).size_bytes;
    uint8_t *room = size ? memory_map(size) : NULL;
    *bytes = BYTES_OF("");
    if (size && !room) {
        return error_set(err, ERR_NO_ROOM, "%s: the browser has no memory for it.", name);
    }
    return expect(path, FILE_PLAIN, name, err) &&
           (!size || file_read_start(path, room, size, bytes, err));
}

bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err) {
    return file_load_copy(path, path, arena, bytes, err);
}

void file_unload(Bytes bytes, Arena *arena, size_t mark) {
    memory_unmap(bytes.data, bytes.size);
    arena_rewind(arena, mark);
}

bool file_rename(const char *path, const char *new_path, Error *err) {
    return page_move(path_normal(path).text, path_normal(new_path).text) ||
           error_set(err, ERR_FILE, "%s: cannot rename it to %s. Check both paths.", path,
                     new_path);
}

void file_remove(const char *path) {
    page_delete(path_normal(path).text);
}

bool directory_make(const char *path, bool is_private, Error *err) {
    (void)is_private;
    return page_make_folder(path_normal(path).text) ||
           error_set(err, ERR_FILE,
                     "%s: cannot make the folder: a file is in its way. Choose another name.",
                     path);
}

bool directory_list(const char *path, DirectoryVisitor *visit, void *user, Error *err) {
    uint32_t size = page_hold_names(path_normal(path).text);
    char *names = malloc((size_t)size + 1);
    ENSURE(names);
    page_give_held(names);
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        visit(user, name);
    }
    free(names);
    return expect(path, FILE_DIRECTORY, path, err);
}

bool directory_current(Path *path) {
    *path = path_normal(".");
    return true;
}

uint64_t file_hash(const char *path, uint64_t most_bytes) {
    Arena none = {0};
    Bytes bytes;
    if (file_info(path).size_bytes > most_bytes || !file_load(path, &none, &bytes, &(Error){0})) {
        return 0;
    }
    uint64_t hash = hash_bytes(bytes.data, bytes.size, 0);
    file_unload(bytes, &none, 0);
    return hash;
}

// Only the cache's age matters, and a cache lasts no longer than its tab.
void file_touch(const char *path) {
    (void)path;
}
