// tools/web/workbench/screen.h: the page's canvas as a backend and a desk. Input is pushed in by
// the script, so there is nothing to poll.
#ifndef TOOLS_WEB_WORKBENCH_SCREEN_H
#define TOOLS_WEB_WORKBENCH_SCREEN_H

#include "gfx/planes.h"
#include "kernel/console/desk.h"

typedef struct {
    // Its owner sets these.
    Point size;
    int density;
    const char *clipboard;
    bool has_presented; // A frame of the game. The owner clears that.

    Planes planes;
    DeskPicture shown;
    uint32_t *pixels;
    size_t pixel_count;
} Screen;

extern const Backend SCREEN_BACKEND;
extern const DeskBackend SCREEN_DESK;

// From the device's pixels to the game's own units, or else to the desk's dots.
Point screen_point(const Screen *screen, Point at, bool is_in_game);

// The script's. The colour is 0xRRGGBB, and each pixel is red, green, blue and alpha.
void page_clear(uint32_t colour);
void page_draw(const uint32_t *pixels, int width, int height, int x, int y, int shown_width,
               int shown_height);
void page_set_clipboard(const char *text);

#endif
