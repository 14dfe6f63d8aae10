// Fuzzes the reader of cart.ini.
#include "tests/fuzz/support/import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_import("cart.ini", data, size);
}
