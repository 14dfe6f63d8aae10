// tools/player/mapped.h: the cart file that is being played. It is mapped, so writing over it
// changes what has been checked, and the game must end.
#ifndef TOOLS_PLAYER_MAPPED_H
#define TOOLS_PLAYER_MAPPED_H

#include "kernel/cart/cart.h"

// As file_load, with `name` for messages. From now on, a crash that comes of a change to the file
// ends the process with mapped_check's message.
bool mapped_load(const char *path, const char *name, Bytes *image, Error *err);

// Checking a cart has read all of it. After this, only what the game uses takes memory.
void mapped_let_go(void);

// Fails once the file no longer holds the cart. True for a cart that came from elsewhere.
bool mapped_check(const Cart *cart, Error *err);

#endif
