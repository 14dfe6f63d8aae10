// Queries against brute force. Coordinates are quarters, so that every sum here is exact, and so
// that shapes often just touch.
#include <math.h>

#include "tests/support/test.h"
#include "tests/support/world.h"

enum { MOST = 700, SCRATCH = 8192, FOUND = SCRATCH + 64 };

typedef struct {
    Handle entity; // Zero once it has no collider.
    double x, y, half_w, half_h, radius;
    uint32_t layers, ignores;
} Thing;

typedef struct {
    int count;
    int spread;   // Of each cluster,
    int clusters; // which lie this far apart.
    int distance;
    int largest;
} Scene;

static const Scene SCENES[] = {
    {0, 10, 1, 0, 8},
    {1, 10, 1, 0, 8},
    {40, 30, 1, 0, 16},
    {600, 400, 1, 0, 16},
    {600, 300, 1, 0, 900},
    {600, 25, 5, 200000, 6},
    {500, 3, 1, 0, 8}, // More pairs than there is
                       // room for.
    {600, 0, 60, 64, 4},
    {600, 2, 300, 1024, 2},
    {300, 20, 1, 0, 0},
};

static Thing things[MOST];
static int count;

static double quarters(int low, int high) {
    return random_int(4 * low, 4 * high) / 4.0;
}

static Thing random_thing(const Scene *scene) {
    int cluster = random_int(0, scene->clusters - 1) - scene->clusters / 2;
    int size = scene->largest >> random_int(0, scene->largest > 100 ? 9 : 1);
    Thing t = {0,
               cluster * scene->distance + quarters(-scene->spread, scene->spread),
               cluster % 2 * scene->distance + quarters(-scene->spread, scene->spread),
               quarters(0, size),
               quarters(0, size),
               0,
               (uint32_t)random_int(1, 7),
               random_int(0, 5) ? 0 : 1U << random_int(0, 2)};
    if (random_int(0, 3) == 0 && t.half_w > 0) {
        t.radius = t.half_h = t.half_w;
    }
    return t;
}

// As the cart's own stores would.
static void store(Fixture *f, Handle entity, int component, const void *item, size_t size) {
    uint32_t address = CT(f, component_find, entity, component, CT_FIND_PRESENT);
    memcpy(vm_bytes(&f->console.vm, address, size), item, size);
}

static void write_thing(Fixture *f, const Thing *t) {
    Collider collider = {
        2 * (float)t->half_w, 2 * (float)t->half_h, (float)t->radius, 1, -2, t->layers, t->ignores};
    store(f, t->entity, ID_BODY, &(Body){(float)t->x - 1, (float)t->y + 2}, sizeof(Body));
    store(f, t->entity, ID_COLLIDER, &collider, sizeof collider);
}

static void add_thing(Fixture *f, const Scene *scene) {
    Thing *t = &things[count++];
    *t = random_thing(scene);
    t->entity = fixture_spawn(f, 0, 0);
    fixture_add(f, t->entity, ID_COLLIDER);
    write_thing(f, t);
}

static Fixture *build(const Scene *scene) {
    Fixture *f = fixture_new();
    f->config.settings.entities = MOST;
    fixture_load_world(f);
    fixture_begin(f);
    while (count < scene->count) {
        add_thing(f, scene);
    }
    return f;
}

// What a cart does between queries, none of which tells the console that anything moved.
static void stir(Fixture *f, const Scene *scene) {
    for (int changes = random_int(0, 20) ? random_int(0, 3) : random_int(0, 600);
         changes > 0 && count > 0; changes--) {
        Thing *t = &things[random_int(0, count - 1)];
        int what = random_int(0, 40);
        if (what < 2 && count < MOST) {
            add_thing(f, scene);
        } else if (what < 4) {
            what == 2 ? CT(f, destroy, t->entity) : CT(f, component_remove, t->entity, ID_COLLIDER);
            t->entity = 0;
        } else if (t->entity) {
            Handle entity = t->entity;
            *t = random_thing(scene);
            t->entity = entity;
            write_thing(f, t);
        }
    }
    if (random_int(0, 30) == 0) {
        fixture_begin(f);
    }
}

static bool touch(const Thing *a, const Thing *b) {
    double dx = fabs(a->x - b->x);
    double dy = fabs(a->y - b->y);
    if (a == b || (a->ignores & b->layers) || (b->ignores & a->layers) ||
        dx >= a->half_w + b->half_w || dy >= a->half_h + b->half_h) {
        return false;
    }
    double reach = a->radius + b->radius;
    dx = fmax(dx - (a->half_w + b->half_w - reach), 0);
    dy = fmax(dy - (a->half_h + b->half_h - reach), 0);
    return reach == 0 || dx * dx + dy * dy < reach * reach;
}

