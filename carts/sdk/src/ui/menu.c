#include "panel.h"

#define POINTER "> "
#define TOGGLE_ON "[x]"
#define TOGGLE_OFF "[ ]"

enum { SLIDER_STEPS = 10 };

void ct_panel(int x, int y, int w, int h, CtStyle style) {
    if (screen_has_cells()) {
        ct_box(x, y, w, h, CT_BOX_ROUND, style.text, style.background);
    } else {
        ct_rect((float)x, (float)y, (float)w, (float)h, style.background);
        ct_rect_outline((float)x, (float)y, (float)w, (float)h, style.text);
    }
}

static int item_count(const CtMenu *menu) {
    int count = 0;
    while (count < CT_MENU_MAX_ITEMS && menu->items[count]) {
        count++;
    }
    return count;
}

static int item_under_mouse(const CtMenu *menu) {
    int x = ct_mouse_x() - menu->x;
    int y = ct_mouse_y() - menu->y;
    return x >= 0 && x < menu->w && y >= 0 && y < menu->rows * menu->row_h
               ? menu->first_row + y / menu->row_h
               : -1;
}

static int steps_of(float value) {
    return (int)(ct_clamp(value, 0, 1) * SLIDER_STEPS + 0.5F);
}

// Returns whether it has changed.
static bool move_slider(CtMenu *menu, float *value, int across, bool clicks) {
    int along = ct_mouse_x() - (menu->x + menu->w - menu->bar_w);
    menu->is_dragging |= clicks && menu->bar_w > 0 && along >= 0;
    if (!menu->is_dragging && !across) {
        return false;
    }
    int steps = menu->is_dragging ? steps_of((float)(along + 1) / (float)menu->bar_w)
                                  : steps_of(*value) + across;
    float was = *value;
    *value = ct_clamp((float)steps / SLIDER_STEPS, 0, 1);
    return *value != was;
}

// Returns whether the item was chosen or changed.
static bool use_item(CtMenu *menu, bool clicks) {
    int player = menu->player;
    float *slider = menu->sliders[menu->selected];
    bool *toggle = menu->toggles[menu->selected];
    if (slider) {
        return move_slider(menu, slider,
                           ct_repeated(player, CT_RIGHT) - ct_repeated(player, CT_LEFT), clicks);
    }
    bool is_used = clicks || is_confirmed(player) ||
                   (toggle && (ct_pressed(player, CT_LEFT) || ct_pressed(player, CT_RIGHT)));
    if (toggle && is_used) {
        *toggle = !*toggle;
    }
    return is_used;
}

int ct_menu_tick(CtMenu *menu) {
    int count = item_count(menu);
    if (count > 0) {
        int steps = ct_repeated(menu->player, CT_DOWN) - ct_repeated(menu->player, CT_UP);
        menu->selected = (smaller(larger(menu->selected, 0), count - 1) + steps + count) % count;
        menu->is_dragging &= ct_mouse_down(CT_MOUSE_LEFT) && !steps;
        int pointed = menu->is_dragging ? -1 : item_under_mouse(menu);
        bool points = pointed >= 0 && pointed < count;
        bool clicks = points && ct_mouse_pressed(CT_MOUSE_LEFT);
        if (clicks ||
            (points && (ct_mouse_x() != menu->mouse_x || ct_mouse_y() != menu->mouse_y))) {
            menu->selected = pointed;
        }
        menu->mouse_x = ct_mouse_x();
        menu->mouse_y = ct_mouse_y();
        if (use_item(menu, clicks)) {
            return menu->selected;
        }
    }
    return ct_pressed(menu->player, CT_B) ? CT_MENU_BACK : CT_MENU_WAITING;
}

static int indent_width(void) {
    return width_of(POINTER "x", 3) - width_of("x", 1);
}

static int title_height(const CtMenu *menu) {
    return menu->title ? menu->row_h * 3 / 2 : 0;
}

// What an item's text cannot use of its row.
static int spare_width(const CtMenu *menu, int item, int indent) {
    return indent + (menu->sliders[item]   ? indent + menu->bar_w
                     : menu->toggles[item] ? indent + width_of(TOGGLE_ON, strlen(TOGGLE_ON))
                                           : 0);
}

static int wrap_width(const CtMenu *menu, int item, int indent) {
    return larger(menu->w - spare_width(menu, item, indent), 1);
}

