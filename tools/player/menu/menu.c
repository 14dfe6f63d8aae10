#include "tools/player/menu/menu.h"

#include "kernel/draw/font.h"
#include "tools/player/menu/controls_page.h"
#include "tools/player/menu/terminal_page.h"

enum {
    ITEM_RESUME,
    ITEM_OFFER, // The first of the cart's own.
    ITEM_RESTART = ITEM_OFFER + OFFERS_MAX,
    ITEM_SAVE,
    ITEM_LOAD,
    ITEM_TOGETHER,
    ITEM_TIME,
    ITEM_EARLIER,
    ITEM_VOLUME,
    ITEM_CONTROLS,
    ITEM_TERMINAL,
    ITEM_QUIT,
    ITEMS
};
enum { VOLUME_STEP = 10, NO_BUTTON = -1 };

static const char *const ITEM_NAMES[ITEMS] = {"Resume",        [ITEM_RESTART] = "Restart",
                                              "Save state",    "Load state",
                                              "Play together", "Time travel",
                                              "Earlier saves", "Volume",
                                              "Controls",      "Terminal",
                                              "Quit"};

static const MenuChoice NOTHING = {0};

static MenuChoice commanding(SessionCommand command) {
    return (MenuChoice){command ? CHOSE_COMMAND : CHOSE_NOTHING, command};
}

static MenuChoice turn_to(Menu *menu, MenuPage page, SessionCommand command) {
    menu->question = NULL;
    menu->item = page == MENU_CLOSED ? 0 : menu->item;
    menu->page = page;
    menu->scrolled = menu->row = menu->pending = 0;
    menu->is_binding = false;
    menu->has_changed = true;
    return commanding(command);
}

static int answer_count(const Question *question) {
    return question->count + !question->can_be_dismissed;
}

void menu_ask(Menu *menu, const Question *question) {
    menu->was_open = menu->page != MENU_CLOSED;
    turn_to(menu, MENU_QUESTION, COMMAND_NONE);
    menu->question = question;
    menu->answer = 0;
}

static MenuChoice answer(Menu *menu, int place) {
    if (place >= menu->question->count) {
        return (MenuChoice){.kind = CHOSE_QUIT};
    }
    menu->answer = place;
    turn_to(menu, menu->was_open && place == 0 ? MENU_MAIN : MENU_CLOSED, COMMAND_NONE);
    return (MenuChoice){.kind = CHOSE_ANSWER};
}

void menu_close(Menu *menu) {
    turn_to(menu, MENU_CLOSED, COMMAND_NONE);
    menu->has_changed = false;
}

void menu_set_room(Menu *menu, Point room) {
    menu->has_changed |=
        menu->page != MENU_CLOSED && (room.x != menu->room.x || room.y != menu->room.y);
    menu->room = room;
}

MenuChoice menu_escape(Menu *menu) {
    switch (menu->page) {
    case MENU_MAIN: return turn_to(menu, MENU_CLOSED, COMMAND_RESUME);
    case MENU_QUESTION:
        return answer(menu, menu->question->can_be_dismissed ? 0 : menu->question->count);
    default: return turn_to(menu, menu->is_binding ? MENU_CONTROLS : MENU_MAIN, COMMAND_NONE);
    }
}

// The arrows and Enter work whatever they are bound to, even nothing.
int menu_button(const InputEvent *event, const Bindings *bindings) {
    int control = bindings_control(bindings, event->code);
    bool repeats = event->kind == CT_EVENT_KEY_REPEAT;
    if (event->kind == CT_EVENT_PRESS) {
        return event->code;
    }
    if (!repeats && (event->kind != CT_EVENT_KEY || control >= 0)) {
        return NO_BUTTON;
    }
    control = control >= 0 ? control : bindings_control(&USUAL_BINDINGS, event->code);
    return control < 0 || (repeats && control_button(control) > CT_DOWN)
               ? NO_BUTTON
               : (int)control_button(control);
}

