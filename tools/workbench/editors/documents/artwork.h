// tools/workbench/editors/documents/artwork.h: the model of all that is painted: a .sprite of
// pixels or characters, a PNG and a .map. Each is a Sheet of cells, so one set of tools serves them
// all.
//
// A cell's number belongs to its document. What travels, in a brush or the clipboard, is its
// meaning, which is text as a legend has it: "7", "#ff8800", "'@' 8 on 1", "cave 3 solid". A
// meaning that the document lacks gets a cell at once, and a line of the legend once it has been
// painted.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_ARTWORK_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_ARTWORK_H

#include "tools/pack/formats/sketch.h"
#include "tools/workbench/editors/documents/library.h"
#include "tools/workbench/editors/documents/png_content.h"

typedef enum { ARTWORK_PIXELS, ARTWORK_PNG, ARTWORK_CHARACTERS, ARTWORK_MAP } ArtworkKind;

// What a cell of a text stands for.
typedef struct {
    uint32_t cell;
    const char *meaning;
    const char *value; // Of its line in the legend; NULL if it needs none.
    bool is_written;
    Argb colour; // Of a pixel, or of a character.

    Argb paper;
    uint32_t shown;
    bool bold;

    const PackedAsset *sprite; // Of a tile, or one that has an object's name; or NULL.
    int frame;
    uint32_t flips;
    uint32_t flags;
    bool is_animated;
    const char *object; // Its type, or NULL.
} CellLook;

typedef struct {
    ArtworkKind kind;
    Document *document;
    Sheet sheet;
    bool is_cut; // Into frames, by cart.ini.
    Palette palette;
    Animations animations;

    Sketch sketch;
    LIST(CellLook) looks;
    Table by_cell; // A place in `looks`, plus one.
    uint16_t by_ascii[128];
    ArtStyle usual_style;

    PngHead png; // An indexed file's cells are its indices plus one. Any other's are Argb.
    PngForm form;

    Point tile; // A map's cells, in pixels.
    const PackedAsset *tiles;
} Artwork;

// NULL, with the document's error, when it does not parse.
Artwork *artwork_of(Project *project, Document *document);

const CellLook *artwork_look(const Artwork *artwork, uint32_t cell); // NULL for an empty one.
Argb artwork_colour(const Artwork *artwork, uint32_t cell);

const char *artwork_meaning(const Artwork *artwork, uint32_t cell);

// `hint` is the cell to prefer, if it has that meaning.
bool artwork_cell_for(Project *project, Artwork *artwork, const char *meaning, uint32_t hint,
                      uint32_t *cell, Error *err);

// Makes the content what the sheet has become, as a part of the step under way. On failure the
// model is dropped instead.
bool artwork_commit(Project *project, Artwork *artwork, Error *err);

// These are for the files beside this one.
CellLook *artwork_add_look(Artwork *artwork, CellLook look);
bool artwork_read_tiles(Project *project, Artwork *artwork, TextFile file);
bool artwork_read_tile(Project *project, const Artwork *artwork, const char *value, CellLook *look,
                       Error *err);
const char *pixel_meaning(Pixel pixel);

#endif
