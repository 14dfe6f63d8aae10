// Fast-forward against the clock, and what rewinding and rollback cost.
#include <unistd.h>

#include "gfx/backend/headless.h"
#include "kernel/console/loop.h"
#include "kernel/history/rollback.h"
#include "tests/bench/bench.h"
#include "tests/support/games.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"

enum { SECONDS = 60 };

// What version 1 took for a minute of each of its light games, in whole snapshots.
static const double VERSION_1_MIB[] = {4.9, 3.9, 6.5, 1.9};

typedef enum { KEEPS_NONE, KEEPS_PAST, KEEPS_EACH_TICK } Keeping;

typedef struct {
    Arena block;
    Arena past;
    Cart cart;
    Console console;
    Timeline timeline;
    Rollback rollback;
    Script script;
    InputQueue queue;
    uint32_t seconds;
} Game;

static bool tick(void *timeline, const InputRecord *record) {
    return timeline_tick(timeline, record);
}

// A player who runs to and fro and keeps pressing A.
static void run_and_jump(InputQueue *queue, uint32_t ticks) {
    input_button(queue, SOURCE_KEYS, 0, CT_A, ticks % 40 < 5);
    input_button(queue, SOURCE_KEYS, 0, CT_RIGHT, ticks % 300 < 200);
    input_button(queue, SOURCE_KEYS, 0, CT_LEFT, ticks % 300 >= 200);
}

static uint32_t rate_of(const Game *game) {
    return game->cart.settings.tick_rate;
}

// From the start, through the loop.
static void play(void *user) {
    static Inbox inbox;
    Game *game = user;
    Error err;
    Loop loop;
    inbox = (Inbox){0};
    Script script = game->script;
    ENSURE(timeline_start(&game->timeline, 1, (Bytes){0}));
    loop_init(&loop,
              &(LoopDesc){.console = &game->console,
                          .screen = {&HEADLESS_BACKEND, NULL, &inbox},
                          .tick_limit = game->seconds * rate_of(game) + 1,
                          .tick = tick,
                          .user = &game->timeline},
              0);
    for (LoopStep step; (step = loop_step(&loop, loop_deadline(&loop), &err)) != LOOP_FINISHED;) {
        ENSURE(step == LOOP_TICKED);
        script_feed(&script, game->console.ticks, &inbox.input);
    }
}

static Game *load_image(Bytes image, Keeping keeping) {
    Game *game = heap_take(1, sizeof *game);
    Error err;
    game->block = block_map();
    game->seconds = SECONDS;
    ENSURE(cart_open(&game->cart, image, &err) &&
           console_load(&game->console, &game->cart, (ConsoleHost){0}, &game->block, &err));
    RewindDesc rewind = {keeping ? REWIND_MOST_BYTES : 0, keeping == KEEPS_EACH_TICK, monotonic_ns};
    game->past = block_of(rewind_space_bytes(&game->console, rewind.limit_bytes));
    rollback_init(&game->rollback, &game->timeline, &game->block);
    timeline_init(&game->timeline,
                  &(TimelineDesc){&game->console, &game->block, false, rewind, &game->past});
    return game;
}

static Game *load(const char *name, Keeping keeping) {
    Game *game = load_image(bench_file(heap_format("../carts/%s.cart", name)), keeping);
    game->script = bench_script(name);
    return game;
}

static void unload(Game *game) {
    block_unmap(&game->block);
    block_unmap(&game->past);
}

static double seconds_kept(const Game *game) {
    return (double)rewind_reach(&game->timeline.rewind, &game->console) / rate_of(game);
}

static double resident_mib(void) {
    return bench_status_mib(getpid(), "RssAnon");
}

// What letting go of the past gives back.
static double resident_past_mib(Game *game) {
    double with = resident_mib();
    block_unmap(&game->past);
    return with - resident_mib();
}

static void step_back(void *game) {
    ENSURE(timeline_rewind(&((Game *)game)->timeline, 1) == 1);
}

// In CPU time, as a share of a tick's own time.
static double slowest_step_back_percent(Game *game, uint32_t steps) {
    double slowest = 0;
    for (uint32_t i = 0; i < steps; i++) {
        Contender back = {step_back, game};
        bench_race(&back, 1, 1);
        slowest = back.seconds > slowest ? back.seconds : slowest;
    }
    return slowest * rate_of(game) * 100;
}

static void run_eight_again(void *user) {
    Game *game = user;
    uint32_t first = game->console.ticks - 8;
    InputRecord records[8];
    for (uint32_t i = 0; i < 8; i++) {
        records[i] = rollback_held(&game->rollback, first + i)->record;
    }
    ENSURE(rollback_correct(&game->rollback, first, records, 8));
}

