#include "audio/device.h"

#include "audio/device_paging.h"

#if WITH_PORTAUDIO
#include <portaudio.h>
#include <sys/stat.h>

#include "audio/device_alsa.h"

// clang-format off
#define PORTAUDIO_PARTS(PART) \
    PART(Pa_, AbortStream) \
    PART(Pa_, CloseStream) \
    PART(Pa_, GetDefaultOutputDevice) \
    PART(Pa_, GetDeviceCount) \
    PART(Pa_, GetDeviceInfo) \
    PART(Pa_, GetStreamInfo) \
    PART(Pa_, Initialize) \
    PART(Pa_, IsStreamActive) \
    PART(Pa_, OpenStream) \
    PART(Pa_, StartStream) \
    PART(Pa_, StopStream) \
    PART(Pa_, Terminate)
// clang-format on

static struct { PORTAUDIO_PARTS(LIBRARY_POINTER) } pa;

// JACK brings in the C++ library. When that is loaded late, its variables for this thread are
// allocated at their first use, which would be after the first frame.
static void settle_cpp_library(void) {
    void *library = dlopen("libstdc++.so.6", RTLD_LAZY | RTLD_NOLOAD);
    void *(*get_globals)(void) = library ? dlsym(library, "__cxa_get_globals") : NULL;
    if (get_globals) {
        get_globals();
    }
}

AudioLibrary audio_load(Error *lack) {
    bool has_alsa = alsa_load();
    const char *reason = library_load("libportaudio.so.2", PORTAUDIO_PARTS(LIBRARY_NAME), &pa);
    if (reason) {
        error_set(lack, ERR_DEVICE,
                  "%s PortAudio (%s). Install it: on Debian or Ubuntu, `sudo apt install "
                  "libportaudio2`.",
                  has_alsa ? "sound goes straight to ALSA, for lack of" : "sound needs", reason);
    } else {
        settle_cpp_library();
    }
    return !reason ? AUDIO_PORTAUDIO : has_alsa ? AUDIO_ALSA : AUDIO_NO_LIBRARY;
}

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
    if (pa.OpenStream(&stream, NULL, &output, device->feed.mixer.rate, paFramesPerBufferUnspecified,
                      paClipOff | paDitherOff, fill_buffer, &device->feed) != paNoError) {
        return false;
    }
    if (pa.StartStream(stream) != paNoError) {
        pa.CloseStream(stream);
        return false;
    }
    device->stream = stream;
    return true;
}

// A whole name beats part of one. Adds the names of all to `names`.
static PaDeviceIndex find_device(const char *name, Text *names) {
    PaDeviceIndex found = name ? paNoDevice : pa.GetDefaultOutputDevice();
    for (PaDeviceIndex index = 0; index < pa.GetDeviceCount(); index++) {
        const PaDeviceInfo *info = pa.GetDeviceInfo(index);
        if (info->maxOutputChannels > 0) {
            text_add(names, "%s'%s'", names->length ? ", " : "", info->name);
            bool matches = name && (found == paNoDevice ? strcasestr(info->name, name) != NULL
                                                        : !strcmp(info->name, name));
            found = matches ? index : found;
        }
    }
    return found;
}

// PortAudio 19.6 aborts when all the devices in ALSA's configuration open and none is the default,
// so it gains one that never opens.
static bool start_library(void) {
    static const char DUD[] = "pcm.cartty_dud { type none }";
    snd_input_t *input = NULL;
    if (alsa_read_configuration() && alsa.input_buffer_open(&input, DUD, sizeof DUD - 1) == 0) {
        alsa.config_load(*alsa.config, input);
        alsa.input_close(input);
    }
    return pa.Initialize() == paNoError;
}

bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    char buffer[768];
    Text names = TEXT_OVER(buffer);
    device->feed.ring.popped = device->feed.ring.pushed; // What a lost device left is stale.
    AudioLibrary library = audio_load(err);
    if (library != AUDIO_PORTAUDIO) {
        feed_init(&device->feed, cart, MIXER_RATE, master);
        device->is_direct = true;
        device->stream = library == AUDIO_ALSA ? alsa_open(&device->feed, name, err) : NULL;
        return device->stream != NULL;
    }
    device->is_direct = false;
    if (start_library()) {
        PaDeviceIndex index = find_device(name, &names);
        const PaDeviceInfo *info = pa.GetDeviceInfo(index);
        for (int attempt = 0; info && attempt < 2; attempt++) {
            feed_init(&device->feed, cart,
                      attempt ? (uint32_t)max_int((int)info->defaultSampleRate, 8000) : MIXER_RATE,
                      master);
            if (start_stream(device, index)) {
                return true;
            }
        }
        pa.Terminate();
    }
    return names.length ? error_set(err, ERR_DEVICE,
                                    "cannot open the sound device '%s'. Choose one of %s with "
                                    "--audio-device.",
                                    name ? name : "default", buffer)
                        : error_set(err, ERR_DEVICE,
                                    "there is no sound device. --wav writes the sound to a file.");
}

void audio_close(AudioDevice *device) {
    if (device->stream && device->is_direct) {
        alsa_close(device->stream);
    } else if (device->stream) {
        pa.StopStream(device->stream);
        pa.CloseStream(device->stream);
        pa.Terminate();
    }
    device->stream = NULL;
}

bool audio_is_lost(const AudioDevice *device) {
    return device->stream && (device->is_direct ? alsa_is_lost(device->stream)
                                                : pa.IsStreamActive(device->stream) != 1);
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
    if (device->stream && device->is_direct) {
        alsa_stop(device->stream);
    } else if (device->stream) {
        pa.AbortStream(device->stream);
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
        if (device->is_direct) {
            alsa_start(device->stream);
        } else {
            pa.StartStream(device->stream);
        }
    }
}

void audio_describe(Text *text, const char *name) {
    AudioDevice device = {0};
    Error err;
    if (!audio_open(&device, NULL, name, 0, &err)) {
        text_add(text, "none; %s", err.message);
        return;
    }
    if (audio_load(&err) == AUDIO_ALSA) {
        text_add(text, "'%s' at %u Hz; %s", name ? name : "default", device.feed.mixer.rate,
                 err.message);
        audio_close(&device);
        return;
    }
    char buffer[768];
    Text names = TEXT_OVER(buffer);
    text_add(text, "'%s' at %u Hz, latency %d ms",
             pa.GetDeviceInfo(find_device(name, &names))->name, device.feed.mixer.rate,
             (int)(pa.GetStreamInfo(device.stream)->outputLatency * 1000));
    text_add(text, "; --audio-device takes %s", buffer);
    audio_close(&device);
}
#else
AudioLibrary audio_load(Error *lack) {
    error_set(lack, ERR_DEVICE,
              "this player was built with PORTAUDIO=0. Build it again without that.");
    return AUDIO_NO_LIBRARY;
}

bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    (void)device, (void)cart, (void)name, (void)master;
    return audio_load(err) != AUDIO_NO_LIBRARY;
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
