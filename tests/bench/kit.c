// The console's own systems, beside plain C and beside the clock.
#include "kernel/world/bodies.h"
#include "tests/bench/bench.h"

enum { BODIES = 50000, STEPS = 100, TICKS = 10 };

typedef struct {
    Cart cart;
    Console console;
    Renderer renderer;
} Game;

// The two together outgrow the player's block.
static Game *start(const char *name) {
    enum { BLOCK_BYTES = BLOCK_MIB * MIB };
    uint8_t *block = heap_take(BLOCK_BYTES + ARENA_ALIGN, 1);
    Arena arena;
    arena_init(&arena, block + -(uintptr_t)block % ARENA_ALIGN, BLOCK_BYTES);
    Game *game = heap_take(1, sizeof *game);
    Error err;
    ENSURE(cart_open(&game->cart, bench_file(name), &err) &&
           console_load(&game->console, &game->cart, (ConsoleHost){0}, &arena, &err));
    game->renderer = renderer_take(&arena, &game->cart);
    ENSURE(arena_check(&arena, &err) && console_start(&game->console, 1));
    return game;
}

static void play(void *user) {
    Game *game = user;
    for (int i = 0; i < TICKS; i++) {
        ENSURE(console_tick(&game->console, &(InputRecord){0}));
        render(&game->renderer, &game->console.list, ALPHA_ONE);
    }
    ENSURE(game->console.list.count >= game->cart.settings.entities);
}

static void move_bodies(void *world) {
    for (int i = 0; i < STEPS; i++) {
        bodies_move(world);
    }
}

// The least that moves and bounces: no gravity, radius or choice of edge.
typedef struct {
    float x[BODIES], y[BODIES], vx[BODIES], vy[BODIES];
    float w, h, dt;
} Plain;

static void move_plain(void *user) {
    Plain *p = user;
    const float w = p->w, h = p->h, dt = p->dt;
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < BODIES; i++) {
            p->x[i] += p->vx[i] * dt;
            p->y[i] += p->vy[i] * dt;
            if (p->x[i] < 0 || p->x[i] > w) {
                p->vx[i] = -p->vx[i];
            }
            if (p->y[i] < 0 || p->y[i] > h) {
                p->vy[i] = -p->vy[i];
            }
        }
    }
}

static void race_movement(World *world) {
    ENSURE(world->builtins[BUILTIN_BODY]->count == BODIES);
    static Plain plain;
    plain.w = world->bounds.right, plain.h = world->bounds.bottom, plain.dt = world->tick_seconds;
    const Body *bodies = world_items(world, BUILTIN_BODY);
    for (int i = 0; i < BODIES; i++) {
        plain.x[i] = bodies[i].x, plain.vx[i] = bodies[i].vx;
        plain.y[i] = bodies[i].y, plain.vy[i] = bodies[i].vy;
    }
    Contender race[] = {{move_bodies, world}, {move_plain, &plain}};
    bench_race(race, 2, 30);
    printf("50,000 bodies move and bounce in %.0f us; plain arrays in %.0f\n",
           race[0].seconds / STEPS * 1e6, race[1].seconds / STEPS * 1e6);
    bench_at_most("times plain arrays", race[0].seconds / race[1].seconds, 1.5);
}

void bench_kit(void) {
    Game *swarm = start("../carts/swarm.cart");
    race_movement(&swarm->console.kit.world);
    Contender race[] = {{play, swarm}, {play, start("crowd.cart")}};
    bench_race(race, 2, 10);
    printf("a tick and a frame of the swarm take %.1f ms; with 200,000 entities, %.1f\n",
           race[0].seconds / TICKS * 1e3, race[1].seconds / TICKS * 1e3);
    bench_at_least("the swarm on one core, times real time", TICKS / race[0].seconds / 60, 1);
    bench_at_most("200,000 entities, times 50,000", race[1].seconds / race[0].seconds, 5);
}
