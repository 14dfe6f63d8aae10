// tools/player/storage/storage.h: a game's save and high scores, from finding their folder to the
// last write. docs/saves.md has the rules. It never waits for the player: what only they can decide
// is left as a question, and the cart must not start until there is none.
#ifndef TOOLS_PLAYER_STORAGE_STORAGE_H
#define TOOLS_PLAYER_STORAGE_STORAGE_H

#include "tools/player/storage/owners.h"
#include "tools/player/storage/saver.h"
#include "tools/player/storage/scoreboard.h"

typedef struct {
    bool keeps_files; // Otherwise the save lasts only as long as the run.
    Folder data;      // Has a folder for each id.
    bool is_given;    // The user named it, so it is not asked whose its files are.
    bool can_ask;
    bool is_shared;                                  // The save is that of the shared game.
    Path places[CLAIMANT_PLACES];                    // Where the cart comes from.
    void (*name_build)(Text name, const Cart *cart); // Optional. Adds its cryptographic hash.

    bool is_kiosk;
    bool has_namesake; // The kiosk offers another cart with this one's id.
    const char *guest; // NULL for one of whom nothing is known.
    bool guest_is_one_person;
    uint64_t most_guest_saves;
    Scorer scorer;
} StorageDesc;

typedef enum { ASKS_NOTHING, ASKS_OWNER, ASKS_DAMAGE, ASKS_EARLIER } Asking;

// Zeroed, it is closed.
typedef struct {
    const StorageDesc *desc;
    const Console *console;
    Arena *arena;
    char build[2 * 32 + 1];
    Folder root;        // The id's.
    Folder game_folder; // None until it is known, and for a run that keeps no files.
    Folder folder;      // The same, but in a kiosk the guest's.
    Guest guest;
    Saver *saver; // NULL for a cart that has no use for a save.
    Scoreboard scoreboard;

    Asking asking;
    Question question;
    Standing standing;
    EarlierList earlier;
    Error news; // That waits to be taken, if it has a message.
    int64_t queue_look_ns;
    bool is_superseded; // The guest has come again, so this game should end.
} Storage;

// Either may leave a question. The desc and the console must last, and the arena gives the saver
// its room. It may be opened again after it was closed.
bool storage_open(Storage *storage, const StorageDesc *desc, const Console *console, Arena *arena,
                  Error *err);
bool storage_answer(Storage *storage, int answer, Error *err);

// From now on the save is that of the shared game, and the player's own is left alone. It becomes
// `copy`, unless that is NULL.
bool storage_share(Storage *storage, const Bytes *copy, Error *err);

// Asks which earlier save to restore. Any answer but the first means that the game must restart.
void storage_offer_earlier(Storage *storage);

// The save to start from. With `reads_again` it has what another copy of the game has added.
Bytes storage_newest(Storage *storage, bool reads_again);

// The save that is in the folder, for a build that is about to take this one's place.
bool storage_peek(const Storage *storage, const Cart *cart, Arena *arena, Bytes *save, Error *err);

// Call when the cart is given that save other than by saving it.
void storage_follow(Storage *storage, Bytes view);

// After the cart has run: takes its save and scores, if they are new, and with `keeps` stores them.
void storage_collect(Storage *storage, Console *console, bool keeps);
void storage_keep(Storage *storage, const Effects *effects); // For those that were held.

// Call often. With `hurries` a page writes all that waits at once.
void storage_update(Storage *storage, bool hurries);

// Gives one thing that the player should hear, if there is any. It is worth a lasting line unless
// `is_passing`.
bool storage_take_news(Storage *storage, Error *news, bool *is_passing);

// Waits for the last writes. False when the save or a score is not on the disk.
bool storage_close(Storage *storage, Error *err);

#endif
