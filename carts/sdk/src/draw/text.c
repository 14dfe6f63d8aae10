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

// NULL is too long for any buffer, and so is left to printf.
static Formatted string(const char *text) {
    return (Formatted){text, text ? strlen(text) : UINT32_MAX};
}

// Static, since the cart's stack may be small. A result lasts until the next one.
static char buffer[CT_TEXT_MAX + 1];

// Most formats have nothing but %d and %s, and printf takes a thousand instructions over each.
// Gives no text for any other, or for too much.
static Formatted format_plainly(const char *format, va_list args) {
    char digits[sizeof "-2147483648"];
    char *out = buffer;
    if (format[0] == '%' && format[1] == 's' && !format[2]) { // Needs no copy.
        Formatted whole = string(va_arg(args, const char *));
        return whole.size > CT_TEXT_MAX ? (Formatted){0} : whole;
    }
    for (const char *at = format; *at; at++) {
        if (*at != '%' && out < buffer + CT_TEXT_MAX) {
            *out++ = *at;
            continue;
        }
        Formatted part;
        if (*at == '%' && at[1] == 'd') {
            part = decimal(va_arg(args, int), digits + sizeof digits);
        } else if (*at == '%' && at[1] == 's') {
            part = string(va_arg(args, const char *));
        } else {
            return (Formatted){0};
        }
        if (part.size > (uint32_t)(buffer + CT_TEXT_MAX - out)) {
            return (Formatted){0};
        }
        memcpy(out, part.text, part.size);
        out += part.size;
        at++;
    }
    return (Formatted){buffer, (uint32_t)(out - buffer)};
}

static Formatted format_list(const char *format, va_list args) {
    const char *end = strchrnul(format, '%');
    if (!*end) {
        return (Formatted){format, (uint32_t)(end - format)};
    }
    va_list copy;
    va_copy(copy, args);
    Formatted plain = format_plainly(format, copy);
    va_end(copy);
    if (plain.text) {
        return plain;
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
