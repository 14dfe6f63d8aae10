#include "tools/player/storage/guest.h"

#include <ctype.h>
#include <fcntl.h>
#include <unistd.h>

#include "tools/player/signals.h"
#include "tools/player/storage/owners.h"
#include "tools/player/storage/save_file.h"
#include "tools/player/storage/score_file.h"

#define GUESTS "guests"

Folder guest_folder(const Folder *game, const char *name) {
    Path spelt;
    Text text = TEXT_OVER(spelt.text);
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        bool is_plain = (*at < 0x80 && isalnum(*at)) || *at == '-' || *at == '_';
        text_add(&text, is_plain ? "%c" : "%%%02x", *at);
    }
    return folder_within(game, GUESTS "/%s", spelt.text);
}

typedef struct {
    Folder folder;
    uint64_t *saves;
} Census;

static void count_guest(void *saves, const char *name) {
    (void)name;
    ++*(uint64_t *)saves;
}

static void count_game(void *user, const char *name) {
    const Census *census = user;
    Folder guests = folder_within(&census->folder, "%s/" GUESTS, name);
    folder_list(&guests, count_guest, census->saves);
}

static void count_id(void *user, const char *name) {
    const Census *census = user;
    Census others = {folder_within(&census->folder, "%s/" OWNERS_GAMES, name), census->saves};
    count_game(user, name);
    folder_list(&others.folder, count_game, &others);
}

static bool is_admitted(const Guest *guest) {
    return folder_has(&guest->own, ".", NULL);
}

bool guest_has_room(const Guest *guest, Error *err) {
    if (is_admitted(guest)) {
        return true;
    }
    uint64_t saves = 0;
    folder_list(&guest->data, count_id, &(Census){guest->data, &saves});
    return saves < guest->most_saves ||
           error_set(err, ERR_NO_ROOM,
                     "this arcade is full, and takes no new saves. Its owner can raise "
                     "--guest-saves.");
}

bool guest_admit(const Guest *guest, Error *err) {
    if (is_admitted(guest)) {
        return true;
    }
    int lock = folder_lock(&guest->data, err);
    bool ok = lock >= 0 && guest_has_room(guest, err) && folder_make(&guest->own, err);
    folder_unlock(lock);
    return ok;
}

// A seat is two bytes, far past the end of the file. Whoever plays locks the first, and whoever
// waits shares a lock on the second. Locks end with their process, however that ends.
enum { SEAT_TAKEN, SEAT_WANTED };

static bool set_lock(const Guest *guest, int byte, short type) {
    struct flock lock = {.l_type = type, .l_start = guest->seat + byte, .l_len = 1};
    return fcntl(guest->seats, F_OFD_SETLK, &lock) == 0;
}

static bool is_locked(const Guest *guest, int byte) {
    struct flock lock = {.l_type = F_WRLCK, .l_start = guest->seat + byte, .l_len = 1};
    return fcntl(guest->seats, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

// A copy that does not answer in time is still asked to end when it wakes.
void guest_take_seat(Guest *guest, const Folder *root) {
    enum { TRIES = 400, PAUSE_US = 10000 };
    Path path = folder_file(root, OWNERS_NAME);
    Bytes own = bytes_of_string(guest->own.path.text + strlen(root->path.text));
    guest->seats = open(path.text, O_RDWR | O_CLOEXEC);
    guest->seat = (int64_t)(hash_bytes(own.data, own.size, 0) >> 3 << 1);
    for (int i = 0; i < TRIES && !signals_stop(); i++) {
        guest->has_seat = set_lock(guest, SEAT_TAKEN, F_WRLCK);
        if (!set_lock(guest, SEAT_WANTED, guest->has_seat ? F_UNLCK : F_RDLCK) || guest->has_seat) {
            return;
        }
        usleep(PAUSE_US);
    }
}

bool guest_seat_is_wanted(const Guest *guest) {
    return guest->has_seat && is_locked(guest, SEAT_WANTED);
}

typedef struct {
    const Folder *shared;
    const Folder *game;
    const Cart *cart;
} Removal;

static void bring_file(const Folder *from, const Folder *to, const char *name, const Cart *cart) {
    Error err;
    if (owners_file_names(from, name, cart) && !folder_has(to, name, NULL) &&
        folder_make(to, &err)) {
        folder_move(from, name, to, name, &err);
    }
}

static void bring_guest(void *user, const char *name) {
    const Removal *removal = user;
    Folder from = folder_within(removal->shared, GUESTS "/%s", name);
    Folder to = folder_within(removal->game, GUESTS "/%s", name);
    bring_file(&from, &to, SAVE_NAME, removal->cart);
    rmdir(from.path.text); // If that has emptied it.
}

void guests_bring_over(const Folder *shared, const Folder *game, const Cart *cart) {
    Folder guests = folder_within(shared, GUESTS);
    bring_file(shared, game, SCORES_NAME, cart);
    folder_list(&guests, bring_guest, &(Removal){shared, game, cart});
}
