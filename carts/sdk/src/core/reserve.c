#include <stdlib.h>

#include "kit.h"

void *ct_reserve(uint64_t size, const char *what) {
    void *memory = size <= SIZE_MAX ? malloc(size ? (size_t)size : 1) : NULL;
    if (!memory) {
        ct_fail_over("the cart's ram has no room for ", what,
                     ". Raise `ram`, or lower `entities`, under [memory] in cart.ini");
    }
    return memory;
}
