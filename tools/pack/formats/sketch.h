// tools/pack/formats/sketch.h: a .sprite or a .map as its characters, for an editor to change and
// write back. Its sheet holds each cell's character, whatever the legend makes of that, and zero
// for all the ways to write an empty one. The writer changes only the rows that differ: see
// rewrite.h.
#ifndef TOOLS_PACK_FORMATS_SKETCH_H
#define TOOLS_PACK_FORMATS_SKETCH_H

#include "tools/pack/data/sheet.h"
#include "tools/pack/formats/legend.h"
#include "tools/pack/formats/rewrite.h"

enum { SKETCH_TAIL = 1 << 21 }; // In character art, the cell after a wide character.

typedef struct {
    AssetKind kind; // ASSET_ART, if a sprite turns out to be that.
    Drawing drawing;
    Sheet sheet;
    Table taken; // The characters that the legend or the rows have.
    uint32_t empty_ascii[4];
    bool spaces_have_meaning;
} Sketch;

// For a text that its format's own reader accepts.
bool sketch_read(Sketch *sketch, TextFile file, AssetKind kind);

// Takes a character that nothing has yet: `wanted` if it can, which may be zero.
uint32_t sketch_take_key(Sketch *sketch, uint32_t wanted);

// Gives the text with the rows of that sheet. It has no data if they cannot be written, as when one
// would read as a comment.
Bytes sketch_write(Bytes text, AssetKind kind, const Sheet *sheet);

typedef struct {
    const char *key;
    const char *value; // NULL removes the line.
} LegendChange;

Bytes legend_write(Bytes text, AssetKind kind, const LegendChange *changes, size_t count);

const char *character_string(uint32_t codepoint);

#endif
