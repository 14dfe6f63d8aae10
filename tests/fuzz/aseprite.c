// Fuzzes the reader of Aseprite's files.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("assets/input.aseprite", data, size);
}
