#include "tools/player/storage/folder.h"

#include "tools/os/clock.h"
#include "tools/os/lock.h"
#include "tools/os/new_file.h"

Path folder_file(const Folder *folder, const char *name) {
    Path path;
    Text text = TEXT_OVER(path.text);
    if (folder->path.text[0]) {
        text_add(&text, "%s/%s", folder->path.text, name);
    }
    if (text.length == sizeof path.text - 1) {
        path.text[0] = '\0';
    }
    return path;
}

Folder folder_within(const Folder *folder, const char *format, ...) {
    Path name;
    Text text = TEXT_OVER(name.text);
    va_list args;
    va_start(args, format);
    text_add_list(&text, format, args);
    va_end(args);
    return (Folder){folder_file(folder, name.text)};
}

bool folder_make(const Folder *folder, Error *err) {
    return folder->path.text[0]
               ? directory_make(folder->path.text, true, err)
               : error_set(err, ERR_FILE,
                           "there is no folder to save in. Set HOME or XDG_DATA_HOME to one.");
}

int folder_lock(const Folder *folder, Error *err) {
    return folder_make(folder, err) ? directory_lock(folder->path.text, err) : -1;
}

bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds) {
    FileInfo info = file_info(folder_file(folder, name).text);
    if (info.kind && age_seconds) {
        *age_seconds = calendar_seconds() - info.written_at;
    }
    return info.kind != FILE_NONE;
}

bool folder_read(const Folder *folder, const char *name, uint8_t *into, uint32_t room, Bytes *file,
                 Error *err) {
    Path path = folder_file(folder, name);
    *file = (Bytes){0};
    return file_is_absent(path.text) || file_read_start(path.text, into, room, file, err);
}

bool folder_write(const Folder *folder, const char *name, Bytes file, Error *err) {
    return file_save(folder_file(folder, name).text, file, err);
}

bool folder_move(const Folder *from, const char *name, const Folder *to, const char *new_name,
                 Error *err) {
    return file_rename(folder_file(from, name).text, folder_file(to, new_name).text, err);
}

void folder_remove(const Folder *folder, const char *name) {
    file_remove(folder_file(folder, name).text);
}

void folder_list(const Folder *folder, DirectoryVisitor *visit, void *user) {
    directory_list(folder->path.text, visit, user, &(Error){0});
}

bool folder_set_aside(const Folder *folder, const char *name, const char *stem, FileName *aside,
                      Error *err) {
    for (uint32_t number = 1; number == 1 || folder_has(folder, aside->text, NULL); number++) {
        Text text = TEXT_OVER(aside->text);
        text_add(&text, "%s-%u%s", stem, number, strrchr(name, '.'));
    }
    return folder_move(folder, name, folder, aside->text, err);
}
