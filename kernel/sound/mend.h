// kernel/sound/mend.h: puts the mixer right after some ticks were run again with other input. The
// mixer has heard their first run, so it gets only the difference. A sound that is in both runs
// plays on, also if it has moved to another tick or voice. One that is only in the first is
// stopped, and one that is only in the second joins in where it would be by now; or, if it would
// be over, is played late, since another player's short sounds would otherwise never be heard.
#ifndef KERNEL_SOUND_MEND_H
#define KERNEL_SOUND_MEND_H

#include "kernel/sound/voices.h"

typedef struct {
    Damping damping;
    uint32_t ticks;
    Voice playing[VOICE_COUNT];
    Voice ended[VOICE_COUNT];
} Heard;

// Before going back by `ticks`.
Heard mend_begin(Voices *voices, uint32_t ticks);

// Once they have run again. Replaces the commands.
void mend_end(Voices *voices, const Heard *heard);

#endif
