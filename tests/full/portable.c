// The same bits on other CPUs, and a core that needs no system.
#include <glob.h>
#include <unistd.h>

#include "tests/support/crowd.h"
#include "tests/support/engines/modules.h"
#include "tests/support/engines/spec.h"
#include "tests/support/games.h"
#include "tests/support/travel.h"

static const struct {
    const char *name;
    const char *flags;
    const char *emulator;
    const char *paths;
} TARGETS[] = {
    {"aarch64-linux-gnu", "", "qemu-aarch64", "words right\nneon right\n"},
    {"arm-linux-gnueabihf", "-mfpu=neon", "qemu-arm", "words right\nneon right\n"},
};

// Where CPUs differ if left alone: NaNs, fused multiply-adds, conversions out of range, libm.
static const char FLOATS[] =
    "#include <math.h>\nstatic volatile float f[64]; static volatile double d[64]; static volatile long long n[64];\n"
    "void cart_tick(void) { int i = ct_ticks() % 64, j = ct_random() % 64;\n"
    "  float a = (ct_random() % 7 - 3) / (float)(ct_random() % 5 - 2), b = ct_random() * 3e9f;\n"
    "  f[i] = a * b + f[j] * 0.1f; d[i] = sqrt(a) + pow(b, a) * sin(d[j]); n[i] = (long long)f[j] ^ (int)b ^ (unsigned)a;\n"
    "  f[j] = nearbyintf(a * 1.5f) + (float)(unsigned long long)n[j]; d[j] = fmin(a - a, floor(-a));\n"
    "  ct_camera(a, a); ct_smooth((void *)f, a * 9, b); ct_ellipse(a, j, i * 2, j, i & 15); ct_tone(i % 5, b, a * 99, 0.1f, 1); }";

// Makes a target in a build of that name, and gives its folder. Tests share builds, hence the lock.
static const char *other_build(const char *name, const char *options, const char *target) {
    const char *build = build_path(name);
    shell_ok("flock %s.lock make -C %s -j2 BUILD=%s %s %s > /dev/null", build, source_path("."),
             build, options, target);
    return build;
}

#define NO_LIBRARIES " SDL=0 NCURSES=0 PORTAUDIO=0"

static const char *cross_build(size_t row) {
    const char *name = TARGETS[row].name;
    const char *options = heap_format("CC=%s-gcc CFLAGS='-O2 %s' STATIC=1 BLOCK_MIB=128 WERROR=1",
                                      name, TARGETS[row].flags);
    other_build(name, options, "player");
    const char *probes = heap_format("%s/probes", build_path(name));
    return other_build(name, options,
                       heap_format("%s/check_blits %s/check_engine", probes, probes));
}

TEST_MATRIX(another_cpu_gives_the_same_hash_pixels_and_sound, 1, COUNT_OF(TARGETS)) {
    const char *build = cross_build((size_t)row);
    ck_assert_str_eq(shell_ok("%s %s/probes/check_blits", TARGETS[row].emulator, build),
                     TARGETS[row].paths);

    write_game(FLOATS);
    shell_ok("cartty pack game; cp %s .", build_path("carts/moth.cart"));
    const char *const carts[] = {"game.cart", "moth.cart"};
    for (size_t i = 0; i < COUNT_OF(carts); i++) {
        const char *args = heap_format("%s --ticks 900 --seed 5 --input %s", carts[i],
                                       source_path("carts/moth/demo.input"));
        ck_assert_str_eq(
            shell_ok("cartty-play %s --backend headless --hash --shot here.png --wav here.wav",
                     args),
            shell_ok(
                "%s %s/cartty-play %s --backend headless --hash --shot there.png --wav there.wav",
                TARGETS[row].emulator, build, args));
        shell_ok("cmp here.png there.png && cmp here.wav there.wav");
    }
    assert_threads_agree(heap_format("%s %s/cartty-play", TARGETS[row].emulator, build), 0);
}

