// tools/pack/import/sounds/sound_tags.h: the named texts of a recording: Vorbis comments in Ogg and
// FLAC, and ID3's TXXX frames. libsndfile passes on only those that it knows, and loop points are
// not among them. What is damaged gives fewer tags, and no error.
#ifndef TOOLS_PACK_IMPORT_SOUNDS_SOUND_TAGS_H
#define TOOLS_PACK_IMPORT_SOUNDS_SOUND_TAGS_H

#include "tools/pack/base/heap.h"

enum { SOUND_TAG_MAX_BYTES = 128 }; // Longer ones, such as pictures, are skipped.

// Adds each as "NAME=value". `start` is the beginning of a file, or the ID3 chunk of a WAV.
void sound_tags_read(Bytes start, Strings *tags);

#endif
