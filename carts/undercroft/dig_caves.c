// Floors that nobody built: noise, smoothed until it is caves.
#include "dig.h"
#include "level.h"

static int walls_around(CtCell at) {
    int count = 0;
    for (int y = at.y - 1; y <= at.y + 1; y++) {
        for (int x = at.x - 1; x <= at.x + 1; x++) {
            count += run.tiles[y][x].terrain == WALL;
        }
    }
    return count;
}

// Each tile becomes what most of those around it are.
static void smooth(void) {
    bool is_wall[ROWS][COLUMNS];
    EACH_CELL(at) {
        is_wall[at.y][at.x] = !is_inside(at) || walls_around(at) >= 5;
    }
    EACH_CELL(at) {
        tile_at(at)->terrain = is_wall[at.y][at.x] ? WALL : GROUND;
    }
}

// Covers the ground that a random walk crosses.
static void spill(Terrain terrain, int steps) {
    CtCell at = {ct_random_int(3, COLUMNS - 4), ct_random_int(3, ROWS - 4)};
    for (; steps > 0 && is_inside(at); steps--) {
        if (tile_at(at)->terrain == GROUND) {
            tile_at(at)->terrain = terrain;
        }
        at = cell_add(at, DIRECTIONS[ct_random_int(0, 3)]);
    }
}

static void tunnel(CtCell at, CtCell to) {
    for (;;) {
        if (!is_walkable(at)) {
            tile_at(at)->terrain = GROUND;
        }
        if (cell_equal(at, to)) {
            return;
        }
        if (at.y == to.y || (at.x != to.x && ct_chance(0.5F))) {
            at.x += at.x < to.x ? 1 : -1;
        } else {
            at.y += at.y < to.y ? 1 : -1;
        }
    }
}

// A tunnel that zigzags from end to end links the caves, whatever the noise gave.
static CtCell link_caves(void) {
    CtCell start = {3, ct_random_int(3, ROWS - 4)};
    CtCell from = start;
    for (int leg = 1; leg <= 4; leg++) {
        int margin = ct_random_int(3, 7);
        CtCell to = {2 + leg * 9, from.y < ROWS / 2 ? ROWS - 1 - margin : margin};
        tunnel(from, to);
        from = to;
    }
    return start;
}

static CtCell dig_caves(Terrain cover, int patches, int patch_steps) {
    EACH_CELL(at) {
        tile_at(at)->terrain = is_inside(at) && ct_chance(0.55F) ? GROUND : WALL;
    }
    for (int pass = 0; pass < 3; pass++) {
        smooth();
    }
    for (int i = 0; i < patches; i++) {
        spill(cover, patch_steps);
    }
    return link_caves();
}

CtCell dig_grotto(void) {
    return dig_caves(MOSS, 16, 12);
}

CtCell dig_furnace(void) {
    return dig_caves(LAVA, 9, 36);
}
