// From saving a file to seeing the change, in the real player on a pseudo-terminal.
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/pty.h"
#include "tools/os/clock.h"

enum { ROUNDS = 7 };

static void run(const char *command) {
    ENSURE(system(command) == 0);
}

static double seconds_since(int64_t start_ns) {
    return (double)(monotonic_ns() - start_ns) / NS_PER_SECOND;
}

static Pty *watch_platformer(const char *dir, const char *options) {
    const char *cartty = bench_path("../cartty");
    run(heap_format("rm -rf '%s' && '%s' new '%s' --template platformer %s > /dev/null", dir,
                    cartty, dir, options));
    Pty *s = pty_start(
        emulator_new((Point){80, 24}),
        heap_format("XDG_DATA_HOME='%s/.data' exec '%s' run '%s' --watch --backend term --mute",
                    dir, cartty, dir));
    ENSURE(PTY_UNTIL(s, strstr(emulator_text(s->terminal), "Press Z")));
    return s;
}

static double seconds_to_show(Pty *s, const char *file, int round) {
    int64_t start_ns = monotonic_ns();
    run(heap_format("sed -i 's/Press %%s[0-9]*/Press %%s%d/' '%s'", round, file));
    ENSURE(PTY_UNTIL(s, strstr(emulator_text(s->terminal), heap_format("Press Z%d", round))));
    return seconds_since(start_ns);
}

static void quit(Pty *s) {
    pty_type(s, "\003");
    ENSURE(PTY_UNTIL(s, pty_status(s) >= 0));
}

void bench_lua_reload(void) {
    const char *dir = bench_path("reload");
    Pty *s = watch_platformer(dir, "--lua");
    double reloads[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        reloads[round] = seconds_to_show(s, path_join(dir, "main.lua"), round);
    }
    quit(s);
    bench_at_most("from saving a script to the picture, ms", bench_median(reloads, ROUNDS) * 1e3,
                  100);
}

void bench_reload(void) {
    const char *dir = bench_path("reload");
    Pty *s = watch_platformer(dir, "");
    double reloads[ROUNDS];
    double compiles[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        int64_t start_ns = monotonic_ns();
        run(heap_format(
            "cd '%s' && clang @compile_flags.txt -O2 -g -mbulk-memory -c main.c -o .cartty/main.o && "
            "clang --target=wasm32-wasi -mexec-model=reactor -Wl,--export=cart_tick,--export=cart_init .cartty/main.o '%s' -o .cartty/main.wasm",
            dir, bench_path("../sdk/libcartty.a")));
        compiles[round] = seconds_since(start_ns);
        reloads[round] = seconds_to_show(s, path_join(dir, "main.c"), round);
    }
    quit(s);
    printf("compiling and linking the platformer alone: %.2f s\n", bench_median(compiles, ROUNDS));
    bench_at_most("from saving its code to the picture, s", bench_median(reloads, ROUNDS), 0.5);
}