bool menu_letter_is(const InputEvent *event, const Bindings *bindings, int letter) {
    int control = bindings_control(bindings, letter);
    bool steers =
        control >= 0 && (control_button(control) <= CT_B || control_button(control) == CT_START);
    return event->kind == CT_EVENT_TEXT && (event->code | 0x20) == letter && !steers;
}

static int turned(int position, int by, int count) {
    return (position + by + count) % count;
}

static bool is_offer(int item) {
    return item >= ITEM_OFFER && item < ITEM_OFFER + OFFERS_MAX;
}

static MenuChoice choose_item(Menu *menu) {
    if (is_offer(menu->item)) {
        menu->answer = menu->item - ITEM_OFFER;
        turn_to(menu, MENU_CLOSED, COMMAND_NONE);
        return (MenuChoice){.kind = CHOSE_OFFER};
    }
    switch (menu->item) {
    case ITEM_RESUME: return turn_to(menu, MENU_CLOSED, COMMAND_RESUME);
    case ITEM_RESTART: return turn_to(menu, MENU_CLOSED, COMMAND_RESTART);
    case ITEM_SAVE: return commanding(COMMAND_SAVE);
    case ITEM_LOAD: return turn_to(menu, MENU_CLOSED, COMMAND_LOAD);
    case ITEM_TOGETHER: return turn_to(menu, MENU_TOGETHER, COMMAND_NONE);
    case ITEM_TIME: return turn_to(menu, MENU_TIME, COMMAND_NONE);
    case ITEM_EARLIER: return commanding(COMMAND_EARLIER);
    case ITEM_VOLUME: menu->is_muted = !menu->is_muted; return NOTHING;
    case ITEM_CONTROLS: return turn_to(menu, MENU_CONTROLS, COMMAND_NONE);
    case ITEM_TERMINAL: return turn_to(menu, MENU_TERMINAL, COMMAND_NONE);
    default: return (MenuChoice){.kind = CHOSE_QUIT};
    }
}

static bool is_hidden(const Menu *menu, int item) {
    bool is_plain = menu->is_kiosk || menu->is_shared;
    switch (item) {
    case ITEM_RESTART: return menu->is_shared && !menu->rules;
    case ITEM_SAVE:
    case ITEM_LOAD: return is_plain || menu->lacks_states;
    case ITEM_TOGETHER: return !menu->has_together;
    case ITEM_TIME: return is_plain || menu->lacks_travel;
    case ITEM_EARLIER: return !menu->has_earlier;
    case ITEM_TERMINAL: return !menu->has_terminal;
    default: return is_offer(item) && item - ITEM_OFFER >= menu->offer_count;
    }
}

static void move_in_controls(Menu *menu, int across, int down) {
    Rebinding *chosen = &menu->controls;
    if (down && chosen->section != CONTROLS_OF_CONSOLE) {
        chosen->button = turned(chosen->button, down, CONTROLS_ROWS);
    } else if ((down > 0 && menu->is_cut_short) || (down < 0 && menu->scrolled > 0)) {
        menu->scrolled += down;
    } else if (across) {
        menu->scrolled = 0;
        chosen->section =
            turned(chosen->section, across, menu->is_kiosk ? CONTROLS_OF_CONSOLE : CONTROLS_PAGES);
    }
}

static MenuChoice move_in_terminal(Menu *menu, int across, int down) {
    menu->terminal_row = (TermChoice)turned((int)menu->terminal_row, down, TERM_CHOICES);
    if (!across) {
        return NOTHING;
    }
    int *value = &menu->terminal.choices.of[menu->terminal_row];
    int count = term_choice_count(menu->terminal_row);
    *value = *value < count ? turned(*value, across, count) : 0; // The command line has more.
    return (MenuChoice){.kind = CHOSE_FOR_TERMINAL};
}

