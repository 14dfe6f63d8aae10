#include <cartty/canvas.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool holds(const CtCanvas *canvas, int x, int y) {
    return (unsigned)x < (unsigned)canvas->w && (unsigned)y < (unsigned)canvas->h;
}

static int within(int64_t value, int most) {
    return value < 0 ? 0 : value > most ? most : (int)value;
}

void ct_canvas_clear(const CtCanvas *canvas, int colour) {
    memset(canvas->pixels, colour, (size_t)canvas->w * canvas->h);
}

int ct_canvas_get(const CtCanvas *canvas, int x, int y) {
    return holds(canvas, x, y) ? canvas->pixels[y * canvas->w + x] : CT_TRANSPARENT;
}

void ct_canvas_point(const CtCanvas *canvas, int x, int y, int colour) {
    if (holds(canvas, x, y)) {
        canvas->pixels[y * canvas->w + x] = (uint8_t)colour;
    }
}

static void fill_row(const CtCanvas *canvas, int y, int64_t from, int64_t to, int colour) {
    int left = within(from, canvas->w);
    int right = within(to, canvas->w);
    if (left < right) {
        memset(&canvas->pixels[y * canvas->w + left], colour, right - left);
    }
}

void ct_canvas_rect(const CtCanvas *canvas, int x, int y, int w, int h, int colour) {
    for (int row = within(y, canvas->h); row < within((int64_t)y + h, canvas->h); row++) {
        fill_row(canvas, row, x, (int64_t)x + w, colour);
    }
}

void ct_canvas_circle(const CtCanvas *canvas, int x, int y, int radius, int colour) {
    double reach = radius + 0.5;
    for (int row = within((int64_t)y - radius, canvas->h);
         row < within((int64_t)y + radius + 1, canvas->h); row++) {
        double rise = (double)row - y;
        int64_t half = (int64_t)sqrt(reach * reach - rise * rise);
        fill_row(canvas, row, x - half, x + half + 1, colour);
    }
}

// Steps along the longer axis, and only where that is on the canvas.
void ct_canvas_line(const CtCanvas *canvas, int x0, int y0, int x1, int y1, int colour) {
    bool is_steep = llabs((int64_t)y1 - y0) > llabs((int64_t)x1 - x0);
    CtVec from = is_steep ? (CtVec){(float)y0, (float)x0} : (CtVec){(float)x0, (float)y0};
    CtVec to = is_steep ? (CtVec){(float)y1, (float)x1} : (CtVec){(float)x1, (float)y1};
    double slope = from.x == to.x ? 0 : ((double)to.y - from.y) / ((double)to.x - from.x);
    int side = is_steep ? canvas->h : canvas->w;
    int end = within((int64_t)fmaxf(from.x, to.x) + 1, side);
    for (int along = within((int64_t)fminf(from.x, to.x), side); along < end; along++) {
        int across = (int)floor(from.y + (along - (double)from.x) * slope + 0.5);
        ct_canvas_point(canvas, is_steep ? across : along, is_steep ? along : across, colour);
    }
}

void ct_canvas_sprite(const CtCanvas *canvas, CtAsset sprite, int frame, int x, int y, int flags) {
    int w = ct_width(sprite);
    int h = ct_height(sprite);
    for (int row = within(y, canvas->h); row < within((int64_t)y + h, canvas->h); row++) {
        for (int column = within(x, canvas->w); column < within((int64_t)x + w, canvas->w);
             column++) {
            int colour =
                ct_sprite_pixel(sprite, frame, flags & CT_FLIP_X ? x + w - 1 - column : column - x,
                                flags & CT_FLIP_Y ? y + h - 1 - row : row - y);
            if (colour != CT_TRANSPARENT) {
                canvas->pixels[row * canvas->w + column] = (uint8_t)colour;
            }
        }
    }
}

void ct_canvas_draw_scaled(const CtCanvas *canvas, float x, float y, float w, float h) {
    CtWarp warp = {.w = canvas->w,
                   .h = canvas->h,
                   .across_x = floorf(w) / (float)canvas->w,
                   .down_y = floorf(h) / (float)canvas->h};
    if (w >= 1 && h >= 1) {
        ct_pixels_warp(canvas->pixels, canvas->w, canvas->h, x, y, &warp);
    }
}
