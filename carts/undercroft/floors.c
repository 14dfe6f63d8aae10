#include "floors.h"

#include <string.h>

#include "assets.h"
#include "dig.h"
#include "level.h"
#include "monsters.h"

// clang-format off
static const Floor FLOORS[FLOOR_COUNT] = {
    {"The Cellars", "You light your torch. Far below, the bell tolls.",
     dig_cellars, false, 0xFF7038, SND_VAULTS, 6, 11, {RAT, RAT, RAT, BAT, BAT, SKELETON}},
    {"The Catacombs", "The shelves here were made for the dead, and most are empty.",
     dig_catacombs, false, 0x9CE070, SND_VAULTS, 6, 13, {RAT, BAT, SKELETON, SKELETON, ARCHER, ARCHER}},
    {"The Grotto", "The masonry ends. Something soft and luminous grows on the rock.",
     dig_grotto, true, 0x30E8C8, SND_DEEPS, 0, 14, {BAT, SLIME, SLIME, SPIDER, SPIDER, HOUND}},
    {"The Cistern", "Black water shivers at each stroke of the bell.",
     dig_cistern, false, 0x4890FF, SND_VAULTS, 6, 15, {SLIME, ARCHER, HOUND, WRAITH, CANTOR, GOLEM}},
    {"The Furnace", "This is where the bell was cast. The fires never went out.",
     dig_furnace, true, 0xFF5410, SND_DEEPS, 0, 17, {HOUND, HOUND, GOLEM, GOLEM, WRAITH, CANTOR}},
    {"The Sunken Nave", "There are no more stairs. The Bellringer waits at the east end.",
     dig_nave, false, 0xB060FF, SND_BELFRY, 3, 6, {SKELETON, ARCHER, WRAITH, WRAITH, CANTOR, GOLEM}},
};
// clang-format on

enum { SAFE_STEPS = 9, TRIES = 400 };

static int32_t costs[ROWS][COLUMNS]; // From where the hero starts, in tenths of a step.

const Floor *floor_now(void) {
    return &FLOORS[run.depth];
}

static bool is_bare(CtCell at) {
    return is_vacant(at) && tile_at(at)->terrain != STAIRS && !tile_at(at)->item;
}

static bool is_far(CtCell at) {
    return is_bare(at) && costs[at.y][at.x] > 10 * SAFE_STEPS;
}

// What stands in the open can be walked round, so it cuts nothing off.
static bool is_in_the_open(CtCell at) {
    for (int i = 0; i < 9; i++) {
        if (!is_bare((CtCell){at.x + i % 3 - 1, at.y + i / 3 - 1})) {
            return false;
        }
    }
    return true;
}

static bool find_place(bool (*suits)(CtCell at), CtCell *at) {
    for (int i = 0; i < TRIES; i++) {
        *at = (CtCell){ct_random_int(1, COLUMNS - 2), ct_random_int(1, ROWS - 2)};
        if (suits(*at)) {
            return true;
        }
    }
    return false;
}

// Walls up what cannot be reached, and gives the farthest cell that can.
static CtCell survey(void) {
    CtCell farthest = run.hero.at;
    ct_find_costs(&WALKING, run.hero.at, &costs[0][0]);
    EACH_CELL(at) {
        if (is_walkable(at) && costs[at.y][at.x] < 0) {
            tile_at(at)->terrain = WALL;
        } else if (costs[at.y][at.x] > costs[farthest.y][farthest.x]) {
            farthest = at;
        }
    }
    return farthest;
}

static void furnish(Terrain terrain, int count) {
    for (CtCell at; count > 0 && find_place(is_in_the_open, &at); count--) {
        tile_at(at)->terrain = terrain;
    }
}

static void scatter(Item item, int count) {
    for (CtCell at; count > 0 && find_place(is_bare, &at); count--) {
        tile_at(at)->item = item;
    }
}

static void stock(const Floor *floor) {
    furnish(FONT, 1);
    furnish(BRAZIER, floor->braziers);
    scatter(GOLD, 5);
    scatter(DRAUGHT, 2);
    scatter(run.depth % 2 ? ARMOUR : WEAPON, 1);
    for (int i = 0; i < 2; i++) {
        scatter(ct_random_int(FLASK, BLINK), 1);
    }
    CtCell at;
    for (int i = 0; i < floor->monsters && find_place(is_far, &at); i++) {
        monster_add(floor->dwellers[ct_random_int(0, 5)], at);
    }
}

void floor_build(void) {
    memset(run.tiles, 0, sizeof run.tiles);
    memset(run.monsters, 0, sizeof run.monsters);
    run.is_chasing = false;
    run.hero.at = floor_now()->dig();
    run.stairs = survey();
    if (run.depth + 1 < FLOOR_COUNT) {
        tile_at(run.stairs)->terrain = STAIRS;
    } else {
        monster_add(RINGER, BELL_CHAMBER);
    }
    stock(floor_now());
}
