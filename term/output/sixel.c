#include "term/output/graphics.h"

enum { BAND_ROWS = 6, MAX_WIDTH = SCREEN_MAX_WIDTH };

// Numbers the colours in use from 1, in `registers`, and returns how many there are.
static int number_colours(const Canvas *canvas, Box rows, uint16_t registers[256]) {
    memset(registers, 0, 256 * sizeof *registers);
    for (int y = rows.top; y < rows.bottom; y++) {
        for (int x = 0; x < canvas->width; x++) {
            registers[*canvas_at(canvas, x, y)] = 1;
        }
    }
    uint16_t count = 0;
    for (int colour = 0; colour < 256; colour++) {
        registers[colour] = registers[colour] ? ++count : 0;
    }
    return count;
}

int sixel_colours_needed(const Canvas *canvas) {
    uint16_t registers[256];
    return number_colours(canvas, canvas_box(canvas), registers);
}

static void put_run(Out *out, uint8_t bits, int count) {
    if (count > 3) {
        out_byte(out, '!');
        out_number(out, (uint32_t)count);
        count = 1;
    }
    while (count-- > 0) {
        out_byte(out, '?' + bits);
    }
}

// One pass over a band, in one colour. `masks` says which of its six rows each canvas row covers.
static void put_pass(Out *out, const Canvas *canvas, Box rows, const uint8_t *masks, int scale,
                     int colour) {
    uint8_t sixels[MAX_WIDTH];
    memset(sixels, 0, (size_t)canvas->width);
    for (int y = rows.top; y < rows.bottom; y++) {
        const uint8_t *row = canvas_at(canvas, 0, y);
        for (int x = 0; x < canvas->width; x++) {
            sixels[x] |= row[x] == colour ? masks[y - rows.top] : 0;
        }
    }
    for (int start = 0, x = 1; x <= canvas->width; x++) {
        if (x == canvas->width ? sixels[start] != 0 : sixels[x] != sixels[start]) {
            put_run(out, sixels[start], (x - start) * scale);
            start = x;
        }
    }
    out_byte(out, '$');
}

static void put_band(Out *out, const Canvas *canvas, int top, int scale,
                     const uint16_t *registers) {
    int bottom = min_int(top + BAND_ROWS, canvas->height * scale);
    Box rows = {0, top / scale, canvas->width, (bottom - 1) / scale + 1};
    uint8_t masks[BAND_ROWS] = {0};
    for (int y = top; y < bottom; y++) {
        masks[y / scale - rows.top] |= 1U << (y - top);
    }
    uint16_t present[256];
    number_colours(canvas, rows, present);
    for (int colour = 0; colour < 256; colour++) {
        if (present[colour]) {
            out_byte(out, '#');
            out_number(out, registers[colour] - 1U);
            put_pass(out, canvas, rows, masks, scale, colour);
        }
    }
    out->size--; // A new band starts at the left anyway.
    if (bottom < canvas->height * scale) {
        out_byte(out, '-');
    }
}

static uint32_t percent(uint32_t level) {
    return ((level & 255) * 100 + 127) / 255;
}

void sixel_draw(const Canvas *canvas, const uint32_t rgb[256], int scale, Out *out) {
    ENSURE(canvas->width <= MAX_WIDTH);
    uint16_t registers[256];
    number_colours(canvas, canvas_box(canvas), registers);
    // Square pixels, and no filling of the background first, which would flicker.
    out_format(out, "\033P9;1q\"1;1;%d;%d", canvas->width * scale, canvas->height * scale);
    for (int colour = 0; colour < 256; colour++) {
        if (registers[colour]) {
            out_format(out, "#%d;2;%u;%u;%u", registers[colour] - 1, percent(rgb[colour] >> 16),
                       percent(rgb[colour] >> 8), percent(rgb[colour]));
        }
    }
    for (int top = 0; top < canvas->height * scale; top += BAND_ROWS) {
        put_band(out, canvas, top, scale, registers);
    }
    OUT(out, "\033\\");
}
