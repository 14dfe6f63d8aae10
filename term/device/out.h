// term/device/out.h: bytes on their way to the terminal.
#ifndef TERM_DEVICE_OUT_H
#define TERM_DEVICE_OUT_H

#include "gfx/cells/grid.h"
#include "kernel/base/utf8.h"

// A cell takes under 64 bytes, and a frame waits until the last has gone, so this is never full.
enum { OUT_BYTES = 64 * GRID_MAX_CELLS + MIB };

typedef struct {
    uint8_t *data;
    uint32_t size;
    uint32_t capacity;
} Out;

static inline Out out_take(Arena *arena) {
    return (Out){arena_take(arena, "terminal", OUT_BYTES), 0, OUT_BYTES};
}

static inline void out_bytes(Out *out, const void *bytes, uint32_t size) {
    ENSURE(size <= out->capacity - out->size);
    __builtin_memcpy(out->data + out->size, bytes, size);
    out->size += size;
}

#define OUT(out, literal) out_bytes(out, "" literal, sizeof(literal) - 1)

static inline void out_byte(Out *out, uint8_t byte) {
    out_bytes(out, &byte, 1);
}

static inline void out_number(Out *out, uint32_t number) {
    uint32_t digits = 1 + (number >= 10) + (number >= 100);
    for (uint32_t rest = number / 1000; rest; rest /= 10) {
        digits++;
    }
    ENSURE(digits <= out->capacity - out->size);
    out->size += digits;
    for (uint8_t *at = out->data + out->size; digits--; number /= 10) {
        *--at = (uint8_t)('0' + number % 10);
    }
}

static inline void out_character(Out *out, uint32_t codepoint) {
    ENSURE(UTF8_MAX <= out->capacity - out->size);
    out->size += utf8_encode(codepoint, out->data + out->size);
}

// For what is not written cell by cell. As text_add.
static inline PRINTF_LIKE(2, 3) void out_format(Out *out, const char *format, ...) {
    Text text = text_over((char *)out->data + out->size, out->capacity - out->size);
    va_list args;
    va_start(args, format);
    text_add_list(&text, format, args);
    va_end(args);
    out->size += text.length;
}

#endif
