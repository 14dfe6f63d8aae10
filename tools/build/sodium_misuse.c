// Stands in for libsodium's own handler of bad arguments, which also ends the program. That one is
// beside sodium_init, and so would link in 144 KiB of ciphers that nothing calls.
#include <sodium/core.h>

void sodium_misuse(void) {
    __builtin_trap();
}
