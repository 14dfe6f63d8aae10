// A*, or with no goal Dijkstra's search, over a heap that knows where each cell is in it.
#include <stdlib.h>
#include <string.h>

#include "cells.h"

enum { STRAIGHT = 10, DIAGONAL = 14, UNREACHED = -1, NO_GOAL = -1 };

static const CtCell STEPS[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

typedef struct {
    CtGrid grid;
    CtCell goal;
    int32_t *scores; // The cost so far plus the estimate of the rest.
    int32_t *heap;
    int32_t *places;  // In the heap.
    uint8_t *came_by; // Which step.
    int heap_count;
} Search;

static int estimate(const Search *s, int x, int y) {
    if (s->goal.x == NO_GOAL) {
        return 0;
    }
    int dx = abs(x - s->goal.x);
    int dy = abs(y - s->goal.y);
    return STRAIGHT * (dx + dy) -
           (s->grid.diagonals ? (2 * STRAIGHT - DIAGONAL) * smaller(dx, dy) : 0);
}

static void put(Search *s, int place, int cell) {
    s->heap[place] = cell;
    s->places[cell] = place;
}

// It rises above its equals, so that of equally good ways the search follows one to its end.
static void rise(Search *s, int place, int cell) {
    for (; place > 0 && s->scores[s->heap[(place - 1) / 2]] >= s->scores[cell];
         place = (place - 1) / 2) {
        put(s, place, s->heap[(place - 1) / 2]);
    }
    put(s, place, cell);
}

static int take_best(Search *s) {
    int best = s->heap[0];
    int last = s->heap[--s->heap_count];
    int place = 0;
    for (int child = 1; child < s->heap_count; place = child, child = 2 * child + 1) {
        child +=
            child + 1 < s->heap_count && s->scores[s->heap[child + 1]] < s->scores[s->heap[child]];
        if (s->scores[s->heap[child]] > s->scores[last]) {
            break;
        }
        put(s, place, s->heap[child]);
    }
    put(s, place, last);
    return best;
}

static void offer(Search *s, int cell, int score, int step) {
    bool is_new = s->scores[cell] == UNREACHED;
    bool is_affordable = s->grid.max_cost <= 0 || (score - 1) / STRAIGHT < s->grid.max_cost;
    if (is_affordable && (is_new || score < s->scores[cell])) {
        s->scores[cell] = score;
        s->came_by[cell] = (uint8_t)step;
        rise(s, is_new ? s->heap_count++ : s->places[cell], cell);
    }
}

static void expand(Search *s, int cell) {
    int columns = s->grid.columns;
    bool has_diagonals = s->grid.diagonals;
    CtCell at = {cell % columns, cell / columns};
    int score = s->scores[cell];
    int so_far = score - estimate(s, at.x, at.y);
    bool is_open[8] = {0};
    for (int i = 0; i < (has_diagonals ? 8 : 4); i++) {
        CtCell to = {at.x + STEPS[i].x, at.y + STEPS[i].y};
        int next = to.y * columns + to.x;
        if (!grid_holds(&s->grid, to.x, to.y)) {
            continue;
        }
        // No step lowers a score, so half the cells need be asked their cost only as corners.
        bool is_corner = has_diagonals && i < 4;
        bool is_done = !is_corner && (uint32_t)s->scores[next] <= (uint32_t)score;
        bool cuts_corner = i >= 4 && !(is_open[i - 4] && is_open[(i - 3) % 4]);
        int cost = is_done || cuts_corner ? 0 : grid_cost(&s->grid, to.x, to.y);
        is_open[i] = cost;
        if (cost) {
            offer(s, next, so_far + cost * (i < 4 ? STRAIGHT : DIAGONAL) + estimate(s, to.x, to.y),
                  i);
        }
    }
}

// Leaves the cell that it found on top of the heap, or that empty. Free `scores` afterwards.
static Search search(const CtGrid *grid, CtCell from, CtCell goal, bool (*wanted)(int x, int y)) {
    uint64_t count = (uint64_t)grid->columns * grid->rows;
    Search s = {.grid = *grid, .goal = goal};
    s.scores = ct_reserve(count * (3 * sizeof(int32_t) + 1), "finding a way across this grid");
    s.heap = s.scores + count;
    s.places = s.heap + count;
    s.came_by = (uint8_t *)(s.places + count);
    memset(s.scores, UNREACHED, (size_t)count * sizeof *s.scores);
    if (grid_holds(grid, from.x, from.y)) {
        int start = from.y * grid->columns + from.x;
        s.scores[start] = estimate(&s, from.x, from.y);
        put(&s, s.heap_count++, start);
    }
    int last = goal.x == NO_GOAL ? NO_GOAL : goal.y * grid->columns + goal.x;
    while (s.heap_count > 0 && s.heap[0] != last &&
           !(wanted && wanted(s.heap[0] % grid->columns, s.heap[0] / grid->columns))) {
        expand(&s, take_best(&s));
    }
    return s;
}

// Walks back from the goal. Returns the number of steps, and writes them if it was given that.
static int trace(const Search *s, CtCell from, int length, CtCell *path, int capacity) {
    int steps = 0;
    for (CtCell at = {s->heap[0] % s->grid.columns, s->heap[0] / s->grid.columns};
         at.x != from.x || at.y != from.y;) {
        if (length - ++steps < capacity && length > 0) {
            path[length - steps] = at;
        }
        CtCell step = STEPS[s->came_by[at.y * s->grid.columns + at.x]];
        at = (CtCell){at.x - step.x, at.y - step.y};
    }
    return steps;
}

static int finish(Search s, CtCell from, CtCell *path, int capacity) {
    int length = s.heap_count > 0 ? trace(&s, from, 0, NULL, 0) : -1;
    if (length > 0) {
        trace(&s, from, length, path, capacity);
    }
    free(s.scores);
    return length;
}

int ct_find_path(const CtGrid *grid, CtCell from, CtCell to, CtCell *path, int capacity) {
    CtGrid whole = grid_complete(grid);
    return grid_holds(&whole, to.x, to.y)
               ? finish(search(&whole, from, to, NULL), from, path, capacity)
               : -1;
}

int ct_find_nearest(const CtGrid *grid, CtCell from, bool (*wanted)(int x, int y), CtCell *path,
                    int capacity) {
    CtGrid whole = grid_complete(grid);
    return finish(search(&whole, from, (CtCell){NO_GOAL, NO_GOAL}, wanted), from, path, capacity);
}

void ct_find_costs(const CtGrid *grid, CtCell from, int32_t *costs) {
    CtGrid whole = grid_complete(grid);
    Search s = search(&whole, from, (CtCell){NO_GOAL, NO_GOAL}, NULL);
    memcpy(costs, s.scores, (size_t)whole.columns * whole.rows * sizeof *costs);
    free(s.scores);
}
