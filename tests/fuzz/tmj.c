// Fuzzes the reader of Tiled's maps, from seeds in JSON.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.tmj", data, size);
}
