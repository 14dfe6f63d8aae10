// cartty.h: all that a cart needs. The console's own calls are in <cartty/host.h>, which this
// includes; docs/host-calls.md lists them. What follows here is compiled into the cart.
#ifndef CARTTY_H
#define CARTTY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The cart defines these. Drawing is legal in the last two, and nothing drawn outlasts its tick.
void cart_init(void); // Optional; once.
void cart_tick(void); // Every tick.
void cart_draw(void); // Optional; once after every tick.

typedef uint32_t CtAsset; // A constant from "assets.h", or a CtFont. Zero is none.
typedef uint32_t CtVoice; // A sound that was started. Zero is none.

typedef struct {
    int w, h;
} CtSize;

typedef struct {
    int kind; // A CtEventKind, which says what the rest mean.
    int player;
    int code;
    int x, y;
} CtEvent;

// The point (u, v) of the rectangle lands at x, y + (u - pivot_u) * across + (v - pivot_v) * down.
typedef struct {
    int left, top, w, h;
    float pivot_u, pivot_v;
    float across_x, across_y;
    float down_x, down_y;
} CtWarp;

#include <cartty/host.h>

#define CT_TRANSPARENT 255
#define CT_GRAY CT_GREY
#define CT_ALIGN_CENTER CT_ALIGN_CENTRE
#define CT_PI 3.14159265358979F

#define CT_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))

// Writes a line to the log.
void ct_log(const char *format, ...) CT_FORMAT(1);

// Stops the cart with a fault, unless `condition` holds.
#define ct_assert(condition) ((condition) ? (void)0 : ct_panic("assertion failed: %s", #condition))
_Noreturn void ct_panic(const char *format, ...) CT_FORMAT(1);

// Text is UTF-8, and \n starts a new line. Once formatted it may have CT_TEXT_MAX bytes.
enum { CT_TEXT_MAX = 4096 };
void ct_text(float x, float y, int colour, const char *format, ...) CT_FORMAT(4);
void ct_text_aligned(float x, float y, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(5);

// Wraps to the `w` pixels from x, and aligns within them.
void ct_text_box(float x, float y, int w, CtAlign align, int colour, const char *format, ...)
    CT_FORMAT(6);

// The room that text takes, wrapped to `w` pixels if that is above 0.
CtSize ct_text_size(int w, const char *format, ...) CT_FORMAT(2);

// Stretches a frame over a rectangle.
void ct_sprite_scaled(CtAsset sprite, int frame, float x, float y, float w, float h, int flags);

// Puts a frame's centre at x, y, turned clockwise by `radians`.
void ct_sprite_rotated(CtAsset sprite, int frame, float x, float y, float radians, float scale,
                       int flags);

// In cells mode, a frame of box-drawing characters around a rectangle that is filled with `bg`.
typedef enum { CT_BOX_LIGHT, CT_BOX_ROUND, CT_BOX_HEAVY, CT_BOX_DOUBLE } CtBoxStyle;
void ct_box(int x, int y, int w, int h, CtBoxStyle style, int fg, int bg);

// Sets an even ct_pattern that lets `amount` of the pixels through, from 0 to 1.
void ct_dither(float amount);

// Ends ct_clip.
static inline void ct_clip_reset(void) {
    ct_clip(0, 0, ct_screen_width(), ct_screen_height());
}

static inline CtVoice ct_play(CtAsset sound) {
    return ct_play_with(sound, 1, 0, 1);
}

// Loops music in place of the last, or with 0 stops it.
static inline CtVoice ct_music(CtAsset sound) {
    return ct_music_with(sound, 1, 0, true);
}

#endif