static void move(Menu *menu, int across, int down) {
    if (menu->page == MENU_CONTROLS) {
        move_in_controls(menu, across, down);
        return;
    }
    if (menu->page == MENU_TOGETHER) {
        menu->row = turned(menu->row, down, max_int(menu->together.count, 1));
        menu->pending = 0;
        return;
    }
    if (menu->page == MENU_QUESTION) {
        menu->answer = turned(menu->answer, down, answer_count(menu->question));
        return;
    }
    do {
        menu->item = turned(menu->item, down, ITEMS);
    } while (is_hidden(menu, menu->item));
    if (menu->item == ITEM_SAVE || menu->item == ITEM_LOAD) {
        menu->slot = turned(menu->slot, across, SESSION_SLOTS);
    } else if (menu->item == ITEM_VOLUME) {
        menu->volume = clamp_int(menu->volume + VOLUME_STEP * across, 0, 100);
    }
}

static MenuChoice choose_control(Menu *menu) {
    if (menu->controls.section == CONTROLS_OF_CONSOLE) {
        return menu_escape(menu);
    }
    menu->is_binding = menu->controls.button < INPUT_BUTTONS;
    return menu->is_binding ? NOTHING : (MenuChoice){.kind = CHOSE_BINDING};
}

// A press on the other kind of device gives up.
static MenuChoice end_binding(Menu *menu, bool is_pad, int source) {
    turn_to(menu, MENU_CONTROLS, COMMAND_NONE);
    menu->controls.source = source;
    return is_pad == (menu->controls.section == CONTROLS_OF_PAD)
               ? (MenuChoice){.kind = CHOSE_BINDING}
               : NOTHING;
}

MenuChoice menu_take_pad(Menu *menu, PadButton button) {
    return end_binding(menu, true, (int)button);
}

static MenuChoice confirm(Menu *menu) {
    switch (menu->page) {
    case MENU_MAIN: return choose_item(menu);
    case MENU_CONTROLS: return choose_control(menu);
    case MENU_TIME: return turn_to(menu, MENU_CLOSED, COMMAND_RESUME);
    case MENU_QUESTION: return answer(menu, menu->answer);
    case MENU_TOGETHER: return (MenuChoice){.kind = CHOSE_TOGETHER};
    default: return menu_escape(menu);
    }
}

MenuChoice menu_take(Menu *menu, const InputEvent *event, const Bindings *bindings) {
    static const SessionCommand IN_TIME[] = {[CT_LEFT] = COMMAND_STEP_BACK,
                                             [CT_RIGHT] = COMMAND_STEP,
                                             [CT_UP] = COMMAND_FASTER,
                                             [CT_DOWN] = COMMAND_SLOWER};
    if (menu->is_binding) {
        return event->kind == CT_EVENT_KEY ? end_binding(menu, false, event->code) : NOTHING;
    }
    int button = menu_button(event, bindings);
    bool mutes = menu_letter_is(event, bindings, 'm');
    menu->has_changed |= button != NO_BUTTON || mutes;
    menu->is_muted ^= mutes;
    if (button == CT_A || button == CT_START) {
        return confirm(menu);
    }
    if (button == CT_B) {
        return menu_escape(menu);
    }
    if (button >= CT_LEFT && button <= CT_DOWN) {
        if (menu->page == MENU_TIME) {
            return commanding(IN_TIME[button]);
        }
        int across = (button == CT_RIGHT) - (button == CT_LEFT);
        int down = (button == CT_DOWN) - (button == CT_UP);
        if (menu->page == MENU_TERMINAL) {
            return move_in_terminal(menu, across, down);
        }
        move(menu, across, down);
    }
    return menu_letter_is(event, bindings, 'q') ? (MenuChoice){.kind = CHOSE_QUIT} : NOTHING;
}

static void add_item(Text *text, bool is_chosen, const char *name) {
    text_add(text, "\n%c %s", is_chosen ? '>' : ' ', name);
}