// A few at a time, as a cart's loop takes them, they are the `total` that lie at FOUND.
static void assert_same_in_batches(Fixture *f, uint32_t total, uint32_t batch) {
    enum { BATCH = FOUND + MOST * sizeof(Handle) };
    const uint8_t *memory = f->console.vm.memory;
    Handle after = 0;
    for (uint32_t taken = 0; taken <= total; taken += batch) {
        uint32_t expected = min_u32(batch, total - taken);
        assert_quietly(CT(f, first_overlaps, SCRATCH, after, BATCH, batch) == expected &&
                           !memcmp(memory + BATCH, memory + FOUND + 4 * taken, 4 * expected),
                       "the %u after the first %u of %u differ", batch, taken, total);
        after = get_u32(memory + BATCH + 4 * (batch - 1));
    }
}

TEST_ROWS(overlaps_agree_with_brute_force, COUNT_OF(SCENES)) {
    const Scene *scene = &SCENES[row];
    Fixture *f = build(scene);
    for (int round = 0; round < 400; round++, stir(f, scene)) {
        Thing area = random_thing(scene);
        area = (Thing){
            0, area.x, area.y, area.half_w + 1, area.half_h + 1, area.radius ? area.radius + 1 : 0};
        const Thing *own = count && round % 2 ? &things[random_int(0, count - 1)] : &area;
        own = own->entity ? own : &area;
        uint32_t mask = (uint32_t)random_int(1, 7);
        struct {
            Handle entity;
            float x, y, w, h, radius;
            uint32_t mask;
        } probe = {own->entity,
                   (float)(own->x - own->half_w + own->radius),
                   (float)(own->y - own->half_h + own->radius),
                   2 * (float)own->half_w,
                   2 * (float)own->half_h,
                   (float)own->radius,
                   mask};
        uint32_t found = CT(f, overlaps, fixture_poke(f, &probe, sizeof probe), 0, FOUND, MOST);
        uint32_t expected = 0;
        for (const Thing *t = things; t < things + count; t++) {
            if (t->entity && (t->layers & mask) && touch(own, t)) {
                assert_quietly(expected < found && get_u32(f->console.vm.memory + FOUND +
                                                           4 * expected) == t->entity,
                               "round %d: answer %u is not thing %td", round, expected, t - things);
                expected++;
            }
        }
        assert_quietly(found == expected, "round %d: %u found, not %u", round, found, expected);
        assert_same_in_batches(f, found, (uint32_t)random_int(1, 40));
    }
}

TEST_ROWS(pairs_agree_with_brute_force, COUNT_OF(SCENES)) {
    static const uint32_t MASKS[][2] = {{7, 7}, {1, 1}, {1, 6}, {6, 1}, {3, 6}, {4, 8}};
    Fixture *f = build(&SCENES[row]);
    for (size_t m = 0; m < COUNT_OF(MASKS); m++, stir(f, &SCENES[row])) {
        const uint32_t *masks = MASKS[m];
        CT(f, pairs_begin, masks[0], masks[1]);
        for (const Thing *a = things; a < things + count; a++) {
            for (const Thing *b = things; b < things + count; b++) {
                bool came_before = b < a && (b->layers & masks[0]) && (a->layers & masks[1]);
                if (a->entity && b->entity && (a->layers & masks[0]) && (b->layers & masks[1]) &&
                    !came_before && touch(a, b)) {
                    const uint8_t *pair = f->console.vm.memory + FOUND;
                    assert_quietly(CT(f, pairs_next, FOUND) && get_u32(pair) == a->entity &&
                                       get_u32(pair + 4) == b->entity,
                                   "masks %zu: things %td and %td do not come next", m, a - things,
                                   b - things);
                }
            }
        }
        ck_assert(!CT(f, pairs_next, FOUND));
    }
}

// Negative inside.
static double distance_to(const Thing *t, double x, double y) {
    return t->radius ? hypot(x - t->x, y - t->y) - t->radius
                     : fmax(fabs(x - t->x) - t->half_w, fabs(y - t->y) - t->half_h);
}

// The distance along a line is convex, so a search finds its least, and then where it reaches zero.
static double entry_of(const Thing *t, const double ray[4]) {
#define AT(s) distance_to(t, ray[0] + (ray[2] - ray[0]) * (s), ray[1] + (ray[3] - ray[1]) * (s))
    double low = 0;
    double high = 1;
    for (int i = 0; i < 70; i++) {
        double third = (high - low) / 3;
        *(AT(low + third) < AT(high - third) ? &high : &low) +=
            AT(low + third) < AT(high - third) ? -third : third;
    }
    if (AT(high) > -1e-7) {
        return 1;
    }
    low = 0;
    for (int i = 0; i < 50; i++) {
        *(AT((low + high) / 2) < 0 ? &high : &low) = (low + high) / 2;
    }
    return high;
}