// Where one check stands for several accesses, and must then cease to. Random modules seldom get
// so far, since they go on in the careful version at the first check that fails.
static void write_hopeful_module(void) {
    const char *func = "(param $p i32) (param $q i32) (local $r i32)";
    const char *stores = "(i32.store (local.get $p) (i32.const 1))"
                         "(i32.store offset=4 (local.get $p) (i32.const 2))";
    const char *loads = "(global.set 1 (i32.load (local.get $p)))"
                        "(global.set 1 (i32.load offset=16 (local.get $p)))";
    const char *load = "(global.set 1 (i32.load offset=8 (local.get $p)))";
    const char *store = "(i32.store offset=8 (local.get $p) (local.get $q))";
    Buffer wat = {0};
    buffer_format(&wat, "(import \"m\" \"f\" (func $host)) (memory 1 1)"
                        "(global i32 (i32.const 0)) (global (mut i32) (i32.const 0))");
    buffer_format(&wat, "(func (export \"a late store\") %s %s", func, loads);
    for (int i = 0; i < 40; i++) {
        buffer_format(&wat, "(global.set 1 (local.get $q))");
    }
    buffer_format(&wat, "%s)", store);
    buffer_format(&wat,
                  "(func (export \"one arm\") %s"
                  "(if (i32.and (local.get $q) (i32.const 1)) (then %s) (else nop)) %s)",
                  func, stores, store);
    buffer_format(&wat,
                  "(func (export \"a call in a loop\") %s %s (loop %s (call $host)"
                  "(br_if 0 (i32.and (local.tee $q (i32.add (local.get $q) (i32.const 1)))"
                  " (i32.const 31)))))",
                  func, stores, store);
    buffer_format(&wat,
                  "(func (export \"another base before a retreat\") %s %s %s"
                  "(drop (i32.load (local.get $q))) (drop (i32.load offset=4 (local.get $q)))"
                  "(local.set $r (i32.xor (local.get $q) (i32.const 8)))"
                  "(i32.store (local.get $r) (local.get $q))"
                  "(i32.store offset=4 (local.get $r) (local.get $p)) %s)",
                  func, loads, load, load);
    write_bytes("hopeful.wasm", assemble(buffer_string(&wat)));
}

// The release's row makes a million cases.
TEST_MATRIX(code_compiled_for_aarch64_behaves_as_in_the_interpreter, 1, 2) {
    const char *check = heap_format("qemu-aarch64 %s/probes/check_engine", cross_build(0));
    const char *spec = data_path("wasm-spec");
    if (spec && !row) {
        write_bytes("script", spec_script(spec));
        shell_ok("%s spec script >&2", check);
    }
    shell_ok("%s random %u %d 40 >&2", check, random_u32(), row ? 25000 : 400);
    write_hopeful_module();
    shell_ok("%s files 5000 hopeful.wasm >&2", check);
    write_binaryen_modules(row ? 500 : 10);
    shell_ok("%s files 100 [0-9]*.wasm >&2", check);
}

static const char *const KEPT[] = {"digger", "games/moth", "games/lamplighter", "games/starwake",
                                   "games/swarm"};

// The swarm takes a quarter of an hour.
TEST_MATRIX(kept_replays_give_their_hashes_on_aarch64, 2, COUNT_OF(KEPT)) {
    const char *kept = source_path(heap_format("tests/kept/v1/%s", KEPT[row]));
    assert_contains(
        shell_ok(
            "qemu-aarch64 %s/cartty-play %s.cart --replay %s.replay --backend headless --engine native",
            cross_build(0), kept, kept),
        "hashes equal");
}

// The test of every compiler and CPU, below, plays only its first ten seconds.
RELEASE_TEST(the_lua_adventure_replays_to_its_end_on_aarch64) {
    assert_game_is_finished("thaw", "--record r");
    assert_contains(shell_ok("qemu-aarch64 %s/cartty-play %s --replay r --backend headless",
                             cross_build(0), build_path("carts/thaw.cart")),
                    "hashes equal");
}

#ifdef __x86_64__
TEST(code_compiled_for_a_cpu_without_sse4_behaves_as_in_the_interpreter) {
    const char *check = heap_format("%s/probes/check_engine", plain_build());
    shell_ok("qemu-x86_64 -cpu core2duo %s random %u 100 50 >&2", check, random_u32());
}
#endif

RELEASE_TEST(a_cross_build_can_have_every_library) {
    const char *build =
        other_build("aarch64-whole", "CC=aarch64-linux-gnu-gcc CFLAGS=-O0", "player");
    const char *needs = shell_ok("readelf -h -d -p .rodata %s/cartty-play", build);
    const char *const parts[] = {"AArch64", "libSDL2", "libncursesw", "libportaudio", "libz"};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_contains(needs, parts[i]);
    }
}

// It ends with a failure if it has seen a race. It cannot cope with every layout of memory.
TEST_ROWS(thread_sanitizer_finds_no_race, CROWD_KINDS) {
    const char *build =
        other_build("races", "CFLAGS='-O1 -g1 -fsanitize=thread'" NO_LIBRARIES, "player");
    assert_threads_agree(heap_format("setarch -R %s/cartty-play", build), row);
}

