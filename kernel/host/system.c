// Host calls about the console itself, and about input.
#include "kernel/host/handlers.h"

enum { TEXT_BYTE_COST = 8, LOG_LINE_COST = 2000, EVENT_BYTES = 20, MAX_OWN_WARNINGS = 32 };

bool host_text(Console *console, uint32_t address, uint32_t size, Bytes *text) {
    Vm *vm = &console->vm;
    *text = (Bytes){vm_bytes(vm, address, size), size};
    if (text->data) {
        vm_charge(vm, (uint64_t)size * TEXT_BYTE_COST);
    }
    return text->data && vm_budget_left(vm) >= 0;
}

void host_fault(Console *console, Bytes message) {
    Text failure = TEXT_OVER(console->failure);
    text_add_printable(&failure, message);
    vm_trap(&console->vm, TRAP_HOST);
}

HANDLER(ticks) {
    return console->ticks;
}

HANDLER(tick_rate) {
    return console->cart->settings.tick_rate;
}

HANDLER(random) {
    return (uint32_t)(random_next(&console->random) >> 33);
}

HANDLER(quit) {
    console->quit = true;
}

HANDLER(write) {
    Bytes text;
    if (!host_text(console, a->text, a->size, &text)) {
        return;
    }
    for (uint32_t i = 0; i < text.size; i++) {
        if (text.data[i] == '\n') {
            vm_charge(&console->vm, LOG_LINE_COST);
        }
        // One call can hold more lines than a second has time for.
        if (!vm_keep_going(&console->vm)) {
            return;
        }
        console_log_byte(console, text.data[i]);
    }
}

HANDLER(warn) {
    Bytes text;
    if (host_text(console, a->message, a->size, &text) && !console->is_rehearsing &&
        console->log.own_warnings < MAX_OWN_WARNINGS) {
        console->log.own_warnings++;
        console->log.warned &= ~(1U << WARN_OWN);
        console_warn(console, WARN_OWN, "%.*s", (int)min_u32(text.size, 400), text.data);
    }
}

HANDLER(fail) {
    const uint8_t *message = vm_bytes(&console->vm, a->message, a->size);
    if (message) {
        host_fault(console, (Bytes){message, a->size});
    }
}

// Whose keys and mouse the cart is reading.
static int desk_seat(const Console *console) {
    return max_int((int)console->reading - 1, 0);
}

static const InputState *desk(const Console *console) {
    return seats_input(&console->seats, &console->input, desk_seat(console));
}

static bool is_being_read(const Console *console, const InputEvent *event) {
    return event->player == desk_seat(console) ||
           (!console->reading && (!console->seats.is_shared || event_is_of_pad(event)));
}

static bool has_button(const uint16_t masks[INPUT_DEVICES], uint32_t player, uint32_t button) {
    return player < INPUT_PLAYERS && button < INPUT_BUTTONS && (masks[player] >> button & 1);
}

static bool has_mouse_button(const uint16_t masks[INPUT_DEVICES], uint32_t button) {
    return button < INPUT_MOUSE_BUTTONS && (masks[INPUT_MOUSE] >> button & 1);
}

HANDLER(down) {
    return has_button(console->input.held, (uint32_t)a->player, a->button) ||
           has_button(console->input.pressed, (uint32_t)a->player, a->button);
}

HANDLER(pressed) {
    return has_button(console->input.pressed, (uint32_t)a->player, a->button);
}

HANDLER(released) {
    return has_button(console->input.released, (uint32_t)a->player, a->button);
}

HANDLER(terminal_repeats) {
    return has_button(console->input.repeated, (uint32_t)a->player, a->button);
}

HANDLER(read_button_name) {
    char buffer[16];
    Text name = TEXT_OVER(buffer);
    if ((uint32_t)a->player < INPUT_PLAYERS && a->button < INPUT_BUTTONS) {
        labels_add_name(&console->labels, a->player, (CtButton)a->button, &name);
    }
    uint8_t *out = vm_bytes(&console->vm, a->into, a->size);
    if (!out) {
        return 0;
    }
    uint32_t size = min_u32(name.length, a->size);
    memcpy(out, buffer, size);
    return size;
}

