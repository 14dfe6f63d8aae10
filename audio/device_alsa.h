// audio/device_alsa.h: what the sound device uses of ALSA, and a stream that plays through ALSA
// alone. That is for a system without PortAudio, which few desktops come with.
#ifndef AUDIO_DEVICE_ALSA_H
#define AUDIO_DEVICE_ALSA_H

#include <alsa/asoundlib.h>

#include "audio/feed.h"
#include "kernel/base/library.h"

// clang-format off
#define ALSA_PARTS(PART) \
    PART(snd_, config) \
    PART(snd_, config_load) \
    PART(snd_, config_update) \
    PART(snd_, config_update_free_global) \
    PART(snd_, input_buffer_open) \
    PART(snd_, input_close) \
    PART(snd_, lib_error_set_handler) \
    PART(snd_, pcm_close) \
    PART(snd_, pcm_open) \
    PART(snd_, pcm_recover) \
    PART(snd_, pcm_set_params) \
    PART(snd_, pcm_wait) \
    PART(snd_, pcm_writei) \
    PART(snd_, strerror)
// clang-format on

typedef struct {
    ALSA_PARTS(LIBRARY_POINTER)
} Alsa;

extern Alsa alsa; // After alsa_load, `alsa.pcm_open` is snd_pcm_open, and so on.

bool alsa_load(void);

// Afresh, since it depends on which servers run. False without ALSA.
bool alsa_read_configuration(void);

typedef struct AlsaStream AlsaStream;

// It plays at once. `name` is ALSA's whole name for a device, or NULL. NULL on failure.
AlsaStream *alsa_open(Feed *feed, const char *name, Error *err);
void alsa_close(AlsaStream *stream);
bool alsa_is_lost(const AlsaStream *stream);

// Between these it leaves the feed alone.
void alsa_stop(AlsaStream *stream);
void alsa_start(AlsaStream *stream);

#endif
