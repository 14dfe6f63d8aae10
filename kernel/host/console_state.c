#include "kernel/host/console_state.h"

#include "kernel/base/utf8.h"

void console_set_save(Console *console, Bytes save) {
    ENSURE(save.size <= SAVE_MAX_BYTES);
    console->save.size = save.size;
    if (save.size) {
        memcpy(console->save.bytes, save.data, save.size);
    }
}

void console_warn(Console *console, Warning warning, const char *format, ...) {
    if (console->warned >> warning & 1 || !console->host.warn || console->is_rehearsing) {
        return;
    }
    console->warned |= 1U << warning;
    char raw[512];
    Text formatted = TEXT_OVER(raw);
    text_add(&formatted, "tick %u: ", console->ticks);
    va_list args;
    va_start(args, format);
    text_add_list(&formatted, format, args);
    va_end(args);

    char printable[sizeof raw];
    Text message = TEXT_OVER(printable);
    text_add_printable(&message, text_bytes(&formatted));
    console->host.warn(console->host.user, text_bytes(&message));
}

static void end_log_line(Console *console) {
    // A bad byte grows to the three of U+FFFD.
    char printable[3 * CONSOLE_LOG_LINE_BYTES + 1];
    Text line = TEXT_OVER(printable);
    uint32_t size = console->log_size;
    size -= size > 0 && console->log_line[size - 1] == '\r';
    text_add_printable(&line, (Bytes){console->log_line, size});
    console->log_size = 0;
    if (console->host.log) {
        console->host.log(console->host.user, text_bytes(&line));
    }
}

void console_log_byte(Console *console, uint8_t byte) {
    if (console->is_rehearsing) {
        return;
    }
    if (byte == '\n' || console->log_size + utf8_sequence_size(byte) > CONSOLE_LOG_LINE_BYTES) {
        end_log_line(console);
    }
    if (byte != '\n') {
        console->log_line[console->log_size++] = byte;
    }
}

void console_flush_log(Console *console) {
    if (console->log_size) {
        end_log_line(console);
    }
}
