// tools/player/folder.h over localStorage, where a file is the key that spells its path.
#include "tools/player/folder.h"

#include "tools/web/core.h"

// A tab finishes one call before it starts another, and browsers have no lock between tabs that
// can be waited for.
int folder_lock(const Folder *folder, Error *err) {
    (void)folder;
    (void)err;
    return 0;
}

void folder_unlock(int lock) {
    (void)lock;
}

bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds) {
    Path path = folder_file(folder, name);
    if (age_seconds) {
        *age_seconds = 0;
    }
    return page_read(path.text, NULL, 0) >= 0;
}

bool folder_read(const Folder *folder, const char *name, uint8_t *into, uint32_t room, Bytes *file,
                 Error *err) {
    (void)err; // Where storage is denied there are no files, and the player hears of it on saving.
    Path path = folder_file(folder, name);
    int32_t size = page_read(path.text, into, room);
    *file = size < 0 ? (Bytes){0} : (Bytes){into, (uint32_t)size};
    return true;
}

static bool refused(Error *err) {
    return error_set(err, ERR_FILE,
                     "The browser denies this page its storage, or that is full. Check this "
                     "site's settings.");
}

bool folder_write(const Folder *folder, const char *name, Bytes file, Error *err) {
    Path path = folder_file(folder, name);
    return page_write(path.text, file.data, file.size, false) || refused(err);
}

bool folder_append(const Folder *folder, const char *name, Bytes more, Error *err) {
    Path path = folder_file(folder, name);
    return page_write(path.text, more.data, more.size, true) || refused(err);
}

bool folder_move(const Folder *from, const char *name, const Folder *to, const char *new_name,
                 Error *err) {
    Path path = folder_file(from, name);
    Path new_path = folder_file(to, new_name);
    return page_move(path.text, new_path.text) || refused(err);
}

void folder_remove(const Folder *folder, const char *name) {
    Path path = folder_file(folder, name);
    page_remove(path.text);
}

// Only files are visited, since a folder is no key.
void folder_list(const Folder *folder, void (*visit)(void *user, const char *name), void *user) {
    Path start = folder_file(folder, "");
    size_t length = strlen(start.text);
    Path key;
    for (uint32_t i = 0; page_key(i, key.text, sizeof key.text); i++) {
        if (!strncmp(key.text, start.text, length) && !strchr(key.text + length, '/')) {
            visit(user, key.text + length);
        }
    }
}

int64_t folder_time(void) {
    return (int64_t)page_time();
}
