#include "travel.h"

#include "items.h"
#include "level.h"
#include "light.h"
#include "monsters.h"

enum { CHASE_STEPS = 16 };

static CtCell destination;

// The destination itself may be a wall, with a wraith in it.
static int known_cost(int x, int y) {
    return cell_equal((CtCell){x, y}, destination) ||
           (run.tiles[y][x].is_known && walking_cost(x, y));
}

static const CtGrid KNOWN = {.columns = COLUMNS, .rows = ROWS, .cost = known_cost};

static bool borders_the_unknown(int x, int y) {
    for (int i = 0; i < 4; i++) {
        if (!tile_at(cell_add((CtCell){x, y}, DIRECTIONS[i]))->is_known) {
            return true;
        }
    }
    return false;
}

static bool has_loot(int x, int y) {
    Item item = run.tiles[y][x].item;
    return item && item_fits(item) && !cell_equal((CtCell){x, y}, run.hero.at);
}

// A search that finds nothing goes through the whole floor, so it pays to look first.
static bool knows_of_loot(void) {
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            if (run.tiles[y][x].is_known && has_loot(x, y)) {
                return true;
            }
        }
    }
    return false;
}

bool step_toward(CtCell goal, CtCell *step) {
    destination = goal;
    return ct_find_path(&KNOWN, run.hero.at, goal, step, 1) > 0;
}

static bool has_foe(int x, int y) {
    return is_seen((CtCell){x, y}) && monster_at((CtCell){x, y});
}

// The nearest on foot. One that is a long way round, as across the lava, does not count.
bool step_to_foe(CtCell *step) {
    const Monster *foe = nearest_foe();
    if (!foe) {
        return false;
    }
    CtCell path[CHASE_STEPS] = {foe->at};
    destination = foe->at;
    bool is_beside = cell_steps(run.hero.at, foe->at) == 1;
    int steps = is_beside ? 1 : ct_find_nearest(&KNOWN, run.hero.at, has_foe, path, CHASE_STEPS);
    if (steps <= 0 || steps > CHASE_STEPS) {
        return false;
    }
    run.is_chasing = true;
    run.quarry = path[steps - 1];
    *step = path[0];
    return true;
}

// The way to a foe may lead out of sight of it. To turn back then would be to pace to and fro.
bool step_to_explore(CtCell *step) {
    run.is_chasing &= !is_seen(run.quarry) || monster_at(run.quarry);
    if (run.is_chasing && step_toward(run.quarry, step)) {
        return true;
    }
    destination = run.hero.at;
    return (knows_of_loot() && ct_find_nearest(&KNOWN, run.hero.at, has_loot, step, 1) > 0) ||
           ct_find_nearest(&KNOWN, run.hero.at, borders_the_unknown, step, 1) > 0;
}
