// Shadow casting, a quarter of the circle at a time, row by row away from the eye. A wall shades as
// much as its width across its middle, and an open cell is seen only if its middle is lit: that is
// what makes sight mutual.
#include "cells.h"

typedef struct {
    int over, under; // Sideways for each step ahead. `under` is positive.
} Slope;

typedef struct {
    CtGrid grid;
    CtCell eye;
    CtCell ahead;
    int radius;
    void (*see)(int x, int y);
} View;

static int floor_divide(int value, int divisor) {
    return value / divisor - (value % divisor < 0);
}

static void cast(const View *view, int depth, Slope from, Slope to) {
    for (; depth <= view->radius; depth++) {
        int first = floor_divide(2 * depth * from.over + from.under, 2 * from.under);
        int last = -floor_divide(to.under - 2 * depth * to.over, 2 * to.under);
        bool was_open = false;
        for (int side = first; side <= last; side++) {
            int x = view->eye.x + view->ahead.x * depth + view->ahead.y * side;
            int y = view->eye.y + view->ahead.y * depth + view->ahead.x * side;
            bool is_open = grid_cost(&view->grid, x, y) > 0;
            bool is_lit =
                side * from.under >= depth * from.over && side * to.under <= depth * to.over;
            if ((is_lit || !is_open) && grid_holds(&view->grid, x, y) &&
                side * side + depth * depth <= view->radius * (view->radius + 1)) {
                view->see(x, y);
            }
            Slope edge = {2 * side - 1, 2 * depth};
            if (side > first && is_open && !was_open) {
                from = edge;
            } else if (was_open && !is_open) {
                cast(view, depth + 1, from, edge);
            }
            was_open = is_open;
        }
        if (!was_open) {
            return;
        }
    }
}

void ct_field_of_view(const CtGrid *grid, CtCell from, int radius, void (*see)(int x, int y)) {
    enum { MAX_RADIUS = 16384 }; // Keeps the products in an int.
    static const CtCell QUARTERS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    View view = {grid_complete(grid), from, {0, 0}, smaller(radius, MAX_RADIUS), see};
    view.grid.blocks |= grid->blocks ? 0 : CT_OPAQUE;
    if (radius < 0 || !grid_holds(&view.grid, from.x, from.y)) {
        return;
    }
    see(from.x, from.y);
    for (int i = 0; i < 4; i++) {
        view.ahead = QUARTERS[i];
        cast(&view, 1, (Slope){-1, 1}, (Slope){1, 1});
    }
}
