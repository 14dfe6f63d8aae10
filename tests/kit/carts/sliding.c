#include <cartty/grid.h>

#include "check.h"

static const struct {
    CtRect box;
    CtVec by;
    int options;
    CtVec ends;
    int hits;
} MOVES[] = {
    {{16, 8, 6, 6}, {1e9F, 0}, 0, {58, 8}, CT_HIT_RIGHT},
    {{16, 8, 6, 6}, {-500, 0}, 0, {8, 8}, CT_HIT_LEFT},
    {{16, 8, 6, 6}, {0, 1e6F}, 0, {16, 34}, CT_HIT_FLOOR},
    {{16, 34, 6, 6}, {5, 1}, 0, {21, 34}, CT_HIT_FLOOR},
    {{16, 34, 6, 6}, {0, 0}, 0, {16, 34}, CT_HIT_FLOOR},
    {{8, 8, 8, 8}, {0, 9}, 0, {8, 17}, 0},
    {{33, 0, 6, 6}, {0, 99}, 0, {33, 10}, CT_HIT_FLOOR},
    {{33, 10, 6, 6}, {0, 99}, CT_SLIDE_DROPS, {33, 34}, CT_HIT_FLOOR},
    {{33, 11, 6, 6}, {0, 2}, 0, {33, 13}, 0},
    {{33, 30, 6, 6}, {0, -25}, 0, {33, 5}, 0},
    {{20, 17, 6, 6}, {30, 0}, 0, {50, 17}, 0},
    {{16, 60, 6, 6}, {0, -99}, 0, {16, 48}, CT_HIT_CEILING},
    {{-900, 8, 6, 6}, {2000, 0}, 0, {-6, 8}, CT_HIT_RIGHT},
    {{-9, -9, 6, 6}, {-3, -4}, 0, {-12, -13}, 0},
    {{73, 8, 6, 6}, {50, 500}, CT_SLIDE_FENCED, {74, 42}, CT_HIT_RIGHT | CT_HIT_FLOOR},
    {{16, 8, 6, 6}, {0, -50}, CT_SLIDE_FENCED, {16, 0}, CT_HIT_CEILING},
    {{1, 9, 6, 6}, {12, 0}, 0, {13, 9}, 0},
    {{16, 8, 0, 0}, {99, 0}, 0, {63.875F, 8}, CT_HIT_RIGHT},
    {{16, 8, 6, 6}, {NAN, 0}, 0, {16, 8}, 0},
};

static void check_moves(void) {
    for (size_t i = 0; i < sizeof MOVES / sizeof *MOVES; i++) {
        CtRect box = MOVES[i].box;
        int hits =
            ct_move_and_slide(MAP_ROOM, &box, MOVES[i].by.x, MOVES[i].by.y, MOVES[i].options);
        if (hits != MOVES[i].hits || !near(box.x, MOVES[i].ends.x) ||
            !near(box.y, MOVES[i].ends.y)) {
            ct_panic("move %zu ends at %g, %g with %d", i, box.x, box.y, hits);
        }
    }
    ct_assert(ct_flags_in(MAP_ROOM, (CtRect){8, 24, 8, 16}) == 0 &&
              ct_flags_in(MAP_ROOM, (CtRect){-99, -99, 999, 101}) == (CT_SOLID | CT_WATER));
}

static void check_rays(void) {
    CtHit hit;
    ct_assert(ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){12, 12}, (CtVec){92, 22}, &hit));
    ct_assert(near(hit.at.x, 64) && near(hit.at.y, 18.5F) && hit.normal.x == -1);
    ct_assert(ct_map_raycast(MAP_ROOM, CT_ONE_WAY, (CtVec){36, -900}, (CtVec){36, 900}, &hit) &&
              near(hit.at.y, 16) && hit.normal.y == -1);
    ct_assert(!ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){-5, -5}, (CtVec){-1e9F, 1e9F}, &hit) &&
              hit.fraction == 1);
    ct_assert(!ct_map_raycast(MAP_ROOM, CT_SOLID, (CtVec){12, 12}, (CtVec){60, 12}, NULL));
}

// The room is open only at the top, which the fence closes.
static void check_no_tunnelling(void) {
    static CtRect box = {16, 8, 5.3F, 6.7F};
    for (int i = 0; i < 200; i++) {
        float most = (float)(1 << ct_random_int(0, 9)) / 8;
        ct_move_and_slide(MAP_ROOM, &box, ct_random_float(-most, most),
                          ct_random_float(-most, most), CT_SLIDE_FENCED);
        ct_assert(box.x > 7.9F && box.x < 60 && box.y > -0.1F && box.y < 34 &&
                  !(ct_flags_in(MAP_ROOM, box) & CT_SOLID));
    }
}

static CtEntity faller, ball;

void cart_init(void) {
    check_moves();
    check_rays();
    faller = ct_spawn(20, -100);
    ct_body(faller)->gravity = 6000;
    ct_add(faller, CtCollider, .w = 4, .h = 6, .y = 1);
    ct_add(faller, CtMover, .map = MAP_ROOM, .max_fall = 600);
    ball = ct_spawn(58, 4);
    *ct_body(ball) = (CtBody){.x = 58, .y = 4, .vx = 600, .bounce = 0.5F};
    ct_add(ball, CtCollider, .radius = 2);
    ct_add(ball, CtMover, .map = MAP_ROOM);
}

void cart_tick(void) {
    check_no_tunnelling();
    const CtMover *mover = ct_get(faller, CtMover);
    ct_assert(ct_body(faller)->vy <= 600.01F);
    if (ct_ticks() == 1) {
        ct_assert(ct_body(ball)->x == 62 && ct_body(ball)->vx == -300 &&
                  ct_get(ball, CtMover)->on_right && !mover->on_floor);
    } else if (ct_ticks() >= 25 && ct_ticks() < 40) {
        ct_assert(ct_body(faller)->y == 36 && ct_body(faller)->vy == 0 && mover->on_floor &&
                  mover->touching == (CT_HAZARD | CT_WATER));
    }
    ct_body(faller)->x -= ct_ticks() >= 40 ? 2 : 0;
    if (ct_ticks() == 50) {
        ct_assert(ct_body(faller)->x == 8 && mover->on_left);
        done();
    }
}
