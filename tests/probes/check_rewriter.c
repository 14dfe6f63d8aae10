// The checks of an engine, for a browser to make of the rewriter, and one of the renderer's path
// for WebAssembly. check_rewriter.js calls these.
#include <stdio.h>
#include <unistd.h>

#include "kernel/vm/rewrite/rewriter.h"
#include "tests/gfx/blit_check.h"
#include "tests/support/engines/compare.h"
#include "tests/support/engines/spec.h"
#include "tools/os/memory.h"

// WebAssembly's memory never shrinks, and the suite maps thousands of blocks. So they are used
// again.
typedef struct {
    uint64_t *words;
    size_t size_bytes;
    bool is_free;
} Mapping;

static Mapping mappings[1024];

void *memory_map(size_t size_bytes) {
    Mapping *mapping = mappings;
    while (mapping->words && !(mapping->is_free && mapping->size_bytes == size_bytes)) {
        ENSURE(++mapping < mappings + COUNT_OF(mappings));
    }
    size_t pages = (size_bytes + WASM_PAGE_BYTES - 1) / WASM_PAGE_BYTES;
    void *words = mapping->words ? mapping->words : sbrk((intptr_t)(pages * WASM_PAGE_BYTES));
    ENSURE((intptr_t)words != -1);
    *mapping = (Mapping){words, size_bytes, false};
    return words;
}

// Most pages were never written, and cost nothing while they are only read.
static void clear(const Mapping *mapping) {
    enum { PAGE_WORDS = 4 * KIB / sizeof(uint64_t) };
    const uint64_t *end = mapping->words + mapping->size_bytes / sizeof(uint64_t);
    for (uint64_t *page = mapping->words; page < end; page += PAGE_WORDS) {
        uint64_t bits = 0;
        for (size_t i = 0; i < PAGE_WORDS; i++) {
            bits |= page[i];
        }
        if (bits) {
            memset(page, 0, PAGE_WORDS * sizeof *page);
        }
    }
}

void memory_unmap_used(const void *memory, size_t size_bytes, size_t used_bytes) {
    for (Mapping *mapping = mappings; mapping->words; mapping++) {
        if (mapping->words == memory) {
            clear(mapping);
            mapping->is_free = true;
        }
    }
}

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
