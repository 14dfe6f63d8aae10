#include <cartty/memory.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "kit.h"

enum { ALIGN = 16, USUAL_BYTES = 64 * 1024 };

extern const size_t ct_frame_capacity OPTIONAL;

void *ct_frame_alloc(size_t size) {
    static char *arena;
    static size_t used;
    static uint32_t tick;
    size_t capacity = &ct_frame_capacity ? ct_frame_capacity : USUAL_BYTES;
    arena = arena ? arena : ct_reserve(capacity, "the frame arena");
    size_t start = tick == ct_ticks() ? (used + ALIGN - 1) / ALIGN * ALIGN : 0;
    if (start > capacity || size > capacity - start) {
        WARN_ONCE("the frame arena is full, and gave NULL. Enlarge it with CT_FRAME_ARENA(bytes).");
        return NULL;
    }
    tick = ct_ticks();
    used = start + size;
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
