// For the maps of ../offsets.c, whose solid tiles lie at 19, 4 and at 40, 0.
#include <cartty/grid.h>

#include "check.h"

static bool slides_to(CtVec from, CtVec by, int options, int hits, CtVec to) {
    CtRect box = {from.x, from.y, 2, 2};
    return ct_move_and_slide(MAP_ROOM, &box, by.x, by.y, options) == hits && box.x == to.x &&
           box.y == to.y;
}

static void check_points(void) {
    for (int y = -4; y < 16; y++) {
        for (int x = -4; x < 56; x++) {
            bool is_solid =
                (x >= 19 && x < 27 && y >= 4 && y < 12) || (x >= 40 && x < 48 && y >= 0 && y < 8);
            CtRect pixel = {(float)x, (float)y, 1, 1};
            ct_assert(ct_flags_at(MAP_ROOM, pixel.x, pixel.y) == (is_solid ? CT_SOLID : 0));
            ct_assert(ct_flags_in(MAP_ROOM, pixel) == (is_solid ? CT_SOLID : 0));
        }
    }
    for (int column = 0; column < 6; column++) {
        bool is_solid = column == 2 || column == 5;
        ct_assert(ct_tile_flags(MAP_ROOM, column, 0) == (is_solid ? CT_SOLID : 0));
        ct_assert((ct_tile(MAP_ROOM, column, 0) >= 0) == is_solid);
    }
}

void cart_tick(void) {
    check_points();
    ct_assert(slides_to((CtVec){0, 5}, (CtVec){99, 0}, 0, CT_HIT_RIGHT, (CtVec){17, 5}));
    ct_assert(slides_to((CtVec){0, 1}, (CtVec){99, 0}, 0, CT_HIT_RIGHT, (CtVec){38, 1}));
    ct_assert(slides_to((CtVec){60, 5}, (CtVec){-99, 0}, 0, CT_HIT_LEFT, (CtVec){48, 5}));
    ct_assert(slides_to((CtVec){60, 9}, (CtVec){-99, 0}, 0, CT_HIT_LEFT, (CtVec){27, 9}));
    ct_assert(slides_to((CtVec){20, -9}, (CtVec){0, 99}, 0, CT_HIT_FLOOR, (CtVec){20, 2}));
    ct_assert(slides_to((CtVec){20, 2}, (CtVec){1, 0}, 0, CT_HIT_FLOOR, (CtVec){21, 2}));
    ct_assert(slides_to((CtVec){20, 30}, (CtVec){0, -99}, 0, CT_HIT_CEILING, (CtVec){20, 12}));
    ct_assert(
        slides_to((CtVec){30, 1}, (CtVec){-99, 0}, CT_SLIDE_FENCED, CT_HIT_LEFT, (CtVec){0, 1}));

    CtHit hit;
    ct_assert(ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){0, 6}, (CtVec){64, 6}, &hit) &&
              hit.at.x == 19 && hit.normal.x == -1);
    ct_assert(ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){64, 6}, (CtVec){0, 6}, &hit) &&
              hit.at.x == 48 && hit.normal.x == 1);
    ct_assert(!ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){0, 3}, (CtVec){39, 3}, &hit));
    done();
}
