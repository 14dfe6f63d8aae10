#include "term/output/curses.h"

#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS
#include <curses.h>
#include <locale.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gfx/blocks.h"
#include "kernel/base/library.h"
#include "term/device/terminfo.h"

enum { LEAST_COLUMNS = 256, LEAST_ROWS = 72, SPARE_COLUMNS = 8 };

// clang-format off
#define CURSES_PARTS(PART) \
    PART(, curscr) \
    PART(, stdscr) \
    PART(, clearok) \
    PART(, has_colors) \
    PART(, idcok) \
    PART(, init_extended_pair) \
    PART(, nonl) \
    PART(, setcchar) \
    PART(, start_color) \
    PART(, tiparm) \
    PART(, typeahead) \
    PART(, use_default_colors) \
    PART(, wadd_wch) \
    PART(, waddnstr) \
    PART(, wattr_set) \
    PART(, werase) \
    PART(, wmove) \
    PART(, wrefresh) \
    PART(, newterm)
// clang-format on

static struct {
    CURSES_PARTS(LIBRARY_POINTER)
} nc
#if IS_STATIC
    = {CURSES_PARTS(LIBRARY_ADDRESS)}
#endif
;

static void collect(const Curses *curses, Out *out) {
    off_t size = lseek(curses->fd, 0, SEEK_CUR);
    if (out && size > 0) {
        ssize_t got = pread(curses->fd, out->data + out->size,
                            min_u32((uint32_t)size, out->capacity - out->size), 0);
        out->size += got > 0 ? (uint32_t)got : 0;
    }
    lseek(curses->fd, 0, SEEK_SET);
}

static void pin(const char *variable, int value) {
    char digits[16];
    Text text = TEXT_OVER(digits);
    text_add(&text, "%d", value);
    setenv(variable, digits, 1);
}

static void blank_screen(const Curses *curses) {
    // Each row gets its number, out of sight. No two are then alike, so ncurses never scrolls; that
    // would go wrong on a terminal smaller than its screen.
    nc.werase(*nc.stdscr);
    nc.wattr_set(*nc.stdscr, A_NORMAL, 0, NULL);
    for (int y = 0; y <= curses->size.y; y++) {
        const char number[] = {(char)('A' + y / 32), (char)('A' + y % 32), '\0'};
        nc.wmove(*nc.stdscr, y, curses->size.x + SPARE_COLUMNS - 4);
        nc.waddnstr(*nc.stdscr, number, -1);
    }
    nc.wmove(*nc.stdscr, 0, 0);
    nc.clearok(*nc.curscr, TRUE);
    nc.wrefresh(*nc.stdscr);
    nc.wrefresh(*nc.stdscr); // It makes its tables for scrolling on the first that does not clear.
    collect(curses, NULL);
}

// ncurses allocates the first time that it expands each capability, and for each pair.
static void allocate_now(const Curses *curses) {
    const char *const capabilities[] = {"cup",  "hpa", "vpa", "cuf",   "cub",   "cuu",
                                        "cud",  "ech", "rep", "setaf", "setab", "setf",
                                        "setb", "sgr", "csr", "scp"};
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        if (*terminfo_string(capabilities[i])) {
            nc.tiparm(terminfo_string(capabilities[i]), 255, 255, 1, 1, 1, 1, 1, 1, 1);
        }
    }
    for (int pair = 1; pair < curses->colours * curses->colours; pair++) {
        nc.init_extended_pair(pair, pair / curses->colours, pair % curses->colours);
    }
    blank_screen(curses);
}

