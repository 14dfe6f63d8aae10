// The kernel's systems: movement, drawing, and the world's stored form.
#include <math.h>

#include "kernel/history/state.h"
#include "kernel/world/bodies.h"
#include "kernel/world/stored.h"
#include "tests/support/shell.h"
#include "tests/support/world.h"

static uint32_t sprite;

// Its sprite is one pixel, of the frame's number plus one.
static Fixture *new_world(uint32_t entities) {
    Fixture *f = fixture_new();
    f->config.settings.entities = entities;
    f->config.settings.particles = 50;
    f->config.settings.tick_rate = 64;
    sprite = fixture_sprite(f, 1, 1, 4, (uint8_t[]){1, 2, 3, 4});
    fixture_map(f, sprite, 2, 1, (uint32_t[]){1, 2});
    fixture_load_world(f);
    return f;
}

static const struct {
    Body before;
    float x, y, vx, vy; // After a tick, within -10 to 10 each way.
} MOVES[] = {
    {{-3, -4, 64, -128}, -2, -6, 64, -128},
    {{0, 0, 0, 0, 4096}, 0, 1, 0, 64},
    {{9, 0, 256}, 13, 0, 256, 0},
    {{7, 0, 256, 0, 0, 1, 2, CT_EDGE_BOUNCE}, 5, 0, -256, 0},
    {{0, -9, 0, -192, 0, 0.5F, 0, CT_EDGE_BOUNCE}, 0, -9, 0, 96},
    {{0, 9, 64, 640, 0, 0, 0, CT_EDGE_BOUNCE}, 1, 10, 64, 0},
    {{0, 0, 64000, 0, 0, 1, 0, CT_EDGE_BOUNCE}, -10, 0, -64000, 0},
    {{50, 0, -64, 0, 0, 0, 0, CT_EDGE_BOUNCE}, 10, 0, -64, 0},
    {{11, 0, 64, 0, 0, 0, 2, CT_EDGE_WRAP}, 12, 0, 64, 0},
    {{0, -12, 0, -64, 0, 0, 2, CT_EDGE_WRAP}, 0, 11, 0, -64},
};

// Five of each, so that one moves alone and the others as a vector.
TEST_ROWS(bodies_move_and_meet_the_bounds, COUNT_OF(MOVES)) {
    Fixture *f = new_world(5);
    CT(f, bounds, -10, -10, 20, 20);
    Body *bodies[5];
    for (int i = 0; i < 5; i++) {
        *(bodies[i] = fixture_get(f, fixture_spawn(f, 0, 0), ID_BODY)) = MOVES[row].before;
    }
    fixture_begin(f);
    for (int i = 0; i < 5; i++) {
        ck_assert_msg(bodies[i]->x == MOVES[row].x && bodies[i]->y == MOVES[row].y &&
                          bodies[i]->vx == MOVES[row].vx && bodies[i]->vy == MOVES[row].vy,
                      "%d is at %g, %g going %g, %g", i, bodies[i]->x, bodies[i]->y, bodies[i]->vx,
                      bodies[i]->vy);
    }
}

static const struct {
    uint32_t tick_rate;
    float seconds;
} LIFETIMES[] = {{60, 0.125F}, {37, 15.9F},     {240, 16},  {60, 600},
                 {144, 1000},  {240, 1800.01F}, {10, 86400}};

TEST_ROWS(a_lifetime_ends_on_time_however_long_it_is, COUNT_OF(LIFETIMES)) {
    Fixture *f = fixture_new();
    f->config.settings.tick_rate = LIFETIMES[row].tick_rate;
    fixture_load_world(f);
    World *world = &f->console.kit.world;
    *(Lifetime *)fixture_add(f, CT(f, create), ID_LIFETIME) = (Lifetime){LIFETIMES[row].seconds};
    double due = (double)LIFETIMES[row].seconds * LIFETIMES[row].tick_rate;
    int ticks = 0;
    for (; !world->doomed_count && ticks < 2 * due; ticks++) {
        lifetimes_pass(world);
    }
    ck_assert_double_eq_tol(ticks, due, 1);
}

