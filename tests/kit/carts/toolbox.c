// Randomness, geometry, canvases, the frame arena and pools.
#include <cartty/canvas.h>
#include <cartty/geometry.h>
#include <cartty/memory.h>

#include "check.h"

CT_FRAME_ARENA(64);
static CT_POOL(pool, CtVec, 3);
static CT_CANVAS(canvas, 5, 3);

static void check_randomness(void) {
    int counts[3] = {0};
    int orders[3][3] = {0};
    for (int i = 0; i < 3000; i++) {
        int order[3] = {0, 1, 2};
        ct_shuffle(order, 3);
        orders[order[0]][order[1]]++;
        int n = ct_random_int(1, -1);
        float x = ct_random_float(-2, 3);
        ct_assert(n >= -1 && n <= 1 && x >= -2 && x <= 3 && !ct_chance(0) && ct_chance(1));
        counts[n + 1]++;
    }
    for (int i = 0; i < 3; i++) {
        ct_assert(counts[i] > 900 && orders[i][(i + 1) % 3] > 430 && orders[i][(i + 2) % 3] > 430);
    }
    ct_assert(ct_random_int(7, 7) == 7 &&
              ct_random_int(INT32_MIN, INT32_MAX) != ct_random_int(INT32_MIN, INT32_MAX));
    ct_shuffle(counts, 0);
}

static void check_geometry(void) {
    CtVec v = {3, -4};
    CtRect r = {-4, -4, 4, 4};
    ct_assert(ct_vec_length(v) == 5 && ct_vec_limit(v, 10).x == 3 &&
              near(ct_vec_limit(v, 1).y, -0.8F));
    ct_assert(ct_vec_with_length((CtVec){0, 0}, 1).x == 0 &&
              near(ct_vec_rotate(v, CT_PI / 2).x, 4));
    ct_assert(ct_vec_reflect(v, (CtVec){0, 1}).y == 4 &&
              near(ct_vec_angle((CtVec){0, 1}), CT_PI / 2));
    ct_assert(ct_rect_contains(r, (CtVec){-4, -4}) && !ct_rect_contains(r, (CtVec){0, -1}));
    ct_assert(!ct_rects_overlap(r, (CtRect){0, -4, 1, 1}) &&
              ct_rects_common(r, (CtRect){-1, -9, 9, 7}).h == 2);
    ct_assert(!ct_circle_overlaps_rect((CtCircle){3, 4, 5}, r) &&
              ct_circle_overlaps_rect((CtCircle){3, 4, 5.1F}, r));
    ct_assert(!ct_circles_overlap((CtCircle){0, 0, 2}, (CtCircle){3, 4, 3}) &&
              ct_approach(1, -5, 2) == -1 && ct_approach(1, 2, 9) == 2);
}

static bool shows(const char *expected) {
    bool is_same = true;
    for (int i = 0; i < 15; i++) {
        is_same &= ct_canvas_get(&canvas, i % 5, i / 5) == expected[i + i / 5] - '0';
    }
    ct_canvas_clear(&canvas, 0);
    return is_same;
}

static void check_canvas(void) {
    ct_assert(shows("00000 00007 00000") && ct_canvas_get(&canvas, -1, 0) == CT_TRANSPARENT);
    ct_canvas_rect(&canvas, -9, 1, 11, INT32_MAX, 1);
    ct_canvas_circle(&canvas, 4, 0, 1, 2);
    ct_canvas_point(&canvas, 5, 1, 9);
    ct_assert(shows("00022 11022 11000"));
    ct_canvas_line(&canvas, 1000001, 1000000, -999999, -1000000, 3);
    ct_canvas_line(&canvas, 0, 9, 0, 1, 4);
    ct_assert(shows("03000 40300 40030"));
    ct_canvas_sprite(&canvas, SPR_DOT, 0, -1, 0, 0);
    ct_canvas_sprite(&canvas, SPR_DOT, 0, 3, 1, CT_FLIP_X | CT_FLIP_Y);
    ct_assert(shows("20000 20020 00021"));
}

static void check_pool(void) {
    CtVec *items[] = {ct_pool_take(pool), ct_pool_take(pool), ct_pool_take(pool)};
    ct_assert(items[2] && !ct_pool_take(pool) && ct_pool_count(pool) == 3);
    items[1]->x = 5;
    ct_pool_release(pool, items[1]);
    ct_pool_release(pool, items[1]);
    ct_pool_release(pool, NULL);
    ct_assert(ct_pool_count(pool) == 2 && ct_pool_take(pool) == items[1] && items[1]->x == 0);
    int visits = 0;
    CT_EACH_IN_POOL(item, pool) {
        visits++;
        ct_pool_release(pool, item);
        ct_pool_release(pool, items[2]);
    }
    ct_assert(visits == 2 && ct_pool_count(pool) == 0);
}

void cart_tick(void) {
    int *numbers = ct_frame_array(int, 12);
    ct_assert(numbers && numbers[11]++ == 0 && !strcmp(ct_frame_text("%15d", 7) + 14, "7"));
    ct_assert(!ct_frame_alloc(1) && !ct_frame_array(int, 1 << 30) && !*ct_frame_text("x"));
    if (ct_ticks() == 0) {
        ct_canvas_point(&canvas, 4, 1, 7);
        return;
    }
    check_randomness();
    check_geometry();
    check_canvas();
    check_pool();
    done();
}