static void describe_main(const Menu *menu, const Session *session, Text *text) {
    text_add(text, "%s", menu->is_open ? "The game goes on" : "Paused");
    for (int item = 0; item < ITEMS; item++) {
        if (is_hidden(menu, item)) {
            continue;
        }
        add_item(text, item == menu->item,
                 is_offer(item) ? session->console.offers.items[item - ITEM_OFFER].label
                 : item == ITEM_TOGETHER && menu->is_open ? "Players"
                                                          : ITEM_NAMES[item]);
        if (item == ITEM_SAVE || item == ITEM_LOAD) {
            text_add(text, " < %d >", menu->slot + 1);
        } else if (item == ITEM_VOLUME) {
            text_add(text, " < %d%% >%s", menu->volume, menu->is_muted ? " muted" : "");
        }
        if (item == ITEM_LOAD) {
            text_add(text, " ");
            session_describe_slot(session, text);
        }
    }
}

static void describe_together(Menu *menu, Text *text) {
    const MenuList *list = &menu->together;
    menu->row = clamp_int(menu->row, 0, max_int(list->count - 1, 0));
    text_add(text, "%s", list->title);
    for (int row = 0; row < list->count; row++) {
        add_item(text, row == menu->row, list->rows[row]);
    }
}

// Whether the text has room as far as `end`, once its lines are wrapped.
static bool fits(const Menu *menu, const char *end) {
    int rows = 0;
    for (Bytes rest = {(const uint8_t *)menu->text, (uint32_t)(end - menu->text)}; rest.size;
         rows++) {
        font_take_line(font_find(FONT_OF_CELLS), &rest, menu->room.x);
    }
    return !menu->room.y || rows <= menu->room.y;
}

// Drops lines from beneath the title: those of the controls that were scrolled past, or enough to
// show the chosen item.
static void scroll(Menu *menu) {
    char *body = strchrnul(menu->text, '\n');
    for (int dropped = 0; *body; dropped++) {
        const char *chosen = strstr(body, "\n>");
        const char *next = strchr(body + 1, '\n');
        if (!next || (chosen ? chosen == body || fits(menu, strchrnul(chosen + 1, '\n'))
                             : dropped == menu->scrolled)) {
            menu->is_cut_short = next && !fits(menu, strchr(body, '\0'));
            return;
        }
        memmove(body, next, strlen(next) + 1);
    }
}

const char *menu_describe(Menu *menu, const Session *session, const Bindings *bindings) {
    Text text = TEXT_OVER(menu->text);
    menu->has_changed = false;
    if (menu->page == MENU_MAIN) {
        menu->lacks_states = !session_allows_states(session);
        menu->lacks_travel = !session_allows_travel(session);
        menu->has_earlier = session_has_earlier_saves(session);
        menu->offer_count = session_offer_count(session);
        menu->item = is_hidden(menu, menu->item) ? ITEM_RESUME : menu->item;
        describe_main(menu, session, &text);
    } else if (menu->page == MENU_CONTROLS && menu->controls.section == CONTROLS_OF_CONSOLE) {
        controls_page_describe_console(session, !menu->hides_tools, &text);
    } else if (menu->page == MENU_CONTROLS) {
        controls_page_describe(menu->controls, menu->is_binding, bindings, &text);
    } else if (menu->page == MENU_TERMINAL) {
        terminal_page_describe(&menu->terminal, menu->terminal_row, &text);
    } else if (menu->page == MENU_TOGETHER) {
        describe_together(menu, &text);
    } else if (menu->page == MENU_QUESTION) {
        const Question *question = menu->question;
        text_add(&text, "%s", question->text);
        for (int i = 0; i < answer_count(question); i++) {
            add_item(&text, i == menu->answer, i < question->count ? question->answers[i] : "Quit");
        }
    }
    scroll(menu);
    return text.length ? menu->text : NULL;
}