TEST(vectors_and_single_bodies_give_the_same_bits_and_one_nan) {
    static const float ODD[] = {NAN,    -NAN,  INFINITY, -INFINITY, -0.0F, 0,
                                1e-42F, 3e38F, 1,        -7,        0.3F};
    Fixture *f = new_world(5);
    CT(f, bounds, -5, -5, 10, 10);
    Body *bodies = fixture_get(f, fixture_spawn(f, 0, 0), ID_BODY);
    for (int i = 0; i < 4; i++) {
        fixture_spawn(f, 0, 0);
    }
    for (int round = 0; round < 5000; round++) {
        float v[7];
        for (int i = 0; i < 7; i++) {
            v[i] = ODD[random_u32() % COUNT_OF(ODD)];
        }
        bodies[4] = bodies[round % 4] =
            (Body){v[0], v[1], v[2], v[3], v[4], v[5], v[6], random_u32() % 3};
        fixture_begin(f);
        assert_quietly(bytes_equal((Bytes){(uint8_t *)&bodies[4], sizeof(Body)},
                                   (Bytes){(uint8_t *)&bodies[round % 4], sizeof(Body)}),
                       "round %d", round);
        for (const float *value = &bodies[4].x; value < &bodies[4].gravity; value++) {
            assert_quietly(!isnan(*value) || get_u32((const uint8_t *)value) == 0x7FC00000,
                           "round %d", round);
        }
    }
}

static Handle show(Fixture *f, float x, float y, Look look) {
    Handle entity = fixture_spawn(f, x, y);
    look.asset = sprite;
    *(Look *)fixture_add(f, entity, ID_SPRITE) = look;
    return entity;
}

static int column_of(Fixture *f, int32_t alpha, int y) {
    render(&f->renderer, &f->console.list, alpha);
    for (int x = 0; x < f->renderer.canvas.width; x++) {
        if (fixture_pixel(f, x, y)) {
            return x;
        }
    }
    return -1;
}

TEST(entities_draw_by_layer_then_depth_then_age) {
    Fixture *f = new_world(200);
    const Look PAIRS[][2] = {{{.frame = 1, .layer = 1, .depth = -5}, {.depth = 9}},
                             {{.frame = 1, .depth = -1}, {.depth = -2}},
                             {{.depth = 0}, {.frame = 1, .depth = -0.0F}},
                             {{.frame = 1, .by_y = 1}, {.depth = 2.5F}},
                             {{.frame = 1}, {.hidden = 1}}};
    for (int copy = 0; copy < 20; copy++) {
        for (size_t i = 0; i < 2 * COUNT_OF(PAIRS); i++) {
            show(f, (float)copy, (float)(int)(i / 2), PAIRS[i / 2][i % 2]);
        }
        fixture_begin(f);
        render(&f->renderer, &f->console.list, ALPHA_ONE);
        for (int y = 0; y < (int)COUNT_OF(PAIRS); y++) {
            ck_assert_msg(fixture_pixel(f, 0, y) == 2 && fixture_pixel(f, copy, y) == 2,
                          "row %d of %d", y, copy);
        }
    }
}

TEST(a_flash_hides_a_sprites_colours_and_runs_out) {
    Fixture *f = new_world(2);
    show(f, 0, 0, (Look){.frame = 1, .flash_ticks = 3, .flash_colour = 40});
    show(f, 1, 0, (Look){.frame = 1});
    for (int tick = 0; tick < 4; tick++) {
        fixture_begin(f);
        render(&f->renderer, &f->console.list, ALPHA_ONE);
        ck_assert(fixture_pixel(f, 0, 0) == (tick < 2 ? 40 : 2) && fixture_pixel(f, 1, 0) == 2);
    }
}

