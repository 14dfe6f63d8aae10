// The calls of folder.h that are the same on every system.
#include "tools/player/folder.h"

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

bool folder_set_aside(const Folder *folder, const char *name, const char *stem, FileName *aside,
                      Error *err) {
    for (uint32_t number = 1; number == 1 || folder_has(folder, aside->text, NULL); number++) {
        Text text = TEXT_OVER(aside->text);
        text_add(&text, "%s-%u%s", stem, number, strrchr(name, '.'));
    }
    return folder_move(folder, name, folder, aside->text, err);
}
