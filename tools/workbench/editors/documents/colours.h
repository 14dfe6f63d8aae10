// tools/workbench/editors/documents/colours.h: a palette as a list to edit. When it is the game's
// own, the text sprites that give colours by index are rewritten to follow those that move.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_COLOURS_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_COLOURS_H

#include "tools/pack/formats/palette_writer.h"
#include "tools/workbench/editors/documents/library.h"

// NULL, with the document's error, when it does not parse.
const Palette *colours_of(Project *project, Document *document);

// The game's palette file, or NULL.
Document *colours_in_use(Project *project);

// Gives the game a palette.hex with the colours that it has now. It begins a step.
Document *colours_adopt(Project *project, Error *err);

// The palette as it is, with room for all that it can have.
PaletteEntry *colours_entries(const Palette *palette);

// A part of the step under way. Returns how many sprites were rewritten.
int colours_write(Project *project, Document *document, const PaletteEntry *entries, int count);

// From a palette file of any kind, or from a picture.
bool colours_load(const char *path, Palette *palette, Error *err);

#endif
