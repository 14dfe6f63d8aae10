#include "tools/player/input/script.h"

#include <stdlib.h>

#include "kernel/base/utf8.h"
#include "kernel/input/offers.h"
#include "tools/os/new_file.h"
#include "tools/text/keys.h"
#include "tools/text/words.h"

static const char *const VERBS[] = {"press", "release", "text", "key", "mouse", "axis", "menu"};

enum { OWN_PLAYER = INPUT_PLAYERS }; // Of an event that names none.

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

static bool read_player(Bytes *line, int32_t *player, Error *err) {
    Bytes word = argument(line);
    uint64_t number = OWN_PLAYER;
    bool ok = !word.size || word_number(word, INPUT_PLAYERS - 1, &number);
    *player = (int32_t)number;
    return ok || word_expected(err, "a player from 0 to 3", word);
}

static bool read_key(Bytes *line, ScriptEvent *event, Error *err) {
    Bytes name = argument(line);
    event->a = key_named(name);
    return event->a || word_expected(err, KEY_CHOICES, name);
}

// BUTTON [PLAYER], or `key` and a key's name.
static bool read_held(Bytes *line, ScriptEvent *event, Error *err) {
    Bytes name = argument(line);
    if (word_is(name, "key")) {
        event->verb = event->verb == SCRIPT_PRESS ? SCRIPT_PRESS_KEY : SCRIPT_RELEASE_KEY;
        return read_key(line, event, err);
    }
    event->a = word_find(name, BUTTON_NAMES, COUNT_OF(BUTTON_NAMES));
    if (event->a < 0) {
        return word_expected(err, BUTTON_CHOICES ", or `key` and its name", name);
    }
    return read_player(line, &event->b, err);
}

static bool read_signed(Bytes *line, uint32_t most, const char *what, int32_t *number, Error *err) {
    Bytes word = argument(line);
    bool negative = word.size && word.data[0] == '-';
    uint64_t size = 0;
    bool ok = word_number(bytes_slice(word, negative, word.size - negative), most, &size);
    *number = negative ? -(int32_t)size : (int32_t)size;
    return ok || word_expected(err, what, word);
}

static bool read_coordinate(Bytes *line, int32_t *coordinate, Error *err) {
    return read_signed(line, INT16_MAX, "the mouse's X and Y, in whole pixels", coordinate, err);
}

// `a` is the axis plus INPUT_AXES times the player.
static bool read_axis(Bytes *line, ScriptEvent *event, Error *err) {
    static const char *const AXES[INPUT_AXES] = {"left_x",  "left_y",       "right_x",
                                                 "right_y", "left_trigger", "right_trigger"};
    Bytes name = argument(line);
    int axis = word_find(name, AXES, INPUT_AXES);
    if (axis < 0) {
        return word_expected(err, "left_x, left_y, right_x, right_y, left_trigger or right_trigger",
                             name);
    }
    bool ok = read_signed(line, INPUT_AXIS_MAX, "a number from -127 to 127", &event->b, err) &&
              read_player(line, &event->a, err);
    event->a = event->a * INPUT_AXES + axis;
    return ok;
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
        return !word.size || word_expected(err, "a tick's number, as in `30 press right`", word);
    }
    word = argument(&line);
    int verb = word_find(word, VERBS, COUNT_OF(VERBS));
    ScriptEvent event = {.tick = (uint32_t)tick, .verb = (ScriptVerb)verb};
    bool ok = true;
    switch (verb) {
    case SCRIPT_PRESS:
    case SCRIPT_RELEASE: ok = read_held(&line, &event, err); break;
    case SCRIPT_KEY: ok = read_key(&line, &event, err); break;
    case SCRIPT_MOUSE:
        ok = read_coordinate(&line, &event.a, err) && read_coordinate(&line, &event.b, err);
        break;
    case SCRIPT_AXIS: ok = read_axis(&line, &event, err); break;
    case SCRIPT_MENU:
        word = string_of(line);
        event.a = offer_code(word);
        return word.size ? add(script, event, err) : word_expected(err, "an item's label", word);
    case SCRIPT_TEXT:
        for (Bytes text = string_of(line); ok && text.size;) {
            event.a = (int32_t)utf8_take(&text);
            ok = add(script, event, err);
        }
        return ok;
    default: return word_expected(err, "press, release, text, key, mouse, axis or menu", word);
    }
    word = argument(&line);
    return ok && (!word.size || word_expected(err, "the end of the line", word)) &&
           add(script, event, err);
}

