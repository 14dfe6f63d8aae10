#include "travel.h"

#include "items.h"
#include "level.h"

static CtCell destination;

// The destination itself may be a wall, with a wraith in it.
static int known_cost(int x, int y) {
    return cell_equal((CtCell){x, y}, destination) ||
           (run.tiles[y][x].is_known && walking_cost(x, y));
}

static const CtGrid KNOWN = {.columns = COLUMNS, .rows = ROWS, .cost = known_cost};

static bool is_worth_a_visit(int x, int y) {
    for (int i = 0; i < 4; i++) {
        if (!tile_at(cell_add((CtCell){x, y}, DIRECTIONS[i]))->is_known) {
            return true;
        }
    }
    Item item = run.tiles[y][x].item;
    return item && item_fits(item) && !cell_equal((CtCell){x, y}, run.hero.at);
}

bool step_toward(CtCell goal, CtCell *step) {
    destination = goal;
    return ct_find_path(&KNOWN, run.hero.at, goal, step, 1) > 0;
}

bool step_to_explore(CtCell *step) {
    destination = run.hero.at;
    return ct_find_nearest(&KNOWN, run.hero.at, is_worth_a_visit, step, 1) > 0;
}
