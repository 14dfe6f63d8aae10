// What could grow faster than its size, at one size and at ten times that; and the longest tick
// that the default budget allows.
#include "kernel/history/state.h"
#include "tests/bench/bench.h"
#include "tests/fuzz/strain.h"
#include "tests/support/block.h"

static void race_sizes(const char *what, void (*run)(void *), void *small, void *large,
                       double most) {
    Contender race[] = {{run, small}, {run, large}};
    bench_race(race, 2, 15);
    printf("%s: %.2f ms, and %.2f at ten times the size\n", what, race[0].seconds * 1e3,
           race[1].seconds * 1e3);
    bench_at_most("  times as long", race[1].seconds / race[0].seconds, most);
}

static Console *start_queries(uint8_t way, uint32_t colliders) {
    Arena arena = bench_arena();
    Cart *cart = heap_take(1, sizeof *cart);
    Console *console = heap_take(1, sizeof *console);
    Error err;
    ENSURE(cart_open(cart, bench_file("queries.cart"), &err));
    cart->settings.entities = colliders;
    ENSURE(console_load(console, cart, (ConsoleHost){0}, &arena, &err));
    console_set_save(console, (Bytes){&way, 1});
    ENSURE(console_start(console, 1));
    return console;
}

static void tick(void *console) {
    ENSURE(console_tick(console, &(InputRecord){0}));
}

static void race_queries(void) {
    // In the order of the cart's ways. A large world outgrows the caches, hence more than ten.
    static const struct {
        const char *what;
        uint32_t colliders;
        double most;
    } WAYS[] = {{"CT_EACH_IN_RECT over 5,000 colliders", 5000, 15},
                {"5,000 colliders that each move and then ask", 5000, 15},
                {"20,000 ct_entity_at in a pile of 1,024", 1024, 2}};
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        race_sizes(WAYS[way].what, tick, start_queries((uint8_t)way, WAYS[way].colliders),
                   start_queries((uint8_t)way, 10 * WAYS[way].colliders), WAYS[way].most);
    }
}

static Console *start_with_changed_map(int columns, int rows) {
    Fixture *f = fixture_new();
    fixture_map(f, fixture_sprite(f, 1, 1, 1, (uint8_t[]){1}), columns, rows,
                heap_take((size_t)columns * rows, sizeof(uint32_t)));
    fixture_load(f, EMPTY_MODULE);
    tiles_init(&f->console.kit.tiles, &f->cart, block_arena());
    tiles_set(&f->console.kit.tiles, 1, (uint32_t)columns, 1);
    return &f->console;
}

// As recording and rewinding do.
static void store_and_restore(void *console) {
    static uint8_t state[64 * KIB];
    for (int i = 0; i < 100; i++) {
        uint8_t *end = state;
        StreamOut out = stream_into(&end);
        Error err;
        ENSURE(state_size(console) <= sizeof state);
        state_write(console, &out);
        ENSURE(state_read(console, (Bytes){state, out.size_bytes}, &err));
    }
}

static void find_longest_tick(void) {
    enum { SCRIPTS = 3000, GLANCE = 200000, LONG_LOOK = 4000000, TRIES = 3 };
    Strain longest = {0};
    for (uint32_t i = 0; i < SCRIPTS; i++) {
        Bytes script = {(const uint8_t *)&i, sizeof i};
        Strain strain = strain_run(script, GLANCE);
        for (int try = 0; try < TRIES && strain.seconds > longest.seconds; try++) {
            strain = strain_run(script, LONG_LOOK);
        }
        longest = strain.seconds > longest.seconds ? strain : longest;
    }
    printf("of 3,000 loops of host calls, the slowest for its budget is: %s\n", longest.calls);
    bench_at_most("  its tick with the default budget, times a quarter of a second",
                  longest.seconds / 0.25, 1);
}

void bench_scaling(void) {
    race_queries();
    race_sizes("100 states stored and restored, with one changed tile of 160,000",
               store_and_restore, start_with_changed_map(400, 400),
               start_with_changed_map(4000, 400), 2);
    find_longest_tick();
}
