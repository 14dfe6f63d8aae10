// Fuzzes the readers of palettes, and through them the checks on a PNG.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("palette", data, size);
}
