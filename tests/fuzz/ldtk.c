// Fuzzes the reader of LDtk's projects.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.ldtk", data, size);
}
