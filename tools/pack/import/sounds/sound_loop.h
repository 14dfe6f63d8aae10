// tools/pack/import/sounds/sound_loop.h: where a recording loops. Samplers write that into a WAV's
// `smpl` chunk, and game music has it in tags: LOOPSTART, with LOOPLENGTH or LOOPEND.
#ifndef TOOLS_PACK_IMPORT_SOUNDS_SOUND_LOOP_H
#define TOOLS_PACK_IMPORT_SOUNDS_SOUND_LOOP_H

#include <sndfile.h>

#include "kernel/cart/sound.h"
#include "tools/pack/base/text_file.h"

// Sets the loop of a sound that has its rate and frames. Warns of one that cannot be played.
void sound_loop_find(Sound *sound, Where where, SNDFILE *file, const Strings *tags);

#endif
