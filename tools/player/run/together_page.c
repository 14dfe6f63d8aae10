// The menu's page for playing together: how to open the game, and then who is in it.
#include "tools/player/run/together_state.h"
#include "tools/player/shared/news.h"

// A row's value is its order: the kind, and above that the peer.
static Text add_row(MenuList *list, int kind, int peer) {
    list->values[list->count] = kind | peer << 8;
    return text_over(list->rows[list->count++], sizeof *list->rows);
}

static void add_choice(MenuList *list, int kind, const char *label) {
    Text row = add_row(list, kind, 0);
    text_add(&row, "%s", label);
}

static void describe_opening(const Player *player, MenuList *list, Text *title) {
    bool is_arcade = player->options->kiosk || player->options->line;
    text_add(title, "Play together\n%s",
             is_arcade ? "Others in this arcade will see your game, and can join or watch."
                       : "This machine will listen on the network, for those who have its invite.");
    if (console_uses_save(&player->session.console)) {
        text_add(title, " They receive its save, so it has one of its own.");
        add_choice(list, ORDER_OPEN, "Start again from the shared save");
        add_choice(list, ORDER_OPEN_HERE, "Go on, and share a copy of my save");
    } else {
        add_choice(list, ORDER_OPEN_HERE, is_arcade ? "Open my game" : "Host this game");
    }
}

static void describe_players(const Player *player, const Roster *roster, bool rules, MenuList *list,
                             Text *title) {
    const Listener *listener = &player->together->listener;
    text_add(title, "Players");
    if (listener->invite[0]) {
        text_add(title, "\nTo join, run `cartty join` with\n%s", listener->invite);
    }
    if (listener->browser_link[0]) {
        text_add(title, "\nor open\n%s", listener->browser_link);
    }
    for (const Member *member = roster->members; member < roster->members + roster->count;
         member++) {
        bool can_go = rules && member->peer != roster->own_peer;
        Text row = add_row(list, can_go ? ORDER_REMOVE : ORDER_NONE, member->peer);
        if (can_go && player->menu.pending == list->values[list->count - 1]) {
            text_add(&row, "Remove ");
            seat_name_add(&row, member->name, member->seat);
            text_add(&row, "? Press again");
        } else {
            news_add_member(&row, roster, member);
        }
    }
    if (listener->udp && !listener->browser_link[0] && !player->options->kiosk &&
        !player->options->is_exported) {
        add_choice(list, ORDER_LET_BROWSERS_IN, "Let browsers in, unencrypted");
    }
}

void together_fill_menu(Player *player) {
    const Options *o = player->options;
    const Together *together = player->together;
    const Sharing *sharing = &player->session.sharing;
    Menu *menu = &player->menu;
    uint8_t flags = sharing->is_guest ? together->visit.net.host.flags
                    : sharing->tick   ? HOST_IS_YOURS | HOST_IS_OPEN
                                      : HOST_IS_YOURS;
    bool can_open = o->kiosk || o->line
                        ? o->is_from_launcher
                        : !(o->watch || o->replay || o->check_rollback || player->display.desk);
    menu->is_shared = sharing->tick != NULL;
    menu->is_open = flags & HOST_IS_OPEN;
    menu->rules = flags & HOST_IS_YOURS;
    menu->has_together = menu->is_open || (can_open && menu->rules);
    if (menu->page != MENU_TOGETHER) {
        return;
    }
    MenuList list = {0};
    Text title = TEXT_OVER(list.title);
    if (!menu->is_open) {
        describe_opening(player, &list, &title);
    } else {
        describe_players(
            player, sharing->is_guest ? &together->visit.net.roster : &together->hosting.roster,
            menu->rules, &list, &title);
    }
    menu->has_changed |= memcmp(&list, &menu->together, sizeof list) != 0;
    menu->together = list;
}

void together_choose(Player *player, int value) {
    Menu *menu = &player->menu;
    NetOrder order = {(uint8_t)value, (uint8_t)(value >> 8)};
    bool must_ask = order.kind == ORDER_REMOVE && menu->pending != value;
    menu->pending = must_ask ? value : 0;
    if (!must_ask && order.kind) {
        menu->row = 0;
        together_order(player, order);
    }
}

void together_restart(Player *player) {
    together_order(player, (NetOrder){ORDER_RESTART, 0});
}
