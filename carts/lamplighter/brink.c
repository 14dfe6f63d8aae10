#include "brink.h"

#include "hero.h"
#include "town.h"

#define RUN_ON_SECONDS 0.45F // As long as a run can outlast its jump.

enum { SHALLOW = 2 * TILE + 2 };

float brink_drop(float x, float feet) {
    for (int depth = 1; feet + depth < ct_height(town_map()); depth += 4) {
        uint32_t flags = ct_flags_at(town_map(), x, feet + depth);
        if (flags & (CT_HAZARD | CT_WATER)) {
            break;
        }
        if ((flags & (CT_SOLID | CT_ONE_WAY)) || ct_entity_at(x, feet + depth, PLATFORMS)) {
            return depth;
        }
    }
    return INFINITY;
}

bool brink_holds_back(CtVec at, int facing, float pushed_seconds) {
    if (ct_real_releases()) {
        return false;
    }
    // The farther look is for one who has landed with only his toes on a ledge.
    float feet = at.y + HERO_FEET;
    float drop = fminf(brink_drop(at.x + facing, feet), brink_drop(at.x + 5 * facing, feet));
    return isinf(drop) || (drop > SHALLOW && pushed_seconds < RUN_ON_SECONDS);
}