static int by_tick(const void *left, const void *right) {
    const ScriptEvent *a = left;
    const ScriptEvent *b = right;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : (int)a->order - (int)b->order;
}

bool script_parse(Script *script, Bytes text, const char *path, Arena *arena, Error *err) {
    if (!text_start(&text, path, err)) {
        return false;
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

// The queue's first player is the seat's, so those two change places.
static int local_player(const Script *script, int player) {
    return player == OWN_PLAYER || player == script->seat ? 0 : player ? player : script->seat;
}

static void feed(const Script *script, const ScriptEvent *event, InputQueue *queue) {
    bool down = event->verb == SCRIPT_PRESS;
    if (event->verb == SCRIPT_TEXT) {
        input_text(queue, (uint32_t)event->a);
    } else if (event->verb == SCRIPT_KEY) {
        input_key(queue, event->a, true);
        input_key(queue, event->a, false);
    } else if (event->verb == SCRIPT_PRESS_KEY || event->verb == SCRIPT_RELEASE_KEY) {
        input_key(queue, event->a, event->verb == SCRIPT_PRESS_KEY);
    } else if (event->verb == SCRIPT_MOUSE) {
        input_mouse_move(queue, event->a, event->b);
    } else if (event->verb == SCRIPT_MENU) {
        input_menu_item(queue, event->a);
    } else if (event->verb == SCRIPT_AXIS) {
        input_axis(queue, local_player(script, event->a / INPUT_AXES),
                   (CtAxis)(event->a % INPUT_AXES), event->b * 256);
    } else if (event->a >= INPUT_BUTTONS) {
        input_mouse_button(queue, (CtMouseButton)(event->a - INPUT_BUTTONS), down);
    } else {
        input_button(queue, SOURCE_SCRIPT, local_player(script, event->b), (CtButton)event->a,
                     down);
    }
}

void script_feed(Script *script, uint32_t tick, InputQueue *queue) {
    while (script->next < script->count && script->events[script->next].tick <= tick &&
           queue->count < INPUT_QUEUE_EVENTS / 2) {
        bool wanted_menu = queue->menu;
        feed(script, &script->events[script->next++], queue);
        // Or leaving the menu would lead straight back to the Esc that opened it.
        queue->menu = script->next > script->furthest ? queue->menu : wanted_menu;
        script->furthest = (uint32_t)max_i64(script->furthest, script->next);
    }
}

static void let_go(const Script *script, InputQueue *queue) {
    for (uint32_t i = 0; i < script->next; i++) {
        if (script->events[i].verb == SCRIPT_PRESS_KEY) {
            input_key(queue, script->events[i].a, false);
        }
    }
    for (int device = 0; device < INPUT_DEVICES; device++) {
        for (int button = 0; button < INPUT_BUTTONS; button++) {
            queue->sources[device][button] &= device == INPUT_MOUSE ? 0 : ~(1U << SOURCE_SCRIPT);
        }
    }
    queue->count = 0;
}

void script_seek(Script *script, uint32_t tick, InputQueue *queue) {
    if (!script->count) {
        return;
    }
    let_go(script, queue);
    bool wanted_menu = queue->menu; // An Esc that is skipped over opens nothing.
    script->next = 0;
    for (uint32_t now = 0; now < tick;) {
        InputRecord gone;
        script_feed(script, now, queue);
        input_take(queue, &gone);
        uint32_t next = script->next < script->count ? script->events[script->next].tick : tick;
        now = queue->count || next <= now ? now + 1 : next;
    }
    queue->menu = wanted_menu;
}

bool script_load(Script *script, const char *path, Arena *arena, Error *err) {
    Bytes text;
    return !path ||
           (file_load(path, arena, &text, err) && script_parse(script, text, path, arena, err));
}
