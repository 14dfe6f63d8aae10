// The ground takes the colour of the motes above it. Motes are single pixels, and without it a
// small terminal would show little of the waves.
#include <cartty/canvas.h>
#include <cartty/systems.h>
#include <string.h>

#include "swarm.h"

enum { TILE = 8, COLUMNS = WIDTH / TILE, ROWS = HEIGHT / TILE, HOLD_TICKS = 70 };

// Named colours that the game has no other use for.
static const uint8_t SHADES[COLOURS] = {[RED] = CT_PURPLE, [GOLD] = CT_BROWN, [BLUE] = CT_FOREST};
static const uint32_t SHADE_RGB[COLOURS] = {[RED] = 0x640E1A, [GOLD] = 0x8A640C, [BLUE] = 0x101C48};

static CT_CANVAS(ground, WIDTH, HEIGHT);
static uint8_t tiles[ROWS][COLUMNS];
static uint32_t held_until[ROWS][COLUMNS];

static void set_tile(int column, int row, int colour) {
    tiles[row][column] = colour;
    held_until[row][column] = 0;
    uint64_t line = SHADES[colour] * 0x0101010101010101ULL;
    uint8_t *corner = ground.pixels + (row * WIDTH + column) * TILE;
    for (int y = 0; y < TILE; y++) {
        memcpy(corner + y * WIDTH, &line, TILE);
    }
}

static CtVec middle(int column, int row) {
    return (CtVec){(column + 0.5F) * TILE, (row + 0.5F) * TILE};
}

// A body may lie on the far edge itself.
static int column_of(const CtBody *body) {
    return body->x < WIDTH ? (int)body->x / TILE : COLUMNS - 1;
}

static int row_of(const CtBody *body) {
    return body->y < HEIGHT ? (int)body->y / TILE : ROWS - 1;
}

static void colour_motes(void) {
    const CtBody *body = ct_all(CtBody);
    CtSprite *sprite = ct_all(CtSprite);
    for (int left = ct_all_count(CtBody); left > 0; left--, body++, sprite++) {
        sprite->frame = tiles[row_of(body)][column_of(body)];
    }
}

// Gives every tile, and every mote on it, the colour that a function has for its middle.
void ground_lay(int (*colour_at)(CtVec at)) {
    for (int colour = 0; colour < COLOURS; colour++) {
        ct_palette_set(SHADES[colour], SHADE_RGB[colour]);
    }
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            set_tile(column, row, colour_at(middle(column, row)));
        }
    }
    colour_motes();
}

// Turns all within a circle gold.
void ground_flood(CtVec from, float radius) {
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (tiles[row][column] != GOLD && ct_vec_distance(middle(column, row), from) < radius) {
                set_tile(column, row, GOLD);
            }
        }
    }
    colour_motes();
}

static bool is_settled(int column, int row) {
    return ct_ticks() >= held_until[row][column];
}

// Ground that has just been won holds out for a moment. Otherwise one wave would in time catch up
// with the next, and where all three colours touch, they break into tiny eddies for good.
int ground_allows(const CtBody *where, int colour) {
    int column = column_of(where);
    int row = row_of(where);
    return is_settled(column, row) ? colour : tiles[row][column];
}

// Looks at the next few motes, since all of them would take as long as the rest of the tick.
void ground_sample(int motes) {
    static int next;
    if (next + motes > ct_all_count(CtBody)) {
        next = 0;
    }
    const CtBody *body = ct_all(CtBody) + next;
    const CtSprite *sprite = ct_all(CtSprite) + next;
    for (next += motes; motes > 0; motes--, body++, sprite++) {
        int column = column_of(body);
        int row = row_of(body);
        // A tile only gives way to the colour that beats it, so a front does not flicker.
        if (beats(sprite->frame, tiles[row][column]) && is_settled(column, row)) {
            set_tile(column, row, sprite->frame);
            held_until[row][column] = ct_ticks() + HOLD_TICKS;
        }
    }
}

void ground_draw(void) {
    ct_canvas_draw(&ground, 0, 0);
}
