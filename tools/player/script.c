#include "tools/player/script.h"

#include <ctype.h>
#include <stdlib.h>

#include "kernel/base/utf8.h"
#include "tools/player/words.h"

static const char *const VERBS[] = {"press", "release", "text", "key", "mouse"};

static const char *const BUTTONS[INPUT_BUTTONS + INPUT_MOUSE_BUTTONS] = {
    "left", "right", "up",     "down",       "a",           "b",           "x",
    "y",    "start", "select", "mouse_left", "mouse_right", "mouse_middle"};

static const struct {
    const char *name;
    int key;
} KEYS[] = {
    {"backspace", CT_KEY_BACKSPACE},
    {"tab", CT_KEY_TAB},
    {"enter", CT_KEY_ENTER},
    {"return", CT_KEY_ENTER},
    {"escape", CT_KEY_ESCAPE},
    {"esc", CT_KEY_ESCAPE},
    {"space", ' '},
    {"delete", CT_KEY_DELETE},
    {"left", CT_KEY_LEFT},
    {"right", CT_KEY_RIGHT},
    {"up", CT_KEY_UP},
    {"down", CT_KEY_DOWN},
    {"home", CT_KEY_HOME},
    {"end", CT_KEY_END},
    {"page_up", CT_KEY_PAGE_UP},
    {"page_down", CT_KEY_PAGE_DOWN},
    {"insert", CT_KEY_INSERT},
};

static bool add(Script *script, ScriptEvent event, Error *err) {
    if (script->count == script->capacity) {
        return error_set(err, ERR_NO_ROOM, "the script does not fit in memory. Shorten it.");
    }
    event.order = script->count;
    script->events[script->count++] = event;
    return true;
}

// Empty where a comment starts.
static Bytes argument(Bytes *line) {
    Bytes word = word_take(line);
    if (word.size && word.data[0] == '#') {
        word.size = line->size = 0;
    }
    return word;
}

static bool expected(Error *err, const char *what, Bytes found) {
    found.size = min_u32(found.size, 60);
    return found.size
               ? error_set(err, ERR_SCRIPT, "expected %s, not '%.*s'.", what, WORD_ARGS(found))
               : error_set(err, ERR_SCRIPT, "expected %s.", what);
}

static bool read_button(Bytes *line, ScriptEvent *event, Error *err) {
    Bytes name = argument(line);
    event->a = word_find(name, BUTTONS, COUNT_OF(BUTTONS));
    if (event->a < 0) {
        return expected(err, "a button (left, right, up, down, a, b, x, y, start or select)", name);
    }
    Bytes word = argument(line);
    uint64_t player = 0;
    bool ok = !word.size || word_number(word, INPUT_PLAYERS - 1, &player);
    event->b = (int32_t)player;
    return ok || expected(err, "a player from 0 to 3", word);
}

static bool read_key(Bytes *line, ScriptEvent *event, Error *err) {
    Bytes name = argument(line);
    event->a = name.size == 1 && isgraph(name.data[0]) ? tolower(name.data[0]) : 0;
    for (uint32_t i = 0; i < COUNT_OF(KEYS); i++) {
        event->a = word_is(name, KEYS[i].name) ? KEYS[i].key : event->a;
    }
    return event->a || expected(err, "a key: one character, or a name such as enter or left", name);
}

static bool read_coordinate(Bytes *line, int32_t *coordinate, Error *err) {
    Bytes word = argument(line);
    bool negative = word.size && word.data[0] == '-';
    uint64_t size = 0;
    bool ok = word_number(bytes_slice(word, negative, word.size - negative), INT16_MAX, &size);
    *coordinate = negative ? -(int32_t)size : (int32_t)size;
    return ok || expected(err, "the mouse's X and Y, in whole pixels", word);
}

