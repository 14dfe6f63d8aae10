// term/output/curses.h: draws through ncurses's `refresh`, for terminals that are not ANSI-like.
// ncurses writes into a file in memory, so it never blocks, and its bytes are paced like any
// others. It allocates whenever it resizes, so its screen has one size, and the terminal shows part
// of it.
#ifndef TERM_OUTPUT_CURSES_H
#define TERM_OUTPUT_CURSES_H

#include "term/output/inks.h"

typedef struct {
    void *screen;
    int fd;
    Point size; // The most that it can draw.
    int colours;
    Cell *shown;
} Curses;

// After terminfo_open. `size` is the terminal's now.
bool curses_open(Curses *curses, Point size, int colours, Arena *arena, Error *err);
void curses_clear(Curses *curses, const Grid *grid, Out *out);
void curses_draw(Curses *curses, const Grid *grid, Out *out);

#endif
