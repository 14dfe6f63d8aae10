// kernel/base/text.h: formatting into fixed buffers, without the C library. A Text is added to
// piece by piece and cannot overflow, so messages are built with no checks. What came from a cart
// or a file goes through text_add_printable.
#ifndef KERNEL_BASE_TEXT_H
#define KERNEL_BASE_TEXT_H

#include <stdarg.h>

#include "kernel/base/base.h"

// Always NUL-terminated. What does not fit is cut off.
typedef struct {
    char *data;
    uint32_t capacity;
    uint32_t length;
} Text;

Text text_over(char *buffer, uint32_t capacity);
#define TEXT_OVER(array) text_over(array, sizeof(array))

// Knows %s %.*s %c %d %u %x and %%, with a width, a leading 0 or -, and the sizes l, ll and z.
void text_add(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_add_list(Text *text, const char *format, va_list args);

// Adds untrusted text. Control characters but tab, and bad UTF-8, become U+FFFD, so the result is
// safe to send to a terminal.
void text_add_printable(Text *text, Bytes untrusted);

// Adds a size as people write it: "512 bytes", "128K", "1.5M".
void text_add_size(Text *text, uint64_t size_bytes);

static inline Bytes text_bytes(const Text *text) {
    return (Bytes){(const uint8_t *)text->data, text->length};
}

#endif
