// As many motes as the cart has entities. Red beats gold, gold blue and blue red, and the loser of
// a meeting takes the winner's colour. The console moves, collides and draws them all.
#include "swarm.h"

#include <cartty/systems.h>

int meetings;

static void add_mote(float side) {
    CtVec speed = ct_vec_from_angle(ct_random_float(0, 2 * CT_PI), ct_random_float(20, 40) * side);
    CtEntity mote = ct_spawn(ct_random_float(0, WIDTH), ct_random_float(0, HEIGHT), .vx = speed.x,
                             .vy = speed.y, .edge = CT_EDGE_BOUNCE, .bounce = 1);
    ct_add(mote, CtCollider, .w = side, .h = side);
    ct_add(mote, CtSprite, .asset = SPR_MOTE);
}

void cart_init(void) {
    int count = ct_entity_limit();
    // However many there are, they cover a fifth of the screen.
    float side = sqrtf(WIDTH * HEIGHT / 5.0F / (float)count);
    ct_bounds(0, 0, WIDTH, HEIGHT);
    for (int i = 0; i < count; i++) {
        add_mote(side);
    }
    title_prepare();
    ct_scene_go(&title);
}

void cart_tick(void) {
    // Each mote got its body and its sprite together, so the two arrays are in the same order.
    const CtBody *bodies = ct_all(CtBody);
    const CtSprite *sprites = ct_all(CtSprite);
    int count = 0;
    CT_EACH_PAIR(first, CT_ANY, second, CT_ANY) {
        CtSprite *a = ct_get(first, CtSprite);
        CtSprite *b = ct_get(second, CtSprite);
        if (a->frame != b->frame) {
            int winner = beats(a->frame, b->frame) ? a->frame : b->frame;
            a->frame = b->frame = ground_allows(&bodies[a - sprites], winner);
        }
        count++;
    }
    meetings = count;
}

void motes_paint(CtVec at, float radius, int colour) {
    CT_EACH_IN_CIRCLE(mote, at.x, at.y, radius, CT_ANY) {
        ct_get(mote, CtSprite)->frame = colour;
    }
}

// A dazzled mote is white, and neither feeds nor harms the beacon. It keeps its colour underneath.
void motes_dazzle(CtVec at, float radius, float seconds) {
    CT_EACH_IN_CIRCLE(mote, at.x, at.y, radius, CT_ANY) {
        ct_flash(mote, CT_WHITE, seconds);
    }
}
