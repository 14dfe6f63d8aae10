// Queries see a change however it was written, and a large crowd costs no more for each of them.
// The test gives it the default budget.
#include <cartty/systems.h>
#include <stdlib.h>

#include "check.h"

enum { CROWD = 20000, FAR = 5000 };

static CtEntity crowd[CROWD];

static bool is_at(CtEntity entity, float x, float y) {
    return ct_entity_at(x, y, CT_ANY) == entity;
}

void cart_init(void) {
    for (int i = 0; i < CROWD; i++) {
        div_t cell = div(i, 200);
        crowd[i] = ct_spawn((float)cell.rem * 4, (float)cell.quot * 4);
        ct_add(crowd[i], CtCollider, .w = 2, .h = 2);
    }
}

static void check_ways_of_writing(void) {
    CtBody *held = ct_body(crowd[0]);
    CtCollider *box = ct_get(crowd[0], CtCollider);
    for (int i = 0; i < 100; i++) {
        ct_assert(is_at(crowd[i], ct_body(crowd[i])->x, 0));
    }
    held->x = -50;
    ct_assert(is_at(crowd[0], -50, 0) && is_at(0, 0, 0));
    box->y = -9;
    ct_assert(is_at(crowd[0], -50, -9) && is_at(0, -50, 0));
    *(volatile uint8_t *)&box->layers = 2;
    ct_assert(ct_entity_at(-50, -9, 2) == crowd[0]);
    ct_all(CtBody)[CROWD - 1].x = -70;
    ct_assert(is_at(crowd[CROWD - 1], -70, 396));

    volatile size_t size = 2 * sizeof(CtBody); // Or the compiler would make plain stores of these.
    memcpy(held, (CtBody[]){{.x = -100}, {.x = -110}}, size);
    ct_assert(is_at(crowd[0], -100, -9) && is_at(crowd[1], -110, 0));
    memset(held, 0, size / 2);
    ct_assert(is_at(crowd[0], 0, -9));
    ct_save(&(CtVec){-200, 9}, sizeof(CtVec));
    ct_load(held, sizeof(CtVec));
    ct_assert(is_at(crowd[0], -200, 0));

    ct_remove(crowd[0], CtBody);
    ct_assert(is_at(0, -200, 0));
    ct_add(crowd[0], CtBody, .y = 9);
    ct_assert(is_at(crowd[0], 0, 0));
}

void cart_tick(void) {
    int count = 0;
    switch (ct_ticks()) {
    case 0: check_ways_of_writing(); break;
    case 1:
        for (int i = 2; i < CROWD - 1; i++) {
            CtBody *body = &ct_all(CtBody)[i];
            body->x += FAR;
            ct_assert(is_at(crowd[i], body->x, body->y) && is_at(0, body->x - FAR, body->y));
        }
        break;
    case 2:
        CT_EACH_IN_RECT(entity, -FAR, -FAR, 3 * FAR, 3 * FAR, CT_ANY) {
            ct_assert(entity == crowd[count++] && !ct_touching(entity, CT_ANY));
            ct_body(entity)->y += FAR / 5.0F;
        }
        ct_assert(count == CROWD);
        done();
    }
}
