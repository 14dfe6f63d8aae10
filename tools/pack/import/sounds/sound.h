// tools/pack/import/sounds/sound.h: what the importers of sound share.
#ifndef TOOLS_PACK_IMPORT_SOUNDS_SOUND_H
#define TOOLS_PACK_IMPORT_SOUNDS_SOUND_H

#include "tools/pack/assets/file_types.h"

enum { RECORDING_MAX_BYTES = 512 * MIB }; // As 16-bit samples: some 50 minutes.

void sound_store_header(Buffer *out, const Sound *sound);

// Reports too many.
bool sound_check_length(const PackedAsset *asset, double sample_bytes);

// Takes 16-bit samples, and compresses them if they are long. Fills in the frames and the encoding.
bool sound_store_recording(PackedAsset *asset, Sound sound, Buffer *samples);

#endif
