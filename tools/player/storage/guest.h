// tools/player/storage/guest.h: a guest's place in a kiosk's folders. Guests are strangers and any
// number may come, so there is a limit on their saves. One who comes again while their old
// connection lingers takes over from it, so that there is one line of progress.
#ifndef TOOLS_PLAYER_STORAGE_GUEST_H
#define TOOLS_PLAYER_STORAGE_GUEST_H

#include "kernel/cart/cart.h"
#include "tools/player/storage/folder.h"

typedef struct {
    Folder data; // Of every id.
    Folder own;
    uint64_t most_saves; // Of all guests, in all games.

    // The copies of one guest's game stand in a queue, in the order of their starts.
    bool is_in_queue;
    bool is_oldest; // So any other copy that saves is newer.
    int locks;
    uint64_t queue; // The number of its first lock,
    uint64_t place; // and how far past that this copy's is.
} Guest;

// guests/NAME within the game's folder, where any byte that could mean something is spelt out.
Folder guest_folder(const Folder *game, const char *name);

// The first fails when the guest has no folder and the kiosk is full. The second then makes it.
bool guest_has_room(const Guest *guest, Error *err);
bool guest_admit(const Guest *guest, Error *err);

// Waits a few seconds for the older copies to save and end, which each does once it sees a newer
// one. `root` is the id's folder.
void guest_join_queue(Guest *guest, const Folder *root);
bool guest_has_come_again(const Guest *guest);
void guest_leave_queue(Guest *guest);

// Moves the scores and saves that name this build out of a folder that several carts have shared.
void guests_bring_over(const Folder *shared, const Folder *game, const Cart *cart);

#endif
