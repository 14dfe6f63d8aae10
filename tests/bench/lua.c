// Games in Lua: the language beside Debian's own lua5.4, and a crowd of tables with its garbage.
// The rows that have twins for C are beside those, in drawing.c, footprint.c and reload.c.
#include <math.h>
#include <stdlib.h>

#include "kernel/history/timeline.h"
#include "tests/bench/bench.h"
#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/os/new_file.h"
#include "tools/pack/files/source.h"

#define WORKLOADS "tests/bench/lua"

enum { ROUNDS = 5, CROWD_TICKS = 300, CROWD_PLAYS = 3 };

static void keep_log(void *fixture, Bytes line) {
    buffer_format(&((Fixture *)fixture)->log, "%.*s\n", WORD_ARGS(line));
}

static Fixture *load(Bytes image, Arena *block) {
    Fixture *f = heap_take(1, sizeof *f);
    Error err;
    ENSURE(cart_open(&f->cart, image, &err) &&
           console_load(&f->console, &f->cart, (ConsoleHost){.user = f, .log = keep_log}, block,
                        &err));
    f->renderer = renderer_take(block, &f->cart);
    return f;
}

Fixture *bench_lua_game(const char *code, const char *settings, const char *sprite, Arena *block) {
    const char *dir = bench_path("lua-game");
    Error err;
    ENSURE(system(heap_format("rm -rf '%s' && mkdir -p '%s/assets'", dir, dir)) == 0);
    ENSURE(file_save(path_join(dir, "main.lua"), bytes_of_string(code), &err) &&
           file_save(path_join(dir, "cart.ini"), bytes_of_string(settings), &err) &&
           file_save(path_join(dir, "assets/art.sprite"), bytes_of_string(sprite), &err));
    ENSURE(system(heap_format("'%s' pack '%s' -o '%s.cart' > /dev/null", bench_path("../cartty"),
                              dir, dir)) == 0);
    Fixture *f = load(bench_file("lua-game.cart"), block);
    ENSURE(console_start(&f->console, 1));
    return f;
}

static void tick(void *fixture) {
    ENSURE(console_tick(&((Fixture *)fixture)->console, &(InputRecord){0}));
}

// Its own clock leaves out the start of the process, as ours leaves out that of the cart.
static double seconds_in_lua(const char *path, const char **printed) {
    const char *output = bench_path("lua-game.out");
    ENSURE(
        system(heap_format("lua5.4 -e 'local f = loadfile(\"%s\"); local start = os.clock(); f(); "
                           "print(os.clock() - start)' > '%s'",
                           path, output)) == 0);
    const char *text = (const char *)bench_file("lua-game.out").data;
    const char *second = strchr(text, '\n') + 1;
    *printed = heap_format("%.*s", (int)(second - text), text);
    return strtod(second, NULL);
}

static double race_workload(const char *name) {
    const char *path = path_join(WORKLOADS, name);
    Buffer code;
    ENSURE(source_peek(path, &code));
    Arena block = block_map();
    Fixture *f = bench_lua_game(heap_format("function cart_tick()\n%s\nend", buffer_string(&code)),
                                "[limits]\ninstructions = 4000M", "1", &block);
    double ours = INFINITY;
    double theirs = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        const char *printed = NULL;
        Contender cart = {tick, f};
        f->log = (Buffer){0};
        bench_race(&cart, 1, 1);
        ours = fmin(ours, cart.seconds);
        theirs = fmin(theirs, seconds_in_lua(path, &printed));
        ENSURE(!strcmp(buffer_string(&f->log), printed));
    }
    block_unmap(&block);
    printf("  %-9s %6.1f ms; lua5.4 %6.1f ms; %.2f times\n", path_stem(name), ours * 1e3,
           theirs * 1e3, ours / theirs);
    return ours / theirs;
}

static void race_workloads(void) {
    Strings names;
    double logs = 0;
    ENSURE(source_peek_names(WORKLOADS, &names, &(Error){0}));
    EACH(name, &names) {
        logs += log(race_workload(*name));
    }
    bench_at_most("times Debian's lua5.4, geometric mean", exp(logs / (double)names.count), 2);
}

typedef struct {
    Fixture *fixture;
    Timeline timeline;
} Crowd;

static void tick_and_draw(void *user) {
    Crowd *crowd = user;
    ENSURE(timeline_tick(&crowd->timeline, &(InputRecord){0}));
    render(&crowd->fixture->renderer, &crowd->fixture->console.list, ALPHA_ONE);
}

// Each play has the same ticks, so the least that one took is its own cost, and not the machine's.
static void play_crowd(void) {
    double seconds[CROWD_TICKS];
    for (int play = 0; play < CROWD_PLAYS; play++) {
        Arena block = block_map();
        Crowd *crowd = heap_take(1, sizeof *crowd);
        crowd->fixture = load(bench_file("tables.cart"), &block);
        Console *console = &crowd->fixture->console;
        RewindDesc rewind = {REWIND_MOST_BYTES, false, monotonic_ns};
        Arena past = block_of(rewind_space_bytes(console, rewind.limit_bytes));
        timeline_init(&crowd->timeline, &(TimelineDesc){console, &block, false, rewind, &past});
        ENSURE(timeline_start(&crowd->timeline, 1, (Bytes){0}));
        for (int i = 0; i < CROWD_TICKS; i++) {
            Contender one = {tick_and_draw, crowd};
            bench_race(&one, 1, 1);
            seconds[i] = play ? fmin(seconds[i], one.seconds) : one.seconds;
        }
        ENSURE(rewind_reach(&crowd->timeline.rewind, console) > 0);
        block_unmap(&past);
        block_unmap(&block);
    }
    printf("5,000 tables with garbage, and rewind on\n");
    bench_at_most("  the median tick and frame, ms", bench_median(seconds, CROWD_TICKS) * 1e3, 8);
    bench_at_most("  the slowest, ms", seconds[CROWD_TICKS - 1] * 1e3, 8);
}

void bench_lua(void) {
    race_workloads();
    bench_lua_sprites();
    play_crowd();
    bench_lua_reload();
}
