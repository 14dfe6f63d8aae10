#include <cartty/systems.h>

#include "check.h"

typedef enum { CALM, CROSS } Mood;

CT_COMPONENT(Health, (int, points), (char, name, 5), (CtEntity, foe), (CtVec, aim), (Mood, mood),
             (bool, is_hurt));
CT_COMPONENT_LIMITED(Boss, 2, (double, size));
CT_TAG(Marked);

static CtEntity all[8];

static void check_fields(void) {
    static const uint32_t EXPECTED[][3] = {{CT_FIELD_INT, 0, 1},       {CT_FIELD_TEXT, 4, 5},
                                           {CT_FIELD_ENTITY, 12, 1},   {CT_FIELD_VEC, 16, 1},
                                           {CT_FIELD_UNSIGNED, 24, 1}, {CT_FIELD_BOOL, 28, 1}};
    ct_assert(ct_layout_Health.field_count == 6 && !strcmp(ct_layout_Health.fields[2].name, "foe"));
    for (int i = 0; i < 6; i++) {
        const CtField *field = &ct_layout_Health.fields[i];
        ct_assert(field->type == EXPECTED[i][0] && field->offset == EXPECTED[i][1] &&
                  field->count == EXPECTED[i][2]);
    }
}

static void check_harmless(CtEntity gone) {
    ct_add(gone, Health, .points = 9)->points = 5;
    ct_get(gone, Health)->points = 5;
    ct_remove(gone, Health);
    ct_destroy(gone);
    ct_teleport(gone, 1, 1);
    ct_animate(gone, "walk");
    ct_assert(!ct_alive(gone) && !ct_try(gone, Health) && ct_get(gone, Health)->points == 0);
    ct_assert(!ct_set_parent(gone, all[0]) && !ct_touching(gone, CT_ANY));
}

static int points_in_order(void) {
    int digits = 0;
    CT_EACH(entity, (Health, health), (CtBody, body)) {
        ct_assert(body == ct_body(entity) && health == ct_get(entity, Health));
        digits = 10 * digits + health->points;
    }
    return digits;
}

static void fill(void) {
    ct_assert(points_in_order() == 0 && ct_count(Health) == 0);
    check_harmless(0);
    for (int i = 0; i < 8; i++) {
        all[i] = ct_spawn((float)-i, 0);
        ct_add(all[i], Health, .points = i + 1);
        ct_add(all[i], Boss, .size = 1);
    }
    ct_assert(!ct_spawn(0, 0) && !ct_create() && ct_entity_count() == 8);
    ct_assert(ct_count(Boss) == 2 && !ct_has(all[2], Boss) && points_in_order() == 12345678);
}

static void destroy_while_going_through(void) {
    const Health *last = ct_get(all[7], Health);
    int visits = 0;
    CT_EACH(entity, (Health, health)) {
        if (health->points == 6) {
            break;
        }
        visits++;
        ct_destroy(all[1]);
        ct_destroy(all[2]);
    }
    ct_assert(visits == 3 && last->points == 8 && ct_entity_count() == 6 && !ct_create());
    ct_assert(!ct_has(all[1], Health) && ct_get(all[1], Health)->points == 2);
    ct_assert(ct_all_count(Health) == 8 && !ct_owner(Health, 1) && ct_owner(Health, 3) == all[3]);
    ct_remove(all[4], CtBody);
    ct_remove(all[5], Health);
    ct_remove(all[6], Health);
    ct_add(all[6], Health, .points = 9);
    ct_assert(ct_count(Health) == 5 && points_in_order() == 1498);
}

static void reuse(void) {
    ct_assert(points_in_order() == 1498 && ct_all_count(Health) == 5 &&
              ct_all(Health)[1].points == 4);
    int visits = 0;
    CT_EACH(entity, (Health, health)) {
        CT_EACH(other, (Health, others)) {
            visits++;
        }
        if (entity == all[0]) {
            ct_add(ct_spawn(0, 0), Health, .points = 2);
            ct_add(ct_spawn(0, 0), Health, .points = 3);
        }
    }
    check_harmless(all[1]);
    check_harmless(all[2]);
    ct_assert(visits == 5 + 4 * 7 && points_in_order() == 149823);
    ct_assert(ct_get(all[5], Health)->points == 0);
    ct_add(all[0], Marked);
    ct_add(all[0], CtLifetime, .seconds = 1);
    CT_EACH(entity, (Marked), (Health, health), (CtBody)) {
        visits = health->points;
    }
    ct_assert(ct_count(Marked) == 1 && visits == 1);
    ct_bounds(-50, -50, 100, 100);
    *ct_body(all[3]) = (CtBody){.x = 51, .vx = 60, .radius = 2, .edge = CT_EDGE_DESTROY};
}

void cart_tick(void) {
    switch (ct_ticks()) {
    case 0: check_fields(), fill(); break;
    case 1: destroy_while_going_through(); break;
    case 2: reuse(); break;
    case 3: ct_assert(ct_alive(all[3])); break;
    case 4: ct_assert(!ct_alive(all[3])); break;
    case 61: ct_assert(ct_alive(all[0])); break;
    case 62: ct_assert(!ct_alive(all[0])), done(); break;
    }
}
