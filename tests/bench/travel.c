// Fast-forward against the clock, and what rewinding costs.
#include <unistd.h>

#include "gfx/backend/headless.h"
#include "kernel/console/loop.h"
#include "kernel/history/timeline.h"
#include "tests/bench/bench.h"
#include "tests/support/block.h"
#include "tests/support/games.h"

enum { SECONDS = 60 };

typedef struct {
    Cart cart;
    Console console;
    Timeline timeline;
    Script script;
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

// Through the loop.
static void play_a_minute(void *user) {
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
                          .tick_limit = SECONDS * game->cart.settings.tick_rate + 1,
                          .tick = tick,
                          .user = &game->timeline},
              0);
    for (LoopStep step; (step = loop_step(&loop, loop_deadline(&loop), &err)) != LOOP_FINISHED;) {
        ENSURE(step == LOOP_TICKED);
        script_feed(&script, game->console.ticks, &inbox.input);
    }
}

static Game *load(const char *name, bool rewinds, Arena *arena) {
    Game *game = heap_take(1, sizeof *game);
    Error err;
    ENSURE(cart_open(&game->cart, bench_file(heap_format("../carts/%s.cart", name)), &err) &&
           console_load(&game->console, &game->cart, (ConsoleHost){0}, arena, &err));
    game->script = bench_script(name);
    timeline_init(&game->timeline, &(TimelineDesc){&game->console, arena, rewinds, false});
    return game;
}

static void rewind_a_second(void *user) {
    Game *game = user;
    for (uint32_t i = 0; i < game->cart.settings.tick_rate; i++) {
        ENSURE(timeline_rewind(&game->timeline, 1) == 1);
    }
}

static void measure(const char *name) {
    Game *game = load(name, true, block_arena());
    Contender race[] = {{play_a_minute, game}, {play_a_minute, load(name, false, block_arena())}};
    bench_race(race, 2, 5);
    const Rewind *rewind = &game->timeline.rewind;
    double bytes = REWIND_CHAPTERS * sizeof(Journal);
    for (uint32_t i = 0; i < rewind->count; i++) {
        bytes += rewind->chapters[(rewind->oldest + i) % REWIND_CHAPTERS].size;
    }
    ENSURE(rewind_reach(rewind, &game->console) == SECONDS * game->cart.settings.tick_rate);
    bench_at_least(heap_format("%s, fast-forward with rewind on, times real time", name),
                   SECONDS / race[0].seconds, 200);
    bench_at_most(heap_format("%s, 60 s of rewind, MiB", name), bytes / MIB, 8);
    bench_at_most(heap_format("%s, what keeping them adds, %% of a core", name),
                  (race[0].seconds - race[1].seconds) / SECONDS * 100, 2);
    Contender back = {rewind_a_second, game};
    bench_race(&back, 1, 5);
    printf("%s, while rewinding, %% of a core: %.2f\n", name, back.seconds * 100);
    arena_rewind(block_arena(), 0);
}

static double resident_kib(void) {
    return bench_status_mib(getpid(), "RssAnon") * KIB;
}

static const uint8_t *newest_chapter(const Rewind *rewind) {
    return rewind->chapters[(rewind->oldest + rewind->count - 1) % REWIND_CHAPTERS].bytes;
}

static void measure_long_run(const char *name) {
    enum { TICKS = 1000000 };
    Arena untouched = bench_arena();
    Game *game = load(name, true, &untouched);
    const Rewind *rewind = &game->timeline.rewind;
    ENSURE(timeline_start(&game->timeline, 1, (Bytes){0}));
    static InputQueue queue;
    double when_full = 0;
    for (uint32_t ticks = 0; ticks < TICKS; ticks++) {
        InputRecord record = {0};
        run_and_jump(&queue, ticks);
        input_take(&queue, &record);
        ENSURE(timeline_tick(&game->timeline, &record));
        if (when_full == 0 && rewind->oldest && newest_chapter(rewind) == rewind->buffer) {
            when_full = resident_kib();
            printf("%s fills the rewind buffer at tick %u\n", name, ticks);
        }
    }
    // A later lap of the ring may end a little nearer to the buffer's end than the first did.
    bench_at_most("resident memory gained from then to a million ticks, KiB",
                  resident_kib() - when_full, 32);
}

void bench_travel(void) {
    measure_long_run("lamplighter");
    for (int i = 0; i < LIGHT_GAMES; i++) {
        measure(GAMES[i]);
    }
}
