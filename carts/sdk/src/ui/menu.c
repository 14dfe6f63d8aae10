#include "panel.h"

#define POINTER "> "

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

int ct_menu_tick(CtMenu *menu) {
    int count = item_count(menu);
    if (count > 0) {
        int steps = ct_repeated(menu->player, CT_DOWN) - ct_repeated(menu->player, CT_UP);
        menu->selected = (smaller(larger(menu->selected, 0), count - 1) + steps + count) % count;
        int pointed = item_under_mouse(menu);
        bool points = pointed >= 0 && pointed < count;
        bool clicks = points && ct_mouse_pressed(CT_MOUSE_LEFT);
        if (clicks ||
            (points && (ct_mouse_x() != menu->mouse_x || ct_mouse_y() != menu->mouse_y))) {
            menu->selected = pointed;
        }
        menu->mouse_x = ct_mouse_x();
        menu->mouse_y = ct_mouse_y();
        if (clicks || is_confirmed(menu->player)) {
            return menu->selected;
        }
    }
    return ct_pressed(menu->player, CT_B) ? CT_MENU_BACK : CT_MENU_WAITING;
}

void ct_menu_draw_styled(CtMenu *menu, int x, int y, CtStyle style) {
    Spacing spacing = spacing_for(menu->font);
    int count = item_count(menu);
    int indent = width_of(POINTER "x", 3) - width_of("x", 1);
    int title_w = menu->title ? width_of(menu->title, strlen(menu->title)) : 0;
    int title_h = menu->title ? spacing.line_h * 3 / 2 : 0;
    menu->w = title_w;
    for (int i = 0; i < count; i++) {
        menu->w = larger(menu->w, indent + width_of(menu->items[i], strlen(menu->items[i])));
    }
    menu->row_h = spacing.line_h;
    menu->rows = smaller(
        count, larger((ct_screen_height() - 2 * spacing.margin.h - title_h) / menu->row_h, 1));
    menu->first_row =
        larger(smaller(menu->first_row, smaller(menu->selected, count - menu->rows)), 0);
    menu->first_row = larger(menu->first_row, smaller(menu->selected, count - 1) - menu->rows + 1);
    int h = title_h + menu->rows * menu->row_h;
    menu->x = x - menu->w / 2;
    menu->y = y - h / 2 + title_h;

    ct_panel(menu->x - spacing.margin.w, y - h / 2 - spacing.margin.h,
             menu->w + 2 * spacing.margin.w, h + 2 * spacing.margin.h, style);
    if (menu->title) {
        print_at(menu->title, strlen(menu->title), x - title_w / 2, y - h / 2, style.text);
    }
    for (int row = 0; row < menu->rows; row++) {
        const char *item = menu->items[menu->first_row + row];
        bool is_selected = menu->first_row + row == menu->selected;
        print_at(POINTER, is_selected, menu->x, menu->y + row * menu->row_h, style.accent);
        print_at(item, strlen(item), menu->x + indent, menu->y + row * menu->row_h,
                 is_selected ? style.accent : style.text);
    }
    ct_font(CT_FONT_SMALL);
}