// The slowest of sixty moments, a second apart.
static double correction_ms(Game *game) {
    double slowest = 0;
    ENSURE(timeline_start(&game->timeline, 1, (Bytes){0}));
    while (game->console.ticks < SECONDS * rate_of(game)) {
        InputRecord record;
        script_feed(&game->script, game->console.ticks, &game->queue);
        input_take(&game->queue, &record);
        if (rollback_is_full(&game->rollback)) {
            rollback_confirm(&game->rollback);
        }
        ENSURE(rollback_tick(&game->rollback, &record));
        if (game->console.ticks % rate_of(game) == 0) {
            Contender again = {run_eight_again, game};
            bench_race(&again, 1, 5);
            slowest = again.seconds > slowest ? again.seconds : slowest;
        }
    }
    return slowest * 1000;
}

static void measure_light(int index) {
    Game *games[3];
    Contender race[3];
    for (Keeping keeping = KEEPS_NONE; keeping <= KEEPS_EACH_TICK; keeping++) {
        games[keeping] = load(GAMES[index], keeping);
        race[keeping] = (Contender){play, games[keeping]};
    }
    bench_race(race, 3, 5);
    Game *game = games[KEEPS_PAST];
    ENSURE(seconds_kept(game) == SECONDS);
    printf("%s\n", GAMES[index]);
    bench_at_least("  fast-forward with rewind on, times real time",
                   SECONDS / race[KEEPS_PAST].seconds, 200);
    bench_at_most("  keeping each tick, microseconds",
                  (race[KEEPS_EACH_TICK].seconds - race[KEEPS_NONE].seconds) * 1e6 /
                      (SECONDS * rate_of(game)),
                  50);
    bench_at_most("  going back 8 ticks and running them again, ms",
                  correction_ms(games[KEEPS_EACH_TICK]), 2);
    bench_at_most("  the slowest step back, % of a tick's time",
                  slowest_step_back_percent(game, 300), 100);
    bench_at_most("  resident for a minute's past, MiB", resident_past_mib(game),
                  VERSION_1_MIB[index]);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        unload(games[i]);
    }
}

static void measure_heavy(const char *name, Game *game, uint32_t seconds, double least_kept) {
    Contender playing = {play, game};
    game->seconds = seconds;
    bench_race(&playing, 1, 1);
    printf("%s\n", name);
    bench_at_most("  playing with rewind on, % of a core", playing.seconds * 100 / seconds, 100);
    bench_at_least("  seconds kept", seconds_kept(game), least_kept);
}

static void measure_large(void) {
    Game *game = load_image(bench_file("large.cart"), KEEPS_PAST);
    measure_heavy("a cart with 12 MiB in use", game, 2 * SECONDS, SECONDS);
    bench_at_most("  the slowest step back, % of a tick's time",
                  slowest_step_back_percent(game, 300), 100);
    printf("  resident for its past, MiB: %.1f\n", resident_past_mib(game));
    unload(game);
}

static void measure_swarm(void) {
    Game *game = load("swarm", KEEPS_PAST);
    measure_heavy("swarm", game, 20, 5);
    printf("  the slowest step back, %% of a tick's time: %.0f\n",
           slowest_step_back_percent(game, 60));
    bench_at_most("  resident for its past, MiB", resident_past_mib(game), 128);
    unload(game);
}

static void measure_long_run(const char *name) {
    enum { TICKS = 1000000 };
    Game *game = load(name, KEEPS_PAST);
    ENSURE(timeline_start(&game->timeline, 1, (Bytes){0}));
    double halfway_mib = 0;
    for (uint32_t ticks = 0; ticks < TICKS; ticks++) {
        InputRecord record = {0};
        run_and_jump(&game->queue, ticks);
        input_take(&game->queue, &record);
        ENSURE(timeline_tick(&game->timeline, &record));
        halfway_mib = ticks == TICKS / 2 ? resident_mib() : halfway_mib;
    }
    // A busier stretch than any before may hold a few pages more.
    bench_at_most(
        heap_format("%s, resident memory gained in the second half of a million ticks, KiB", name),
        (resident_mib() - halfway_mib) * KIB, 32);
    unload(game);
}

void bench_travel(void) {
    for (int i = 0; i < (int)COUNT_OF(VERSION_1_MIB); i++) {
        measure_light(i);
    }
    measure_large();
    measure_swarm();
    measure_long_run("lamplighter");
}
