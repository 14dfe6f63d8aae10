// tools/player/menu.h: what Esc opens. It turns events into choices, and itself into lines of text,
// so it is the same on every backend. It does nothing else: see deck.h.
#ifndef TOOLS_PLAYER_MENU_H
#define TOOLS_PLAYER_MENU_H

#include "kernel/draw/geometry.h"
#include "kernel/input.h"
#include "term/choices.h"
#include "tools/player/storage/question.h"

enum { MENU_SLOTS = 9 };

typedef enum {
    MENU_CLOSED,
    MENU_MAIN,
    MENU_CONTROLS,
    MENU_TERMINAL,
    MENU_TIME, // Has a caption in place of text, so that the game can be seen.
    MENU_OFFER,
    MENU_QUESTION,
} MenuPage;

typedef enum {
    CHOSE_NOTHING,
    CHOSE_RESUME,
    CHOSE_RESTART,
    CHOSE_SAVE,
    CHOSE_LOAD,
    CHOSE_STEP,
    CHOSE_STEP_BACK,
    CHOSE_SLOWER,
    CHOSE_FASTER,
    CHOSE_QUIT,
    CHOSE_CONTINUE,
    CHOSE_AFRESH,
    CHOSE_EARLIER,
    CHOSE_ANSWER,
    CHOSE_FOR_TERMINAL, // The choices in `terminal` have changed.
} MenuChoice;

// Zeroed, it is closed.
typedef struct {
    MenuPage page;
    int item;
    int sheet;    // Of the controls.
    int scrolled; // Lines of that.
    int slot;     // From 0.
    int volume;   // In percent. The owner sets it first, and follows it.
    bool is_muted;
    bool is_kiosk;     // Set by the owner. It has no states or time travel.
    bool has_earlier;  // Saves, when it was last described.
    bool has_terminal; // The owner keeps this and the next up to date.
    TermStatus terminal;
    TermChoice terminal_row;
    int64_t offer_age_seconds;
    Question question;
    int answer;
    Point room;
    bool is_cut_short; // Its last lines are past the room.
    bool has_changed;  // Since it was described.
    char text[4096];
} Menu;

void menu_offer(Menu *menu, int64_t age_seconds);

// CHOSE_ANSWER closes it, with the place of the answer in `answer`.
void menu_ask(Menu *menu, const Question *question);

// In cells; zero for no limit. A page that does not fit scrolls.
void menu_set_room(Menu *menu, Point room);

// The CtButton that an event stands for in a menu, or -1.
int menu_button(const InputEvent *event, const Bindings *bindings);

// Whether the event types that lower-case letter, with a key that does not steer a menu.
bool menu_letter_is(const InputEvent *event, const Bindings *bindings, int letter);

// Esc: opens it, or goes back.
MenuChoice menu_escape(Menu *menu);
MenuChoice menu_take(Menu *menu, const InputEvent *event, const Bindings *bindings);

// Returns the page's text, or NULL when it has none.
const char *menu_describe(Menu *menu, const Folder *folder, const Bindings *bindings);

typedef struct {
    char text[16];
} SlotName;

SlotName menu_slot_name(const Menu *menu); // Of its file.

#endif
