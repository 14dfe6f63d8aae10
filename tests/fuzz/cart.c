// Fuzzes the cart image. The size and checksum are made right first, as a forger would.
#include <stdlib.h>

#include "tests/fuzz/support/play.h"
#include "tools/pack/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Console console;
    uint8_t *image = malloc(size + 1);
    ENSURE(image);
    memcpy(image, data, size);
    if (size >= CART_HEADER_BYTES) {
        image_seal(image, (uint32_t)size);
    }
    Cart cart;
    Error err;
    if (cart_open(&cart, (Bytes){image, (uint32_t)size}, &err)) {
        fuzz_play(&cart, &console);
    }
    free(image);
    return 0;
}
