// The console's own systems, beside plain C and beside the clock.
#include <stdlib.h>

#include "kernel/world/bodies.h"
#include "tests/bench/bench.h"
#include "tests/support/block.h"
#include "tests/support/games.h"

enum { BODIES = 50000, STEPS = 100, TICKS = 10 };

typedef struct {
    Cart cart;
    Console console;
    Renderer renderer;
    Script script;
    InputQueue queue;
    int ticks; // In a round.
} Game;

// The two together outgrow the player's block.
static Game *start(const char *name, const Workers *workers) {
    Arena arena = bench_arena();
    Game *game = heap_take(1, sizeof *game);
    Error err;
    ENSURE(cart_open(&game->cart, bench_file(name), &err));
    ENSURE(
        console_load(&game->console, &game->cart, (ConsoleHost){.workers = workers}, &arena, &err));
    game->renderer = renderer_take(&arena, &game->cart);
    ENSURE(arena_check(&arena, &err) && console_start(&game->console, 1));
    game->ticks = TICKS;
    return game;
}

static void play(void *user) {
    Game *game = user;
    for (int i = 0; i < game->ticks; i++) {
        InputRecord record = {0};
        script_feed(&game->script, game->console.ticks, &game->queue);
        input_take(&game->queue, &record);
        ENSURE(console_tick(&game->console, &record));
        render(&game->renderer, &game->console.list, ALPHA_ONE);
    }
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

// The peer is the same room with neither darkness nor lights, which holding A gives.
void bench_light(void) {
    Game *lit = start("lights.cart", NULL);
    Game *plain = start("lights.cart", NULL);
    Arena arena = bench_arena();
    Error err;
    ENSURE(script_load(&plain->script, "tests/bench/carts/lights/unlit.input", &arena, &err));
    Contender race[] = {{play, lit}, {play, plain}};
    bench_race(race, 2, 200);
    ENSURE(lit->console.list.shades && !plain->console.list.shades);
    printf(
        "a tick and a frame of a room at 320x180 take %.1f us, and with eight lights %.1f times that\n",
        race[1].seconds / TICKS * 1e6, race[0].seconds / race[1].seconds);
    bench_at_most("the room with eight lights, ms", race[0].seconds / TICKS * 1e3, 0.2);
}

void bench_kit(void) {
    Game *swarm = start("../carts/swarm.cart", NULL);
    race_movement(&swarm->console.kit.world);
    Game *crowd = start("crowd.cart", NULL);
    Contender race[] = {{play, swarm}, {play, crowd}};
    // Rounds of like length, or the shorter would more often find a quiet moment.
    swarm->ticks = 8, crowd->ticks = 2;
    bench_race(race, 2, 40);
    race[0].seconds /= swarm->ticks, race[1].seconds /= crowd->ticks;
    ENSURE(swarm->console.list.count >= BODIES && crowd->console.list.count >= 4 * BODIES);
    printf("a tick and a frame of the swarm take %.1f ms; with 200,000 entities, %.1f\n",
           race[0].seconds * 1e3, race[1].seconds * 1e3);
    bench_at_least("the swarm on one core, times real time", 1 / race[0].seconds / 60, 1);
    bench_at_most("200,000 entities, times 50,000", race[1].seconds / race[0].seconds, 5);
}

static void play_one_of(void *games, uint32_t number) {
    play(((Game **)games)[number]);
}

// What this machine's two cores can give just now: two games that share nothing.
static void play_side_by_side(void *games) {
    shared_workers(2)->share(shared_workers(2), play_one_of, games, 2);
}

static Game *start_scripted(const char *name, const Workers *workers, int ticks) {
    Game *game = start(heap_format("../carts/%s.cart", name), workers);
    game->script = bench_script(name);
    game->ticks = ticks;
    return game;
}

// All play the same ticks, and are compared round by round, so that neither a game's changing load
// nor a noisy moment favours one. Gives the median of how many times as fast two threads are.
static double race_threads(const char *name, int ticks) {
    enum { ROUNDS = 101, ALONE = 0, SHARED, APART, WAYS };
    Game *alone = start_scripted(name, NULL, ticks);
    Game *shared = start_scripted(name, shared_workers(2), ticks);
    Game *apart[] = {start_scripted(name, NULL, ticks), start_scripted(name, NULL, ticks)};
    Contender ways[WAYS] = {{play, alone}, {play, shared}, {play_side_by_side, apart}};
    double ratios[ROUNDS];
    double limits[ROUNDS];
    double seconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int turn = 0; turn < WAYS; turn++) {
            bench_race_by_wall(&ways[(round + (round % 2 ? WAYS - turn : turn)) % WAYS], 1, 1);
        }
        seconds[round] = ways[ALONE].seconds;
        ratios[round] = ways[ALONE].seconds / ways[SHARED].seconds;
        limits[round] = 2 * ways[ALONE].seconds / ways[APART].seconds;
    }
    ENSURE(draw_list_digest(&alone->console.list) == draw_list_digest(&shared->console.list));
    printf("%s: a tick and a frame take %.1f us on one thread; two games side by side gain %.2f\n",
           name, bench_median(seconds, ROUNDS) / ticks * 1e6, bench_median(limits, ROUNDS));
    return bench_median(ratios, ROUNDS);
}

static double spared_seconds;

typedef struct {
    void (*task)(void *user, uint32_t number);
    void *user;
    uint32_t number;
} Task;

static void run_task(void *user) {
    const Task *task = user;
    task->task(task->user, task->number);
}

// Runs them in turn, and notes what another core would have taken off this one.
static void share_on_paper(const Workers *workers, void (*task)(void *user, uint32_t number),
                           void *user, uint32_t count) {
    double longest = 0;
    for (uint32_t number = 0; number < count; number++) {
        Contender one = {run_task, &(Task){task, user, number}};
        bench_race(&one, 1, 1);
        spared_seconds += one.seconds;
        longest = one.seconds > longest ? one.seconds : longest;
    }
    spared_seconds -= longest;
}

// From CPU time, so it holds on a busy machine too. It leaves out waking, and the caches.
static double gain_on_paper(const char *name) {
    static const Workers ON_PAPER = {2, share_on_paper};
    Contender game = {play, start(name, &ON_PAPER)};
    double gains[21];
    for (size_t round = 0; round < COUNT_OF(gains); round++) {
        spared_seconds = 0;
        bench_race(&game, 1, 1);
        gains[round] = game.seconds / (game.seconds - spared_seconds);
    }
    return bench_median(gains, COUNT_OF(gains));
}

void bench_threads(void) {
    enum { HEAVY_TICKS = 8, LIGHT_TICKS = 80 };
    double load = 0;
    getloadavg(&load, 1);
    printf("load average %.1f; this part needs two idle cores\n", load);
    printf("the swarm's critical path allows %.2f times as fast on two\n",
           gain_on_paper("../carts/swarm.cart"));
    for (size_t i = 0; i < COUNT_OF(GAMES); i++) {
        bool is_swarm = i >= LIGHT_GAMES;
        double ratio = race_threads(GAMES[i], is_swarm ? HEAVY_TICKS : LIGHT_TICKS);
        // Two runs of the very same code differ by a few percent.
        bench_at_least("  times as fast on two", ratio, is_swarm ? 1.4 : 0.97);
    }
}
