// file.h, new_file.h and lock.h over localStorage.
#include "tools/os/file.h"

#include "tools/os/lock.h"
#include "tools/os/new_file.h"
#include "tools/os/web/page.h"

static bool refused(Error *err) {
    return error_set(err, ERR_FILE,
                     "The browser denies this page its storage, or that is full. Check this "
                     "site's settings.");
}

FileInfo file_info(const char *path) {
    int32_t size = page_size(path);
    return size < 0 ? (FileInfo){0}
                    : (FileInfo){.kind = FILE_PLAIN,
                                 .size_bytes = (uint64_t)size,
                                 .written_at = (int64_t)page_written_at(path)};
}

bool file_is_absent(const char *path) {
    return page_size(path) < 0;
}

bool file_read_start(const char *path, uint8_t *into, uint32_t room, Bytes *bytes, Error *err) {
    *bytes = (Bytes){into, page_read(path, into, room)};
    return !file_is_absent(path) || error_set(err, ERR_FILE, "%s: there is no such file.", path);
}

bool file_load(const char *path, Arena *arena, Bytes *bytes, Error *err) {
    uint32_t size = (uint32_t)file_info(path).size_bytes;
    uint8_t *room = arena_take(arena, "file", size);
    return arena_check(arena, err) && file_read_start(path, room, size, bytes, err);
}

void file_unload(Bytes bytes, Arena *arena, size_t mark) {
    (void)bytes;
    arena_rewind(arena, mark);
}

bool file_append(const char *path, Bytes more, Error *err) {
    page_begin();
    page_add(more.data, more.size);
    return page_store(path, true) || refused(err);
}

bool file_rename(const char *path, const char *new_path, Error *err) {
    return page_rename(path, new_path) || refused(err);
}

void file_remove(const char *path) {
    page_remove(path);
}

bool directory_make(const char *path, bool is_private, Error *err) {
    (void)path, (void)is_private, (void)err;
    return true;
}

// Only files are visited, since a directory is no key.
bool directory_list(const char *path, DirectoryVisitor *visit, void *user, Error *err) {
    (void)err;
    size_t length = strlen(path);
    Path key;
    for (uint32_t i = 0; page_path(i, key.text, sizeof key.text); i++) {
        const char *name = key.text + length + 1;
        if (!strncmp(key.text, path, length) && name[-1] == '/' && !strchr(name, '/')) {
            visit(user, name);
        }
    }
    return true;
}

bool new_file_open(NewFile *file, const char *path, Error *err) {
    (void)err;
    file->name = path;
    page_begin();
    return true;
}

void new_file_write(NewFile *file, const void *bytes, size_t size_bytes) {
    (void)file;
    page_add(bytes, size_bytes);
}

bool new_file_commit(NewFile *file, Error *err) {
    const char *path = file->name;
    file->name = NULL;
    return page_store(path, false) || refused(err);
}

void new_files_sweep(const char *directory) {
    (void)directory; // Nothing is ever half written.
}

int directory_lock(const char *path, Error *err) {
    (void)path, (void)err;
    return 0;
}

void directory_unlock(int lock) {
    (void)lock;
}

int numbered_locks_open(const char *path) {
    (void)path;
    return -1;
}

void numbered_locks_close(int locks) {
    (void)locks;
}

bool numbered_lock_take(int locks, uint64_t number) {
    (void)locks, (void)number;
    return false;
}

bool numbered_locks_are_held(int locks, uint64_t first, uint64_t count) {
    (void)locks, (void)first, (void)count;
    return false;
}
