// audio/device.h for a page, whose script asks for the samples between steps. The game and the
// editors take turns with the device.
#include "audio/device.h"
#include "tools/web/controls.h"

static AudioDevice *heard;

AudioLibrary audio_load(Error *lack) {
    (void)lack;
    return AUDIO_NO_LIBRARY; // None is needed.
}

bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    (void)name, (void)err;
    memset(&device->feed, 0, sizeof device->feed);
    feed_init(&device->feed, cart, MIXER_RATE, master);
    device->stream = heard = device;
    return true;
}

void audio_send(AudioDevice *device, const Voices *voices) {
    for (uint32_t i = 0; device->stream && i < voices->command_count; i++) {
        ring_push(&device->feed.ring, &voices->commands[i]);
    }
}

void audio_close(AudioDevice *device) {
    heard = heard == device ? NULL : heard;
    device->stream = NULL;
}

bool audio_is_lost(const AudioDevice *device) {
    (void)device;
    return false;
}

uint64_t audio_outlook(void) {
    return 0;
}

void audio_hold(AudioDevice *device) {
    (void)device;
}

void audio_resume(AudioDevice *device) {
    if (device->stream) {
        audio_open(device, device->feed.mixer.cart, NULL, device->feed.master, NULL);
    }
}

const int16_t *web_mix(WebPlayer *web) {
    (void)web;
    static int16_t samples[WEB_SOUND_FRAMES * MIXER_CHANNELS];
    if (!heard) {
        return memset(samples, 0, sizeof samples);
    }
    feed_fill(&heard->feed, samples, WEB_SOUND_FRAMES);
    return samples;
}
