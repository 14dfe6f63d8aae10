#include "kernel/host/console_state.h"

#include "kernel/base/utf8.h"
#include "kernel/host/lua_frames.h"

void console_set_save(Console *console, Bytes save) {
    ENSURE(save.size <= SAVE_MAX_BYTES);
    console->save.size = save.size;
    if (save.size) {
        memcpy(console->save.bytes, save.data, save.size);
    }
}

void console_set_viewer(Console *console, int player) {
    console->voices.listener = (uint8_t)player;
    motion_set_viewer(&console->list.motion, player);
}

Effects console_take_effects(Console *console) {
    Effects effects = {console->ticks,
                       console->save.is_new,
                       {console->save.bytes, console->save.size},
                       console->scores.fresh};
    console->save.is_new = false;
    console->scores.fresh = (ScoreTable){0};
    return effects;
}

static void tell_host(const ConsoleHost *host, bool is_warning, Bytes line) {
    void (*tell)(void *, Bytes) = is_warning ? host->warn : host->log;
    if (tell) {
        tell(host->user, line);
    }
}

static void say(const Console *console, bool is_warning, Bytes line) {
    HeldLines *held = console->held_lines;
    const uint32_t head[] = {is_warning, line.size};
    if (!held) {
        tell_host(&console->host, is_warning, line);
    } else if (held->dropped || sizeof head + line.size > sizeof held->bytes - held->size) {
        held->dropped++;
    } else {
        uint8_t *end = held->bytes + held->size;
        StreamOut out = stream_into(&end);
        stream_put(&out, head, sizeof head);
        stream_put(&out, line.data, line.size);
        held->size += out.size_bytes;
    }
}

void console_release_lines(const Console *console, const HeldLines *lines) {
    for (StreamIn in = {{lines->bytes, lines->size}, false}; stream_has_more(&in);) {
        bool is_warning = stream_get_u32(&in);
        tell_host(&console->host, is_warning, stream_take(&in, stream_get_u32(&in)));
    }
    if (lines->dropped) {
        char buffer[128];
        Text message = TEXT_OVER(buffer);
        text_add(&message, "one tick logged more than %uK, and its last %u lines were dropped.",
                 (uint32_t)sizeof lines->bytes / KIB, lines->dropped);
        tell_host(&console->host, true, text_bytes(&message));
    }
}

void console_warn(Console *console, Warning warning, const char *format, ...) {
    if (console->log.warned >> warning & 1 || !console->host.warn || console->is_rehearsing) {
        return;
    }
    console->log.warned |= 1U << warning;
    char raw[640];
    Text formatted = TEXT_OVER(raw);
    text_add(&formatted, "tick %u: ", console->ticks);
    LuaLayout lua;
    bool is_lua = lua_layout_read(&lua, console);
    LuaFrame frame = is_lua ? lua_frame_running(&lua) : (LuaFrame){0};
    if (frame.call) {
        lua_frame_add_path(&lua, frame, &formatted);
        text_add(&formatted, ":%u: ", lua_frame_line(&lua, frame));
    }
    char *start = raw + formatted.length;
    va_list args;
    va_start(args, format);
    text_add_list(&formatted, format, args);
    va_end(args);
    if (is_lua && format[0] == 'c' && format[1] == 't' && format[2] == '_') {
        start[2] = '.';
    }

    char printable[sizeof raw];
    Text message = TEXT_OVER(printable);
    text_add_printable(&message, text_bytes(&formatted));
    say(console, true, text_bytes(&message));
}

static void end_log_line(Console *console) {
    // A bad byte grows to the three of U+FFFD.
    char printable[3 * CONSOLE_LOG_LINE_BYTES + 1];
    Text line = TEXT_OVER(printable);
    uint32_t size = console->log.size;
    size -= size > 0 && console->log.line[size - 1] == '\r';
    text_add_printable(&line, (Bytes){console->log.line, size});
    console->log.size = 0;
    say(console, false, text_bytes(&line));
}

void console_log_byte(Console *console, uint8_t byte) {
    if (console->is_rehearsing) {
        return;
    }
    if (byte == '\n' || console->log.size + utf8_sequence_size(byte) > CONSOLE_LOG_LINE_BYTES) {
        end_log_line(console);
    }
    if (byte != '\n') {
        console->log.line[console->log.size++] = byte;
    }
}

void console_flush_log(Console *console) {
    if (console->log.size) {
        end_log_line(console);
    }
}
