// cartty/ui.h: menus and dialogue boxes, for pixels mode or cells mode. Each has one function to
// call from a tick and one to call when drawing. They draw on the current layer, whose camera
// should be at 0, 0, and leave the font set to CT_FONT_SMALL.
#ifndef CARTTY_UI_H
#define CARTTY_UI_H

#include <cartty.h>

typedef struct {
    int text, background, accent;
} CtStyle;

// The default style: white text on navy, with a yellow accent.
#define CT_USUAL_STYLE ((CtStyle){CT_WHITE, CT_NAVY, CT_YELLOW})

// Draws a filled box with a border.
void ct_panel(int x, int y, int w, int h, CtStyle style);

enum { CT_MENU_MAX_ITEMS = 32, CT_MENU_WAITING = -1, CT_MENU_BACK = -2 };

// A list to choose from:
//
//     static CtMenu menu = {.title = "Paused", .items = {"Resume", "Quit"}};
//
// An item is a slider or a toggle if it has a variable at its place in `sliders` or `toggles`:
//
//     static CtMenu options = {.items = {"Music", "Shake", "Back"},
//                              .sliders = {[0] = &music}, .toggles = {[1] = &shakes}};
typedef struct {
    const char *title;
    // Ends at the first NULL. A long list scrolls, and a long item wraps.
    const char *items[CT_MENU_MAX_ITEMS];
    int selected;
    int player;
    CtAsset font;
    float *sliders[CT_MENU_MAX_ITEMS]; // Each goes from 0 to 1, in tenths.
    bool *toggles[CT_MENU_MAX_ITEMS];

    // The rest is the SDK's.
    int x, y, w, row_h, rows, first_row;
    int mouse_x, mouse_y;
    int bar_w;
    bool is_dragging;
} CtMenu;

// Handles a menu's input. Up, Down and the mouse move the selection, and Left, Right and the mouse
// change a slider or a toggle. Returns the index of the item that was changed, or chosen with A,
// Start or a click; CT_MENU_BACK if B was pressed; and otherwise CT_MENU_WAITING.
int ct_menu_tick(CtMenu *menu);

// Draw a menu with its centre at x, y.
void ct_menu_draw_styled(CtMenu *menu, int x, int y, CtStyle style);
#define ct_menu_draw(menu, x, y) ct_menu_draw_styled(menu, x, y, CT_USUAL_STYLE)

// A box of text that is typed out page by page. A zeroed one is closed. One that is open stays so
// through a reload.
typedef struct {
    int lines;   // Lines on a page. 0 means 3.
    float speed; // Characters a second. 0 means 40.
    int player;
    CtAsset font;

    // The rest is the SDK's.
    const char *speaker;
    const char *page, *typed, *end;
    uint32_t opened_at;
    float shown; // The part of a character that is owed.
    int ink;     // The colour that the page starts in, plus one.
    CtMenu choices;
    uint32_t answered_at; // Plus one.
} CtDialogue;

// Opens a dialogue. The strings must stay valid while it is open, and `speaker` may be NULL. The
// text is wrapped and divided into pages; \f starts a new page.
void ct_dialogue_open(CtDialogue *dialogue, const char *speaker, const char *text);

// Like ct_dialogue_open, but the last page ends with up to CT_DIALOGUE_MAX_CHOICES answers to
// choose from.
//
//     ct_dialogue_ask(&talk, "Keeper", "Will you help me?", "Of course", "Not today");
enum { CT_DIALOGUE_MAX_CHOICES = 8 };
#define ct_dialogue_ask(dialogue, speaker, text, ...) \
    ct_dialogue_ask_list(dialogue, speaker, text, (const char *const[]){__VA_ARGS__, NULL})
void ct_dialogue_ask_list(CtDialogue *dialogue, const char *speaker, const char *text,
                          const char *const *choices);

// In the tick in which ct_dialogue_tick has taken an answer and closed the dialogue, returns that
// answer's index. Otherwise returns -1.
int ct_dialogue_answer(const CtDialogue *dialogue);

// Handles a dialogue's input. A, Start or a click completes the page, and then turns it. Returns
// true while the dialogue is open and in the tick that closes it, so that the game can ignore that
// press.
bool ct_dialogue_tick(CtDialogue *dialogue);

// Returns whether a dialogue is open. Unlike ct_dialogue_tick, it is false in the tick that closes
// it, so that another can follow with no frame between them.
bool ct_dialogue_is_open(const CtDialogue *dialogue);

// Draw a dialogue along the bottom of the screen, if it is open.
void ct_dialogue_draw_styled(const CtDialogue *dialogue, CtStyle style);
#define ct_dialogue_draw(dialogue) ct_dialogue_draw_styled(dialogue, CT_USUAL_STYLE)

#endif
