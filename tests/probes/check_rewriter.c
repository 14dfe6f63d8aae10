// The checks of an engine, for a browser to make of the rewriter, and one of the renderer's path
// for WebAssembly. check_rewriter.js calls these.
#include <stdio.h>

#include "kernel/vm/rewrite/rewriter.h"
#include "tests/gfx/blit_check.h"
#include "tests/support/engines/compare.h"
#include "tests/support/engines/spec.h"
#include "tools/os/memory.h"

const ArenaPages *memory_pages(void) {
    return NULL;
}

static Comparison comparison = {&REWRITER};

#pragma GCC visibility push(default)

bool check_spec(const uint8_t *script, uint32_t size) {
    return spec_run((Bytes){script, size}, &REWRITER);
}

bool check_seeds(uint32_t first_seed, uint32_t count, uint32_t cases) {
    return compare_random(&comparison, first_seed, count, cases);
}

bool check_module(const uint8_t *module, uint32_t size, uint32_t seed, uint32_t cases) {
    return compare_module(&comparison, (Bytes){module, size}, seed, cases);
}

bool check_blits(void) {
    return blit_best_path() == &BLIT_WASM && blit_check(&BLIT_WASM, 1, 20000) < 0;
}

void check_report(void) {
    comparison_print(&comparison);
    fflush(stdout);
}

#pragma GCC visibility pop
