// tools/player/play.h: one run of a cart, from its image to the exit status.
#ifndef TOOLS_PLAYER_PLAY_H
#define TOOLS_PLAYER_PLAY_H

#include "tools/player/options.h"

// Messages call the file by `options->cart`. The cart is copied, so its file may change meanwhile.
int play_file(const Options *options, const char *path);

// `path` is where the image came from, by which its saves are found.
int play_image(const Options *options, const char *path, Bytes image);

// Afterwards: whether the run ended because the player had gone, or by a signal.
bool play_was_cut_off(void);

#endif
