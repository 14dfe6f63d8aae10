// tests/bench/bench.h: each figure is a ratio to a peer that was timed in the same run.
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <stdio.h>

#include "tests/support/fixture.h"
#include "tools/player/input/script.h"

typedef struct {
    void (*run)(void *user);
    void *user;
    double seconds; // Of CPU time, for the best run.
} Contender;

// Runs them in turn, round after round, so that a noisy moment favours none.
void bench_race(Contender *contenders, int count, int rounds);

// The same by the wall clock, for what uses threads. Needs a quiet machine.
void bench_race_by_wall(Contender *contenders, int count, int rounds);

double bench_median(double *figures, int count); // Sorts them.

// Prints the figure beside its target. A miss makes the benchmark fail at its end.
void bench_at_most(const char *what, double figure, double target);
void bench_at_least(const char *what, double figure, double target);

// As the player's block is when it starts.
Arena bench_arena(void);

// A figure of /proc/PID/status, such as VmHWM, the most that has been resident.
double bench_status_mib(int pid, const char *name);

// A file that the build put beside the benchmark: its absolute path, and its content.
const char *bench_path(const char *name);
Bytes bench_file(const char *name);

// The script that plays a bundled game to its end with seed 1: its path, and its events.
const char *bench_script_path(const char *game);
Script bench_script(const char *game);

// Packs a game of that main.lua, cart.ini and SPR_ART, and starts it.
Fixture *bench_lua_game(const char *code, const char *settings, const char *sprite, Arena *block);

void bench_lua(void);
void bench_lua_sprites(void);
void bench_lua_reload(void);
void bench_lua_footprint(void);
void bench_vm(void);
void bench_page(void);
void bench_drawing(void);
void bench_kit(void);
void bench_light(void);
void bench_scaling(void);
void bench_threads(void);
void bench_footprint(void);
void bench_terminal(void);
void bench_terminal_games(void);
void bench_ssh(void);
void bench_arcade(void);
void bench_together(void);
void bench_sound(void);
void bench_packing(void);
void bench_travel(void);
void bench_reload(void);
void bench_editors(void);

#endif
