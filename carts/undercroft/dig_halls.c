// Floors that were built: rooms, a maze and the nave.
#include "dig.h"
#include "level.h"

enum { PLOTS_ACROSS = 4, PLOTS_DOWN = 3, PLOTS = PLOTS_ACROSS * PLOTS_DOWN };
enum { PLOT_W = COLUMNS / PLOTS_ACROSS, PLOT_H = ROWS / PLOTS_DOWN };

typedef struct {
    int x, y, w, h;
} Room;

static void fill(Room room, Terrain terrain) {
    for (int y = room.y; y < room.y + room.h; y++) {
        for (int x = room.x; x < room.x + room.w; x++) {
            run.tiles[y][x].terrain = terrain;
        }
    }
}

static CtCell middle(Room room) {
    return (CtCell){room.x + room.w / 2, room.y + room.h / 2};
}

// Digging is dear and walking cheap, so corridors run together where they can.
static int digging_cost(int x, int y) {
    CtCell at = {x, y};
    return !is_inside(at) ? 0 : is_walkable(at) ? 1 : x % 2 && y % 2 ? 2 : x % 2 || y % 2 ? 3 : 12;
}

static void join(Room a, Room b) {
    static const CtGrid ROCK = {.columns = COLUMNS, .rows = ROWS, .cost = digging_cost};
    CtCell path[COLUMNS * 2];
    int steps = ct_find_path(&ROCK, middle(a), middle(b), path, COLUMNS * 2);
    for (int i = 0; i < steps && i < COLUMNS * 2; i++) {
        if (!is_walkable(path[i])) {
            tile_at(path[i])->terrain = GROUND;
        }
    }
}

// A room in each plot of a grid. Each joins the one to its left or above, and sometimes both.
static void dig_rooms(Room rooms[PLOTS], int least_side) {
    for (int i = 0; i < PLOTS; i++) {
        int w = ct_random_int(least_side, PLOT_W - 2);
        int h = ct_random_int(least_side, PLOT_H - 2);
        rooms[i] = (Room){i % PLOTS_ACROSS * PLOT_W + ct_random_int(1, PLOT_W - 1 - w),
                          i / PLOTS_ACROSS * PLOT_H + ct_random_int(1, PLOT_H - 1 - h), w, h};
        fill(rooms[i], GROUND);
    }
    for (int i = 1; i < PLOTS; i++) {
        bool has_above = i >= PLOTS_ACROSS;
        bool goes_left = i % PLOTS_ACROSS > 0 && (!has_above || ct_chance(0.6F));
        if (goes_left) {
            join(rooms[i], rooms[i - 1]);
        }
        if (has_above && (!goes_left || ct_chance(0.3F))) {
            join(rooms[i], rooms[i - PLOTS_ACROSS]);
        }
    }
}

CtCell dig_cellars(void) {
    Room rooms[PLOTS];
    dig_rooms(rooms, 4);
    return middle(rooms[ct_random_int(0, PLOTS - 1)]);
}

// Wide rooms with a pool in each, and a pillar at each corner of the largest pools.
CtCell dig_cistern(void) {
    Room rooms[PLOTS];
    dig_rooms(rooms, 5);
    for (int i = 0; i < PLOTS; i++) {
        Room pool = {rooms[i].x + 1, rooms[i].y + 1, rooms[i].w - 2, rooms[i].h - 2};
        fill(pool, ct_chance(0.7F) ? WATER : GROUND);
        for (int corner = 0; corner < 4 && pool.w > 4 && pool.h > 3; corner++) {
            fill((Room){pool.x + corner % 2 * (pool.w - 1), pool.y + corner / 2 * (pool.h - 1), 1,
                        1},
                 WALL);
        }
    }
    return middle(rooms[ct_random_int(0, PLOTS - 1)]);
}

// Passages two tiles wide, on a grid of four.
static void dig_maze(CtCell from) {
    int ways[4] = {0, 1, 2, 3};
    ct_shuffle(ways, 4);
    for (int i = 0; i < 4; i++) {
        CtCell way = DIRECTIONS[ways[i]];
        CtCell to = {from.x + 4 * way.x, from.y + 4 * way.y};
        if (!is_inside(to) || !is_inside((CtCell){to.x + 1, to.y + 1}) || is_walkable(to)) {
            continue;
        }
        for (int step = 0; step <= 4; step += 2) {
            fill((Room){from.x + step * way.x, from.y + step * way.y, 2, 2}, GROUND);
        }
        dig_maze(to);
    }
}

// The chambers break through the maze's walls, which gives it loops.
CtCell dig_catacombs(void) {
    CtCell start = {2, 2 + 4 * ct_random_int(0, 5)};
    dig_maze(start);
    for (int i = 0; i < 8; i++) {
        fill((Room){2 + 4 * ct_random_int(0, 8), 2 + 4 * ct_random_int(0, 4), 6, 6}, GROUND);
    }
    return start;
}

// A porch, an aisle with chapels off it, and the chamber of the bell.
CtCell dig_nave(void) {
    fill((Room){2, 11, 5, 5}, GROUND);
    fill((Room){7, 13, 2, 1}, GROUND);
    fill((Room){9, 10, 16, 7}, GROUND);
    for (int x = 10; x < 24; x += 4) {
        for (int side = -1; side <= 1; side += 2) {
            fill((Room){x, 13 + 2 * side, 1, 1}, WALL);
            if (ct_chance(0.7F)) {
                fill((Room){x + 1, 13 + 4 * side, 1, 1}, GROUND);
                fill((Room){x, 12 + 6 * side, 3, 3}, GROUND);
            }
        }
    }
    fill((Room){25, 12, 3, 3}, GROUND);
    fill((Room){27, 9, 13, 9}, GROUND);
    fill((Room){29, 7, 9, 13}, GROUND);
    for (int corner = 0; corner < 4; corner++) {
        fill((Room){30 + corner % 2 * 6, 10 + corner / 2 * 6, 1, 1}, BRAZIER);
    }
    return (CtCell){3, 13};
}
