// Cart code in the engines of real browsers, beside the native player.
#include "tests/support/engines/modules.h"
#include "tests/support/engines/spec.h"
#include "tests/support/games.h"
#include "tests/support/web/browsers.h"

#define MESSAGE "document.getElementById('message').textContent"

// `script` runs before the game starts. Each page has a name of its own, and no storage.
static void open_cart(const Browser *browser, const char *cart, const char *script) {
    static int number;
    const char *page = heap_format("%d.html", ++number);
    write_file("script",
               heap_format("<script>localStorage.clear(); window.number = %d; %s</script>", number,
                           script));
    shell_ok("cartty export %s --web %s && cat script >> %s", cart, page, page);
    browser->open(page);
    browser->until(heap_format("window.number == %d && window.cartty", number));
}

// That of the last tick, which only the file's checksum follows.
static const char *last_hash_of(const char *replay) {
    Bytes file = read_file(replay);
    return heap_format("%016llx", (unsigned long long)get_u64(file.data + file.size - 16));
}

// Drops the replay on the page, and skips to its end.
static void assert_file_replays(const Browser *browser, const char *cart, const char *replay,
                                const char *script, const char *engine) {
    enum { TICKS_A_WAIT = 100 };
    open_cart(browser, cart,
              heap_format("%s; window.drop = () => { const dataTransfer = new DataTransfer();"
                          "  const bytes = Uint8Array.from(atob('%s'), c => c.charCodeAt(0));"
                          "  dataTransfer.items.add(new File([bytes], 'kept.replay'));"
                          "  dispatchEvent(new DragEvent('drop', {dataTransfer})); }",
                          script, shell_ok("base64 -w0 %s", replay)));
    browser->eval("window.drop()");
    browser->eval("document.querySelector('#answers button:last-child').click()");
    browser->until("!document.getElementById('mark').hidden || " MESSAGE ".includes('hash')");
    browser->eval("document.getElementById('skip').click()");
    while (!strstr(browser->eval(MESSAGE), "hash")) {
        browser->until(heap_format("window.cartty.ticks() > %s + %d || %s.includes('hash')",
                                   browser->eval("window.cartty.ticks()"), TICKS_A_WAIT, MESSAGE));
    }
    assert_contains(browser->eval(MESSAGE), "hashes equal");
    ck_assert_str_eq(browser->eval("window.cartty.hash()"), last_hash_of(replay));
    ck_assert_str_eq(browser->eval("window.cartty.engine()"), engine);
}

static void assert_replay_holds(const Browser *browser, const char *cart, const char *replay,
                                const char *script, const char *engine) {
    assert_file_replays(browser, source_path(heap_format("tests/kept/v1/%s.cart", cart)),
                        source_path(heap_format("tests/kept/v1/%s.replay", replay)), script,
                        engine);
}

static const char FAULTY[] =
    "static volatile int zero;\n"
    "static int bottom(void) { return %s; }\n"
    "static int (*volatile at_bottom)(void) = bottom;\n"
    "static double down(int left, double a, double b, double c) {\n"
    "    if (left == 0) return at_bottom();\n"
    "    double below = down(left - 1, b + 1, c * a, a - b);\n"
    "    return (below * a + b) / (below + c);\n"
    "}\n"
    "void cart_tick(void) { if (ct_ticks() == 2) zero = down(%d + zero, 1, 2, zero) > 0; }";

static void assert_faults_as_natively(const Browser *browser, const char *bottom, int depth,
                                      const char *cause) {
    write_game(heap_format(FAULTY, bottom, depth));
    const char *native = shell("cartty pack game -o game.cart && cartty run game.cart --backend "
                               "headless --ticks 5")
                             .err;
    open_cart(browser, "game.cart", "");
    browser->until(MESSAGE ".includes('fault')");
    assert_contains(browser->eval(MESSAGE), cause);
    assert_contains(native, browser->eval(MESSAGE));
    ck_assert_str_eq(browser->eval("window.cartty.engine()"), "browser");
}

TEST_ROWS(a_browser_compiles_a_cart_and_nothing_else_changes, COUNT_OF(BROWSERS)) {
    const Browser *browser = &BROWSERS[row];
    browser->start();
    assert_replay_holds(browser, "digger", "digger", "", "browser");
    assert_replay_holds(browser, "games/moth", "games/moth", "", "browser");
    assert_faults_as_natively(browser, "*(int *)(long)zero", 15000, "null pointer");
    assert_faults_as_natively(browser, "0", 1000000, "calls");
    assert_faults_as_natively(browser, "({ while (!zero) {} 0; })", 3, "instructions");

    assert_replay_holds(browser, "digger", "continued",
                        "WebAssembly.Module = function () { throw new RangeError('too large'); }",
                        "interpreter");
}

