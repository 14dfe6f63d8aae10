#include "floors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// In pixels a second. A move that is faster, beyond the floor's own vy, is a leap: an elevator that
// starts again from the top must not take along all that it passes.
#define FASTEST_MOVE 1500

#define EVERYWHERE 1e9F

typedef struct {
    CtEntity entity;
    float y;
    float rise;
} Floor;

// A hash table, at most half full. It grows with the floors, since most games have few.
typedef struct {
    Floor *floors;
    uint32_t capacity;
} Survey;

static Survey now, before;

static Floor *entry_for(Survey survey, CtEntity entity) {
    uint32_t at = (entity * 0x9E3779B1U >> 8) % survey.capacity;
    while (survey.floors[at].entity && survey.floors[at].entity != entity) {
        at = (at + 1) % survey.capacity;
    }
    return &survey.floors[at];
}

static void begin_survey(uint32_t count) {
    Survey spare = before;
    before = now;
    now = spare;
    if (now.capacity < 2 * count) {
        free(now.floors);
        now.floors = malloc(3 * count * sizeof(Floor));
        now.capacity = now.floors ? 3 * count : 0;
    }
    if (now.floors) {
        memset(now.floors, 0, now.capacity * sizeof(Floor));
    } else if (count) {
        WARN_ONCE(
            "the cart's ram has no room to follow moving floors, so movers may fall through those that rise. Raise `ram` under [memory] in cart.ini.");
    }
}

// A floor that is new, or has leapt, has risen only as its velocity says.
static float rise_of(CtEntity floor, const CtBody *body) {
    const Floor *known = before.floors ? entry_for(before, floor) : NULL;
    bool is_known = known && known->entity;
    if (is_known && known->y <= body->y) {
        return 0;
    }
    float by_speed = fmaxf(-body->vy * ct_dt(), 0);
    return is_known && known->y - body->y <= by_speed + FASTEST_MOVE * ct_dt() ? known->y - body->y
                                                                               : by_speed;
}

float ct_floors_survey(uint32_t layers) {
    enum { BATCH = 32 };
    const CtProbe all = {0, -EVERYWHERE, -EVERYWHERE, 2 * EVERYWHERE, 2 * EVERYWHERE, 0, layers};
    int left = layers ? ct_overlaps(&all, 0, NULL, 0) : 0;
    begin_survey((uint32_t)left);
    CtEntity found[BATCH];
    float most = 0;
    for (CtEntity last = 0; now.floors && left > 0; left -= BATCH) {
        int count = ct_first_overlaps(&all, last, found, smaller(left, BATCH));
        for (int i = 0; i < count; i++) {
            const CtBody *body = ct_body(last = found[i]);
            float rise = rise_of(last, body);
            *entry_for(now, last) = (Floor){last, body->y, rise};
            most = rise > most ? rise : most;
        }
    }
    return most;
}

float ct_floor_rise(CtEntity floor) {
    return now.floors ? entry_for(now, floor)->rise : fmaxf(-ct_body(floor)->vy * ct_dt(), 0);
}
