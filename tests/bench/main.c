// Usage: bench [PART...]
#include <limits.h>
#include <stdlib.h>
#include <time.h>

#include "tests/bench/bench.h"
#include "tools/player/block.h"

static const struct {
    const char *name;
    void (*run)(void);
} PARTS[] = {{"vm", bench_vm},         {"drawing", bench_drawing}, {"kit", bench_kit},
             {"sound", bench_sound},   {"packing", bench_packing}, {"terminal", bench_terminal},
             {"travel", bench_travel}, {"reload", bench_reload},   {"ssh", bench_ssh},
             {"arcade", bench_arcade}};

static char program[PATH_MAX];
static int misses;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void bench_race(Contender *contenders, int count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (Contender *c = contenders; c < contenders + count; c++) {
            double start = cpu_seconds();
            c->run(c->user);
            double taken = cpu_seconds() - start;
            c->seconds = round == 0 || taken < c->seconds ? taken : c->seconds;
        }
    }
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

const char *bench_path(const char *name) {
    return heap_format("%.*s%s", (int)(path_name(program) - program), program, name);
}

Bytes bench_file(const char *name) {
    Buffer content;
    ENSURE(source_read(bench_path(name), &content));
    return buffer_bytes(&content);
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
