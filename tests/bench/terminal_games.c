// The bundled games as their scripts play them, in a small terminal and a large one: bytes a frame
// beside ncurses's for the same cells, and how far what libvterm then shows is from the picture.
#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <math.h>
#include <unistd.h>

#include "gfx/blocks.h"
#include "tests/bench/bench.h"
#include "tests/bench/terminal.h"
#include "tests/support/block.h"
#include "tests/support/emulator.h"

enum { FRAMES = 600, FRAMES_A_LOOK = 5, MOST_SMALL_BYTES = 4000 };

typedef struct {
    const char *name;
    uint32_t first_tick; // By when its script is in the thick of play.
} Game;

typedef struct {
    double bytes;
    double peer_bytes;
    double squares; // Of the errors, for each channel of each pixel that was looked at.
    double squares_as_placed;
    double channels;
} Totals;

// The parts of its cell that a character inks, as octants; -1 for text.
static int octants_of(uint32_t codepoint) {
    int quadrants = codepoint == ' ' ? 0 : quadrants_of_codepoint(codepoint);
    return quadrants < 0 ? -1 : octants_of_quadrants((unsigned)quadrants);
}

static double squared_error(uint32_t a, uint32_t b) {
    double sum = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        sum += pow((double)(a >> shift & 255) - (b >> shift & 255), 2);
    }
    return sum;
}

static void skip_text(void *user, const Painter *painter, const DrawList *list, const Draw *draw,
                      Point at) {}

// Real characters are no worse than the pixels that they replace, so they are left out.
static void look(Totals *totals, const Emulator *terminal, const Screen *screen,
                 const DrawList *list, const Renderer *truth) {
    const Fit *fit = &screen->fit;
    uint32_t rgb[256];
    draw_list_colours(list, rgb);
    render_layers(truth->canvas, truth->path, list, ALPHA_ONE,
                  (TextHook){fit_is_reduced(fit) ? skip_text : NULL, NULL, NULL});
    for (int y = 0; y < truth->canvas.height; y++) {
        for (int x = 0; x < truth->canvas.width; x++) {
            Point cell = fit_cell_of(fit, (Point){x, y});
            Seen seen = emulator_cell(terminal, cell.x, cell.y);
            int part = 2 * x * fit->per_cells / fit->pixels % 2 +
                       2 * y * fit->per_cells / fit->pixels % 4 * 2;
            int octants = octants_of(seen.codepoint);
            if (octants >= 0) {
                uint32_t shown = octants >> part & 1 ? seen.fg : seen.bg;
                totals->squares += squared_error(shown, rgb[*canvas_at(&truth->canvas, x, y)]);
                totals->squares_as_placed +=
                    squared_error(shown, rgb[*canvas_at(&screen->renderer.canvas, x, y)]);
                totals->channels += 3;
            }
        }
    }
}

// ncurses is given our cells and our colour numbers, and may scroll. Returns its bytes.
static long draw_with_ncurses(const Grid *grid, int fd) {
    for (int y = 0; y < grid->rows; y++) {
        for (int x = 0; x < grid->columns; x++) {
            Cell cell = *grid_at(grid, x, y);
            wchar_t text[2] = {(wchar_t)(cell.glyph & GLYPH_BLOCK
                                             ? octant_codepoint((uint8_t)cell.glyph)
                                             : cell.glyph & GLYPH_VALUE)};
            int pair = alloc_pair(cell.fg % 256, cell.bg % 256);
            cchar_t character;
            setcchar(&character, text, A_NORMAL, 0, &pair);
            mvadd_wchnstr(y, x, &character, 1);
        }
    }
    refresh();
    long bytes = lseek(fd, 0, SEEK_CUR);
    lseek(fd, 0, SEEK_SET);
    return bytes;
}

static void tick(Console *console, Script *script, InputQueue *queue) {
    InputRecord record;
    script_feed(script, console->ticks, queue);
    input_take(queue, &record);
    ENSURE(console_tick(console, &record));
}

static Totals play(const Game *game, Point size) {
    Arena *arena = block_arena();
    size_t mark = arena->used;
    Cart cart;
    Console *console = heap_take(1, sizeof *console);
    Screen *screen = heap_take(1, sizeof *screen);
    InputQueue queue = {0};
    Script script = bench_script(game->name);
    Error err;
    ENSURE(cart_open(&cart, bench_file(heap_format("../carts/%s.cart", game->name)), &err) &&
           console_load(console, &cart, (ConsoleHost){0}, arena, &err) &&
           console_start(console, 1));
    screen_init(screen, &cart, arena);
    screen_configure(screen, &BENCH_TERMINAL, size, (Point){0, 0});
    Renderer truth = renderer_take(arena, &cart);
    Out out = out_take(arena);
    Emulator *terminal = emulator_new(size);
    emulator_feed(terminal, "\033[?7l", 5);
    int fd = bench_start_ncurses(size);
    Totals totals = {0};
    while (console->ticks < game->first_tick + FRAMES) {
        tick(console, &script, &queue);
        out.size = 0;
        ENSURE(screen_draw(screen, &(Frame){&console->list, ALPHA_ONE}, &out, &err));
        emulator_feed(terminal, out.data, out.size);
        double peer_bytes = (double)draw_with_ncurses(&screen->grid, fd);
        if (console->ticks > game->first_tick) {
            totals.bytes += (double)out.size / FRAMES;
            totals.peer_bytes += peer_bytes / FRAMES;
            if (console->ticks % FRAMES_A_LOOK == 0 && !cart_has_cells(&cart)) {
                look(&totals, terminal, screen, &console->list, &truth);
            }
        }
    }
    emulator_free(terminal);
    arena_rewind(arena, mark);
    return totals;
}

void bench_terminal_games(void) {
    static const Game PLAYED[] = {{"lamplighter", 100}, {"starwake", 300}, {"moth", 100},
                                  {"thaw", 2700},       {"swarm", 300},    {"undercroft", 100}};
    for (const Game *game = PLAYED; game < PLAYED + COUNT_OF(PLAYED); game++) {
        for (int scale = 2; scale >= 1; scale--) {
            Point size = {80 * scale, 24 * scale};
            Totals totals = play(game, size);
            printf("%s at %dx%d, bytes a frame: Cartty %.0f, ncurses %.0f", game->name, size.x,
                   size.y, totals.bytes, totals.peer_bytes);
            if (totals.channels > 0) {
                printf("; RMS error of 255: %.2f, or %.2f with the cameras as placed",
                       sqrt(totals.squares / totals.channels),
                       sqrt(totals.squares_as_placed / totals.channels));
            }
            printf("\n");
            if (scale == 1) {
                bench_at_most("  bytes at 80x24", totals.bytes, MOST_SMALL_BYTES);
            }
        }
    }
}
