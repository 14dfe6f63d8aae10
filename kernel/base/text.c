#include "kernel/base/text.h"

#include "kernel/base/utf8.h"

typedef struct {
    uint32_t width;
    char fill;
    bool left;
} Padding;

Bytes bytes_of_string(const char *string) {
    // Volatile, or the compiler turns the loop into a call to strlen.
    const volatile char *end = string;
    while (*end) {
        end++;
    }
    return (Bytes){(const uint8_t *)string, (uint32_t)(end - string)};
}

Text text_over(char *buffer, uint32_t capacity) {
    ENSURE(capacity > 0);
    buffer[0] = '\0';
    return (Text){buffer, capacity, 0};
}

static void add_char(Text *text, char c) {
    if (text->length + 1 < text->capacity) {
        text->data[text->length++] = c;
        text->data[text->length] = '\0';
    }
}

static void add_padded(Text *text, const char *chars, uint32_t most, Padding padding) {
    uint32_t count = 0;
    while (count < most && chars[count]) {
        count++;
    }
    for (uint32_t i = count; !padding.left && i < padding.width; i++) {
        add_char(text, padding.fill);
    }
    for (uint32_t i = 0; i < count; i++) {
        add_char(text, chars[i]);
    }
    for (uint32_t i = count; padding.left && i < padding.width; i++) {
        add_char(text, ' ');
    }
}

static void add_number(Text *text, uint64_t value, uint32_t base, bool negative, Padding padding) {
    char digits[24];
    uint32_t at = sizeof digits;
    do {
        digits[--at] = "0123456789abcdef"[value % base];
        value /= base;
    } while (value);
    if (negative) {
        digits[--at] = '-';
    }
    add_padded(text, digits + at, sizeof digits - at, padding);
}

static Padding read_padding(const char **format) {
    const char *at = *format;
    Padding padding = {.fill = *at == '0' ? '0' : ' ', .left = *at == '-'};
    for (at += padding.left; *at >= '0' && *at <= '9'; at++) {
        padding.width = padding.width * 10 + (uint32_t)(*at - '0');
    }
    *format = at;
    return padding;
}

// True when the argument has 64 bits.
static bool read_size(const char **format) {
    int longs = 0;
    for (; **format == 'l' || **format == 'z'; ++*format) {
        longs++;
    }
    return longs == 2 || (longs == 1 && sizeof(long) == 8);
}

void text_add_list(Text *text, const char *format, va_list args) {
    for (; *format; format++) {
        if (*format != '%') {
            add_char(text, *format);
            continue;
        }
        format++;
        Padding padding = read_padding(&format);
        uint32_t most = UINT32_MAX;
        if (*format == '.') {
            most = (uint32_t)va_arg(args, int);
            format += 2;
        }
        bool wide = read_size(&format);
        if (*format == 's') {
            add_padded(text, va_arg(args, const char *), most, padding);
        } else if (*format == 'c') {
            add_char(text, (char)va_arg(args, int));
        } else if (*format == 'd') {
            int64_t value = wide ? va_arg(args, int64_t) : va_arg(args, int);
            add_number(text, value < 0 ? -(uint64_t)value : (uint64_t)value, 10, value < 0,
                       padding);
        } else if (*format == 'u' || *format == 'x') {
            uint64_t value = wide ? va_arg(args, uint64_t) : va_arg(args, unsigned);
            add_number(text, value, *format == 'x' ? 16 : 10, false, padding);
        } else {
            ENSURE(*format == '%');
            add_char(text, '%');
        }
    }
}

void text_add(Text *text, const char *format, ...) {
    va_list args;
    va_start(args, format);
    text_add_list(text, format, args);
    va_end(args);
}

void text_add_printable(Text *text, Bytes untrusted) {
    while (untrusted.size) {
        uint32_t codepoint = utf8_take(&untrusted);
        bool safe = codepoint == '\t' || !unicode_is_control(codepoint);
        uint8_t encoded[UTF8_MAX];
        uint32_t size = utf8_encode(safe ? codepoint : UNICODE_REPLACEMENT, encoded);
        if (text->length + size >= text->capacity) {
            return;
        }
        for (uint32_t i = 0; i < size; i++) {
            add_char(text, (char)encoded[i]);
        }
    }
}

void text_add_size(Text *text, uint64_t size_bytes) {
    if (size_bytes < KIB) {
        text_add(text, "%u bytes", (unsigned)size_bytes);
        return;
    }
    uint64_t unit = size_bytes < MIB ? KIB : MIB;
    uint64_t tenths = (size_bytes * 10 + unit / 2) / unit;
    text_add(text, "%llu", (unsigned long long)(tenths / 10));
    if (tenths % 10) {
        text_add(text, ".%u", (unsigned)(tenths % 10));
    }
    add_char(text, unit == KIB ? 'K' : 'M');
}
