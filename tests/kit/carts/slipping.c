#include <cartty/grid.h>

#include "check.h"

// The room has a gap of one tile on its right, at y = 32, and one in its floor, at x = 40.
static void check_gaps(void) {
    float speed = 0.13F;
    for (int step = 0; step < 56; step++, speed *= 1.15F) {
        for (int way = 0; way < 4; way++) {
            float sign = way % 2 ? -1 : 1;
            float pressure = ct_random_float(0.01F, 2) * speed;
            float start = ct_random_float(8, 20);
            CtRect box = way < 2 ? (CtRect){72, way % 2 ? 64 - start : start, 8, 8}
                                 : (CtRect){way % 2 ? 80 - start : start, 56, 8, 8};
            for (int i = 0; i < 400 && box.x < 72.1F && box.y < 56.1F; i++) {
                ct_move_and_slide(MAP_GAPS, &box, way < 2 ? pressure : sign * speed,
                                  way < 2 ? sign * speed : pressure, CT_SLIDE_SLIPS);
            }
            if (way < 2 ? box.x < 72.1F : box.y < 56.1F) {
                ct_panic("way %d at %g ends at %g, %g", way, speed, box.x, box.y);
            }
        }
    }
    CtRect at_mouth = {40, 56, 8, 8};
    ct_move_and_slide(MAP_GAPS, &at_mouth, 1, 1, CT_SLIDE_SLIPS);
    ct_assert(at_mouth.x == 40 && at_mouth.y == 57);

    // With a stick that is nearly straight, it slips only the way that the stick leans.
    for (int lean = -1; lean <= 1; lean += 2) {
        CtRect box = {38, 56, 8, 8};
        ct_move_and_slide(MAP_GAPS, &box, 0.01F * (float)lean, 3, CT_SLIDE_SLIPS);
        ct_assert((box.y > 56) == (lean > 0));
    }
    CtRect wide = {72, 8, 8, 8.1F};
    ct_move_and_slide(MAP_GAPS, &wide, 50, 50, CT_SLIDE_SLIPS);
    ct_assert(wide.x == 72);
}

static const struct {
    float y, speed, slip;
    bool passes;
} RUNS[] = {
    {38, 20, 0, true},   {34.2F, 61, 0, true}, {38.9F, 9000, 0, true}, {40, 60, 0, false},
    {37, 60, -1, false}, {41, 60, 5, true},    {36, 60, -1, true},
};
enum { COUNT = sizeof RUNS / sizeof *RUNS };
static CtEntity runners[COUNT], jumpers[2], stander;

static CtEntity spawn(CtBody body, float slip) {
    CtEntity entity = ct_spawn_body(&body);
    ct_add(entity, CtCollider, .w = 8, .h = 8);
    ct_add(entity, CtMover, .map = MAP_GAPS, .slip = slip);
    return entity;
}

void cart_init(void) {
    check_gaps();
    for (int i = 0; i < COUNT; i++) {
        runners[i] = spawn((CtBody){70, RUNS[i].y, .vx = RUNS[i].speed}, RUNS[i].slip);
    }
    for (int i = 0; i < 2; i++) {
        jumpers[i] = spawn((CtBody){46, 90, .vy = -200, .gravity = 100}, i ? 2 : 0);
    }
    stander = spawn((CtBody){45, 60, .gravity = 400}, 3);
}

void cart_tick(void) {
    if (ct_ticks() == 12) {
        ct_assert(ct_body(jumpers[0])->y >= 76 && ct_body(jumpers[0])->x == 46);
        ct_assert(ct_body(jumpers[1])->y < 60 && ct_body(jumpers[1])->x == 44);
    } else if (ct_ticks() == 90) {
        for (int i = 0; i < COUNT; i++) {
            const CtBody *body = ct_body(runners[i]);
            if (RUNS[i].passes ? body->x < 90 || body->y != 36
                               : body->x != 76 || body->y != RUNS[i].y) {
                ct_panic("run %d ends at %g, %g", i, body->x, body->y);
            }
        }
        ct_assert(ct_body(stander)->x == 45 && ct_body(stander)->y == 60);
        done();
    }
}