HANDLER(key_down) {
    return input_has_key(desk(console)->keys_held, a->key) ||
           input_has_key(desk(console)->keys_pressed, a->key);
}

HANDLER(key_pressed) {
    return input_has_key(desk(console)->keys_pressed, a->key);
}

HANDLER(stick_raw) {
    bool is_known = (uint32_t)a->player < INPUT_PLAYERS && a->axis < INPUT_AXES;
    return is_known ? (uint32_t)console->input.axes[a->player][a->axis] : 0;
}

HANDLER(real_releases) {
    const Seats *seats = &console->seats;
    return console->reading && seats->is_shared
               ? !(seats->occupants[desk_seat(console)].flags & SEAT_INFERS_RELEASES)
               : !console->record.infers_releases;
}

HANDLER(mouse_x) {
    return (uint32_t)desk(console)->mouse_x;
}

HANDLER(mouse_y) {
    return (uint32_t)desk(console)->mouse_y;
}

HANDLER(mouse_down) {
    console->reads_mouse = true;
    return has_mouse_button(desk(console)->held, a->button) ||
           has_mouse_button(desk(console)->pressed, a->button);
}

HANDLER(mouse_pressed) {
    console->reads_mouse = true;
    return has_mouse_button(desk(console)->pressed, a->button);
}

HANDLER(mouse_wheel) {
    uint32_t steps = 0;
    for (uint32_t i = 0; i < console->record.count; i++) {
        const InputEvent *event = &console->record.events[i];
        bool counts = event->kind == CT_EVENT_MOUSE_WHEEL && is_being_read(console, event);
        steps += counts ? (uint32_t)event->code : 0;
    }
    return steps;
}

HANDLER(next_event) {
    console->reads_mouse = true;
    uint8_t *out = vm_bytes(&console->vm, a->event, EVENT_BYTES);
    uint8_t *read = &console->events_read[console->reading];
    while (out && *read < console->record.count) {
        const InputEvent *event = &console->record.events[(*read)++];
        if (event->kind < INPUT_EVENT_RESUME && is_being_read(console, event)) {
            const int32_t fields[] = {event->kind, event->player, event->code, event->x, event->y};
            memcpy(out, fields, EVENT_BYTES);
            return true;
        }
    }
    return false;
}

HANDLER(text_input) {
    uint8_t *typing = &console->seats.typing;
    if (!console->reading) {
        console->text_input = a->on != 0;
        *typing = 0;
        return;
    }
    uint32_t bit = 1U << desk_seat(console);
    uint32_t was = console->text_input ? ALL_VIEWS : *typing;
    console->text_input = false;
    *typing = (uint8_t)(a->on ? was | bit : was & ~bit);
}

HANDLER(cursor) {
    console->hides_cursor = !a->shown;
}

static void add_offer(Console *console, Bytes label, int32_t code) {
    Offers *offers = &console->offers;
    for (int i = 0; i < offers->count; i++) {
        if (offers->items[i].code == code) {
            return;
        }
    }
    if (offers->count == OFFERS_MAX) {
        console_warn(console, WARN_OFFERS,
                     "the console's menu has room for %d of a cart's items, and the rest were left "
                     "out. Offer one that opens a menu of your own.",
                     OFFERS_MAX);
        return;
    }
    offers->items[offers->count].code = code;
    Text text = TEXT_OVER(offers->items[offers->count].label);
    text_add_printable(&text, label);
    offers->count++;
}

HANDLER(menu_offer) {
    Bytes label;
    if (!host_text(console, a->label, a->size, &label) || !label.size) {
        return false;
    }
    int32_t code = offer_code(label);
    add_offer(console, label, code);
    bool is_chosen = false;
    for (uint32_t i = 0; i < console->record.count; i++) {
        const InputEvent *event = &console->record.events[i];
        is_chosen |= event->kind == INPUT_EVENT_MENU_ITEM && event->code == code;
    }
    return is_chosen;
}