TEST(entities_slide_but_not_from_a_spawn_a_teleport_or_a_wrap) {
    Fixture *f = new_world(1);
    Handle entity = show(f, 20, 0, (Look){0});
    Body *body = fixture_get(f, entity, ID_BODY);
    body->vx = 8 * 64;
    fixture_begin(f);
    ck_assert_int_eq(column_of(f, 0, 0), 28);
    fixture_begin(f);
    ck_assert(column_of(f, 0, 0) == 28 && column_of(f, ALPHA_ONE / 2, 0) == 32 &&
              column_of(f, ALPHA_ONE, 0) == 36);
    CT(f, teleport, entity, 38, 0);
    fixture_begin(f);
    ck_assert_int_eq(column_of(f, 0, 0), 46);
    CT(f, bounds, 40, -1, 10, 2);
    body->edge = CT_EDGE_WRAP;
    fixture_begin(f);
    ck_assert_int_eq(column_of(f, 0, 0), 44);

    CT(f, destroy, entity);
    fixture_begin(f);
    ck_assert_int_eq(column_of(f, 0, 0), -1);
    show(f, 47, 0, (Look){0});
    fixture_begin(f);
    ck_assert_int_eq(column_of(f, 0, 0), 47);
}

TEST(what_is_out_of_view_takes_no_draw_and_what_slides_out_is_kept) {
    Fixture *f = new_world(3);
    CT(f, camera, -1000, -1000);
    show(f, 5, 5, (Look){0});
    ((Body *)fixture_get(f, show(f, -985, -1000, (Look){0}), ID_BODY))->vx = -12 * 64;
    fixture_begin(f);
    fixture_begin(f);
    ck_assert_uint_eq(f->console.list.count, 1);
    ck_assert(column_of(f, 0, 0) == 3 && column_of(f, ALPHA_ONE, 0) == -1);
}

TEST(particles_fly_change_colour_end_and_are_limited) {
    Fixture *f = new_world(1);
    Burst burst = {.count = 50,
                   .seconds = 0.5F,
                   .speed = 128,
                   .angle = (float)M_PI / 2,
                   .spread = 1e-3F,
                   .colours = {5, 6}};
    CT(f, emit, 10.5, 0, fixture_poke(f, &burst, sizeof burst));
    ck_assert_uint_eq(f->warnings.size, 0);
    burst.count = 1;
    CT(f, emit, 10.5, 0, fixture_poke(f, &burst, sizeof burst));
    assert_contains(buffer_string(&f->warnings), "Raise `particles`");
    uint64_t random = f->console.random;
    for (int tick = 1; tick <= 33; tick++) {
        fixture_begin(f);
        const DrawList *list = &f->console.list;
        ck_assert(tick <= 16   ? list->count == 50
                  : tick <= 24 ? list->count > 0
                               : tick < 33 || list->count == 0);
        for (const Draw *draw = list->draws; draw < list->draws + list->count; draw++) {
            assert_quietly(draw->at.x == 10 && draw->at.y >= tick / 2 - 1 && draw->at.y <= 2 * tick,
                           "tick %d", tick);
            assert_quietly(tick <= 8 ? draw->colour == 5 : tick <= 17 || draw->colour == 6,
                           "tick %d", tick);
        }
    }
    ck_assert(random == f->console.random);
}

static void churn(Fixture *f, int ticks) {
    for (int i = 0; i < 10 * ticks; i++) {
        const Pool *pool = &f->console.kit.world.pool;
        Handle one = pool_handle(pool, random_u32() % pool->capacity);
        Handle other = pool_handle(pool, random_u32() % pool->capacity);
        Body *body = fixture_get(f, one, ID_BODY);
        switch (random_int(0, 9)) {
        case 0: CT(f, destroy, one); break;
        case 1: CT(f, component_remove, one, random_int(ID_BODY, ID_OWN)); break;
        case 2: CT(f, set_parent, one, other); break;
        case 3: fixture_add(f, one, random_int(0, 1) ? ID_OWN : ID_COLLIDER); break;
        case 4: CT(f, tile_set, sprite + 1, 0, random_int(0, 1), 0, random_int(-1, 3)); break;
        case 5:
            CT(f, emit, 0, 0, fixture_poke(f, &(Burst){.count = 1, .speed = 9}, sizeof(Burst)));
            break;
        case 6:
            body ? (void)(body->vx = (float)random_int(-99, 99))
                 : (void)CT(f, scope, random_int(0, 3));
            break;
        default:
            if (pool->live < pool->capacity) {
                show(f, (float)random_int(0, 50), 0, (Look){0});
            }
        }
        if (i % 10 == 9) {
            fixture_begin(f);
        }
    }
}

