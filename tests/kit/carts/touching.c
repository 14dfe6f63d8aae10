#include "check.h"

static CtEntity box(float x, float y, uint32_t layers) {
    CtEntity entity = ct_spawn(x, y);
    ct_add(entity, CtCollider, .w = 4, .h = 4, .layers = layers);
    return entity;
}

static void check_rays(CtEntity first, CtEntity second) {
    CtHit hit;
    ct_assert(ct_raycast(-20, 0, 20, 0, CT_ANY, 0, &hit) == first && hit.entity == first);
    ct_assert(near(hit.at.x, -2) && hit.normal.x == -1 && hit.normal.y == 0);
    ct_assert(ct_raycast(0, 0, 20, 0, CT_ANY, 0, &hit) == first && hit.fraction == 0 &&
              hit.normal.x == 0);
    ct_assert(ct_raycast(0, 0, 20, 0, CT_ANY, first, NULL) == second);
    ct_assert(!ct_raycast(0, 9, 20, 9, CT_ANY, 0, &hit) && hit.at.x == 20 && hit.fraction == 1);
    ct_assert(!ct_raycast(NAN, 0, 20, 0, CT_ANY, 0, NULL));
    ct_get(second, CtCollider)->radius = 2;
    ct_assert(ct_raycast(4, 9, 4, -9, 2, 0, &hit) == second && near(hit.at.y, 2) &&
              near(hit.normal.y, 1));
}

void cart_tick(void) {
    ct_assert(!ct_entity_at(0, 0, CT_ANY));
    CtEntity first = box(0, 0, 0);
    CtEntity second = box(4, 0, 2);
    ct_assert(!ct_touching(first, CT_ANY) && ct_entity_at(-2, -2, 1) == first &&
              ct_entity_at(2, 0, CT_ANY) == second);
    CT_EACH_TOUCHING(other, 0, CT_ANY) {
        ct_assert(false);
    }
    check_rays(first, second);
    ct_body(second)->x = 3;
    ct_assert(ct_touching(first, 2) == second && !ct_touching(first, 1));

    for (int i = 0; i < 100; i++) {
        box(-500, -500, 4);
    }
    int visits = 0;
    CT_EACH_IN_CIRCLE(other, -500, -500, 1, 4) {
        box(-500, -500, 4);
        visits++;
    }
    ct_assert(visits == 100);
    CtEntity shot = box(-500, -500, 8);
    CT_EACH_PAIR(a, 8, b, 4) {
        ct_assert(a == shot && visits++ == 100);
        ct_destroy(a);
        ct_destroy(b);
    }
    CT_EACH_IN_RECT(other, -510, -510, 9, 9, CT_ANY) {
        visits++;
        CT_EACH_TOUCHING(rest, other, CT_ANY) {
            ct_destroy(rest);
        }
    }
    ct_assert(visits == 102 && ct_entity_count() == 3);

    CtBody *held = ct_body(first);
    for (int i = 0; i < 20; i++) {
        ct_body(second), ct_body(shot);
    }
    held->x = 300;
    ct_assert(ct_entity_at(300, 0, CT_ANY) == first);
    held->x = 3;
    CT_EACH_PAIR(a, 1, b, 2) {
        CT_EACH_PAIR(c, 1, d, 2) {
            visits++;
        }
    }
    ct_assert(visits == 103);
    done();
}
