// tools/workbench/editors/documents/tiles.h: what is particular to a map's legend: the words of a
// tile or an object. Words that the workbench does not know are carried along.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_TILES_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_TILES_H

#include "tools/workbench/editors/documents/artwork.h"

// That of the tile which shows the frame as it is, flags and all; or of a new one.
const char *tile_meaning_of_frame(const Artwork *map, const PackedAsset *sprite, int frame);

// Adds a word such as "solid" or "flip_x", or takes it away.
const char *tile_toggle_word(const char *meaning, const char *word);

// Gives a cell another meaning, wherever it is used. It fails if the map would not pack.
bool tile_redefine(Project *project, Artwork *map, uint32_t cell, const char *meaning, Error *err);

// A sprite's frames have moved. `places` has the new number of each, or -1.
void tiles_follow_frames(Project *project, const char *constant, const int *places, int count);

#endif
