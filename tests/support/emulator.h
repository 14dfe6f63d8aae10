// tests/support/emulator.h: a terminal in memory: libvterm, plus a palette that can be set.
#ifndef TESTS_SUPPORT_EMULATOR_H
#define TESTS_SUPPORT_EMULATOR_H

#include <vterm.h>

#include "term/output/screen.h"
#include "tools/pack/base/heap.h"

// A colour is 0xRRGGBB, or one of these.
enum {
    EMULATOR_DEFAULT = 1 << 24,
    EMULATOR_INDEXED = 2 << 24
}; // Plus an index that was never set.

typedef struct {
    VTerm *vterm;
    VTerm *extras; // A bare parser, which sees the sequences that libvterm would swallow.
    Point size;
    uint32_t palette[256];
    bool ignores_palette;
    bool has_kitty_keys;
    int kitty_pushes;
    bool is_alternate;
    bool shows_cursor;
    bool reports_mouse;
    Buffer replies;
} Emulator;

Emulator *emulator_new(Point size);
void emulator_resize(Emulator *e, Point size);
void emulator_feed(Emulator *e, const void *bytes, size_t size_bytes);
void emulator_free(Emulator *e);

typedef struct {
    uint32_t codepoint;
    uint32_t fg;
    uint32_t bg;
    bool bold;
} Seen;

Seen emulator_cell(const Emulator *e, int x, int y);

// The colour of one half of a cell that holds a half block, a full one or a space; `y` counts
// halves.
uint32_t emulator_pixel(const Emulator *e, int x, int y);

const char *emulator_text(const Emulator *e); // Rows, with newlines.

// The first cell that does not look as the screen's grid says, or (-1, -1).
Point emulator_compare(const Emulator *e, const Screen *screen);

#endif
