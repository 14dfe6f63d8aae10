// tools/pack/import/sounds/sound.h: what the importers of recordings and of tracker modules share.
// Both end with 16-bit samples, which are stored as they are when they are short, and as ADPCM when
// they are long.
#ifndef TOOLS_PACK_IMPORT_SOUNDS_SOUND_H
#define TOOLS_PACK_IMPORT_SOUNDS_SOUND_H

#include "tools/pack/data/sound_header.h"
#include "tools/pack/import/importer.h"

enum { RECORDING_MAX_BYTES = 512 * MIB }; // As 16-bit samples: some 50 minutes.

// Reports too many.
bool sound_check_length(const PackedAsset *asset, double sample_bytes);

// Takes 16-bit samples, and compresses them if they are long. Fills in the frames and the encoding.
bool sound_store_recording(PackedAsset *asset, Sound sound, Buffer *samples);

#endif
