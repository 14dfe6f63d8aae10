// Fuzzes the readers of .sprite and .map.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_import("assets/input.sprite", data, size);
    return fuzz_import("assets/input.map", data, size);
}
