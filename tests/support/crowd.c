#include "tests/support/crowd.h"

#include "tests/support/shell.h"

// Sprites of mixed depths on two layers, some hidden and many out of view; colliders of many sizes.
static const char CODE[] =
    "static unsigned sum;\n"
    "void cart_init(void) { for (int i = 0; i < 36000; i++) { CtEntity e = ct_create();\n"
    "  ct_add(e, CtBody, .x = ct_random_float(-100, 740), .y = ct_random_float(-60, 420), .vx = i % 90 - 45);\n"
    "  if (i < CLUMP) ct_add(e, CtBody, .x = 9, .y = 9);\n"
    "  ct_add(e, CtCollider, .w = i % 999 ? 1 : 20, .h = 1, .layers = 1 + i % 3);\n"
    "  ct_add(e, CtSprite, .asset = SPR_MOTE, .frame = i, .layer = i % 2, .depth = i % 7, .hidden = i % 50 == 0, .flip_y = i % 5 == 0); } }\n"
    "void cart_tick(void) { int n = 0;\n"
    "  CT_EACH_PAIR(a, 1, b, 1 + ct_ticks() % 2) { sum = sum * 31 + a * 7 + b; ct_get(a, CtSprite)->frame++; if (++n % 500 == 0) ct_destroy(b); }\n"
    "  ct_log(\"%d pairs, %u\", n, sum); }\n"
    "void cart_draw(void) { ct_clear(3); for (int i = 0; i < 300; i++) { ct_layer(i % 4); ct_pattern(i % 3 ? 0xFFFF : 0x5A5A);\n"
    "  ct_circle(i * 37 % 640, i * 53 % 360, 20, i % 16); ct_text(i * 41 % 640, i * 29 % 360, i % 16, \"%d\", i); } }";

// The second has too many pairs for one thread's share, and the third too many for all, and too
// many draws as well.
static const struct {
    int clump;
    int draws;
} KINDS[CROWD_KINDS] = {{0, 40000}, {400, 40000}, {800, 15000}};

void assert_threads_agree(const char *player, int kind) {
    write_game(CODE);
    shell_ok("sed -i 's/CLUMP/%d/' game/main.c; mkdir -p game/assets; cp %s game/assets",
             KINDS[kind].clump, source_path("carts/swarm/assets/mote.sprite"));
    write_file(
        "game/cart.ini",
        heap_format("[screen]\nsize = 640x360\n[memory]\nram = 6M\nentities = 36000\ndraws = %d\n",
                    KINDS[kind].draws));
    shell_ok("cartty pack game");
    const char *alone = NULL;
    for (int threads = 1; threads <= 4; threads++) {
        Outcome run = shell(
            "%s game.cart --backend headless --ticks 4 --fps 90 --hash --threads %d --shot %d.png",
            player, threads, threads);
        ck_assert_msg(run.status == 0, "%.1500s", run.err);
        alone = alone ? alone : run.out;
        ck_assert_str_eq(run.out, alone);
        shell_ok("cmp 1.png %d.png", threads);
    }
}
