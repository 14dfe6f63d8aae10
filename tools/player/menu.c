#include "tools/player/menu.h"

static const char PAUSED[] = "Paused\nEsc or Enter: resume\nQ: quit";

static void set_open(Menu *menu, Loop *loop, bool open) {
    // Letting go both times means that the game sees a release for each press, and nothing else.
    InputQueue *queue = &loop->desc.inbox->input;
    input_release_all(queue);
    if (open) {
        menu->games_events = queue->count;
    }
    queue->count = menu->games_events;
    menu->open = open;
    loop_show_notice(loop, open ? PAUSED : NULL);
}

void menu_update(Menu *menu, Loop *loop) {
    Inbox *inbox = loop->desc.inbox;
    InputQueue *queue = &inbox->input;
    bool toggle = queue->menu;
    queue->menu = false;
    for (; menu->open && queue->count > menu->games_events; queue->count--) {
        const InputEvent *event = &queue->events[queue->count - 1];
        toggle |= event->kind == CT_EVENT_PRESS && event->code == CT_START;
        inbox->quit |= event->kind == CT_EVENT_TEXT && (event->code == 'q' || event->code == 'Q');
    }
    if (toggle) {
        set_open(menu, loop, !menu->open);
    }
}
