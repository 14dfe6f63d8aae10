// tools/workbench/editors/documents/png_content.h: a PNG as a document's content. A stroke would
// change all of a compressed file, so the content is a head, then a number for each pixel, and then
// the file as it was read, which the writer takes for its model.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_PNG_CONTENT_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_PNG_CONTENT_H

#include "tools/pack/import/pictures/png_writer.h"

typedef struct {
    uint64_t first_hash; // Of the rest of the head and the pixels, as they were read.
    Point size;
    int64_t colour_count;
    Argb colours[RASTER_MAX_COLOURS];
} PngHead;

typedef struct {
    PngHead head;
    uint32_t *values; // As in PngPixels.
    Bytes file;
} PngContent;

PngContent png_content_open(Bytes content); // It points into that.

// The new pixels are zero, and are filled in by opening it.
Bytes png_content_new(const PngHead *head, Bytes file);

Bytes png_content_decode(Where where, Bytes file); // No data on failure.

// Pixels that are as they were give the very file that was read.
Bytes png_content_encode(Bytes content, bool is_quick);

#endif
