// gfx/page.h: the screen of a cart in cells mode.
//
// Backgrounds are an ordinary canvas of one pixel a cell, so that every shape and sprite works on
// it. A character marks its pixel with COLOUR_NONE, which no drawing can produce; whatever is
// painted there later wipes the mark, and so hides the character.
#ifndef GFX_PAGE_H
#define GFX_PAGE_H

#include "gfx/light.h"

// Stands in the cell after a wide character.
enum { PAGE_TAIL = 1 << 21 };

typedef struct {
    Canvas colours;
    // Once finished, each is printable and has a bg, and each wide one has its tail.
    ArtCell *cells;
} Page;

Page page_take(Arena *arena, Point size);

// The two functions of a TextHook, whose user is the Page.
void page_type(void *page, const Painter *painter, const DrawList *list, const Draw *draw,
               Point at);
void page_darken(void *page, const DarkRow *row);

void page_finish(Page *page);

// What to show for an untrusted code point.
uint32_t printable_codepoint(uint32_t codepoint);

static inline ArtCell *page_cell(const Page *page, int x, int y) {
    return &page->cells[y * page->colours.width + x];
}

#endif
