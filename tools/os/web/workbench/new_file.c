// new_file.h, and what else writes files. One gathers in memory until the script takes it whole.
#include "tools/os/new_file.h"

#include <stdlib.h>

#include "tools/os/scratch.h"
#include "tools/os/web/workbench/script.h"

typedef struct {
    size_t size, capacity;
    uint8_t bytes[];
} Content;

// A handle is as wide as an address here.
static Content *content_of(const NewFile *file) {
    return (Content *)(intptr_t)file->handle; // NOLINT(performance-no-int-to-ptr)
}

static bool cannot_write(const char *path, Error *err) {
    return error_set(err, ERR_FILE,
                     "%s: cannot write: its folder is missing, or it is one. Check the path.",
                     path);
}

bool new_file_try(const char *path, Error *err) {
    Path above;
    Text text = TEXT_OVER(above.text);
    text_add(&text, "%s/..", path);
    return (file_info(above.text).kind == FILE_DIRECTORY &&
            file_info(path).kind != FILE_DIRECTORY) ||
           cannot_write(path, err);
}

bool new_file_open(NewFile *file, const char *path, Error *err) {
    bool ok = new_file_try(path, err);
    *file = (NewFile){.name = ok ? path : NULL, .target = path_normal(path)};
    return ok;
}

// Returns where the bytes go, or NULL.
static uint8_t *lengthen(NewFile *file, size_t size_bytes) {
    Content *content = content_of(file);
    size_t size = content ? content->size : 0;
    if (!file->failure && (!content || size_bytes > content->capacity - size)) {
        size_t capacity = size + size / 2 + size_bytes;
        content = capacity < INT32_MAX ? realloc(content, sizeof *content + capacity) : NULL;
        file->failure = !content;
        if (content) {
            content->capacity = capacity;
            file->handle = (int)(intptr_t)content;
        }
    }
    if (file->failure) {
        return NULL;
    }
    content->size = size + size_bytes;
    return content->bytes + size;
}

void new_file_write(NewFile *file, const void *bytes, size_t size_bytes) {
    uint8_t *to = lengthen(file, size_bytes);
    if (to && size_bytes) {
        memcpy(to, bytes, size_bytes);
    }
}

void new_file_rewrite_start(NewFile *file, Bytes start) {
    Content *content = content_of(file);
    if (content && start.size <= content->size) {
        memcpy(content->bytes, start.data, start.size);
    }
}

void new_file_discard(NewFile *file) {
    if (file->name) {
        free(content_of(file));
        file->name = NULL;
    }
}

bool new_file_commit(NewFile *file, Error *err) {
    const char *name = file->name;
    ENSURE(name);
    bool ok = lengthen(file, 0)
                  ? page_put(file->target.text, content_of(file)->bytes, content_of(file)->size) ||
                        cannot_write(name, err)
                  : error_set(err, ERR_NO_ROOM,
                              "%s: cannot write: the browser has no more memory. Close other tabs.",
                              name);
    new_file_discard(file);
    return ok;
}

bool scratch_commit(NewFile *file, Error *err) {
    return new_file_commit(file, err);
}

bool file_append(const char *path, Bytes more, Error *err) {
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    uint32_t size = (uint32_t)file_info(path).size_bytes;
    uint8_t *start = lengthen(&file, size);
    if (start) {
        page_copy(file.target.text, 0, start, size);
    }
    new_file_write(&file, more.data, more.size);
    return new_file_commit(&file, err);
}

void new_files_sweep(const char *directory) {
    (void)directory; // Nothing is ever half written.
}
