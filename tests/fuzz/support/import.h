// tests/fuzz/support/import.h: packs the input as one file of a game, beside
// tests/fuzz/seeds/beside.
#ifndef TESTS_FUZZ_SUPPORT_IMPORT_H
#define TESTS_FUZZ_SUPPORT_IMPORT_H

#include "kernel/base/base.h"

// `name` is a path in the game's folder. Whatever the packer accepts must make a cart that opens,
// and its maps and fonts are drawn. Returns what libFuzzer expects.
int fuzz_import(const char *name, const uint8_t *data, size_t size);

#endif
