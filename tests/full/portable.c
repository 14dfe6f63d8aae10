// The same bits on other CPUs, and a core that needs no system.
#include "tests/support/shell.h"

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

TEST_ROWS(another_cpu_gives_the_same_hash_pixels_and_sound, COUNT_OF(TARGETS)) {
    const char *name = TARGETS[row].name;
    const char *build = build_path(name);
    // The cross compilers have no zlib, so this is the player with --shot writing raw pixels.
    shell_ok(
        "make -C %s -j2 CC=%s-gcc BUILD=%s CFLAGS='-O2 %s' LDFLAGS=-static SDL=0 NCURSES=0 PORTAUDIO=0 "
        "CPPFLAGS='-idirafter /usr/include' %s/probes/check_blits %s/probes/run_cart > /dev/null",
        source_path("."), name, build, TARGETS[row].flags, build, build);
    ck_assert_str_eq(shell_ok("%s %s/probes/check_blits", TARGETS[row].emulator, build),
                     TARGETS[row].paths);

    write_game(FLOATS);
    shell_ok("cartty pack game; cp %s .", build_path("carts/moth.cart"));
    const char *const carts[] = {"game.cart", "moth.cart"};
    for (size_t i = 0; i < COUNT_OF(carts); i++) {
        const char *args = heap_format("%s --ticks 900 --seed 5 --input %s", carts[i],
                                       source_path("carts/moth/demo.input"));
        const char *here =
            shell_ok("%s %s --backend headless --hash --shot here.raw --wav here.wav",
                     build_path("probes/run_cart"), args);
        ck_assert_str_eq(here, shell_ok("cartty-play %s --backend headless --hash", args));
        ck_assert_str_eq(
            here,
            shell_ok(
                "%s %s/probes/run_cart %s --backend headless --hash --shot there.raw --wav there.wav",
                TARGETS[row].emulator, build, args));
        shell_ok("cmp here.raw there.raw && cmp here.wav there.wav && test -s here.raw");
    }
}

TEST(the_core_compiles_for_wasm32_and_needs_only_the_mem_functions) {
    const char *build = build_path("wasm32");
    shell_ok(
        "make -C %s -j2 CC='clang --target=wasm32-wasi' BUILD=%s CFLAGS=-O2 WERROR=1 SDL=0 NCURSES=0 PORTAUDIO=0 "
        "CPPFLAGS='-idirafter /usr/include' %s/core.o > /dev/null",
        source_path("."), build, build);
    const char *needed =
        shell_ok("llvm-nm -u %s/core.o | awk '$2 !~ /^__/ { print $2 }' | sort | xargs", build);
    ck_assert_str_eq(needed, "memcmp memcpy memmove memset\n");
}

TEST(a_player_can_be_built_without_its_libraries) {
    const char *build = build_path("bare");
    shell_ok(
        "make -C %s player BUILD=%s CLANG=false CFLAGS=-O0 WERROR=1 SDL=0 NCURSES=0 PORTAUDIO=0 > /dev/null",
        source_path("."), build);
    const char *args =
        heap_format("%s --ticks 100 --hash --backend", build_path("carts/moth.cart"));
    ck_assert_str_eq(shell_ok("%s/cartty-play %s headless", build, args),
                     shell_ok("cartty-play %s headless", args));
    assert_contains(shell("%s/cartty-play %s window", build, args).err, "built with SDL=0");
    assert_lacks(shell_ok("ldd %s/cartty-play", build), "SDL");
}
