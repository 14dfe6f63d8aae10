// audio/device.h: the mixer on PortAudio's callback.
// The sound libraries write to standard error whenever they like; the caller diverts it.
#ifndef AUDIO_DEVICE_H
#define AUDIO_DEVICE_H

#include "audio/mixer.h"
#include "audio/ring.h"

// Zeroed, it is closed.
typedef struct {
    void *stream;
    SoundRing ring;
    Mixer mixer; // The callback's own.
} AudioDevice;

// False when there is no device to be had. The other calls then do nothing.
bool audio_open(AudioDevice *device, const Cart *cart);
void audio_send(AudioDevice *device, const SoundCommand *commands, uint32_t count);
void audio_close(AudioDevice *device);

// Adds a line about the device that audio_open would use, for `cartty doctor`.
void audio_describe(Text *text);

#endif