bool curses_open(Curses *curses, Point size, int colours, Arena *arena, Error *err) {
    const char *reason =
        IS_STATIC ? NULL : library_load(TERMINFO_NCURSES_FILE, CURSES_PARTS(LIBRARY_NAME), &nc);
    if (reason) {
        return error_set(err, ERR_DEVICE,
                         "drawing on this terminal needs ncurses (%s). " TERMINFO_REMEDY, reason);
    }
    *curses = (Curses){
        .size = {clamp_int(size.x, LEAST_COLUMNS, GRID_MAX_COLUMNS),
                 clamp_int(size.y, LEAST_ROWS, GRID_MAX_ROWS)},
        .fd = memfd_create("ncurses", MFD_CLOEXEC),
    };
    curses->shown = ARENA_ARRAY(arena, "terminal", Cell, curses->size.x * curses->size.y);
    pin("COLUMNS", curses->size.x + SPARE_COLUMNS);
    pin("LINES", curses->size.y + 1);
    setlocale(LC_CTYPE, "C.UTF-8");
    FILE *file = curses->fd >= 0 ? fdopen(curses->fd, "w+") : NULL;
    if (file && terminfo_entry()) {
        terminfo_unload();
        curses->screen = nc.newterm(terminfo_entry(), file, file);
    }
    if (!curses->screen || !*terminfo_string("cup")) {
        return error_set(err, ERR_DEVICE,
                         "by terminfo, a terminal of type '%s' cannot move its cursor. Set "
                         "TERM to its real type, such as xterm-256color.",
                         getenv("TERM") ? getenv("TERM") : "");
    }
    nc.nonl();
    nc.typeahead(-1);
    nc.idcok(*nc.stdscr, FALSE);
    if (nc.has_colors() && nc.start_color() == OK) {
        nc.use_default_colors();
        curses->colours = colours >= 256 ? 256 : colours >= 16 ? 16 : 8;
    }
    allocate_now(curses);
    return arena_check(arena, err);
}

void curses_clear(Curses *curses, const Grid *grid, Out *out) {
    blank_screen(curses);
    terminfo_put(out, "sgr0");
    terminfo_put(out, "op");
    terminfo_put(out, "clear");
    for (int i = 0; i < grid->columns * grid->rows; i++) {
        curses->shown[i] = cell_blank(INK_DEFAULT);
    }
}

static void put_cell(const Curses *curses, Cell cell, int x, int y) {
    uint32_t value = cell.glyph & GLYPH_VALUE;
    wchar_t text[2] = {(wchar_t)(cell.glyph & GLYPH_OCTANT    ? octant_codepoint((uint8_t)value)
                                 : cell.glyph & GLYPH_SEXTANT ? sextant_codepoint((uint8_t)value)
                                                              : value)};
    if (wcwidth(text[0]) != (cell.glyph & GLYPH_WIDE ? 2 : 1)) {
        text[0] = cell.glyph & GLYPH_WIDE ? L'？' : L'?';
    }
    // Pair 0 is the terminal's own colours, so ink 0 on ink 0 is a space on some other pair.
    int pair =
        cell.bg == INK_DEFAULT || cell.fg == INK_DEFAULT ? 0 : cell.fg * curses->colours + cell.bg;
    if (cell.fg == 0 && cell.bg == 0) {
        pair = curses->colours;
        text[0] = cell.glyph & GLYPH_WIDE ? L'\u3000' : L' ';
    }
    cchar_t character;
    nc.setcchar(&character, text, cell.glyph & GLYPH_BOLD ? A_BOLD : A_NORMAL, 0, &pair);
    if (nc.wmove(*nc.stdscr, y, x) == OK) {
        nc.wadd_wch(*nc.stdscr, &character);
    }
}

void curses_draw(Curses *curses, const Grid *grid, Out *out) {
    for (int y = 0; y < grid->rows; y++) {
        Cell *shown = curses->shown + (ptrdiff_t)y * grid->columns;
        const Cell *row = grid_at(grid, 0, y);
        bool reached_edge = false;
        for (int x = 0; x < grid->columns; x++) {
            if (row[x].bits == shown[x].bits) {
                continue;
            }
            if (!(row[x].glyph & GLYPH_TAIL)) {
                put_cell(curses, row[x], x, y);
            }
            shown[x] = row[x];
            reached_edge = x >= grid->columns - 2;
        }
        // At the edge the cursor is not where ncurses thinks. Sending it to column 0 puts that
        // right.
        if (reached_edge || y == grid->rows - 1) {
            nc.wmove(*nc.stdscr, reached_edge ? y : 0, 0);
            nc.wrefresh(*nc.stdscr);
        }
    }
    collect(curses, out);
}