// Items that would run off the screen are wrapped, and every row is as tall as the tallest.
static void fit_to_width(CtMenu *menu, int w, int indent) {
    menu->w = w;
    for (int i = 0, count = item_count(menu); i < count; i++) {
        CtSize room;
        ct_measure(menu->items[i], strlen(menu->items[i]), wrap_width(menu, i, indent), &room);
        menu->row_h = larger(menu->row_h, room.h + !screen_has_cells());
    }
}

CtSize ct_menu_lay_out(CtMenu *menu, int room_h) {
    Spacing spacing = spacing_for(menu->font);
    int count = item_count(menu);
    int indent = indent_width();
    menu->bar_w = SLIDER_STEPS * (screen_has_cells() ? 1 : larger(spacing.line_h / 2, 2));
    menu->w = menu->title ? width_of(menu->title, strlen(menu->title)) : 0;
    for (int i = 0; i < count; i++) {
        menu->w = larger(menu->w, width_of(menu->items[i], strlen(menu->items[i])) +
                                      spare_width(menu, i, indent));
    }
    menu->row_h = spacing.line_h;
    if (menu->w > ct_screen_width() - 2 * spacing.margin.w) {
        fit_to_width(menu, ct_screen_width() - 2 * spacing.margin.w, indent);
    }
    menu->rows = smaller(
        count, larger((room_h - 2 * spacing.margin.h - title_height(menu)) / menu->row_h, 1));
    menu->first_row =
        larger(smaller(menu->first_row, smaller(menu->selected, count - menu->rows)), 0);
    menu->first_row = larger(menu->first_row, smaller(menu->selected, count - 1) - menu->rows + 1);
    return (CtSize){menu->w + 2 * spacing.margin.w,
                    title_height(menu) + menu->rows * menu->row_h + 2 * spacing.margin.h};
}

static void draw_slider(const CtMenu *menu, float value, int y, int colour) {
    int left = menu->x + menu->w - menu->bar_w;
    int filled = steps_of(value) * menu->bar_w / SLIDER_STEPS;
    if (screen_has_cells()) {
        for (int x = 0; x < menu->bar_w; x++) {
            ct_cell(left + x, y, x < filled ? U'█' : U'·', colour, CT_TRANSPARENT);
        }
        return;
    }
    int middle = y + (menu->row_h - 3) / 2;
    ct_rect((float)left, (float)middle, (float)menu->bar_w, 1, colour);
    ct_rect((float)left, (float)middle - 1, (float)filled, 3, colour);
}

void ct_menu_draw_at(CtMenu *menu, CtSize size, int left, int top, CtStyle style) {
    Spacing spacing = spacing_for(menu->font);
    CtSize margin = spacing.margin;
    int indent = indent_width();
    menu->x = left + margin.w;
    menu->y = top + margin.h + title_height(menu);
    ct_panel(left, top, size.w, size.h, style);
    if (menu->title) {
        int title_w = width_of(menu->title, strlen(menu->title));
        print_at(menu->title, strlen(menu->title), menu->x + menu->w / 2 - title_w / 2,
                 top + margin.h, style.text);
    }
    for (int i = menu->first_row, y = menu->y; i < menu->first_row + menu->rows;
         i++, y += menu->row_h) {
        int colour = i == menu->selected ? style.accent : style.text;
        // The space keeps items in line where a terminal shows them as characters.
        print_at(i == menu->selected ? POINTER : " ", 1, menu->x, y, style.accent);
        ct_print(menu->items[i], strlen(menu->items[i]), (float)(menu->x + indent), (float)y,
                 colour, CT_ALIGN_LEFT,
                 menu->row_h > spacing.line_h ? wrap_width(menu, i, indent) : 0);
        if (menu->sliders[i]) {
            draw_slider(menu, *menu->sliders[i], y, colour);
        } else if (menu->toggles[i]) {
            const char *mark = *menu->toggles[i] ? TOGGLE_ON : TOGGLE_OFF;
            ct_print(mark, strlen(mark), (float)(menu->x + menu->w), (float)y, colour,
                     CT_ALIGN_RIGHT, 0);
        }
    }
    ct_font(CT_FONT_SMALL);
}

void ct_menu_draw_styled(CtMenu *menu, int x, int y, CtStyle style) {
    CtSize size = ct_menu_lay_out(menu, ct_screen_height());
    ct_menu_draw_at(menu, size, x - size.w / 2, y - size.h / 2, style);
}