static void append(void *buffer, const void *bytes, size_t size_bytes) {
    buffer_add(buffer, bytes, size_bytes);
}

typedef struct {
    Buffer parts[3];
} Stored;

static Stored store(const Kit *kit) {
    Stored stored = {0};
    world_write(&kit->world, &(StreamOut){append, &stored.parts[0]});
    particles_write(&kit->particles, &(StreamOut){append, &stored.parts[1]});
    tiles_write(&kit->tiles, &(StreamOut){append, &stored.parts[2]});
    return stored;
}

static bool restore(Kit *kit, const Stored *stored) {
    StreamIn in[3] = {{buffer_bytes(&stored->parts[0])},
                      {buffer_bytes(&stored->parts[1])},
                      {buffer_bytes(&stored->parts[2])}};
    world_read(&kit->world, &in[0]);
    particles_read(&kit->particles, &in[1]);
    tiles_read(&kit->tiles, &in[2]);
    return !in[0].failed && !in[1].failed && !in[2].failed;
}

TEST(a_stored_world_goes_on_as_the_first_does) {
    Fixture *first = new_world(24);
    Fixture *second = new_world(24);
    for (int round = 0; round < 100; round++) {
        churn(first, 5);
        churn(second, 5);
        Stored stored = store(&first->console.kit);
        ck_assert(restore(&second->console.kit, &stored));
        memcpy(second->console.vm.memory, first->console.vm.memory, first->console.vm.memory_size);
        for (int tick = 0; tick < 3; tick++) {
            ck_assert_uint_eq(fixture_spawn(first, 1, 1), fixture_spawn(second, 1, 1));
            ck_assert_uint_eq(CT(first, component_notice, ID_OWN, 0),
                              CT(second, component_notice, ID_OWN, 0));
            fixture_begin(first);
            fixture_begin(second);
            ck_assert(state_hash(&first->console) == state_hash(&second->console));
            ck_assert_int_eq(column_of(first, 999, 0), column_of(second, 999, 0));
        }
    }
}

// The sanitizers judge, and an endless loop would time out.
TEST(a_damaged_world_is_refused_or_sound) {
    Fixture *f = new_world(24);
    churn(f, 30);
    Stored good = store(&f->console.kit);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        Buffer *part =
            &good.parts[round % 8 < 6 || !good.parts[2].size ? round % 8 / 6 : round % 8 - 5];
        uint8_t *word = part->data + random_u32() % (part->size / 4) * 4;
        uint32_t was = get_u32(word);
        put_u32(word,
                random_int(0, 2) ? (uint32_t)random_int(0, 26) : was ^ 1U << random_int(0, 31));
        refused += !restore(&f->console.kit, &good);
        put_u32(word, was);
        for (uint32_t slot = 0; slot < 24; slot++) {
            CT(f, teleport, pool_handle(&f->console.kit.world.pool, slot), 3, 3);
            CT(f, destroy, pool_handle(&f->console.kit.world.pool, random_u32() % 200));
            fixture_add(f, CT(f, create), random_int(ID_BODY, ID_OWN));
        }
        fixture_begin(f);
        fixture_end(f, 0);
    }
    ck_assert_int_gt(refused, 500);
}

TEST(a_cart_without_the_kit_carries_none_of_it) {
    write_game("void cart_tick(void) { ct_rect(0, 0, 9, 9, 1); }");
    shell_ok("cartty pack game");
    Cart cart;
    Error err;
    Fixture *f = fixture_new();
    ck_assert(cart_open(&cart, read_file("game.cart"), &err));
    f->config.settings = cart.settings;
    fixture_load(f, cart.code);
    ck_assert_uint_eq(f->console.module.import_count, 1);
    ck_assert_uint_lt(cart.code.size, 300);
    ck_assert(!f->console.entries[ENTRY_PHASE] && !kit_has_world(&f->console.kit) &&
              !f->console.kit.tiles.copies);
}
