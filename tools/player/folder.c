#include "tools/player/folder.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "tools/player/environment.h"
#include "tools/player/files.h"

enum { LONGEST_NAME_BYTES = 64 + 3 * FOLDER_MAX_GUEST_BYTES }; // Of a file, from the cart's folder.

static void sweep(const Folder *folder) {
    DIR *dir = opendir(folder->path.text);
    if (!dir) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(dir));) {
        if (new_file_is_abandoned(entry->d_name)) {
            unlinkat(dirfd(dir), entry->d_name, 0);
        }
    }
    closedir(dir);
}

void folder_find(Folder *folder, const Cart *cart) {
    ENSURE(cart_id_is_valid(cart->id));
    Text path = TEXT_OVER(folder->path.text);
    if (environment_add_folder(&path, "XDG_DATA_HOME", ".local/share")) {
        text_add(&path, "/cartty/%.*s", (int)cart->id.size, cart->id.data);
    }
    if (path.length > PATH_MAX - LONGEST_NAME_BYTES) {
        folder->path.text[0] = '\0';
    }
    sweep(folder);
}

void folder_enter_guest(Folder *folder, const char *guest) {
    ENSURE(*guest && strlen(guest) <= FOLDER_MAX_GUEST_BYTES);
    Path path = folder_file(folder, "guests/");
    if (path.text[0]) {
        Text text = TEXT_OVER(folder->path.text);
        text_add(&text, "%s", path.text);
        for (const uint8_t *at = (const uint8_t *)guest; *at; at++) {
            bool is_plain = (*at < 0x80 && isalnum(*at)) || *at == '-' || *at == '_';
            text_add(&text, is_plain ? "%c" : "%%%02x", *at);
        }
        sweep(folder);
    }
}

bool folder_make(const Folder *folder, Error *err) {
    if (!folder->path.text[0]) {
        return error_set(err, ERR_FILE,
                         "there is no folder to save in. Set HOME or XDG_DATA_HOME to one.");
    }
    Path path = folder_file(folder, "");
    for (char *slash = path.text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(path.text, F_OK) != 0 && mkdir(path.text, 0700) != 0 && errno != EEXIST) {
            return file_failed(err, path.text, "make the folder", errno);
        }
        *slash = '/';
    }
    return true;
}

Path folder_file(const Folder *folder, const char *name) {
    Path path;
    Text text = TEXT_OVER(path.text);
    if (folder->path.text[0]) {
        text_add(&text, "%s/%s", folder->path.text, name);
    }
    return path;
}

bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds) {
    Path path = folder_file(folder, name);
    struct stat status;
    if (stat(path.text, &status) != 0) {
        return false;
    }
    if (age_seconds) {
        *age_seconds = time(NULL) - status.st_mtime;
    }
    return true;
}
