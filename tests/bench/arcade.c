// A crowd plays Moth Run in the documented arcade. Their terminals run on the same machine.
#include "tests/support/arcade.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tools/os/clock.h"

enum { GUESTS = 20, TICKS = 1200 };

typedef struct {
    int64_t started_ns;
    int64_t ended_ns;
    int64_t typed_ns;
    size_t looked; // At this much of what was received.
} Visit;

static bool shows(const Pty *guest, const char *text) {
    HeapMark mark = heap_mark();
    bool found = strstr(emulator_text(guest->terminal), text);
    heap_free_since(mark, NULL);
    return found;
}

// From the game's first frame until its last has gone. The moth keeps dashing, or flying again.
static bool follow(Visit *visit, Pty *guest) {
    int64_t now_ns = monotonic_ns();
    if (!visit->started_ns && shows(guest, "Press Z")) {
        visit->started_ns = now_ns;
    } else if (visit->started_ns && !visit->ended_ns &&
               strstr(buffer_string(&guest->received) + visit->looked, "\033[?1049l")) {
        visit->ended_ns = now_ns;
    }
    visit->looked = guest->received.size - 8;
    if (visit->started_ns && !visit->ended_ns && now_ns - visit->typed_ns > NS_PER_SECOND / 2) {
        pty_type(guest, "z");
        visit->typed_ns = now_ns;
    }
    return visit->ended_ns || pty_status(guest) >= 0;
}

static double slowest_rate(const Arcade *arcade) {
    Pty *guests[GUESTS];
    Visit visits[GUESTS] = {0};
    for (int i = 0; i < GUESTS; i++) {
        guests[i] = arcade_visit(arcade, i, "", "");
    }
    for (int i = 0; i < GUESTS; arcade_pump(guests, GUESTS)) {
        ENSURE(pty_status(guests[i]) < 0);
        i += shows(guests[i], "1 of 1");
    }
    for (int i = 0; i < GUESTS; i++) {
        pty_type(guests[i], "\r");
    }
    for (int done = 0; done < GUESTS;) {
        arcade_pump(guests, GUESTS);
        done = 0;
        for (int i = 0; i < GUESTS; i++) {
            done += follow(&visits[i], guests[i]);
        }
    }
    int64_t longest_ns = 0;
    for (int i = 0; i < GUESTS; i++) {
        ENSURE(visits[i].ended_ns);
        longest_ns = max_i64(longest_ns, visits[i].ended_ns - visits[i].started_ns);
        kill(guests[i]->pid, SIGKILL);
    }
    return TICKS / ((double)longest_ns / NS_PER_SECOND);
}

void bench_arcade(void) {
    char dir[] = "/tmp/cartty-bench-XXXXXX";
    char *sources = getcwd(NULL, 0);
    ENSURE(mkdtemp(dir) && chdir(dir) == 0 &&
           system(heap_format("mkdir carts && cp %s carts", bench_path("../carts/moth.cart"))) ==
               0);
    Arcade arcade = arcade_start(heap_format("%s/" ARCADE_CONFIG, sources),
                                 heap_format("%s --ticks %d", bench_path("../cartty-play"), TICKS));
    bench_at_least("ticks a second for the slowest of 20 guests", slowest_rate(&arcade), 59);
    kill(arcade.sshd, SIGTERM);
    ENSURE(chdir(sources) == 0 && system(heap_format("rm -rf %s", dir)) == 0);
    free(sources);
}
