// audio/feed.h: all that the tick's thread and the sound device's share, and all that the device's
// callback does. It is part of the freestanding core, so it cannot lock, allocate or call the
// system.
#ifndef AUDIO_FEED_H
#define AUDIO_FEED_H

#include "audio/mixer.h"
#include "audio/ring.h"

typedef struct {
    SoundRing ring;
    Residency residency;
    _Atomic int32_t master;
    _Atomic bool is_paused;
    Mixer mixer; // The callback's own.
} Feed;

// Squared, since that is nearer to how loudness is heard.
static inline int32_t gain_of_volume(int percent) {
    return SOUND_FULL_GAIN * percent * percent / (100 * 100);
}

void feed_init(Feed *feed, const Cart *cart, uint32_t rate, int32_t master);
void feed_fill(Feed *feed, int16_t *samples, uint32_t frames);

#endif