// The build under test is usually the fourth: gcc at -O2.
static const char *const COMPILERS[][2] = {{"gcc", "-O0"}, {"clang", "-O0"}, {"clang", "-O2"}};

// Gives the command that plays.
static const char *other_player(size_t row) {
    if (row < COUNT_OF(TARGETS)) {
        return heap_format("%s %s/cartty-play", TARGETS[row].emulator, cross_build(row));
    }
    const char *const *compiler = COMPILERS[row - COUNT_OF(TARGETS)];
    const char *build = other_build(
        heap_format("%s%.3s", compiler[0], compiler[1]),
        heap_format("CC=%s CFLAGS='%s'" NO_LIBRARIES, compiler[0], compiler[1]), "player");
    return heap_format("%s/cartty-play", build);
}

static void travel_between(const char *there, const char *cart, const char *input) {
    enum { HEAVY_DRAWS = 5000 };
    const char *game = heap_format("%s --backend headless --hash", cart);
    bool is_heavy =
        stat_of(shell_ok("cartty-play %s --ticks 3 --stats", game), "most_draws") > HEAVY_DRAWS;
    int half = is_heavy ? 4 : 300;
    const char *play = heap_format("%s --seed 5 --input %s --ticks", game, input);
    const char *end = hash_in(shell_ok("cartty-play %s %d --record r", play, 2 * half));
    const char *replayed = shell_ok("%s %s --replay r", there, game);
    assert_contains(replayed, heap_format("%d hashes equal\n%s", 2 * half, end));

    // Equal files, so a state from any one of them continues on any other.
    shell_ok("cartty-play %s %d --save-state here", play, half);
    shell_ok("%s %s %d --save-state there && cmp here there", there, play, half);
    assert_contains(shell_ok("%s %s %d --load-state here", there, play, half), end);
    assert_contains(shell_ok("cartty-play %s %d --load-state there", play, half), end);

    forge_bit("r", "forged", 1);
    Outcome forged = shell("%s %s --replay forged", there, game);
    ck_assert_int_eq(forged.status, 1);
    assert_contains(forged.err, heap_format("tick %d differs", 2 * half - 1));
}

TEST_MATRIX(replays_and_states_are_the_same_for_every_compiler_and_cpu, 1,
            COUNT_OF(TARGETS) + COUNT_OF(COMPILERS)) {
    const char *there = other_player((size_t)row);
    write_game(FLOATS);
    write_random_input("random.input", 600);
    shell_ok("cartty pack game");
    travel_between(there, "game.cart", "random.input");
    travel_between(there, DIGGER, "random.input");
    glob_t games;
    ck_assert_int_eq(glob(source_path("carts/*/cart.ini"), 0, NULL, &games), 0);
    for (char **path = games.gl_pathv; *path; path++) {
        *strrchr(*path, '/') = '\0';
        const char *demo = heap_format("%s/demo.input", *path);
        travel_between(there, build_path(heap_format("carts%s.cart", strrchr(*path, '/'))),
                       access(demo, F_OK) == 0 ? demo : "random.input");
    }
    globfree(&games);
}

RELEASE_TEST(the_core_compiles_for_wasm32_and_needs_only_the_mem_functions) {
    const char *build = other_build(
        "wasm32",
        "CC='clang --target=wasm32-wasi' CFLAGS=-O2 WERROR=1 CPPFLAGS='-idirafter /usr/include'" NO_LIBRARIES,
        build_path("wasm32/core.o"));
    const char *needed =
        shell_ok("llvm-nm -u %s/core.o | awk '$2 !~ /^__/ { print $2 }' | sort | xargs", build);
    ck_assert_str_eq(needed, "memcmp memcpy memmove memset\n");
}

TEST(a_player_can_be_built_without_its_libraries) {
    const char *build = other_build(
        "bare", "CLANG=false CFLAGS=-O0 WERROR=1 DIAGNOSTICS=0 NET=0" NO_LIBRARIES, "player");
    const char *args =
        heap_format("%s --ticks 100 --hash --backend", build_path("carts/moth.cart"));
    ck_assert_str_eq(shell_ok("%s/cartty-play %s headless", build, args),
                     shell_ok("cartty-play %s headless", args));
    assert_contains(shell("%s/cartty-play %s window", build, args).err, "built with SDL=0");
    assert_contains(shell("%s/cartty-play %s headless --host 127.0.0.1:0", build, args).err,
                    "NET=0");
    assert_lacks(shell_ok("nm %s/cartty-play", build), " br_");
    assert_lacks(shell_ok("readelf -p .rodata %s/cartty-play", build), "libSDL2");
}
