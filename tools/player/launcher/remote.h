// tools/player/launcher/remote.h: an arcade's launcher, shown on the guest's own machine. There,
// `cartty join ssh://...` runs ssh with REMOTE_COMMAND, and asks through it for the shelf, covers
// and open games. Once the guest has chosen, the same line carries a shared game: one that the
// arcade's process hosts without taking a seat, or another guest's, to which it hands the line.
//
// Neither end trusts the other.
#ifndef TOOLS_PLAYER_LAUNCHER_REMOTE_H
#define TOOLS_PLAYER_LAUNCHER_REMOTE_H

#include "tools/os/bridge.h"
#include "tools/player/launcher/cover.h"
#include "tools/player/launcher/shelf.h"
#include "tools/player/links/open_games.h"
#include "tools/player/run/player.h"

#define REMOTE_COMMAND "cartty-link"

// None is a NetKind, so an answer that comes late does a game no harm.
typedef enum {
    REMOTE_SHELF = 0x80,
    REMOTE_CART,
    REMOTE_GAMES,
    REMOTE_COVER,
    REMOTE_PLAY,
    REMOTE_JOIN
} RemoteKind;

// The number is a cart's place, or an open game's id.
typedef struct NET_PACKED {
    uint8_t kind;
    uint32_t number;
} RemoteQuestion;

// REMOTE_SHELF is answered by each REMOTE_CART, and then by itself.
typedef struct {
    uint32_t kind;
    uint32_t number; // Of the shelf, the version. Of a cover, its place.
    union {
        uint8_t is_one_cart; // The arcade has no launcher.
        struct {
            uint64_t checksum; // Zero for one that is broken.
            char title[CART_MAX_TITLE_BYTES + 1];
        } cart;
        OpenGames games;
        Cover cover;
    };
} RemoteAnswer;

// The guest's end. The second waits for the whole shelf.
bool remote_connect(Bridge *bridge, const char *address, Error *err);
bool remote_fetch_shelf(Socket line, Shelf *shelf, bool *is_one_cart, Error *err);
void remote_ask(Socket line, RemoteKind kind, uint32_t number);

// Makes an answer of that many bytes safe to use.
void remote_check(RemoteAnswer *answer, int size);

// The arcade's end. Returns the exit status.
int remote_serve(const Options *options, const Tools *tools);

#endif
