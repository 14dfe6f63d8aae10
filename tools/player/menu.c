#include "tools/player/menu.h"

static const char *describe(Menu *menu) {
    Text text = TEXT_OVER(menu->text);
    text_add(&text, "Paused\nEsc or Enter: resume\nLeft, Right: volume %d%%\nM: %s\nQ: quit",
             menu->volume, menu->is_muted ? "unmute" : "mute");
    return menu->text;
}

// True when the menu's text changes.
static bool take_event(Menu *menu, const InputEvent *event, Inbox *inbox) {
    enum { VOLUME_STEP = 10 };
    int button = event->kind == CT_EVENT_PRESS ? event->code : -1;
    int letter = event->kind == CT_EVENT_TEXT ? event->code | 0x20 : 0;
    inbox->quit |= letter == 'q';
    inbox->input.menu |= button == CT_START;
    menu->is_muted ^= letter == 'm';
    menu->volume = clamp_int(
        menu->volume + VOLUME_STEP * ((button == CT_RIGHT) - (button == CT_LEFT)), 0, 100);
    return letter == 'm' || button == CT_LEFT || button == CT_RIGHT;
}

// Letting go both times means that the game sees a release for each press, and nothing else.
static void set_taking(Menu *menu, InputQueue *queue, bool takes_input) {
    input_release_all(queue);
    if (takes_input) {
        menu->games_events = queue->count;
    }
    queue->count = menu->games_events;
    menu->takes_input = takes_input;
}

void menu_update(Menu *menu, Loop *loop) {
    Inbox *inbox = loop->desc.inbox;
    InputQueue *queue = &inbox->input;
    bool has_changed = false;
    for (uint32_t i = menu->games_events; menu->open && i < queue->count; i++) {
        has_changed |= take_event(menu, &queue->events[i], inbox);
    }
    queue->count = menu->takes_input ? menu->games_events : queue->count;
    menu->open ^= queue->menu;
    if (has_changed || queue->menu) {
        loop_show_notice(loop, menu->open ? describe(menu) : NULL);
    }
    queue->menu = false;
    if (menu->takes_input != (menu->open || inbox->unseen)) {
        set_taking(menu, queue, !menu->takes_input);
    }
}
