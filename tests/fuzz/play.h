// tests/fuzz/play.h: what both fuzz targets do with a cart that opens.
#ifndef TESTS_FUZZ_PLAY_H
#define TESTS_FUZZ_PLAY_H

#include "kernel/console/console.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Loads it, then ticks, renders and mixes a little. False if it does not load.
bool fuzz_play(Cart *cart, Console *console);

#endif
