// tools/workbench/editors/documents/foreign.h: assets in formats that the workbench cannot write
// whole, such as Aseprite's, Tiled's and LDtk's. It shows them as the packer reads them, and can
// copy a sprite or a map into a format of its own. The original is left alone.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FOREIGN_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FOREIGN_H

#include "tools/workbench/editors/documents/library.h"

typedef struct {
    AssetKind kind;
    const char *facts;
    Picture picture; // Of Argb. It has no pixels for a sound.
    Animations animations;
    Cart cart;
    Bytes bytes; // The asset, in that cart.
} Foreign;

// NULL, with the document's error, when it cannot be read.
const Foreign *foreign_of(Project *project, Document *document);

// It begins a step. `left_out` names what the copy lacks, or is empty.
Document *foreign_copy(Project *project, Document *document, const char **left_out, Error *err);

#endif
