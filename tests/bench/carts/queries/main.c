// As many colliders as the cart has entities, and one way of asking about them, which the first
// byte of the save chooses.
#include <cartty.h>

enum { EACH_IN_RECT, MOVE_AND_ASK, PILE };
enum { COLUMNS = 320, PILE_QUERIES = 20000 };

static uint8_t way;

void cart_init(void) {
    ct_load(&way, sizeof way);
    for (int i = 0; i < ct_entity_limit(); i++) {
        int column = way == PILE ? 0 : i % COLUMNS;
        int row = way == PILE ? 0 : i / COLUMNS;
        ct_add(ct_spawn((float)(3 * column), (float)(3 * row)), CtCollider, .w = 1, .h = 1);
    }
}

void cart_tick(void) {
    int count = 0;
    if (way == EACH_IN_RECT) {
        CT_EACH_IN_RECT(entity, -9, -9, 2000, 2000, CT_ANY) {
            count++;
        }
    } else if (way == MOVE_AND_ASK) {
        CT_EACH(entity, (CtBody, body)) {
            body->x += 1;
            count += ct_entity_at(body->x, body->y, CT_ANY) == entity;
        }
    } else {
        while (count < PILE_QUERIES && ct_entity_at(0, 0, CT_ANY)) {
            count++;
        }
    }
    ct_assert(count == (way == PILE ? PILE_QUERIES : ct_entity_limit()));
}
