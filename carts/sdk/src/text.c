#include <cartty.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *text;
    uint32_t size;
} Formatted;

// Written backward from `end`.
static Formatted decimal(int number, char *end) {
    char *first = end;
    uint32_t rest = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    do {
        *--first = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (number < 0) {
        *--first = '-';
    }
    return (Formatted){first, (uint32_t)(end - first)};
}

// Static, since the cart's stack may be small. The result lasts until the next call.
static Formatted format_list(const char *format, va_list args) {
    static char buffer[CT_TEXT_MAX + 1];
    const char *end = strchrnul(format, '%');
    if (!*end) {
        return (Formatted){format, (uint32_t)(end - format)};
    }
    // These two are the commonest by far, and printf takes a thousand instructions over either.
    char only = end == format && end[1] && !end[2] ? end[1] : 0;
    if (only == 's') {
        const char *text = va_arg(args, const char *);
        text = text ? text : "(null)";
        return (Formatted){text, strnlen(text, CT_TEXT_MAX)};
    }
    if (only == 'd') {
        return decimal(va_arg(args, int), buffer + sizeof buffer);
    }
    int size = vsnprintf(buffer, sizeof buffer, format, args);
    return (Formatted){buffer, size < 0 ? 0 : size > CT_TEXT_MAX ? CT_TEXT_MAX : (uint32_t)size};
}

#define FORMATTED(format)                             \
    ({                                                \
        va_list args;                                 \
        va_start(args, format);                       \
        Formatted result = format_list(format, args); \
        va_end(args);                                 \
        result;                                       \
    })

void ct_log(const char *format, ...) {
    Formatted line = FORMATTED(format);
    ct_write(line.text, line.size);
    if (line.size == 0 || line.text[line.size - 1] != '\n') {
        ct_write("\n", 1);
    }
}

void ct_panic(const char *format, ...) {
    Formatted message = FORMATTED(format);
    ct_fail(message.text, message.size);
    __builtin_trap();
}

void ct_text(float x, float y, int colour, const char *format, ...) {
    Formatted text = FORMATTED(format);
    ct_print(text.text, text.size, x, y, colour, CT_ALIGN_LEFT, 0);
}

void ct_text_aligned(float x, float y, CtAlign align, int colour, const char *format, ...) {
    Formatted text = FORMATTED(format);
    ct_print(text.text, text.size, x, y, colour, align, 0);
}

void ct_text_box(float x, float y, int w, CtAlign align, int colour, const char *format, ...) {
    Formatted text = FORMATTED(format);
    int anchor = align == CT_ALIGN_RIGHT ? w : align == CT_ALIGN_CENTRE ? w / 2 : 0;
    ct_print(text.text, text.size, x + (float)anchor, y, colour, align, w);
}

CtSize ct_text_size(int w, const char *format, ...) {
    Formatted text = FORMATTED(format);
    CtSize size;
    ct_measure(text.text, text.size, w, &size);
    return size;
}
