// tools/pack/import/pictures/decoder.h: stb_image, which decodes the pixels of GIF, BMP, TGA and
// JPEG files. It gives only colours. To learn an indexed file's indices, its reader hands over a
// copy whose palette is a ramp, in which entry n is the grey n, and keeps the true palette aside.
#ifndef TOOLS_PACK_IMPORT_PICTURES_DECODER_H
#define TOOLS_PACK_IMPORT_PICTURES_DECODER_H

#include "tools/pack/data/raster.h"

bool decoder_read(Where where, Bytes file, Raster *raster);

// Adds all RASTER_MAX_COLOURS entries of the ramp.
void decoder_add_ramp(Buffer *file, int entry_bytes);

// For a file with the ramp. There are RASTER_MAX_COLOURS `colours`, of which the file had `count`.
bool decoder_read_indexed(Where where, Bytes file, const Argb *colours, int count, Raster *raster);

// Reads a palette of red, green and blue bytes. What it lacks is black.
Argb *decoder_colours(Bytes palette);

#endif
