// tools/player/menu/menu.h: what Esc opens. It turns events into choices, and itself into lines of
// text, so it is the same on every backend. It does nothing else: its owner acts on the choices.
#ifndef TOOLS_PLAYER_MENU_MENU_H
#define TOOLS_PLAYER_MENU_MENU_H

#include "kernel/base/geometry.h"
#include "kernel/input/input.h"
#include "term/device/choices.h"
#include "tools/player/input/controls.h"
#include "tools/player/session/commands.h"

typedef enum {
    MENU_CLOSED,
    MENU_MAIN,
    MENU_CONTROLS,
    MENU_TERMINAL,
    MENU_TOGETHER,
    MENU_TIME, // Has a caption in place of text, so that the game can be seen.
    MENU_QUESTION,
} MenuPage;

typedef enum {
    CHOSE_NOTHING,
    CHOSE_COMMAND,
    CHOSE_ANSWER,       // That in `answer`.
    CHOSE_OFFER,        // The cart's own item, whose place is in `answer`.
    CHOSE_FOR_TERMINAL, // The choices in `terminal` have changed.
    CHOSE_TOGETHER,     // The `row` of that page.
    CHOSE_BINDING,      // That in `controls`.
    CHOSE_QUIT,
} MenuChoiceKind;

typedef struct {
    MenuChoiceKind kind;
    SessionCommand command;
} MenuChoice;

enum { MENU_LIST_ROWS = 24 };

// A page that the owner writes.
typedef struct {
    char title[400];
    int count;
    char rows[MENU_LIST_ROWS][48];
    int values[MENU_LIST_ROWS]; // The owner's.
} MenuList;

// Zeroed, it is closed.
typedef struct {
    MenuPage page;
    int item;
    Rebinding controls; // Which page of them, and which row.
    bool is_binding;    // That row awaits a key or a pad's button.
    int scrolled;       // Lines of that.
    int slot;           // From 0.
    int volume;         // In percent. The owner sets it first, and follows it.
    bool is_muted;
    bool is_kiosk;     // Set by the owner. It has no states or time travel.
    bool hides_tools;  // Likewise. The author's keys are not listed.
    bool lacks_states; // By the cart's choice, when it was last described.
    bool lacks_travel;
    bool has_earlier;  // Saves, when it was last described.
    int offer_count;   // Likewise, of the cart's own items.
    bool has_terminal; // The owner keeps this and the next up to date.
    TermStatus terminal;
    TermChoice terminal_row;
    // The owner keeps these five up to date.
    bool has_together;
    bool is_shared; // So it has no states or time travel,
    bool is_open;   // and others play too, so it does not pause.
    bool rules;     // This player may restart it.
    MenuList together;
    int row;
    int pending; // The value of a row that must be chosen twice. Moving away clears it.
    const Question *question; // NULL except on its page.
    bool was_open;            // When that was asked.
    int answer;
    Point room;
    bool is_cut_short; // Its last lines are past the room.
    bool has_changed;  // Since it was described.
    char text[4096];
} Menu;

// It must last until it is answered. One that cannot be dismissed gains Quit.
void menu_ask(Menu *menu, const Question *question);

// For an owner that has a notice of its own to show.
void menu_close(Menu *menu);

// In cells; zero for no limit. A page that does not fit scrolls.
void menu_set_room(Menu *menu, Point room);

// The CtButton that an event stands for in a menu, or -1.
int menu_button(const InputEvent *event, const Bindings *bindings);

// Whether the event types that lower-case letter, with a key that does not steer a menu.
bool menu_letter_is(const InputEvent *event, const Bindings *bindings, int letter);

// Esc: opens it, or goes back.
MenuChoice menu_escape(Menu *menu);
MenuChoice menu_take(Menu *menu, const InputEvent *event, const Bindings *bindings);

// While it is binding: a pad's button, which may stand for nothing yet.
MenuChoice menu_take_pad(Menu *menu, PadButton button);

// Returns the page's text, or NULL when it has none.
const char *menu_describe(Menu *menu, const Session *session, const Bindings *bindings);

#endif
