// tools/player/storage/owners.h: which game an id's files belong to. Any cart can give any id, so
// the games that share one are numbered and each has a folder: ID for the first, ID/games/N for the
// others. The text file ID/owners lists the builds and places that have used each.
#ifndef TOOLS_PLAYER_STORAGE_OWNERS_H
#define TOOLS_PLAYER_STORAGE_OWNERS_H

#include "kernel/base/arena.h"
#include "kernel/cart/cart.h"
#include "tools/player/storage/folder.h"
#include "tools/player/storage/question.h"

#define OWNERS_NAME "owners"
#define OWNERS_GAMES "games"

enum { OWNERS_MAX_GAMES = 999, OWNERS_OFFERED = 6, GAME_NEW = -1, CLAIMANT_PLACES = 2 };

// A cart that wants its id's files. A build or a place may be empty, and then matches nothing.
typedef struct {
    const Cart *cart;
    const char *build; // Its cryptographic hash.
    const char
        *places[CLAIMANT_PLACES]; // Where it comes from: as it was named, and past any links.
} Claimant;

// How a claimant stands with the games that are there. Each number is zero for none.
typedef struct {
    int known;   // The game whose place it has, or else whose build.
    int named;   // Else a game with no owner, whose files name the claimant's checksum.
    int unowned; // The first game that has files and no owner.
    // When it is neither known nor named, and some game has files. The answers stand for `games`,
    // which may be GAME_NEW.
    Question question;
    int games[OWNERS_OFFERED + 1];
} Standing;

// `root` is the id's folder. The arena only lends room.
bool owners_look(const Folder *root, const Claimant *claimant, Arena *arena, Standing *standing,
                 Error *err);

// Records the claimant as that game, unless it has become known meanwhile, and gives the game's
// number. A failure to record is no error: the files then have no owner, which a later start mends.
bool owners_claim(const Folder *root, const Claimant *claimant, Arena *arena, int *game,
                  Error *err);

Folder owners_folder(const Folder *root, int game);

// Whether a stored file's header has this cart's checksum.
bool owners_file_names(const Folder *folder, const char *name, const Cart *cart);

#endif
