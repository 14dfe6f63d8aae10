// Usage: bench [PART...]
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

#include "tests/bench/bench.h"
#include "tests/support/block.h"
#include "tools/pack/files/source.h"

static const struct {
    const char *name;
    void (*run)(void);
} PARTS[] = {{"vm", bench_vm},
             {"page", bench_page},
             {"drawing", bench_drawing},
             {"kit", bench_kit},
             {"light", bench_light},
             {"scaling", bench_scaling},
             {"threads", bench_threads},
             {"footprint", bench_footprint},
             {"lua", bench_lua},
             {"lua-footprint", bench_lua_footprint},
             {"sound", bench_sound},
             {"packing", bench_packing},
             {"terminal", bench_terminal},
             {"terminal-games", bench_terminal_games},
             {"travel", bench_travel},
             {"reload", bench_reload},
             {"editors", bench_editors},
             {"ssh", bench_ssh},
             {"together", bench_together},
             {"arcade", bench_arcade}};

static char program[PATH_MAX];
static int misses;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void race_on(clockid_t clock, Contender *contenders, int count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (Contender *c = contenders; c < contenders + count; c++) {
            double start = seconds_on(clock);
            c->run(c->user);
            double taken = seconds_on(clock) - start;
            c->seconds = round == 0 || taken < c->seconds ? taken : c->seconds;
        }
    }
}

void bench_race(Contender *contenders, int count, int rounds) {
    race_on(CLOCK_THREAD_CPUTIME_ID, contenders, count, rounds);
}

void bench_race_by_wall(Contender *contenders, int count, int rounds) {
    race_on(CLOCK_MONOTONIC, contenders, count, rounds);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *figures, int count) {
    qsort(figures, (size_t)count, sizeof *figures, by_size);
    return figures[count / 2];
}

static void judge(const char *what, double figure, const char *relation, double target, bool met) {
    printf("%s: %.2f (target: at %s %g)%s\n", what, figure, relation, target, met ? "" : " MISSED");
    misses += !met;
}

void bench_at_most(const char *what, double figure, double target) {
    judge(what, figure, "most", target, figure <= target);
}

void bench_at_least(const char *what, double figure, double target) {
    judge(what, figure, "least", target, figure >= target);
}

Arena bench_arena(void) {
    enum { BLOCK_BYTES = BLOCK_MIB * MIB };
    void *block =
        mmap(NULL, BLOCK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ENSURE(block != MAP_FAILED);
    madvise(block, BLOCK_BYTES, MADV_NOHUGEPAGE);
    Arena arena;
    arena_init(&arena, block, BLOCK_BYTES);
    return arena;
}

const char *bench_path(const char *name) {
    return heap_format("%.*s%s", (int)(path_name(program) - program), program, name);
}

Bytes bench_file(const char *name) {
    Buffer content;
    ENSURE(source_peek(bench_path(name), &content));
    return buffer_bytes(&content);
}

const char *bench_script_path(const char *game) {
    return heap_format("tests/games/%s.input", game);
}

Script bench_script(const char *game) {
    Script script = {0};
    Arena arena = bench_arena();
    Error err;
    ENSURE(script_load(&script, bench_script_path(game), &arena, &err));
    return script;
}

int main(int argc, char **argv) {
    ENSURE(realpath(argv[0], program));
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (argc == 1 ||
            word_find(bytes_of_string(PARTS[i].name), (const char **)argv + 1, argc - 1) >= 0) {
            printf("\n== %s\n", PARTS[i].name);
            PARTS[i].run();
            arena_rewind(block_arena(), 0);
        }
    }
    return misses > 0;
}
