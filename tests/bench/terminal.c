// Bytes and CPU time for a frame of each clip: our encoder, ncurses's `refresh` at its best (with
// the palette set by init_color), and libchafa. Our frames are replayed in libvterm, and must be
// exact.
#define NCURSES_WIDECHAR 1
#include <chafa.h>
#include <curses.h>
#include <locale.h>
#include <sys/mman.h>
#include <unistd.h>

#include "term/device/terminfo.h"
#include "tests/bench/bench.h"
#include "tests/bench/clips.h"
#include "tests/bench/terminal.h"
#include "tests/support/block.h"
#include "tests/support/emulator.h"

enum { W = CLIP_WIDTH, H = CLIP_HEIGHT };

const Traits BENCH_TERMINAL = {.glyphs = GLYPHS_QUADRANTS,
                               .has_wide = true,
                               .colours = COLOURS_PALETTE,
                               .encoder = ENCODER_ANSI,
                               .shifts_columns = true,
                               .scrolls_rows = true};

static uint8_t frames[CLIP_FRAMES][W * H];

// The first frame paints everything, so it is left out of the bytes.
typedef struct {
    Fixture *fixture;
    Screen *screen;
    Out out;
    Traits traits;
    Point size;
    Emulator *replay;
    int fd;
    long bytes;
} Run;

static void check_frame(const Run *run, int t) {
    emulator_feed(run->replay, run->out.data, run->out.size);
    ENSURE(emulator_compare(run->replay, run->screen).x < 0);
    for (int i = 0; run->size.x == W && i < W * H; i++) {
        ENSURE(emulator_pixel(run->replay, i % W, i / W) == CLIP_PALETTE[frames[t][i]]);
    }
}

// From the display list on, so it includes rendering, which the peers are spared.
static void run_ours(void *user) {
    Run *run = user;
    Fixture *f = run->fixture;
    Error err;
    screen_configure(run->screen, &run->traits, run->size, (Point){0, 0});
    for (int t = 0; t < CLIP_FRAMES; t++) {
        fixture_begin(f);
        uint32_t pixels = fixture_poke(f, frames[t], W * H);
        CT(f, pixels, pixels, W, H, 0, 0);
        draw_list_end(&f->console.list);
        run->out.size = 0;
        ENSURE(
            screen_draw(run->screen, &(Frame){&f->console.list, ALPHA_ONE, NULL}, &run->out, &err));
        run->bytes = t ? run->bytes + run->out.size : 0;
        if (run->replay) {
            check_frame(run, t);
        }
    }
}

static void run_ncurses(void *user) {
    Run *run = user;
    clearok(curscr, TRUE);
    for (int t = 0; t < CLIP_FRAMES; t++) {
        for (int y = 0; y < H / 2; y++) {
            cchar_t row[W];
            for (int x = 0; x < W; x++) {
                int upper = frames[t][2 * y * W + x];
                int lower = frames[t][(2 * y + 1) * W + x];
                int pair = 1 + upper * 16 + lower;
                setcchar(&row[x], upper == lower ? L" " : L"▀", A_NORMAL, 0, &pair);
            }
            mvadd_wchnstr(y, 0, row, W);
        }
        refresh();
        run->bytes = t ? run->bytes + lseek(run->fd, 0, SEEK_CUR) : 0;
        lseek(run->fd, 0, SEEK_SET);
    }
}

int bench_start_ncurses(Point size) {
    int fd = memfd_create("peer", 0);
    ENSURE(setlocale(LC_CTYPE, "C.UTF-8")); // In "C" it would not send the block characters.
    setenv("COLUMNS", heap_format("%d", size.x), 1);
    setenv("LINES", heap_format("%d", size.y), 1);
    FILE *file = fdopen(fd, "w+");
    ENSURE(newterm("xterm-256color", file, file));
    typeahead(-1);
    idlok(stdscr, TRUE);
    start_color();
    return fd;
}

static SCREEN *start_ncurses(Run *run) {
    run->fd = bench_start_ncurses((Point){W, H / 2});
    for (int i = 0; i < 256; i++) {
        uint32_t rgb = CLIP_PALETTE[i % 16];
        init_extended_color(i % 16, (int)(rgb >> 16) * 1000 / 255,
                            (int)(rgb >> 8 & 255) * 1000 / 255, (int)(rgb & 255) * 1000 / 255);
        init_extended_pair(1 + i, i / 16, i % 16);
    }
    return set_term(NULL);
}

// It keeps nothing from frame to frame, so every tenth tells as much as all.
enum { CHAFA_STRIDE = 10 };

