// tools/pack/formats/palette_writer.h: changes the colours of a .hex, .gpl or .pal. A colour that
// moves takes its name or comment along.
#ifndef TOOLS_PACK_FORMATS_PALETTE_WRITER_H
#define TOOLS_PACK_FORMATS_PALETTE_WRITER_H

#include "tools/pack/formats/rewrite.h"

typedef struct {
    uint32_t rgb;
    int origin; // Its place in the old text, or -1.
} PaletteEntry;

// For a text that text_palette_parse accepts, or an empty one. There is at least one entry.
Bytes palette_write(Bytes text, const PaletteEntry *entries, int count);

#endif
