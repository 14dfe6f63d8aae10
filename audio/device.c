#include "audio/device.h"

#if WITH_PORTAUDIO
#include <portaudio.h>

// Short enough to feel immediate, long enough for a small board to keep up.
static const PaTime LATENCY_SECONDS = 0.02;

static int fill_buffer(const void *input, void *output, unsigned long frames,
                       const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags,
                       void *user) {
    (void)input;
    (void)time;
    (void)flags;
    AudioDevice *device = user;
    for (SoundCommand command; ring_pop(&device->ring, &command);) {
        mixer_apply(&device->mixer, &command);
    }
    mixer_render(&device->mixer, output, (uint32_t)frames);
    return paContinue;
}

static bool start_stream(AudioDevice *device, const Cart *cart, PaDeviceIndex index,
                         uint32_t rate) {
    PaStreamParameters output = {index, MIXER_CHANNELS, paInt16, LATENCY_SECONDS, NULL};
    PaStream *stream = NULL;
    mixer_init(&device->mixer, cart, rate);
    if (Pa_OpenStream(&stream, NULL, &output, rate, paFramesPerBufferUnspecified,
                      paClipOff | paDitherOff, fill_buffer, device) != paNoError) {
        return false;
    }
    if (Pa_StartStream(stream) != paNoError) {
        Pa_CloseStream(stream);
        return false;
    }
    device->stream = stream;
    return true;
}

bool audio_open(AudioDevice *device, const Cart *cart) {
    if (Pa_Initialize() != paNoError) {
        return false;
    }
    PaDeviceIndex index = Pa_GetDefaultOutputDevice();
    const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
    if (info && (start_stream(device, cart, index, MIXER_RATE) ||
                 start_stream(device, cart, index, (uint32_t)info->defaultSampleRate))) {
        return true;
    }
    Pa_Terminate();
    return false;
}

void audio_close(AudioDevice *device) {
    if (device->stream) {
        Pa_StopStream(device->stream);
        Pa_CloseStream(device->stream);
        Pa_Terminate();
        device->stream = NULL;
    }
}

void audio_describe(Text *text) {
    AudioDevice device = {0};
    if (!audio_open(&device, NULL)) {
        text_add(text, "none; games play in silence");
        return;
    }
    const PaDeviceInfo *info = Pa_GetDeviceInfo(Pa_GetDefaultOutputDevice());
    text_add(text, "%s, through %s, at %u Hz; latency %d ms", info->name,
             Pa_GetHostApiInfo(info->hostApi)->name, device.mixer.rate,
             (int)(Pa_GetStreamInfo(device.stream)->outputLatency * 1000));
    audio_close(&device);
}
#else
void audio_describe(Text *text) {
    text_add(text, "none; this player was built with PORTAUDIO=0");
}

bool audio_open(AudioDevice *device, const Cart *cart) {
    (void)device;
    (void)cart;
    return false;
}

void audio_close(AudioDevice *device) {
    (void)device;
}
#endif

void audio_send(AudioDevice *device, const SoundCommand *commands, uint32_t count) {
    for (uint32_t i = 0; device->stream && i < count; i++) {
        ring_push(&device->ring, &commands[i]);
    }
}
