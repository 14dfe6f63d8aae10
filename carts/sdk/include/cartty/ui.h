// cartty/ui.h: menus and dialogue boxes, in pixels or in cells. Each has a function for its scene's
// tick, and one for its draw. They draw on the current layer, whose camera should be at 0, 0,
// and leave the font at CT_FONT_SMALL.
#ifndef CARTTY_UI_H
#define CARTTY_UI_H

#include <cartty.h>

typedef struct {
    int text, background, accent;
} CtStyle;

// White on navy, with yellow.
#define CT_USUAL_STYLE ((CtStyle){CT_WHITE, CT_NAVY, CT_YELLOW})

// A box with a frame.
void ct_panel(int x, int y, int w, int h, CtStyle style);

enum { CT_MENU_MAX_ITEMS = 32, CT_MENU_WAITING = -1, CT_MENU_BACK = -2 };

// A list to choose from:
//
//     static CtMenu menu = {.title = "Paused", .items = {"Resume", "Quit"}};
typedef struct {
    const char *title;
    const char *items[CT_MENU_MAX_ITEMS]; // Up to the first NULL. They scroll if they must.
    int selected;
    int player;
    CtAsset font;

    // The rest is the SDK's.
    int x, y, w, row_h, rows, first_row;
    int mouse_x, mouse_y;
} CtMenu;

// Up and Down, or the mouse, select. Returns the item that A, Start or a click chose, CT_MENU_BACK
// for B, or CT_MENU_WAITING.
int ct_menu_tick(CtMenu *menu);

// With its middle at x, y.
void ct_menu_draw_styled(CtMenu *menu, int x, int y, CtStyle style);
#define ct_menu_draw(menu, x, y) ct_menu_draw_styled(menu, x, y, CT_USUAL_STYLE)

// Text that is typed out, page by page. Zeroed, it is closed.
typedef struct {
    int lines;   // On a page; 0 means 3.
    float speed; // Characters a second; 0 means 40.
    int player;
    CtAsset font;

    // The rest is the SDK's.
    const char *speaker;
    const char *page, *typed, *end;
    uint32_t opened_at;
    float shown; // The part of a character that is owed.
} CtDialogue;

// The strings must last while it is open, and `speaker` may be NULL. The text is wrapped and
// divided into pages; \f starts a new one.
void ct_dialogue_open(CtDialogue *dialogue, const char *speaker, const char *text);

// A, Start or a click completes the page, then turns it. True while it is open, and in the tick
// that closes it, so that the game does not act on that press too.
bool ct_dialogue_tick(CtDialogue *dialogue);

// Along the bottom of the screen, if it is open.
void ct_dialogue_draw_styled(const CtDialogue *dialogue, CtStyle style);
#define ct_dialogue_draw(dialogue) ct_dialogue_draw_styled(dialogue, CT_USUAL_STYLE)

#endif
