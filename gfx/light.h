// gfx/light.h: darkness, and the round lights that lift it. The renderer notes both as it meets
// them, and lets the darkness fall when its layer is finished. The lights' brightness is added up
// for each pixel, and picks one of a few tables to recolour it with.
#ifndef GFX_LIGHT_H
#define GFX_LIGHT_H

#include "gfx/paint.h"

typedef struct {
    int16_t x, y;    // On the screen.
    uint16_t radius; // In quarters of a pixel.
    uint16_t brightness;
} Light;

// How dark one row of the canvas is.
typedef struct {
    int y;
    int left, right;
    const uint8_t *tables;
    uint32_t count;
    uint32_t light[SCREEN_MAX_WIDTH];
} DarkRow;

static inline uint8_t dark_row_colour(const DarkRow *row, int x, uint8_t colour) {
    uint32_t level = (row->light[x] * row->count + LIGHT_FULL - 1) / LIGHT_FULL;
    return level < row->count ? row->tables[level * 256 + colour] : colour;
}

// For what is kept apart from the canvas, and is to be darkened with it.
typedef void DarkRowHook(void *user, const DarkRow *row);

typedef struct {
    int aspect; // How many times as tall as wide a pixel is.
    Box clip;
    const uint8_t *tables; // NULL while there is no darkness to fall.
    uint32_t table_count;
    uint32_t count;
    Light lights[LIGHTS_MAX_SEEN];
} Lighting;

void lighting_begin(Lighting *lighting, const DrawList *list);

// Takes a DRAW_LIGHT, or a DRAW_DARKNESS, which replaces any that has yet to fall.
void lighting_note(Lighting *lighting, const Painter *painter, const DrawList *list,
                   const Draw *draw, Point at);

// Does nothing unless there is darkness, which then uses up the lights. `hook` may be NULL.
void lighting_fall(Lighting *lighting, Canvas canvas, DarkRowHook *hook, void *user);

#endif
