// gfx/gif.h: writes a game's ticks as a looping GIF, without the heap.
// A GIF counts hundredths of a second, and viewers slow down what is shorter than two. So a game
// faster than 50 ticks a second loses some ticks' pictures, and keeps its speed.
#ifndef GFX_GIF_H
#define GFX_GIF_H

#include "gfx/canvas.h"
#include "kernel/base/stream.h"

typedef struct {
    StreamOut out;
    uint32_t tick_rate;
    uint32_t step_cs; // Pictures change only at multiples of this.
    int scale;
    uint64_t ticks;

    // The latest picture, which is written once it is known how long it stays.
    Canvas held;
    uint32_t rgb[256];
    Box changed; // Since the one before.
    uint64_t held_since_cs;
    bool has_picture;

    uint32_t *strings; // The compressor's.
} Gif;

// Each pixel becomes a square of `scale`. Check the arena afterwards.
void gif_begin(Gif *gif, StreamOut out, Point size, int scale, uint32_t tick_rate, Arena *arena);

// Before the first tick: at most so many pictures a second.
void gif_limit_rate(Gif *gif, uint32_t pictures);

// Whether the next tick's picture will show. If not, gif_add_tick needs none.
bool gif_wants_picture(const Gif *gif);
void gif_add_tick(Gif *gif, const Canvas *canvas, const uint32_t rgb[256]);
void gif_end(Gif *gif);

#endif
