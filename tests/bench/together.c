// Starwake as a shared game: on a simulated network, and then five games at once in a real arcade.
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/arcade.h"
#include "tests/support/net/simulation.h"
#include "tools/os/clock.h"

enum { GUESTS = 3, SECONDS = 60, PRESSES = 4096 };

// By seat. Each press of A is followed from the queue to its own machine's game, and to the host's.
typedef struct {
    bool rests;
    uint32_t made_at[INPUT_PLAYERS][PRESSES];
    int made[INPUT_PLAYERS];
    int shown[INPUT_PLAYERS];
    int confirmed[INPUT_PLAYERS];
    uint32_t most_until_shown;
    uint32_t most_until_confirmed;
} Presses;

static void mash(Machine *machine) {
    Simulation *game = machine->simulation;
    Presses *presses = game->user;
    InputQueue *queue = &machine->inbox.input;
    int seat = machine->session.sharing.seat;
    if (presses->rests || queue->count || simulation_random(game, 8)) {
        return;
    }
    CtButton button = (CtButton)simulation_random(game, CT_A + 1);
    bool presses_it = !queue->sources[0][button];
    input_button(queue, SOURCE_KEYS, 0, button, presses_it);
    if (button == CT_A && presses_it) {
        presses->made_at[seat][presses->made[seat]++ % PRESSES] = machine->session.console.ticks;
    }
}

static void follow(Machine *machine) {
    Presses *presses = machine->simulation->user;
    const Console *console = &machine->session.console;
    for (int seat = 0; seat < INPUT_PLAYERS; seat++) {
        const uint32_t *made_at = presses->made_at[seat];
        bool is_pressed = console->input.pressed[seat] >> CT_A & 1;
        if (is_pressed && seat == machine->session.sharing.seat &&
            presses->shown[seat] < presses->made[seat]) {
            presses->most_until_shown =
                max_u32(presses->most_until_shown,
                        console->ticks - made_at[presses->shown[seat]++ % PRESSES]);
        }
        if (is_pressed && machine->peer < 0) {
            presses->most_until_confirmed =
                max_u32(presses->most_until_confirmed,
                        console->ticks - 1 - made_at[presses->confirmed[seat]++ % PRESSES]);
        }
    }
}

static Simulation *game_of_four(Weather weather, Presses *presses, int guests) {
    *presses = (Presses){.rests = true};
    Simulation *game = simulation_new(bench_file("../carts/starwake.cart"), weather, 1, false);
    game->user = presses;
    game->play = mash;
    game->after_tick = follow;
    for (int i = 0; i < guests; i++) {
        simulation_join(game, (NetHello){0});
    }
    simulation_run(game, 5 * NS_PER_SECOND);
    presses->rests = false;
    return game;
}

static void bench_bad_line(Presses *presses) {
    Simulation *game = game_of_four((Weather){.delay_ms = 50, .jitter_ms = 20, .loss_percent = 5},
                                    presses, GUESTS);
    uint32_t ticks[GUESTS];
    for (int i = 0; i < GUESTS; i++) {
        ticks[i] = game->guests[i]->session.console.ticks;
        game->guests[i]->sent_bytes = game->guests[i]->received_bytes = 0;
    }
    simulation_run(game, (SECONDS - 1) * NS_PER_SECOND);
    presses->rests = true;
    simulation_run(game, NS_PER_SECOND);
    uint32_t least_ticks = UINT32_MAX;
    int64_t most_sent = 0;
    int64_t most_received = 0;
    int astray = 0;
    for (int i = 0; i < GUESTS; i++) {
        const Machine *guest = game->guests[i];
        least_ticks = min_u32(least_ticks, guest->session.console.ticks - ticks[i]);
        most_sent = max_i64(most_sent, (int64_t)guest->sent_bytes);
        most_received = max_i64(most_received, (int64_t)guest->received_bytes);
        astray += abs_int(presses->made[1 + i] - presses->confirmed[1 + i]);
    }
    bench_at_most("most ticks until a player's own press shows", presses->most_until_shown, 2);
    bench_at_most("most ticks by which the host moves a press", presses->most_until_confirmed, 2);
    bench_at_most("presses lost or doubled", astray, 0);
    bench_at_least("ticks a second for the slowest guest", (double)least_ticks / SECONDS, 59.9);
    bench_at_most("bytes a second from a guest", (double)most_sent / SECONDS, 10000);
    bench_at_most("bytes a second to a guest", (double)most_received / SECONDS, 10000);
    simulation_free(game);
}

static void bench_joining(Presses *presses) {
    Simulation *game =
        game_of_four((Weather){.delay_ms = 10, .bits_per_second = 10000000}, presses, GUESTS - 1);
    simulation_run(game, 20 * NS_PER_SECOND);
    game->play = game->after_tick = NULL;
    Machine *late = simulation_join(game, (NetHello){0});
    int64_t start_ns = game->now_ns;
    int stalls = 0;
    while (!machine_is_in(late)) {
        simulation_run(game, NS_PER_MS);
        stalls += game->guests[0]->session.sharing.is_stalled ||
                  game->guests[1]->session.sharing.is_stalled;
    }
    // The simulation has no handshake, which takes a round trip.
    bench_at_most("seconds to join at 10 Mbit/s",
                  (double)(game->now_ns - start_ns) / NS_PER_SECOND + 2e-3 * game->weather.delay_ms,
                  1);
    bench_at_most("ms for which another waits meanwhile", stalls, 0);
    simulation_free(game);
}

