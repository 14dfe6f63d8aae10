// tools/workbench/editors/documents/frames.h: the shape of an artwork: its size, its frames or
// layers, and its animations. Animations and maps refer to frames by number, so they follow when
// frames move. Each call is a part of the step under way, and leaves the model stale.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FRAMES_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_FRAMES_H

#include "tools/workbench/editors/documents/artwork.h"

// What is drawn moves by `shift`.
bool frames_resize(Project *project, Artwork *artwork, Point size, Point shift, Error *err);

// The new one comes after `frame`, and may be a copy of it.
bool frames_add(Project *project, Artwork *artwork, int frame, bool copies, Error *err);
bool frames_remove(Project *project, Artwork *artwork, int frame, Error *err);
bool frames_swap(Project *project, Artwork *artwork, int a, int b, Error *err);

// `words` are such as "0-3 80ms". With none, the animation is removed.
bool frames_set_animation(Project *project, Artwork *artwork, const char *name, const char *words,
                          Error *err);
const char *animation_words(const PackedAnimation *animation);

#endif