static void run_chafa(void *user) {
    Run *run = user;
    ChafaSymbolMap *symbols = chafa_symbol_map_new();
    ChafaCanvasConfig *config = chafa_canvas_config_new();
    chafa_set_n_threads(1);
    chafa_symbol_map_add_by_tags(symbols, CHAFA_SYMBOL_TAG_VHALF | CHAFA_SYMBOL_TAG_SPACE);
    chafa_canvas_config_set_symbol_map(config, symbols);
    chafa_canvas_config_set_geometry(config, W, H / 2);
    chafa_canvas_config_set_work_factor(config, 0); // Its quickest, which also does not blur.
    ChafaCanvas *canvas = chafa_canvas_new(config);
    run->bytes = 0;
    for (int t = 0; t < CLIP_FRAMES; t += CHAFA_STRIDE) {
        static uint32_t bgra[W * H];
        for (int i = 0; i < W * H; i++) {
            bgra[i] = CLIP_PALETTE[frames[t][i]] | 0xFF000000;
        }
        chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_BGRA8_UNASSOCIATED, (guint8 *)bgra, W, H,
                                     W * 4);
        GString *text = chafa_canvas_print(canvas, NULL);
        run->bytes += (long)text->len * (CLIP_FRAMES - 1) / (CLIP_FRAMES / CHAFA_STRIDE);
        g_string_free(text, TRUE);
    }
    chafa_canvas_unref(canvas);
    chafa_canvas_config_unref(config);
    chafa_symbol_map_unref(symbols);
}

// Once, with every frame checked. Returns the bytes a frame.
static long replayed(Run run, EncoderKind encoder, GlyphSet glyphs, Point size) {
    run.traits.encoder = encoder;
    run.traits.glyphs = glyphs;
    run.size = size;
    run.replay = emulator_new(size);
    emulator_feed(run.replay, "\033[?7l", 5);
    run_ours(&run);
    emulator_free(run.replay);
    return run.bytes / (CLIP_FRAMES - 1);
}

static Run start_ours(void) {
    Run run = {.fixture = fixture_new(),
               .screen = heap_take(1, sizeof(Screen)),
               .size = {W, H / 2},
               .traits = BENCH_TERMINAL};
    memcpy(run.fixture->assets.palette.rgb, CLIP_PALETTE, sizeof CLIP_PALETTE);
    fixture_load(run.fixture, EMPTY_MODULE);
    screen_init(run.screen, &run.fixture->cart, block_arena());
    run.out = out_take(block_arena());
    Error err;
    setenv("TERM", "xterm-256color", 1);
    ENSURE(curses_open(&run.screen->curses, run.size, terminfo_open(STDOUT_FILENO).colours,
                       block_arena(), &err));
    return run;
}

void bench_terminal(void) {
    static const double MOST_BYTES[CLIP_COUNT] = {1900, 2600, 13000, 31000};
    Run ours = start_ours();
    Run ncurses = {0};
    Run chafa = {0};
    SCREEN *peer = start_ncurses(&ncurses);
    for (Clip clip = 0; clip < CLIP_COUNT; clip++) {
        for (int t = 0; t < CLIP_FRAMES; t++) {
            clip_draw(clip, t, frames[t]);
        }
        set_term(peer);
        Contender race[] = {{run_ours, &ours}, {run_ncurses, &ncurses}, {run_chafa, &chafa}};
        bench_race(race, 2, 4);
        bench_race(race + 2, 1, 1);
        race[2].seconds *= CHAFA_STRIDE;
        printf("%s, bytes and µs a frame:", CLIP_NAMES[clip]);
        for (size_t i = 0; i < COUNT_OF(race); i++) {
            printf(" %s %ld, %.0f;", (const char *[]){"Cartty", "ncurses", "chafa"}[i],
                   ((Run *)race[i].user)->bytes / (CLIP_FRAMES - 1),
                   race[i].seconds * 1e6 / CLIP_FRAMES);
        }
        set_term(ours.screen->curses.screen);
        printf("\n  bytes with --encoder ncurses: %ld\n",
               replayed(ours, ENCODER_NCURSES, GLYPHS_HALF, ours.size));
        printf("  bytes at 80x24: quadrants %ld, sextants %ld, octants %ld\n",
               replayed(ours, ENCODER_ANSI, GLYPHS_QUADRANTS, (Point){80, 24}),
               replayed(ours, ENCODER_ANSI, GLYPHS_SEXTANTS, (Point){80, 24}),
               replayed(ours, ENCODER_ANSI, GLYPHS_OCTANTS, (Point){80, 24}));
        bench_at_most("  bytes at 160x48",
                      (double)replayed(ours, ENCODER_ANSI, GLYPHS_HALF, ours.size),
                      MOST_BYTES[clip]);
        bench_at_most("  share of ncurses's CPU", race[0].seconds / race[1].seconds, 0.2);
    }
}
