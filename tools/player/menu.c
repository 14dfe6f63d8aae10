#include "tools/player/menu.h"

static const char PAUSED[] = "Paused\nEsc or Enter: resume\nQ: quit";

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
    bool toggle = queue->menu;
    queue->menu = false;
    for (; menu->takes_input && queue->count > menu->games_events; queue->count--) {
        const InputEvent *event = &queue->events[queue->count - 1];
        toggle |= menu->open && event->kind == CT_EVENT_PRESS && event->code == CT_START;
        inbox->quit |= menu->open && event->kind == CT_EVENT_TEXT &&
                       (event->code == 'q' || event->code == 'Q');
    }
    if (toggle) {
        menu->open = !menu->open;
        loop_show_notice(loop, menu->open ? PAUSED : NULL);
    }
    if (menu->takes_input != (menu->open || inbox->unseen)) {
        set_taking(menu, queue, !menu->takes_input);
    }
}
