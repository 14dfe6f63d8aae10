// tools/pack/import/pictures/png_writer.h: writes other pixels into a PNG that an artist saved. The
// file keeps its colour type, its palette's order and its other chunks, and each pixel that has not
// changed keeps all its bits. Its depth grows only when the new pixels need that.
#ifndef TOOLS_PACK_IMPORT_PICTURES_PNG_WRITER_H
#define TOOLS_PACK_IMPORT_PICTURES_PNG_WRITER_H

#include "tools/pack/data/raster.h"

// What a file's colour type can hold.
typedef struct {
    bool is_indexed;
    bool is_grey;
    bool has_alpha; // Otherwise, unless it is indexed, a pixel is opaque or absent.
} PngForm;

// False for what would not be written back whole: an animated PNG, or Apple's variant.
bool png_form(Bytes file, PngForm *form);

// `values` are indices into `colours` for an indexed file, and otherwise Argb.
typedef struct {
    Point size;
    const uint32_t *values;
    const Argb *colours;
    int colour_count;
} PngPixels;

// With `model` empty, it makes a new RGBA file. A quick one is hardly compressed. Empty when a grey
// file has no level left to stand for transparent pixels.
Bytes png_rewrite(Bytes model, PngPixels pixels, bool is_quick);

#endif
