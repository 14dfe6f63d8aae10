// Paths against relaxation by brute force, and sight against its own symmetry.
#include <cartty/grid.h>
#include <stdlib.h>

#include "check.h"

enum { W = 11, H = 9, CELLS = W * H };

static int costs[CELLS];
static bool seen[CELLS][CELLS];
static bool *seeing;

static int cost(int x, int y) {
    ct_assert(x >= 0 && x < W && y >= 0 && y < H);
    return costs[y * W + x];
}

static void see(int x, int y) {
    seeing[y * W + x] = cost(x, y) >= 0;
}

static CtCell cell_of(int i) {
    return (CtCell){i % W, i / W};
}

// Zero for no step.
static int step_cost(CtCell a, CtCell b, bool diagonals) {
    int dx = abs(a.x - b.x);
    int dy = abs(a.y - b.y);
    bool is_corner_open = dx == 1 && dy == 1 && diagonals && cost(a.x, b.y) && cost(b.x, a.y);
    return cost(b.x, b.y) * (dx + dy == 1 ? 10 : is_corner_open ? 14 : 0);
}

static void relax(int32_t best[CELLS], bool diagonals) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int a = 0; a < CELLS; a++) {
            for (int b = a > W ? a - W - 1 : 0; best[a] >= 0 && b < CELLS && b <= a + W + 1; b++) {
                int step = step_cost(cell_of(a), cell_of(b), diagonals);
                if (step && (best[b] < 0 || best[a] + step < best[b])) {
                    best[b] = best[a] + step;
                    has_changed = true;
                }
            }
        }
    }
}

static bool is_wanted(int x, int y) {
    return (x * 7 + y) % 23 == 0;
}

static void check_nearest(CtGrid grid, int start, const int32_t best[CELLS]) {
    int32_t least = -1;
    for (int i = 0; i < CELLS; i++) {
        bool counts = best[i] >= 0 && is_wanted(cell_of(i).x, cell_of(i).y);
        least = counts && (least < 0 || best[i] < least) ? best[i] : least;
    }
    CtCell path[CELLS];
    int length = ct_find_nearest(&grid, cell_of(start), is_wanted, path, CELLS);
    CtCell end = length > 0 ? path[length - 1] : cell_of(start);
    ct_assert(length < 0 ? least < 0 : is_wanted(end.x, end.y) && best[end.y * W + end.x] == least);

    int32_t found[CELLS];
    grid.max_cost = 7;
    ct_find_costs(&grid, cell_of(start), found);
    for (int i = 0; i < CELLS; i++) {
        ct_assert(found[i] == (best[i] > 70 ? -1 : best[i]));
        ct_assert(i % 7 ||
                  (ct_find_path(&grid, cell_of(start), cell_of(i), NULL, 0) < 0) == (found[i] < 0));
    }
}

static void check_paths(const CtGrid *grid) {
    int32_t best[CELLS];
    int32_t found[CELLS];
    int start = ct_random_int(0, CELLS - 1);
    memset(best, -1, sizeof best);
    best[start] = 0;
    relax(best, grid->diagonals);
    ct_find_costs(grid, cell_of(start), found);
    ct_assert(!memcmp(best, found, sizeof best));
    check_nearest(*grid, start, best);
    for (int goal = ct_random_int(0, 4); goal < CELLS; goal += 5) {
        CtCell path[CELLS];
        int length = ct_find_path(grid, cell_of(start), cell_of(goal), path, CELLS);
        CtCell at = cell_of(start);
        int total = 0;
        for (int i = 0; i < length; at = path[i++]) {
            ct_assert(step_cost(at, path[i], grid->diagonals));
            total += step_cost(at, path[i], grid->diagonals);
        }
        ct_assert(length < 0 ? best[goal] < 0 : total == best[goal] && at.y * W + at.x == goal);
    }
}

static void check_sight(const CtGrid *grid) {
    memset(seen, 0, sizeof seen);
    for (int a = 0; a < CELLS; a++) {
        seeing = seen[a];
        ct_field_of_view(grid, cell_of(a), 6, see);
        for (int b = 0; b < a; b++) {
            ct_assert(!costs[a] || !costs[b] || seen[a][b] == seen[b][a]);
        }
    }
}

static void check_map(void) {
    CtGrid room = {.map = MAP_ROOM};
    CtCell path[3] = {{0}, {0}, {-7, -7}};
    ct_assert(ct_find_path(&room, (CtCell){1, 1}, (CtCell){7, 1}, path, 2) == 6 && path[1].x == 3 &&
              path[2].x == -7);
    ct_assert(ct_find_path(&room, (CtCell){1, 1}, (CtCell){1, 1}, NULL, 0) == 0);
    ct_assert(ct_find_path(&room, (CtCell){1, 1}, (CtCell){9, 1}, NULL, 0) == -1);
    ct_assert(ct_find_path(&room, (CtCell){-1, 1}, (CtCell){2, 1}, NULL, 0) == -1);
    ct_assert(ct_find_path(&room, (CtCell){1, 1}, (CtCell){-1, -1}, NULL, 0) == -1);
    ct_assert(ct_find_path(&(CtGrid){0}, (CtCell){0, 0}, (CtCell){0, 0}, NULL, 0) == -1);
    seeing = seen[0];
    ct_field_of_view(&room, (CtCell){5, 1}, 4, see);
    ct_assert(seeing[W + 5] && seeing[W + 8] && !seeing[W + 9] && seeing[W + 1] && !seeing[W] &&
              seeing[5 * W + 5] && !seeing[4 * W + 1]);
}

void cart_tick(void) {
    if (ct_ticks() == 0) {
        check_map();
    }
    for (int i = 0; i < CELLS; i++) {
        costs[i] = ct_chance((float)(ct_ticks() % 5) / 10) ? 0
                   : ct_ticks() % 3                        ? ct_random_int(1, 9)
                                                           : 1;
    }
    CtGrid grid = {.columns = W, .rows = H, .cost = cost, .diagonals = ct_ticks() % 2};
    check_paths(&grid);
    check_sight(&grid);
    if (ct_ticks() == 29) {
        done();
    }
}
