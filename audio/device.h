// audio/device.h: the mixer on a thread of its own, which is PortAudio's where there is that. After
// each tick the game sends it commands through a Feed, and never waits for an answer. The sound
// libraries write to standard error whenever they like; the caller diverts it.
#ifndef AUDIO_DEVICE_H
#define AUDIO_DEVICE_H

#include "audio/feed.h"

// Zeroed, it is closed.
typedef struct {
    void *stream;
    bool is_direct; // The stream is one of device_alsa.h.
    uint32_t ticks;
    Feed feed;
} AudioDevice;

typedef enum { AUDIO_NO_LIBRARY, AUDIO_ALSA, AUDIO_PORTAUDIO } AudioLibrary;

// The best that this system has. Unless that is PortAudio, `lack` says so, and how to get it.
// Opening a device does this first.
AudioLibrary audio_load(Error *lack);

// `name` is part of a device's name, or NULL for the usual one. `master` is up to SOUND_FULL_GAIN.
// On failure the other calls do nothing.
bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err);

// After each tick: has the disk read ahead of every voice, and passes on the commands.
void audio_send(AudioDevice *device, const Voices *voices);
void audio_close(AudioDevice *device);

// It has stopped by itself, as when it is unplugged. It must still be closed.
bool audio_is_lost(const AudioDevice *device);

// A number that changes when a sound card or a sound server comes or goes. It takes no heap.
uint64_t audio_outlook(void);

// Adds a line about the device that audio_open would use, for `cartty doctor`.
void audio_describe(Text *text, const char *name);

// Between these the callback does not run, and the cart may change. The second starts from silence.
void audio_hold(AudioDevice *device);
void audio_resume(AudioDevice *device);

#endif
