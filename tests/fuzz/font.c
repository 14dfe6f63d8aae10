// Fuzzes what the packer makes of a BDF.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.bdf", data, size);
}
