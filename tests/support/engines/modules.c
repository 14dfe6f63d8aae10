#include "tests/support/engines/modules.h"

#include "tests/support/shell.h"

void write_binaryen_modules(int count) {
    for (int i = 0; i < count; i++) {
        uint32_t noise[4096];
        for (size_t j = 0; j < COUNT_OF(noise); j++) {
            noise[j] = random_u32();
        }
        write_bytes("noise",
                    (Bytes){(const uint8_t *)noise, (uint32_t)random_int(1000, sizeof noise)});
        shell_ok("wasm-opt -ttf noise --mvp-features --enable-sign-ext --enable-bulk-memory"
                 " --enable-nontrapping-float-to-int --enable-multivalue -o %d.wasm",
                 i);
    }
}