TEST_MATRIX(the_lua_adventure_replays_to_its_end_in_each_browser, 0, COUNT_OF(BROWSERS)) {
    assert_game_is_finished("thaw", "--record r");
    BROWSERS[row].start();
    assert_file_replays(&BROWSERS[row], build_path("carts/thaw.cart"), "r", "", "browser");
}

TEST_MATRIX(the_other_kept_replays_hold_in_each_browser, 0, COUNT_OF(BROWSERS)) {
    static const char *const KEPT[] = {"games/lamplighter", "games/starwake", "games/undercroft",
                                       "games/swarm"};
    BROWSERS[row].start();
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        assert_replay_holds(&BROWSERS[row], KEPT[i], KEPT[i], "", "browser");
    }
}

static const char *repeated(const char *text, int count) {
    Buffer all = {0};
    for (int i = 0; i < count; i++) {
        buffer_format(&all, "%s", text);
    }
    return buffer_string(&all);
}

// Random modules seldom call deeply. This one has frames of each weight, and soon needs the
// interpreter. At the bottom it calls the host, stores, or goes on until the VM's stack is full.
static void write_deep_module(const char *path) {
    Buffer wat = {0};
    buffer_format(&wat, "(module (type $t (func (param i32 i32) (result i32 f64)))"
                        "  (import \"a\" \"b\" (func (type $t))) (memory 1)"
                        "  (table funcref (elem 0 1 2 3))");
    static const int LOCALS[] = {1, 700, 5000};
    for (int i = 1; i <= (int)COUNT_OF(LOCALS); i++) {
        buffer_format(&wat, "(func (export \"%d\") (type $t) (local%s", i,
                      repeated(" f64", LOCALS[i - 1]));
        buffer_format(
            &wat,
            ") (i32.add (local.get 1) (if (result i32) (i32.and (local.get 0) (i32.const 2047))"
            "    (then (call %d (i32.sub (local.get 0) (i32.const 1)) (local.get 1)) (local.set 2))"
            "    (else (i32.store (local.get 1) (local.get 0))"
            "      (call_indirect (type $t) (i32.const -1) (i32.shr_u (local.get 1) (i32.const 2))"
            "        (i32.and (local.get 1) (i32.const 3))) (local.set 2))))"
            "  (f64.add (local.get 2) (f64.const 1)))",
            i);
    }
    // Its call returns with many operands waiting, and often with no budget left.
    buffer_format(&wat, "(func $slow (result i32) (local%s) (i32.const 1))", repeated(" i32", 800));
    buffer_format(&wat, "(func (export \"waits\") (loop%s call $slow br 0))",
                  repeated(" i32.const 1", 20));
    write_bytes(path, assemble(heap_format("%s)", buffer_string(&wat))));
}

// The release's rows have both browsers, and make a million cases in each.
TEST_MATRIX(the_rewriter_passes_the_official_suite_and_agrees_with_the_interpreter, 1, 3) {
    const Browser *browser = &BROWSERS[row == 2];
    const char *spec = data_path("wasm-spec");
    write_bytes("spec", spec ? spec_script(spec) : BYTES_OF(""));
    write_binaryen_modules(row ? 500 : 10);
    write_deep_module("9999.wasm");
    shell_ok(
        "encode() { echo \"'$(base64 -w0 $1)',\"; }; { echo '<body><script>'; cat %s %s %s;"
        "echo 'checkRewriter({firstSeed: %u, randomModules: %d, cases: 100, spec:'; encode spec;"
        "echo probe:; encode %s/probes/check_rewriter.wasm;"
        "echo modules: [; for file in [0-9]*.wasm; do encode $file; done;"
        "echo ']}).catch(String).then(text => window.verdict = text)</script>'; } > check.html",
        source_path("tools/web/core.js"), source_path("tools/web/engine.js"),
        source_path("tests/probes/check_rewriter.js"), random_u32() / 2, row ? 10000 : 200,
        plain_build());
    browser->start();
    browser->open("check.html");
    for (const char *done = "undefined"; !strcmp(browser->eval("window.verdict"), "undefined");) {
        browser->until(heap_format("window.verdict || String(window.checksDone) != '%s'", done));
        done = browser->eval("window.checksDone");
    }
    printf("%s\n", browser->eval("window.verdict"));
    assert_contains(browser->eval("window.verdict"), "all is well");
}
