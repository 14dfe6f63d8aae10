// tests/support/travel.h: for tests of saves, states and replays.
#ifndef TESTS_SUPPORT_TRAVEL_H
#define TESTS_SUPPORT_TRAVEL_H

#include "tests/support/shell.h"

// The version 1 cart, which uses every section of the state.
#define DIGGER source_path("tests/kept/v1/digger.cart")

// Seeded play on every button of two players, the mouse, a stick and some keys.
void write_random_input(const char *path, int ticks);

// Flips one bit, `back` bytes before the end of the content, and makes the checksum right again.
void forge_bit(const char *path, const char *forged_path, uint32_t back);

// The line that --hash printed.
const char *hash_in(const char *output);

#endif