// Quotes keep spaces at the ends, and a # that would start a comment.
static Bytes string_of(Bytes line) {
    line = word_trim(line);
    const uint8_t *closing = line.size > 1 ? memrchr(line.data + 1, '"', line.size - 1) : NULL;
    if (closing && line.data[0] == '"') {
        return (Bytes){line.data + 1, (uint32_t)(closing - line.data - 1)};
    }
    Bytes rest = line;
    uint32_t size = 0;
    for (Bytes word = argument(&rest); word.size; word = argument(&rest)) {
        size = (uint32_t)(word.data + word.size - line.data);
    }
    return bytes_slice(line, 0, size);
}

static bool parse_line(Script *script, Bytes line, Error *err) {
    Bytes word = argument(&line);
    uint64_t tick = 0;
    if (!word_number(word, UINT32_MAX, &tick)) {
        return !word.size || expected(err, "a tick's number, as in `30 press right`", word);
    }
    word = argument(&line);
    int verb = word_find(word, VERBS, COUNT_OF(VERBS));
    ScriptEvent event = {.tick = (uint32_t)tick, .verb = (ScriptVerb)verb};
    bool ok = true;
    switch (verb) {
    case SCRIPT_PRESS:
    case SCRIPT_RELEASE: ok = read_button(&line, &event, err); break;
    case SCRIPT_KEY: ok = read_key(&line, &event, err); break;
    case SCRIPT_MOUSE:
        ok = read_coordinate(&line, &event.a, err) && read_coordinate(&line, &event.b, err);
        break;
    case SCRIPT_TEXT:
        for (Bytes text = string_of(line); ok && text.size;) {
            event.a = (int32_t)utf8_take(&text);
            ok = add(script, event, err);
        }
        return ok;
    default: return expected(err, "press, release, text, key or mouse", word);
    }
    word = argument(&line);
    return ok && (!word.size || expected(err, "the end of the line", word)) &&
           add(script, event, err);
}

static int by_tick(const void *left, const void *right) {
    const ScriptEvent *a = left;
    const ScriptEvent *b = right;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : (int)a->order - (int)b->order;
}

bool script_parse(Script *script, Bytes text, const char *path, Arena *arena, Error *err) {
    Bytes mark = BYTES_OF("\xEF\xBB\xBF");
    if (text.size >= mark.size && !memcmp(text.data, mark.data, mark.size)) {
        text = bytes_slice(text, mark.size, text.size - mark.size);
    }
    if (memchr(text.data, '\0', text.size)) {
        return error_set(err, ERR_SCRIPT, "%s: this is not UTF-8 text. Save it as UTF-8.", path);
    }
    size_t room = 0;
    *script = (Script){.events = arena_free_space(arena, &room)};
    script->capacity = (uint32_t)(room / sizeof(ScriptEvent));
    bool ok = true;
    for (uint32_t line = 1; ok && text.size; line++) {
        ok = parse_line(script, line_take(&text), err) ||
             error_set(err, err->code, "%s:%u: %s", path, line, err->message);
    }
    arena_keep(arena, "script", script->count * sizeof(ScriptEvent));
    qsort(script->events, script->count, sizeof(ScriptEvent), by_tick);
    return ok;
}

static void feed(const ScriptEvent *event, InputQueue *queue) {
    bool down = event->verb == SCRIPT_PRESS;
    if (event->verb == SCRIPT_TEXT) {
        input_text(queue, (uint32_t)event->a);
    } else if (event->verb == SCRIPT_KEY) {
        input_key(queue, event->a, true);
        input_key(queue, event->a, false);
    } else if (event->verb == SCRIPT_MOUSE) {
        input_mouse_move(queue, event->a, event->b);
    } else if (event->a >= INPUT_BUTTONS) {
        input_mouse_button(queue, (CtMouseButton)(event->a - INPUT_BUTTONS), down);
    } else {
        input_button(queue, SOURCE_SCRIPT, event->b, (CtButton)event->a, down);
    }
}

void script_feed(Script *script, uint32_t tick, InputQueue *queue) {
    while (script->next < script->count && script->events[script->next].tick <= tick &&
           queue->count < INPUT_QUEUE_EVENTS / 2) {
        feed(&script->events[script->next++], queue);
    }
}
