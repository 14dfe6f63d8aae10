// tools/pack/formats/text_palette.h: palettes that are written as text: .hex, with one colour a
// line, GIMP's .gpl and JASC's .pal. The first line tells which it is, since programs disagree
// about the extensions.
#ifndef TOOLS_PACK_FORMATS_TEXT_PALETTE_H
#define TOOLS_PACK_FORMATS_TEXT_PALETTE_H

#include "tools/pack/base/text_file.h"
#include "tools/pack/data/palette.h"

// Adds its colours, in order, and reports what is wrong.
void text_palette_parse(TextFile file, Palette *palette);

#endif
