#include <stdlib.h>

#include "kit.h"

// Writes its own message, since ct_panic would bring in all of printf.
void *ct_reserve(uint64_t size, const char *what) {
    void *memory = size <= SIZE_MAX ? malloc(size ? (size_t)size : 1) : NULL;
    if (!memory) {
        const char *parts[] = {"the cart's ram has no room for ", what,
                               ". Raise `ram`, or lower `entities`, under [memory] in cart.ini"};
        char message[200];
        uint32_t length = 0;
        for (int i = 0; i < 3; i++) {
            for (const char *c = parts[i]; *c && length < sizeof message; c++) {
                message[length++] = *c;
            }
        }
        ct_fail(message, length);
        __builtin_trap();
    }
    return memory;
}
