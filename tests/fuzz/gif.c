// Fuzzes what the packer makes of a GIF.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.gif", data, size);
}
