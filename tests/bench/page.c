// Pages in Chromium: the workloads beside gcc -O2, and Swarm and workbench.html beside the clock.
#include <math.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/support/browser.h"

#define WORKLOAD(name, frames) uint32_t name(uint32_t);
#include "tests/bench/workloads.def"

enum { ROUNDS = 12, WARM_TICKS = 300, WATCHED_SECONDS = 5 };

// Keeps the shortest time from "start" to each other line of the log, counts the pictures that are
// shown, and sums the time that frames take.
static const char SPY[] =
    "window.spy = {best: {}, pictures: 0, busy: 0};"
    "console.log = line => { const now = performance.now();"
    "  if (line == 'start') spy.began = now;"
    "  else spy.best[line] = Math.min(spy.best[line] ?? Infinity, now - spy.began); };"
    "const canvases = CanvasRenderingContext2D.prototype, putImage = canvases.putImageData;"
    "canvases.putImageData = function (...args) { spy.pictures++; putImage.apply(this, args); };"
    "const request = requestAnimationFrame;"
    "window.requestAnimationFrame = work => request(time => {"
    "  const began = performance.now(); work(time); spy.busy += performance.now() - began; });";

typedef struct {
    const char *name;
    uint32_t (*run)(uint32_t frames);
    uint32_t frames;
    uint32_t result;
} Workload;

static void run_natively(void *user) {
    Workload *workload = user;
    workload->result = workload->run(workload->frames);
}

static void open_page(const char *cart, const char *page) {
    shell_ok("%s export %s --web %s", bench_path("../cartty"), bench_path(cart), page);
    browser_open(page);
}

static double figure(const char *expression) {
    return strtod(browser_eval(expression), NULL);
}

static void race_workloads(void) {
    Workload workloads[] = {
#define WORKLOAD(name, frames) {#name, name, frames},
#include "tests/bench/workloads.def"
    };
    const int count = COUNT_OF(workloads);
    open_page("workloads.cart", "workloads.html");
    browser_until(heap_format("window.cartty?.ticks() >= %d", ROUNDS * count));
    browser_eval("window.requestAnimationFrame = () => {}"); // The page stops.
    double product = 1;
    printf("%-10s %10s %12s %8s\n", "", "native ms", "Chromium ms", "ratio");
    for (Workload *workload = workloads; workload < workloads + count; workload++) {
        Contender native = {run_natively, workload};
        bench_race(&native, 1, ROUNDS);
        double page_ms = figure(heap_format("spy.best['%s %u']", workload->name, workload->result));
        ck_assert_msg(page_ms > 0, "%s has another result in the page", workload->name);
        double ratio = page_ms / (native.seconds * 1e3);
        printf("%-10s %10.1f %12.1f %8.2f\n", workload->name, native.seconds * 1e3, page_ms, ratio);
        product *= ratio;
    }
    bench_at_most("times gcc -O2 in Chromium, geometric mean", pow(product, 1.0 / count), 2);
}

static void watch_swarm(void) {
    open_page("../carts/swarm.cart", "swarm.html");
    browser_until(
        heap_format("document.title == 'Swarm' && window.cartty?.ticks() > %d", WARM_TICKS));
    browser_eval("window.read = () => [performance.now(), cartty.ticks(), spy.pictures, spy.busy],"
                 "window.before = read()");
    sleep(WATCHED_SECONDS);
    browser_eval("[window.ms, window.ticks, window.pictures, window.busy] ="
                 "  read().map((value, i) => value - before[i])");
    printf("a tick of Swarm and its frame take %.1f ms\n", figure("busy / ticks"));
    bench_at_least("  ticks a second", figure("1000 * ticks / ms"), 59);
    bench_at_least("  frames a second", figure("1000 * pictures / ms"), 57);
}

// Returns the milliseconds from Ctrl-R until the game is in front.
static double play_in_workbench(void) {
    browser_eval(
        "(window.waited = 0, window.began = performance.now(), (function look() {"
        "  if (cartty.isPlaying()) waited = performance.now() - began; else setTimeout(look); })())");
    browser_call("Input.dispatchKeyEvent", "'type':'keyDown','key':'r','modifiers':2");
    browser_until("waited");
    return figure("waited");
}

static void edit_thaw(void) {
    enum { THAW_PLACE = 6, EDITS = 15 };
    shell_ok("cp %s .", bench_path("../web/workbench.html"));
    browser_open("workbench.html#game=thaw");
    browser_until("window.cartty?.text?.().includes('Start a game')");
    printf("workbench.html is %u KiB, and opens in %.0f ms\n",
           read_file("workbench.html").size / KIB, figure("performance.now()"));
    for (int i = 0; i < THAW_PLACE; i++) {
        browser_tap("ArrowDown");
    }
    browser_tap("Enter");
    browser_until("cartty.text().includes('Here is your game')");
    browser_tap("Enter");
    double waits_ms[EDITS];
    for (int i = 0; i < EDITS; i++) {
        browser_tap("Enter"); // A blank line in main.lua.
        waits_ms[i] = play_in_workbench();
        sleep(1);
        browser_tap("Escape");
        browser_until("!cartty.isPlaying()");
    }
    printf("  an edit of Thaw's code reaches the running game in %.0f ms\n",
           bench_median(waits_ms, EDITS));
}

START_TEST(measure) {
    browser_start(SPY);
    race_workloads();
    watch_swarm();
    edit_thaw();
    browser_stop();
}
END_TEST

// The browser's driver reports through Check, so this runs as a test.
void bench_page(void) {
    char dir[] = "/tmp/cartty-bench-XXXXXX";
    char *sources = getcwd(NULL, 0);
    ENSURE(mkdtemp(dir) && chdir(dir) == 0);
    TCase *group = tcase_create("page");
    tcase_add_test(group, measure);
    Suite *suite = suite_create("bench");
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    srunner_set_fork_status(runner, CK_NOFORK);
    srunner_run_all(runner, CK_SILENT);
    if (srunner_ntests_failed(runner)) {
        printf("%s\n", tr_msg(*srunner_failures(runner)));
        ENSURE(false);
    }
    srunner_free(runner);
    ENSURE(chdir(sources) == 0 && system(heap_format("rm -rf %s", dir)) == 0);
    free(sources);
}
