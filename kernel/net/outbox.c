#include "kernel/net/outbox.h"

#include "kernel/base/utf8.h"

void outbox_add(Outbox *outbox, const InputEvent *event, uint32_t tick) {
    ENSURE(outbox_count(outbox) < OUTBOX_EVENTS);
    outbox->ticks[outbox->added % OUTBOX_EVENTS] = tick;
    outbox->events[outbox->added++ % OUTBOX_EVENTS] = *event;
}

void outbox_make_due(Outbox *outbox, uint32_t tick) {
    for (uint32_t i = 0; i < OUTBOX_EVENTS; i++) {
        outbox->ticks[i] = tick;
    }
}

// A cart may trust that a button is a button, and use it as an index.
static bool is_possible(const InputEvent *event) {
    enum { MOST_WHEEL_STEPS = 1000 };
    uint32_t code = (uint32_t)event->code;
    switch (event->kind) {
    case CT_EVENT_PRESS:
    case CT_EVENT_RELEASE:
    case INPUT_EVENT_RESUME:
    case INPUT_EVENT_LAPSE:
    case INPUT_EVENT_REPEAT: return code < INPUT_BUTTONS;
    case CT_EVENT_KEY:
    case CT_EVENT_KEY_REPEAT:
    case CT_EVENT_KEY_UP:
    case INPUT_EVENT_KEY_RESUME:
    case INPUT_EVENT_KEY_LAPSE: return code > 0 && code < INPUT_KEYS;
    case CT_EVENT_TEXT: return code <= UNICODE_LAST && !unicode_is_control(code);
    case CT_EVENT_MOUSE_MOVE: return code == 0;
    case CT_EVENT_MOUSE_PRESS:
    case CT_EVENT_MOUSE_RELEASE: return code < INPUT_MOUSE_BUTTONS;
    case CT_EVENT_MOUSE_WHEEL: return code + MOST_WHEEL_STEPS <= 2 * MOST_WHEEL_STEPS;
    case INPUT_EVENT_AXIS: return code >> 8 < INPUT_AXES;
    case INPUT_EVENT_LABEL: return code >> 8 < INPUT_BUTTONS;
    case INPUT_EVENT_MENU_ITEM: return event->player == 0; // One may erase the save.
    default: return false;
    }
}

static bool is_repeated(const InputEvent *event, const InputEvent *others, const InputEvent *end) {
    bool is_edge = event->kind == CT_EVENT_PRESS || event->kind == CT_EVENT_RELEASE ||
                   event->kind == CT_EVENT_MOUSE_PRESS || event->kind == CT_EVENT_MOUSE_RELEASE;
    for (; is_edge && others < end; others++) {
        if (others->kind == event->kind && others->code == event->code) {
            return true;
        }
    }
    return false;
}

uint16_t outbox_take(const Outbox *outbox, uint16_t next, uint32_t tick, int seat,
                     InputRecord *record) {
    const InputEvent *first = record->events + record->count;
    for (int i = 0; i < OUTBOX_EVENTS_PER_TICK && next != outbox->added; i++, next++) {
        InputEvent event = outbox->events[next % OUTBOX_EVENTS];
        if (ticks_between(outbox->ticks[next % OUTBOX_EVENTS], tick) < 0 ||
            is_repeated(&event, first, record->events + record->count)) {
            break;
        }
        event.player = (uint8_t)seat;
        if (is_possible(&event)) {
            record->events[record->count++] = event;
        }
    }
    return next;
}

void record_keep_own(InputRecord *record, uint32_t players, uint32_t most, InputQueue *queue) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        if (players >> record->events[i].player & 1) {
            record->events[count++] = record->events[i];
        }
    }
    record->count = min_u32(count, most);
    for (uint32_t i = count; i-- > record->count;) {
        if (record->events[i].kind != INPUT_EVENT_LABEL) { // Those are made afresh for each tick.
            input_put_back(queue, &record->events[i]);
        }
    }
}
