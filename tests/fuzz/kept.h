// tests/fuzz/kept.h: what the fuzzers of states and replays share.
#ifndef TESTS_FUZZ_KEPT_H
#define TESTS_FUZZ_KEPT_H

#include "kernel/history/replay.h"

// The version 1 cart of tests/kept, with rewind on. It is loaded once.
Timeline *kept_timeline(void);

// A copy with the checksum made right, as a forger would. Free it.
Bytes kept_seal(const uint8_t *data, size_t size);

// Renders and mixes a little.
void kept_show(const Console *console);

#endif