enum { GAMES = 5, CROWD = GAMES * INPUT_PLAYERS, CROWD_SECONDS = 20 };

static bool shows(const Pty *guest, const char *text) {
    HeapMark mark = heap_mark();
    bool found = strstr(emulator_text(guest->terminal), text);
    heap_free_since(mark, NULL);
    return found;
}

static void let_pass(Pty **crowd, double seconds) {
    for (double end = seconds_now() + seconds; seconds_now() < end;) {
        arcade_pump(crowd, CROWD);
    }
}

static void type_until(Pty **crowd, int who, const char *keys, const char *text) {
    pty_type(crowd[who], keys);
    for (double end = seconds_now() + PATIENCE_SECONDS; !shows(crowd[who], text);
         arcade_pump(crowd, CROWD)) {
        ENSURE(seconds_now() < end);
    }
}

static void move_until(Pty **crowd, int who, const char *key, const char *text) {
    for (double end = seconds_now() + PATIENCE_SECONDS; !shows(crowd[who], text);
         let_pass(crowd, 0.4)) {
        ENSURE(seconds_now() < end);
        pty_type(crowd[who], key);
    }
}

// Returns the time of the game's first tick, as if it had not stood still under the menu.
static double open_game(Pty **crowd, int who) {
    move_until(crowd, who, "\033[B", "1 of 1");
    double start = seconds_now();
    type_until(crowd, who, "\r", "Press Z");
    double paused = seconds_now();
    type_until(crowd, who, "\033", "Play together");
    move_until(crowd, who, "\033[B", "> Play together");
    type_until(crowd, who, "\r", "Others in this");
    start = shows(crowd[who], "> Start again") ? seconds_now() : start + seconds_now() - paused;
    type_until(crowd, who, "\r", "(you)");
    type_until(crowd, who, "\033", "> Players");
    pty_type(crowd[who], "\033");
    return start;
}

// By the --stats of one who leaves now.
static double rate_since(Pty **crowd, int who, double start) {
    double seconds = seconds_now() - start;
    const char *ticks = NULL;
    pty_type(crowd[who], "\003");
    while (!(ticks = strstr(buffer_string(&crowd[who]->received), "\nticks: ")) ||
           !strstr(ticks, "frames")) {
        ENSURE(seconds_now() < start + seconds + PATIENCE_SECONDS);
        arcade_pump(crowd, CROWD);
    }
    return strtod(ticks + strlen("\nticks: "), NULL) / seconds;
}

static double slowest_rate(const Arcade *arcade) {
    static const char *const KEYS[] = {"z", "\033[A", "\033[C", "\033[B", "\033[D"};
    Pty *crowd[CROWD];
    double starts[GAMES];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = arcade_visit(arcade, i, "", "");
    }
    for (int i = 0; i < CROWD; i++) {
        type_until(crowd, i, "", "CARTTY");
        if (i % INPUT_PLAYERS == 0) {
            starts[i / INPUT_PLAYERS] = open_game(crowd, i);
        } else { // Only the newest game has room.
            move_until(crowd, i, "\033[A", heap_format("%d playing", i % INPUT_PLAYERS));
            type_until(crowd, i, "\r", "You are player");
            let_pass(crowd, 1.2); // The others' launchers look once a second.
        }
    }
    size_t turn = 0;
    for (double end = seconds_now() + CROWD_SECONDS; seconds_now() < end; let_pass(crowd, 0.01)) {
        pty_type(crowd[turn % CROWD], KEYS[turn / CROWD % COUNT_OF(KEYS)]);
        turn++;
    }
    double slowest = 1000;
    for (int i = CROWD; i-- > 0;) {
        double rate = rate_since(crowd, i, starts[i / INPUT_PLAYERS]);
        slowest = rate < slowest ? rate : slowest;
    }
    for (int i = 0; i < CROWD; i++) {
        kill(crowd[i]->pid, SIGKILL);
    }
    return slowest;
}

static void bench_crowd(void) {
    char dir[] = "/tmp/cartty-bench-XXXXXX";
    char *sources = getcwd(NULL, 0);
    ENSURE(mkdtemp(dir) && chdir(dir) == 0 &&
           system(heap_format("mkdir carts && cp %s carts",
                              bench_path("../carts/starwake.cart"))) == 0);
    Arcade arcade = arcade_start(heap_format("%s/" ARCADE_CONFIG, sources),
                                 heap_format("%s --stats", bench_path("../cartty-play")));
    bench_at_least("ticks a second for the slowest in five games of four", slowest_rate(&arcade),
                   59);
    kill(arcade.sshd, SIGTERM);
    ENSURE(chdir(sources) == 0 && system(heap_format("rm -rf %s", dir)) == 0);
    free(sources);
}

void bench_together(void) {
    static Presses presses;
    bench_bad_line(&presses);
    bench_joining(&presses);
    bench_crowd();
}
