#include "murk.h"

#include "hero.h"
#include "lamps.h"

enum { RISING_SPEED = 5, FLEEING_SPEED = 90, FARTHEST = 44, CLEARANCE = 56 };

CT_COMPONENT(Murk, (int, lamps_seen), (float, flees_to));

// The body is on the surface.
void murk_spawn(const CtObject *place) {
    ct_add(ct_spawn(0, place->y), Murk);
}

CT_SYSTEM(rise, .scene = &level) {
    CT_EACH(entity, (Murk, murk), (CtBody, body)) {
        if (hero.is_spark || murk->lamps_seen != lamps_lit()) {
            murk->lamps_seen = lamps_lit();
            murk->flees_to = hero.checkpoint.y + CLEARANCE;
            body->y = hero.is_spark ? murk->flees_to : body->y;
        }
        if (body->y < murk->flees_to) {
            body->vy = FLEEING_SPEED;
            continue;
        }
        // It hurries while it is out of sight, so that it is never far behind.
        murk->flees_to = 0;
        body->vy = body->y > hero.floor_y + FARTHEST ? -4 * RISING_SPEED : -RISING_SPEED;
        if (!hero.is_spark && ct_body(hero.entity)->y > body->y + 4) {
            hero_go_back();
        }
    }
}

void murk_lift(void) {
    CT_EACH(entity, (Murk, murk)) {
        murk->lamps_seen = lamps_lit();
        murk->flees_to = INFINITY;
    }
}

static void draw_billows(float y, float drift, int colour) {
    int width = (int)ct_camera_position().x + SCREEN_W + 16;
    for (int x = 0; x < width; x += 12) {
        ct_circle(x, y + 7 + 3 * wave(scene_seconds() * drift + x * 0.13F, 2), 9, colour);
    }
    ct_rect(0, y + 8, width, 2 * SCREEN_H, colour);
}

void murk_draw(void) {
    ct_layer(LAYER_FRONT);
    CT_EACH(entity, (Murk), (CtBody, body)) {
        draw_billows(body->y - 2, 1, VIOLET);
        draw_billows(body->y, 1, PLUM);
        draw_billows(body->y + 5, -0.7F, INK);
        for (int i = 0; i < 8; i++) {
            int frame = (ct_ticks() / 8 + i * 7) % 19 == 0;
            ct_sprite(SPR_EYES, frame, 8 + i * 29, body->y + 10 + i * 7 % 12, 0);
        }
    }
}
