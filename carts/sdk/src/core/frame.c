#include <cartty/memory.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "kit.h"

enum { ALIGN = 16, USUAL_BYTES = 64 * 1024 };

extern const size_t ct_frame_capacity OPTIONAL;

static char *arena;
static size_t capacity;
static size_t frame_used;
static uint32_t tick;

// This and the arena are listed for the overlay.
KEEP_BYTES(frame_used);

__attribute__((constructor(200))) static void reserve_arena(void) {
    static const CtLayout BYTE = {"", 1, 0, NULL};
    static CtKept kept = {.name = "sdk frame", .layout = &BYTE};
    kept.count = capacity = &ct_frame_capacity ? ct_frame_capacity : USUAL_BYTES;
    kept.address = arena = ct_reserve(capacity, "the frame arena");
    ct_add_kept(&kept, "");
}

void *ct_frame_alloc(size_t size) {
    size_t start = tick == ct_ticks() ? (frame_used + ALIGN - 1) / ALIGN * ALIGN : 0;
    if (start > capacity || size > capacity - start) {
        WARN_ONCE("the frame arena is full, and gave NULL. Enlarge it with CT_FRAME_ARENA(bytes).");
        return NULL;
    }
    tick = ct_ticks();
    frame_used = start + size;
    return memset(arena + start, 0, size);
}

const char *ct_frame_text(const char *format, ...) {
    va_list args;
    va_start(args, format);
    int size = vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *text = size < 0 ? NULL : ct_frame_alloc((size_t)size + 1);
    if (text) {
        va_start(args, format);
        vsnprintf(text, (size_t)size + 1, format, args);
        va_end(args);
    }
    return text ? text : "";
}
