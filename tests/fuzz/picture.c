// Fuzzes what the packer makes of a still picture, whose content tells its kind.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.bmp", data, size);
}
