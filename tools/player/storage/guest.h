// tools/player/storage/guest.h: a guest's place in a kiosk's folders. Guests are strangers and any
// number may come, so there is a limit on their saves. One who comes again while their old
// connection lingers takes over from it, so that there is one line of progress.
#ifndef TOOLS_PLAYER_STORAGE_GUEST_H
#define TOOLS_PLAYER_STORAGE_GUEST_H

#include "tools/player/folder.h"

typedef struct {
    Folder data; // Of every id.
    Folder own;
    uint64_t most_saves; // Of all guests, in all games.

    bool has_seat; // Any other copy of this guest's game started later.
    int seats;     // The file whose locks are the seats, once it is open.
    int64_t seat;
} Guest;

// guests/NAME within the game's folder, where any byte that could mean something is spelt out.
Folder guest_folder(const Folder *game, const char *name);

// The first fails when the guest has no folder and the kiosk is full. The second then makes it.
bool guest_has_room(const Guest *guest, Error *err);
bool guest_admit(const Guest *guest, Error *err);

// Asks any earlier copy of this guest's game to end, and waits a few seconds for its last save.
// `root` is the id's folder.
void guest_take_seat(Guest *guest, const Folder *root);
bool guest_seat_is_wanted(const Guest *guest);

// Moves the scores and saves that name this build out of a folder that several carts have shared.
void guests_bring_over(const Folder *shared, const Folder *game, const Cart *cart);

#endif
