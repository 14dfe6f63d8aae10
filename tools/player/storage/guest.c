#include "tools/player/storage/guest.h"

#include <ctype.h>

#include "tools/os/clock.h"
#include "tools/os/lock.h"
#include "tools/os/signals.h"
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
    directory_unlock(lock);
    return ok;
}

// A place in a queue is one of the numbered locks of the list of owners.
enum { QUEUE_BITS = 12, QUEUE_PLACES = 1 << QUEUE_BITS };

static bool is_anyone_from(const Guest *guest, uint64_t place) {
    return numbered_locks_are_held(guest->locks, guest->queue + place, QUEUE_PLACES - place);
}

void guest_join_queue(Guest *guest, const Folder *root) {
    enum { TRIES = 400, PAUSE_MS = 10 };
    Bytes own = bytes_of_string(guest->own.path.text + strlen(root->path.text));
    guest->queue = hash_bytes(own.data, own.size, 0) >> (2 + QUEUE_BITS) << QUEUE_BITS;
    guest->locks = numbered_locks_open(folder_file(root, OWNERS_NAME).text);
    int lock = folder_lock(root, &(Error){0});
    while (guest->place < QUEUE_PLACES - 1 && is_anyone_from(guest, guest->place)) {
        guest->place++;
    }
    guest->is_in_queue = numbered_lock_take(guest->locks, guest->queue + guest->place);
    directory_unlock(lock);
    for (int i = 0; i < TRIES && guest->is_in_queue && !guest->is_oldest && !signals_stop(); i++) {
        sleep_ns(i ? PAUSE_MS * NS_PER_MS : 0);
        guest->is_oldest = !numbered_locks_are_held(guest->locks, guest->queue, guest->place);
    }
}

bool guest_has_come_again(const Guest *guest) {
    return guest->is_in_queue && is_anyone_from(guest, guest->place + 1);
}

void guest_leave_queue(Guest *guest) {
    if (guest->is_in_queue) {
        numbered_locks_close(guest->locks);
        guest->is_in_queue = false;
    }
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
    file_remove(from.path.text); // If that has emptied it.
}

void guests_bring_over(const Folder *shared, const Folder *game, const Cart *cart) {
    Folder guests = folder_within(shared, GUESTS);
    bring_file(shared, game, SCORES_NAME, cart);
    folder_list(&guests, bring_guest, &(Removal){shared, game, cart});
}
