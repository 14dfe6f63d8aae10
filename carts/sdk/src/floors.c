#include "floors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In pixels a second. A move that is faster, beyond the floor's own vy, is a leap: an elevator that
// starts again from the top must not take along all that it passes.
#define FASTEST_MOVE 1500

#define EVERYWHERE 1e9F

#define EACH_FLOOR(floor, layers) \
    CT_EACH_IN_RECT(floor, -EVERYWHERE, -EVERYWHERE, 2 * EVERYWHERE, 2 * EVERYWHERE, layers)

typedef struct {
    CtEntity entity;
    float y;
} Floor;

// A hash table, at most half full. It grows with the floors, since most games have few.
static Floor *table;
static uint32_t capacity;

static Floor *entry_for(CtEntity entity) {
    uint32_t at = (entity * 0x9E3779B1U >> 8) % capacity;
    while (table[at].entity && table[at].entity != entity) {
        at = (at + 1) % capacity;
    }
    return &table[at];
}

static void empty_table(uint32_t floors) {
    if (capacity < 2 * floors) {
        free(table);
        table = malloc(3 * floors * sizeof *table);
        capacity = table ? 3 * floors : 0;
    }
    if (table) {
        memset(table, 0, capacity * sizeof *table);
    } else if (floors) {
        WARN_ONCE(
            "the cart's ram has no room to follow moving floors, so movers may fall through those that rise by anything but their vy. Raise `ram` under [memory] in cart.ini.");
    }
}

static float y_of(CtEntity floor) {
    return ct_body(floor)->y + ct_get(floor, CtCollider)->y;
}

void ct_floors_remember(uint32_t layers) {
    CtProbe all = {0, -EVERYWHERE, -EVERYWHERE, 2 * EVERYWHERE, 2 * EVERYWHERE, 0, layers};
    uint32_t count = layers ? (uint32_t)ct_overlaps(&all, 0, NULL, 0) : 0;
    empty_table(count);
    if (count && table) {
        EACH_FLOOR(floor, layers) {
            *entry_for(floor) = (Floor){floor, y_of(floor)};
        }
    }
}

float ct_floor_rise(CtEntity floor) {
    const Floor *known = table ? entry_for(floor) : NULL;
    float by_speed = -ct_body(floor)->vy * ct_dt();
    float rise = known && known->entity ? known->y - y_of(floor) : by_speed;
    return fmaxf(rise - by_speed <= FASTEST_MOVE * ct_dt() ? rise : by_speed, 0);
}

float ct_floors_most_rise(uint32_t layers) {
    float most = 0;
    if (layers) {
        EACH_FLOOR(floor, layers) {
            most = fmaxf(most, ct_floor_rise(floor));
        }
    }
    return most;
}
