// tools/player/links/open_games.h: the games in an arcade that others may join. Each has a mailbox
// in the arcade's data folder, whose name says what the launcher shows of it. So looking costs the
// host nothing, and a game that has crashed is known by its dead socket.
#ifndef TOOLS_PLAYER_LINKS_OPEN_GAMES_H
#define TOOLS_PLAYER_LINKS_OPEN_GAMES_H

#include "kernel/net/wire.h"
#include "tools/os/socket.h"
#include "tools/player/storage/folder.h"

enum { OPEN_GAMES = 64 }; // More are not shown.

// Any bytes will do.
typedef struct NET_PACKED {
    uint32_t id;   // Never zero.
    uint64_t cart; // Its checksum.
    uint8_t players;
    uint8_t watchers;
    uint8_t name[SEAT_NAME_BYTES]; // The host's.
} OpenGame;

typedef struct NET_PACKED {
    uint8_t count;
    OpenGame all[OPEN_GAMES]; // By id.
} OpenGames;

// Zeroed, there is none.
typedef struct {
    Folder folder;
    OpenGame game;
} Advert;

// Returns its mailbox.
Socket advert_open(Advert *advert, const Folder *data, uint64_t cart, Error *err);
void advert_update(Advert *advert, const Roster *roster);
void advert_close(Advert *advert);

void open_games_list(const Folder *data, OpenGames *games);

// Hands that game a copy of the socket. `guest` says who comes, so that they get their seat back,
// and is NULL if nobody knows.
bool open_game_join(const Folder *data, uint32_t id, Socket socket, const char *guest, Error *err);

#endif
