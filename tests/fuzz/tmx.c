// Fuzzes the reader of Tiled's maps, from seeds in XML.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.tmx", data, size);
}