TEST_ROWS(rays_agree_with_brute_force, COUNT_OF(SCENES)) {
    const Scene *scene = &SCENES[row];
    Fixture *f = build(scene);
    for (int round = 0; round < 30; round++, stir(f, scene)) {
        Thing from = random_thing(scene);
        Thing to = random_thing(scene);
        // Off the quarters, so that no ray runs along an edge.
        double ray[4] = {from.x + 0.125, from.y + 0.0625, round % 5 ? to.x + 0.125 : from.x + 0.125,
                         to.y + 0.0625};
        uint32_t mask = (uint32_t)random_int(1, 7);
        Handle hit = CT(f, raycast, ray[0], ray[1], ray[2], ray[3], mask, 0, FOUND);
        double nearest = 1;
        double of_hit = 1;
        for (const Thing *t = things; t < things + count; t++) {
            double entry = t->entity && (t->layers & mask) && t->half_w > 0 && t->half_h > 0
                               ? entry_of(t, ray)
                               : 1;
            nearest = fmin(nearest, entry);
            of_hit = t->entity == hit ? entry : of_hit;
        }
        ck_assert_double_eq_tol(of_hit, nearest, 1e-6);
        ck_assert_double_eq_tol(get_f32(f->console.vm.memory + FOUND + 20), nearest, 1e-6);
    }
}

// On 500 colliders in one place, of which a probe on no layer finds none.
TEST(a_query_is_charged_for_the_colliders_that_it_visits) {
    Fixture *f = build(&SCENES[6]);
    Vm *vm = &f->console.vm;
    const uint32_t probe = fixture_poke(f, (uint32_t[7]){things[0].entity}, 28);
    CT(f, overlaps, probe, 0, FOUND, 0);
    for (int query = 0; query < 4; query++) {
        int64_t had = vm_budget_left(vm);
        switch (query) {
        case 0: CT(f, overlaps, probe, 0, FOUND, 1); break;
        case 1: CT(f, first_overlaps, probe, 0, FOUND, 1); break;
        case 2: CT(f, raycast, -9, 0, 9, 0, 0, 0, 0); break;
        default: CT(f, pairs_begin, 1, 8);
        }
        ck_assert_int_gt(had - vm_budget_left(vm), SCENES[6].count);
    }
}

static void share_in_turn(const Workers *workers, void (*task)(void *user, uint32_t number),
                          void *user, uint32_t tasks) {
    for (uint32_t number = 0; number < tasks; number++) {
        task(user, number);
    }
}

// Or a cart could fault on one machine alone. The later clumps are too much for one thread's share
// of the pairs, and then for the room that there is.
TEST_ROWS(pairs_cost_the_same_for_any_number_of_threads, 3) {
    enum { CROWD = 4 * BROAD_LEAST_A_THREAD };
    Fixture *f = fixture_new();
    f->config.settings.entities = CROWD;
    f->config.settings.ram_bytes = 4 * MIB;
    fixture_load_world(f);
    for (int i = 0; i < CROWD; i++) {
        int spread = i < 200 * row ? 0 : 400;
        float x = (float)quarters(0, spread);
        Handle entity = fixture_spawn(f, x, (float)quarters(0, spread));
        *(Collider *)fixture_add(f, entity, ID_COLLIDER) = (Collider){1, 1};
    }
    int64_t left[JOBS_MAX_THREADS];
    for (uint32_t i = 0; i < JOBS_MAX_THREADS; i++) {
        const Workers workers = {i + 1, share_in_turn};
        f->console.kit.world.workers = &workers;
        fixture_begin(f);
        CT(f, pairs_begin, 1, 1);
        left[i] = vm_budget_left(&f->console.vm);
        ck_assert_int_eq(left[i], left[0]);
    }
}

static bool refuse(void *user) {
    return false;
}

TEST(a_long_search_lets_the_player_quit) {
    Fixture *f = build(&SCENES[6]);
    f->console.host.poll = refuse;
    for (int i = 0; i < 10000 && !f->console.vm.trap; i++) {
        CT(f, overlaps, fixture_poke(f, (uint32_t[7]){things[0].entity}, 28), 0, FOUND, 0);
    }
    ck_assert_int_eq(f->console.vm.trap, TRAP_INTERRUPTED);
}
