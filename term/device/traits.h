// term/device/traits.h: how to treat a terminal, decided from terminfo, the environment, the
// terminal's own answers, and the user's word over all of those.
#ifndef TERM_DEVICE_TRAITS_H
#define TERM_DEVICE_TRAITS_H

#include <string.h>

#include "gfx/cells/grid.h"

// In the order of their enums, for the command line and for `cartty doctor`.
#define TERM_GLYPH_NAMES "auto|ascii|half|quadrants|sextants|octants|kitty|sixel"
#define TERM_COLOUR_NAMES "auto|none|8|16|256|truecolor|palette"
#define TERM_KEY_NAMES "auto|plain|kitty|win32"
#define TERM_ENCODER_NAMES "auto|ansi|ncurses"

// Word number `position` of one of those.
static inline void term_add_name(Text *text, const char *names, int position) {
    for (; position > 0; position--) {
        names = strchr(names, '|') + 1;
    }
    text_add(text, "%.*s", (int)strcspn(names, "|"), names);
}

// --glyphs gives a GlyphSet plus one, or one of these.
enum { GLYPH_OPTION_KITTY = GLYPHS_OCTANTS + 2, GLYPH_OPTION_SIXEL };

typedef enum {
    COLOURS_AUTO,
    COLOURS_NONE,
    COLOURS_8,
    COLOURS_16,
    COLOURS_256,
    COLOURS_TRUE,
    COLOURS_PALETTE, // We set the terminal's palette, so exact colours take short codes.
} Colours;

typedef enum { KEYS_AUTO, KEYS_PLAIN, KEYS_KITTY, KEYS_WIN32 } Keys;
typedef enum { ENCODER_AUTO, ENCODER_ANSI, ENCODER_NCURSES } EncoderKind;
typedef enum { GRAPHICS_NONE, GRAPHICS_KITTY, GRAPHICS_SIXEL } Graphics;

// Zero: find out.
typedef struct {
    int glyphs;
    Colours colours;
    Keys keys;
    EncoderKind encoder;
    bool never_suspends;
} TermOptions;

// What is known before asking.
typedef struct {
    const char *name;
    bool is_known; // Terminfo has that name. Otherwise the rest is a guess.
    bool is_ansi;
    bool is_console; // Linux's own, or a real serial terminal: it prints what it does not know.
    bool is_relayed; // tmux or screen, which keep graphics from the terminal behind them.
    int colours;
    bool has_true_colour;
    bool shifts_columns;
    bool scrolls_rows;
    bool wraps_at_once; // Writing the last column moves the cursor on, and cannot be stopped.
    enum { LOCALE_UNSET, LOCALE_UTF8, LOCALE_OTHER } locale;
} Profile;

enum { KEPT_COLOURS = 22 }; // As many as shell themes set.

// What the terminal said. Zero: nothing.
typedef struct {
    bool is_complete; // It answered the last question, so it has answered all that it will.
    bool acknowledges;
    char version[64];
    int model[3];  // Its secondary attributes: a kind, a version and options.
    int positions; // Reports of the cursor so far.
    int widths[3]; // Of a half block, a sextant and an octant.
    bool sets_palette;
    bool has_true_colour;
    bool has_kitty_keys;
    bool has_win32_keys;
    bool synchronises;
    bool has_kitty_graphics;
    bool has_sixel;
    int sixel_colours;
    Point cell_pixels;
    // The palette as it was found, and as it is when reset: 0xRRGGBB plus 1 << 24.
    uint32_t palette[2][KEPT_COLOURS];
    uint32_t background; // Likewise, as it was found.
} Findings;

typedef struct {
    GlyphSet glyphs;
    bool has_wide;
    Graphics graphics;
    bool prefers_graphics; // Even where cells would show every pixel.
    int graphics_colours;
    Colours colours;
    bool lacks_true_colour; // To go with a palette, for what is not in it.
    Keys keys;
    EncoderKind encoder;
    bool shifts_columns;
    bool scrolls_rows;
    bool synchronises;
    bool darkens; // Its own background is made black, since a change of palette shows it.
} Traits;

Traits traits_decide(const Profile *profile, const Findings *findings, const TermOptions *options);

// What the terminal is, as far as can be told. It may end in a version, and is untrusted.
const char *traits_name(const Profile *profile, const Findings *findings);

#endif
