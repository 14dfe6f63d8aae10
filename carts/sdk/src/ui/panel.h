// What menus and dialogue boxes share. Each is text on a panel, whose spacing depends on the font
// and on whether the screen has pixels or cells.
#ifndef CARTTY_SRC_PANEL_H
#define CARTTY_SRC_PANEL_H

#include <cartty/ui.h>
#include <string.h>

#include "../core/kit.h"

static inline bool screen_has_cells(void) {
    return ct_height(CT_FONT_SMALL) == 1;
}

typedef struct {
    CtSize margin; // From a panel's edge to its text.
    int line_h;
} Spacing;

// Also takes up the font.
static inline Spacing spacing_for(CtAsset font) {
    font = font ? font : CT_FONT_SMALL;
    ct_font(font);
    return screen_has_cells() ? (Spacing){{2, 1}, 1} : (Spacing){{4, 4}, ct_height(font) + 1};
}

static inline int width_of(const char *text, size_t size) {
    CtSize room;
    ct_measure(text, size, 0, &room);
    return room.w;
}

static inline void print_at(const char *text, size_t size, int x, int y, int colour) {
    ct_print(text, size, (float)x, (float)y, colour, CT_ALIGN_LEFT, 0);
}

static inline bool is_confirmed(int player) {
    return ct_pressed(player, CT_A) || ct_pressed(player, CT_START);
}

// The two halves of drawing a menu. The first gives its panel's size, and takes up its font.
CtSize ct_menu_lay_out(CtMenu *menu, int room_h);
void ct_menu_draw_at(CtMenu *menu, CtSize size, int left, int top, CtStyle style);

// For reloads: each tick of a dialogue takes a turn, restores the dialogue, and ends by copying it.
int ct_dialogue_take_turn(void);
void ct_dialogue_restore(CtDialogue *dialogue, int turn);
void ct_dialogue_copy(const CtDialogue *dialogue, int turn);

#endif
