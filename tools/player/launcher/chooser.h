// tools/player/launcher/chooser.h: shows the shelf until a cart is chosen.
#ifndef TOOLS_PLAYER_LAUNCHER_CHOOSER_H
#define TOOLS_PLAYER_LAUNCHER_CHOOSER_H

#include "tools/os/file.h"
#include "tools/os/socket.h"
#include "tools/player/run/options.h"

typedef struct {
    const Options *options;
    const char *dirs[3]; // Up to a NULL.
    Socket line;         // In their place, to an arcade: see remote.h.
    Path last;           // The cart to start on, if it is still there.
    int last_place;      // The same, in an arcade.
    Error news;          // Its message, if there is one, is shown until a key is pressed.
} Offer;

typedef struct {
    bool is_made; // False when the player has left, or there was an error, which is reported.
    int status;
    Path cart;
    int place;     // On the shelf.
    uint32_t game; // The id of an open game, if it is one of those.
    bool only_watches;
    bool is_one_cart;  // An arcade has no other.
    bool has_namesake; // Another that was offered has its id.
} Choice;

// A Child's work.
void chooser_run(const void *offer, void *choice);

#endif
