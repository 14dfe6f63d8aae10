// tools/player/launcher/chooser.h: shows the shelf until a cart is chosen.
#ifndef TOOLS_PLAYER_LAUNCHER_CHOOSER_H
#define TOOLS_PLAYER_LAUNCHER_CHOOSER_H

#include "tools/os/file.h"
#include "tools/player/run/options.h"

typedef struct {
    const Options *options;
    const char *dirs[3]; // Up to a NULL.
    Path last;           // The cart to start on, if it is still there.
    Error news;          // Its message, if there is one, is shown until a key is pressed.
} Offer;

typedef struct {
    Path cart; // Empty when the player has left, or there was an error, which is reported.
    int status;
    bool has_namesake; // Another that was offered has its id.
} Choice;

// A Child's work.
void chooser_run(const void *offer, void *choice);

#endif
