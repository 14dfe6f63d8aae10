// As many motes as the cart has entities. Red beats yellow, yellow blue and blue red, and the loser
// of a meeting takes the winner's colour. The console moves, collides and draws them all.
#include <cartty.h>
#include <cartty/geometry.h>

#include "assets.h"

enum { COLOURS = 3 };

static int meetings;

void cart_init(void) {
    float w = (float)ct_screen_width();
    float h = (float)ct_screen_height();
    int count = ct_entity_limit();
    // However many there are, they cover a fifth of the screen.
    float side = sqrtf(w * h / 5 / (float)count);
    ct_bounds(0, 0, w, h);
    for (int i = 0; i < count; i++) {
        CtEntity mote = ct_create();
        CtVec speed =
            ct_vec_from_angle(ct_random_float(0, 2 * CT_PI), ct_random_float(20, 40) * side);
        ct_add(mote, CtBody, .x = ct_random_float(0, w), .y = ct_random_float(0, h), .vx = speed.x,
               .vy = speed.y, .edge = CT_EDGE_BOUNCE, .bounce = 1);
        ct_add(mote, CtCollider, .w = side, .h = side);
        ct_add(mote, CtSprite, .asset = SPR_MOTE, .frame = ct_random_int(0, COLOURS - 1));
    }
}

void cart_tick(void) {
    meetings = 0;
    CT_EACH_PAIR(first, CT_ANY, second, CT_ANY) {
        CtSprite *a = ct_get(first, CtSprite);
        CtSprite *b = ct_get(second, CtSprite);
        a->frame = b->frame = (a->frame + 1) % COLOURS == b->frame ? a->frame : b->frame;
        meetings++;
    }
}

void cart_draw(void) {
    ct_layer(1);
    ct_font(CT_FONT_LARGE);
    ct_rect(0, 0, 260, 14, CT_BLACK);
    ct_text(4, 3, CT_WHITE, "%d motes, %d meetings", ct_entity_count(), meetings);
}
