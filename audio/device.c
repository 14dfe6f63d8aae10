#include "audio/device.h"

#include "audio/device_paging.h"

#if WITH_PORTAUDIO
#include <alsa/asoundlib.h>
#include <portaudio.h>
#include <sys/stat.h>

// Short enough to feel immediate, long enough for a small board to keep up.
static const PaTime LATENCY_SECONDS = 0.02;

static int fill_buffer(const void *input, void *output, unsigned long frames,
                       const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags,
                       void *feed) {
    (void)input;
    (void)time;
    (void)flags;
    feed_fill(feed, output, (uint32_t)frames);
    return paContinue;
}

static bool start_stream(AudioDevice *device, PaDeviceIndex index) {
    PaStreamParameters output = {index, MIXER_CHANNELS, paInt16, LATENCY_SECONDS, NULL};
    PaStream *stream = NULL;
    if (Pa_OpenStream(&stream, NULL, &output, device->feed.mixer.rate, paFramesPerBufferUnspecified,
                      paClipOff | paDitherOff, fill_buffer, &device->feed) != paNoError) {
        return false;
    }
    if (Pa_StartStream(stream) != paNoError) {
        Pa_CloseStream(stream);
        return false;
    }
    device->stream = stream;
    return true;
}

// A whole name beats part of one. Adds the names of all to `names`.
static PaDeviceIndex find_device(const char *name, Text *names) {
    PaDeviceIndex found = name ? paNoDevice : Pa_GetDefaultOutputDevice();
    for (PaDeviceIndex index = 0; index < Pa_GetDeviceCount(); index++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
        if (info->maxOutputChannels > 0) {
            text_add(names, "%s'%s'", names->length ? ", " : "", info->name);
            bool matches = name && (found == paNoDevice ? strcasestr(info->name, name) != NULL
                                                        : !strcmp(info->name, name));
            found = matches ? index : found;
        }
    }
    return found;
}

// ALSA's configuration is read afresh, since it depends on which servers run. PortAudio 19.6 aborts
// when all the devices in it open and none is the default, so it gains one that never opens.
static bool start_library(void) {
    static const char DUD[] = "pcm.cartty_dud { type none }";
    snd_input_t *input = NULL;
    snd_config_update_free_global();
    if (snd_config_update() >= 0 && snd_input_buffer_open(&input, DUD, sizeof DUD - 1) == 0) {
        snd_config_load(snd_config, input);
        snd_input_close(input);
    }
    return Pa_Initialize() == paNoError;
}

bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    char buffer[768];
    Text names = TEXT_OVER(buffer);
    device->feed.ring.popped = device->feed.ring.pushed; // What a lost device left is stale.
    if (start_library()) {
        PaDeviceIndex index = find_device(name, &names);
        const PaDeviceInfo *info = Pa_GetDeviceInfo(index);
        for (int attempt = 0; info && attempt < 2; attempt++) {
            feed_init(&device->feed, cart,
                      attempt ? (uint32_t)max_int((int)info->defaultSampleRate, 8000) : MIXER_RATE,
                      master);
            if (start_stream(device, index)) {
                return true;
            }
        }
        Pa_Terminate();
    }
    return names.length ? error_set(err, ERR_DEVICE,
                                    "cannot open the sound device '%s'. Choose one of %s with "
                                    "--audio-device.",
                                    name ? name : "default", buffer)
                        : error_set(err, ERR_DEVICE,
                                    "there is no sound device. --wav writes the sound to a file.");
}

void audio_close(AudioDevice *device) {
    if (device->stream) {
        Pa_StopStream(device->stream);
        Pa_CloseStream(device->stream);
        Pa_Terminate();
        device->stream = NULL;
    }
}

bool audio_is_lost(const AudioDevice *device) {
    return device->stream && Pa_IsStreamActive(device->stream) != 1;
}

static uint64_t changed_at(const char *folder, const char *name) {
    char path[4 * KIB];
    Text text = TEXT_OVER(path);
    text_add(&text, "%s/%s", folder, name);
    struct stat info;
    return stat(path, &info) == 0
               ? (uint64_t)info.st_ctim.tv_sec * NS_PER_SECOND + (uint64_t)info.st_ctim.tv_nsec
               : 0;
}

uint64_t audio_outlook(void) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    return changed_at("/dev", "snd") +
           (runtime ? changed_at(runtime, "pulse/native") + changed_at(runtime, "pipewire-0") : 0);
}

void audio_hold(AudioDevice *device) {
    if (device->stream) {
        Pa_AbortStream(device->stream);
    }
}

void audio_resume(AudioDevice *device) {
    if (device->stream) {
        Feed *feed = &device->feed;
        const Cart *cart = feed->mixer.cart;
        uint32_t rate = feed->mixer.rate;
        int32_t master = feed->master;
        memset(feed, 0, sizeof *feed);
        feed_init(feed, cart, rate, master);
        Pa_StartStream(device->stream);
    }
}

void audio_describe(Text *text, const char *name) {
    AudioDevice device = {0};
    Error err;
    if (!audio_open(&device, NULL, name, 0, &err)) {
        text_add(text, "none; %s", err.message);
        return;
    }
    char buffer[768];
    Text names = TEXT_OVER(buffer);
    text_add(text, "'%s' at %u Hz, latency %d ms",
             Pa_GetDeviceInfo(find_device(name, &names))->name, device.feed.mixer.rate,
             (int)(Pa_GetStreamInfo(device.stream)->outputLatency * 1000));
    text_add(text, "; --audio-device takes %s", buffer);
    audio_close(&device);
}
#else
bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    (void)device, (void)cart, (void)name, (void)master;
    return error_set(err, ERR_DEVICE,
                     "this player was built with PORTAUDIO=0. Build it again without that.");
}

void audio_close(AudioDevice *device) {
    (void)device;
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
    (void)device;
}

void audio_describe(Text *text, const char *name) {
    (void)name;
    text_add(text, "none; this player was built with PORTAUDIO=0");
}
#endif

void audio_send(AudioDevice *device, const Voices *voices) {
    enum { TICKS_BETWEEN_READS = 8 };
    if (!device->stream) {
        return;
    }
    device->ticks++;
    for (const Voice *voice = voices->voices; voice < voices->voices + VOICE_COUNT; voice++) {
        if (voice->started.kind == SOUND_PLAY &&
            (voice->place == 0 || device->ticks % TICKS_BETWEEN_READS == 0)) {
            paging_prepare(&device->feed, voices, voice);
        }
    }
    for (uint32_t i = 0; i < voices->command_count; i++) {
        ring_push(&device->feed.ring, &voices->commands[i]);
    }
}
