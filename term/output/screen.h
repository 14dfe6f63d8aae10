// term/output/screen.h: from a frame to the bytes that show it, on a terminal of given traits and
// size. It touches no device.
#ifndef TERM_OUTPUT_SCREEN_H
#define TERM_OUTPUT_SCREEN_H

#include "gfx/cells/camera.h"
#include "gfx/cells/lift.h"
#include "kernel/console/desk.h"
#include "term/output/curses.h"
#include "term/output/encoder.h"

typedef struct {
    const Cart *cart;
    Arena *arena;
    Traits traits;
    Renderer renderer;
    Grid grid;
    CellCameras cameras;
    Lifter lifter;
    Inks inks;
    Encoder encoder;
    Curses curses; // Its owner opens it, if the traits may ask for it.

    Fit fit;
    Point least; // The smallest grid that the game can be played on.
    Point cell_pixels;
    int scale; // Of graphics; zero when cells are used.
    Box graphics_cells;
    bool must_clear;
    bool shows_graphics;
    uint64_t graphics_digest;

    uint32_t budget_bytes; // For a frame on a slow link; else zero. Its owner sets it.
    int strain;            // The tolerance that keeping to it takes.
    bool is_settling;      // The last frame was not quite true, and another would be truer.
} Screen;

// Check the arena afterwards.
void screen_init(Screen *screen, const Cart *cart, Arena *arena);

// The next frame starts from a clear screen. `cell_pixels` is zero when unknown.
void screen_configure(Screen *screen, const Traits *traits, Point size, Point cell_pixels);

bool screen_is_too_small(const Screen *screen);

// Adds nothing to `out` when nothing has changed.
bool screen_draw(Screen *screen, const Frame *frame, Out *out, Error *err);

void screen_draw_desk(Screen *screen, const DeskPicture *picture, Out *out);

// The game's pixel, or cell, in the middle of one of the terminal's cells.
Point screen_point_at(const Screen *screen, Point cell);

#endif
