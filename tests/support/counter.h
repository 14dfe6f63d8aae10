// tests/support/counter.h: a cart for tests of what is saved, and whose it is. It counts presses of
// A in one struct of its save and presses of B in another, and shows and logs "a=N b=N.".
#ifndef TESTS_SUPPORT_COUNTER_H
#define TESTS_SUPPORT_COUNTER_H

#include "tests/support/seat.h"

#define COUNTER_FOLDER "data/cartty/counter"

// Each title makes another build, with the same id. The game's folder is `game`.
void pack_counter(const char *path, const char *title);

// Starts it on the terminal. The options begin with the cart.
void counter_start(const char *options);

// Plays it headless with the player's files, pressing those keys ("zzx", say). Returns the last
// line of its log.
const char *counter_play(const char *options, const char *keys);

#endif
