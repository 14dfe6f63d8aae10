#include "tools/player/run/places.h"

#include <sodium.h>

#include "tools/os/environment.h"
#include "tools/player/run/kiosk.h"
#include "tools/text/words.h"

static Folder users_folder(const char *variable, const char *usual) {
    Folder folder;
    Text path = TEXT_OVER(folder.path.text);
    environment_add_folder(&path, variable, usual);
    return folder_within(&folder, "cartty");
}

Folder places_for_data(const Options *options) {
    if (!options->data) {
        return users_folder("XDG_DATA_HOME", ".local/share");
    }
    Folder folder;
    Text path = TEXT_OVER(folder.path.text);
    text_add(&path, "%s", options->data);
    return folder;
}

Folder places_for_faults(const Storage *storage, const Cart *cart) {
    Folder state = users_folder("XDG_STATE_HOME", ".local/state");
    return storage->desc->keeps_files ? storage->folder
                                      : folder_within(&state, "%.*s", WORD_ARGS(cart->id));
}

static void name_build(Text name, const Cart *cart) {
    uint8_t hash[32];
    crypto_generichash_blake2b(hash, sizeof hash, cart->image.data, cart->image.size, NULL, 0);
    for (size_t i = 0; i < sizeof hash; i++) {
        text_add(&name, "%02x", hash[i]);
    }
}

// With no link followed, so that one which is pointed at each new version is one place.
static Path absolute(const char *path) {
    Folder here = {0};
    while (!strncmp(path, "./", 2)) {
        path += 2;
    }
    Path whole;
    Text text = TEXT_OVER(whole.text);
    if (path[0] != '/' && !file_real_path(".", &here.path)) {
        return whole;
    }
    text_add(&text, "%s%s%s", here.path.text, path[0] == '/' ? "" : "/", path);
    while (text.length > 1 && whole.text[text.length - 1] == '/') {
        whole.text[--text.length] = '\0';
    }
    return whole;
}

// Any cart may come through /dev/stdin or /dev/fd/3, so neither is a place.
static bool is_stream(const char *path) {
    const char *slash = strrchr(path, '/');
    Path directory;
    Path real;
    Text text = TEXT_OVER(directory.text);
    text_add(&text, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    FileKind kind = file_info(path).kind;
    return (kind != FILE_PLAIN && kind != FILE_DIRECTORY) ||
           !file_real_path(directory.text, &real) || !strcmp(real.text, "/dev") ||
           !strncmp(real.text, "/proc/", strlen("/proc/"));
}

StorageDesc places_for_storage(const Options *o, const char *path) {
    StorageDesc desc = {
        .keeps_files = options_keep_files(o),
        .data = places_for_data(o),
        .is_given = o->data != NULL,
        .can_ask = o->backend.value != BACKEND_HEADLESS,
        .name_build = name_build,
        .is_kiosk = o->kiosk,
        .has_namesake = o->has_namesake,
        .guest = kiosk_guest(o),
        .guest_is_one_person = kiosk_guest_is_one_person(o),
        .most_guest_saves = o->guest_saves.given ? o->guest_saves.value : KIOSK_GUEST_SAVES,
        .scorer = kiosk_scorer(o),
    };
    if ((o->is_exported || !is_stream(path)) && file_real_path(path, &desc.places[1])) {
        desc.places[0] = o->is_exported ? desc.places[1] : absolute(path);
    } else {
        desc.places[1] = (Path){0};
    }
    return desc;
}
