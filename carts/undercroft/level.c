#include "level.h"

#include "monsters.h"

bool is_inside(CtCell at) {
    return at.x > 0 && at.y > 0 && at.x < COLUMNS - 1 && at.y < ROWS - 1;
}

int walking_cost(int x, int y) {
    static const uint8_t COSTS[TERRAINS] = {[GROUND] = 1, [STAIRS] = 1, [WATER] = 1, [MOSS] = 1};
    return COSTS[run.tiles[y][x].terrain];
}

static int lets_light_by(int x, int y) {
    return run.tiles[y][x].terrain != WALL;
}

bool is_walkable(CtCell at) {
    return is_inside(at) && walking_cost(at.x, at.y) > 0;
}

bool is_vacant(CtCell at) {
    return is_walkable(at) && !monster_at(at) && !cell_equal(at, run.hero.at);
}

const CtGrid WALKING = {.columns = COLUMNS, .rows = ROWS, .cost = walking_cost};
const CtGrid SEEING = {.columns = COLUMNS, .rows = ROWS, .cost = lets_light_by};
