#include "kernel/input/seats.h"

#include "kernel/base/utf8.h"

enum { HALF_BYTES = SEAT_NAME_BYTES / 2, ALL_SEATS = (1 << INPUT_PLAYERS) - 1 };

bool event_is_of_pad(const InputEvent *event) {
    int kind = event->kind;
    return kind == CT_EVENT_PRESS || kind == CT_EVENT_RELEASE || kind == INPUT_EVENT_RESUME ||
           kind == INPUT_EVENT_LAPSE || kind == INPUT_EVENT_AXIS || kind == INPUT_EVENT_REPEAT;
}

static bool is_of_seat(const InputEvent *event) {
    return event->kind >= INPUT_EVENT_SEAT && event->kind <= INPUT_EVENT_ALONE &&
           event->player < INPUT_PLAYERS;
}

static void apply_to_seat(Seats *seats, const InputEvent *event) {
    Occupant *occupant = &seats->occupants[event->player];
    seats->is_shared = true;
    if (event->kind == INPUT_EVENT_ALONE) {
        *seats = (Seats){.typing = seats->typing};
    } else if (event->kind == INPUT_EVENT_SEAT) {
        occupant->flags = (uint8_t)event->code;
    } else {
        uint8_t *half = occupant->name + (event->kind == INPUT_EVENT_NAME ? 0 : HALF_BYTES);
        put_i16(half, event->x);
        put_i16(half + 2, event->y);
        put_i32(half + 4, event->code);
    }
}

// Any event moves the mouse, so those of the others' pads are given the place that it has.
static void apply_to_first(const Seats *seats, InputState *first, const InputRecord *record) {
    InputRecord own;
    InputEvent mouse = {.x = first->mouse_x, .y = first->mouse_y};
    own.count = 0;
    for (const InputEvent *event = record->events; event < record->events + record->count;
         event++) {
        if (!is_of_seat(event) && (event->player == 0 || !seats->is_shared)) {
            own.events[own.count++] = *event;
            mouse = event->kind < INPUT_EVENT_RESUME ? *event : mouse;
        } else if (event_is_of_pad(event)) {
            own.events[own.count++] =
                (InputEvent){event->kind, event->player, mouse.x, mouse.y, event->code};
        }
    }
    input_apply(first, &own);
}

static void apply_to_other(InputState *state, int seat, const InputRecord *record) {
    InputRecord own;
    own.count = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        if (record->events[i].player == seat && !is_of_seat(&record->events[i])) {
            own.events[own.count] = record->events[i];
            own.events[own.count++].player = 0;
        }
    }
    input_apply(state, &own);
}

void seats_apply(Seats *seats, InputState *first, const InputRecord *record) {
    for (uint32_t i = 0; i < record->count; i++) {
        if (is_of_seat(&record->events[i])) {
            apply_to_seat(seats, &record->events[i]);
        }
    }
    apply_to_first(seats, first, record);
    for (int seat = 1; seat < INPUT_PLAYERS && seats->is_shared; seat++) {
        apply_to_other(&seats->inputs[seat - 1], seat, record);
    }
}

void seats_note_presses(Seats *seats, const InputState *first) {
    for (int player = 1; player < INPUT_PLAYERS && !seats->is_shared; player++) {
        seats->stirred |= (first->pressed[player] != 0) << player;
    }
}

bool seats_has_player(const Seats *seats, uint32_t player) {
    return player < INPUT_PLAYERS &&
           (seats->is_shared ? seats->occupants[player].flags & SEAT_IS_TAKEN
                             : (seats->stirred | 1) >> player & 1);
}

void seats_send(const Seats *seats, int seat, const Occupant *wanted, InputRecord *record) {
    const Occupant *seen = &seats->occupants[seat];
    if (record->count + SEAT_MOST_EVENTS > INPUT_EVENTS_PER_TICK) {
        return;
    }
    if (wanted->flags != seen->flags || (!seats->is_shared && seat == 0)) {
        record->events[record->count++] =
            (InputEvent){.kind = INPUT_EVENT_SEAT, .player = (uint8_t)seat, .code = wanted->flags};
    }
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *half = wanted->name + i * HALF_BYTES;
        if (memcmp(half, seen->name + i * HALF_BYTES, HALF_BYTES) != 0) {
            record->events[record->count++] =
                (InputEvent){(uint8_t)(INPUT_EVENT_NAME + i), (uint8_t)seat, get_i16(half),
                             get_i16(half + 2), get_i32(half + 4)};
        }
    }
}

void seat_name_set(uint8_t name[SEAT_NAME_BYTES], Bytes untrusted) {
    memset(name, 0, SEAT_NAME_BYTES);
    for (uint32_t size = 0; untrusted.size && untrusted.data[0];) {
        uint32_t character = utf8_take(&untrusted);
        bool is_printable = character != UNICODE_REPLACEMENT && !unicode_is_control(character);
        uint8_t encoded[UTF8_MAX];
        uint32_t more = utf8_encode(is_printable ? character : '?', encoded);
        if (size + more >= SEAT_NAME_BYTES) {
            return;
        }
        memcpy(name + size, encoded, more);
        size += more;
    }
}

void seat_name_add(Text *text, const uint8_t name[SEAT_NAME_BYTES], int seat) {
    uint8_t printable[SEAT_NAME_BYTES];
    seat_name_set(printable, (Bytes){name, SEAT_NAME_BYTES});
    if (printable[0] || seat < 0) {
        text_add(text, "%s", printable[0] ? (const char *)printable : "A watcher");
    } else {
        text_add(text, "Player %d", seat + 1);
    }
}

void seats_write(const Seats *seats, StreamOut *out) {
    const uint32_t head[] = {seats->is_shared, seats->typing, seats->stirred};
    stream_put(out, head, seats->is_shared || seats->typing || seats->stirred ? sizeof head : 0);
    stream_put(out, seats->occupants, seats->is_shared ? sizeof seats->occupants : 0);
    for (size_t i = 0; i < COUNT_OF(seats->inputs) && seats->is_shared; i++) {
        input_write(&seats->inputs[i], out);
    }
}

void seats_read(Seats *seats, StreamIn *in) {
    *seats = (Seats){0};
    if (stream_has_more(in)) {
        seats->is_shared = stream_get_up_to(in, 1);
        seats->typing = (uint8_t)stream_get_up_to(in, ALL_SEATS);
        seats->stirred = (uint8_t)stream_get_up_to(in, ALL_SEATS);
    }
    stream_get(in, seats->occupants, seats->is_shared ? sizeof seats->occupants : 0);
    for (size_t i = 0; i < COUNT_OF(seats->inputs) && seats->is_shared; i++) {
        input_read(&seats->inputs[i], in);
    }
}
