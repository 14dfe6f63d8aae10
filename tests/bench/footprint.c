// What the real player takes: its size, memory, time to start and share of a core.
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/games.h"
#include "tests/support/pty.h"
#include "tools/os/clock.h"
#include "tools/pack/files/source.h"

enum { STARTS = 15, PLAYS = 3, MIDDLE_TICK = 4000, WATCH_SECONDS = 5 };

static const char *play_command(const char *player, const char *game, const char *options) {
    return heap_format("env XDG_DATA_HOME=\"$(mktemp -du '%s.XXXXXX')\" '%s' '%s' --mute %s",
                       bench_path("small/data"), bench_path(player),
                       bench_path(heap_format("../carts/%s.cart", game)), options);
}

double bench_status_mib(int pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    FILE *file = fopen(path, "r");
    ENSURE(file);
    double kib = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        kib = strncmp(line, name, strlen(name)) ? kib : strtod(line + strlen(name) + 1, NULL);
    }
    fclose(file);
    ENSURE(kib > 0);
    return kib / KIB;
}

static double cpu_seconds_of(pid_t pid) {
    clockid_t clock = 0;
    struct timespec used;
    ENSURE(clock_getcpuclockid(pid, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static double percent_of_a_core(Pty *s) {
    double start = cpu_seconds_of(s->pid);
    int64_t start_ns = monotonic_ns();
    while (monotonic_ns() - start_ns < WATCH_SECONDS * NS_PER_SECOND) {
        pty_pump(s, 10);
    }
    return (cpu_seconds_of(s->pid) - start) * 100 * NS_PER_SECOND /
           (double)(monotonic_ns() - start_ns);
}

static void quit(Pty *s) {
    pty_type(s, "\003");
    ENSURE(PTY_UNTIL(s, pty_status(s) >= 0));
}

static bool shows_a_picture(const Pty *s) {
    return s->received.size && memmem(s->received.data, s->received.size, "\xE2\x96", 2); // Blocks.
}

// The options that go on with a game's script from the thick of it.
static const char *from_the_middle(const char *game) {
    const char *state = bench_path("small/middle.state");
    const char *script = bench_script_path(game);
    ENSURE(system(play_command(
               "small-player", game,
               heap_format("--backend headless --seed 1 --input %s --ticks %d --save-state '%s'",
                           script, MIDDLE_TICK, state))) == 0);
    return heap_format("--input %s --load-state '%s'", script, state);
}

static const char *in_terminal(const char *game, const char *options) {
    return play_command("small-player", game,
                        heap_format("--backend term --no-rewind %s", options));
}

// The shell first says that it is ready, so that its own start does not count.
static double first_frame_ms(const char *game) {
    double taken[STARTS];
    for (int i = 0; i < STARTS; i++) {
        Pty *s = pty_start(emulator_new((Point){160, 48}),
                           heap_format("ready() { echo ready; read -r; exec \"$@\"; }; "
                                       "LANG=C.UTF-8 ready %s",
                                       in_terminal(game, "")));
        ENSURE(PTY_UNTIL(s, strstr(emulator_text(s->terminal), "ready")));
        int64_t start_ns = monotonic_ns();
        pty_type(s, "\n");
        ENSURE(PTY_UNTIL(s, shows_a_picture(s)));
        taken[i] = (double)(monotonic_ns() - start_ns) / NS_PER_MS;
        quit(s);
    }
    return bench_median(taken, STARTS);
}

static Pty *start_playing(const char *command) {
    Pty *s =
        pty_start(emulator_new((Point){160, 48}), heap_format("LANG=C.UTF-8 exec %s", command));
    ENSURE(PTY_UNTIL(s, shows_a_picture(s)));
    return s;
}

// The median of several runs of the same seconds.
static double percent_while_playing(const char *command) {
    double percents[PLAYS];
    for (int i = 0; i < PLAYS; i++) {
        Pty *s = start_playing(command);
        percents[i] = percent_of_a_core(s);
        quit(s);
    }
    return bench_median(percents, PLAYS);
}

typedef struct {
    double first_frame_ms, playing_percent, resident_mib;
} Targets;

static const Targets FOR_C = {20, 3, 6};
static const Targets FOR_LUA = {40, 8, 12};

static void measure_in_terminal(const char *game, Targets most) {
    printf("%s in a terminal of 160x48\n", game);
    bench_at_most("  first frame, ms", first_frame_ms(game), most.first_frame_ms);
    const char *command = in_terminal(game, from_the_middle(game));
    bench_at_most("  playing, % of a core", percent_while_playing(command), most.playing_percent);
    Pty *s = start_playing(command);
    percent_of_a_core(s); // So that what playing makes resident counts below.
    pty_type(s, "\033");
    ENSURE(PTY_UNTIL(s, strstr(emulator_text(s->terminal), "Quit")));
    bench_at_most("  paused, % of a core", percent_of_a_core(s), 0.3);
    bench_at_most("  resident, MiB", bench_status_mib(s->pid, "VmHWM"), most.resident_mib);
    quit(s);
}

static void measure_in_window(const char *game) {
    Pty *server = pty_start(
        emulator_new((Point){80, 24}),
        "exec Xvfb -displayfd 1 -nolisten tcp -screen 0 1280x720x24 -noreset 2> /dev/null");
    ENSURE(PTY_UNTIL(server, strchr(buffer_string(&server->received), '\n')));
    Pty *s = pty_start(
        emulator_new((Point){80, 24}),
        heap_format("DISPLAY=:%ld exec %s", strtol(buffer_string(&server->received), NULL, 10),
                    play_command("../cartty-play", game,
                                 heap_format("--backend window --no-rewind --stats %s",
                                             from_the_middle(game)))));
    printf("%s in a window without GL: %.1f%% of a core\n", game, percent_of_a_core(s));
    bench_at_most("  resident, MiB", bench_status_mib(s->pid, "VmHWM"), 16);
    quit(s);
    const char *frames = strstr(buffer_string(&s->received), "\nframes: ");
    ENSURE(frames && strtol(strchr(frames, ' '), NULL, 10) > 0);
    kill(server->pid, SIGTERM);
    waitpid(server->pid, NULL, 0);
}

// Any bundled game with a main.lua is measured. Its script must last past MIDDLE_TICK.
void bench_lua_footprint(void) {
    bench_at_most("the first frame of an empty Lua game, ms", first_frame_ms("../bench/empty"),
                  FOR_LUA.first_frame_ms);
    Strings names;
    ENSURE(source_peek_names("carts", &names, &(Error){0}));
    EACH(name, &names) {
        if (source_size(heap_format("carts/%s/main.lua", *name))) {
            measure_in_terminal(*name, FOR_LUA);
        }
    }
}

void bench_footprint(void) {
    struct stat file;
    ENSURE(stat(bench_path("small-player"), &file) == 0);
    bench_at_most("the player for terminals, stripped, KiB", (double)file.st_size / KIB, 640);
    for (size_t i = 0; i < LIGHT_GAMES; i++) {
        if (!source_size(heap_format("carts/%s/main.lua", GAMES[i]))) {
            measure_in_terminal(GAMES[i], FOR_C);
        }
    }
    measure_in_window(GAMES[0]);
}
