// tests/support/crowd.h: a game that is heavy enough for every job to be shared.
#ifndef TESTS_SUPPORT_CROWD_H
#define TESTS_SUPPORT_CROWD_H

enum { CROWD_KINDS = 3 };

// Packs it as game.cart, and requires the same hash, log and picture from `player` on 1 to 4
// threads.
void assert_threads_agree(const char *player, int kind);

#endif
