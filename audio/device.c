#include "audio/device.h"

#include <sys/mman.h>
#include <unistd.h>

#if WITH_PORTAUDIO
#include <portaudio.h>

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

bool audio_open(AudioDevice *device, const Cart *cart, const char *name, int32_t master,
                Error *err) {
    char buffer[768];
    Text names = TEXT_OVER(buffer);
    if (Pa_Initialize() == paNoError) {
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
    static AudioDevice device;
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

// Six seconds of stereo music, so that it outlasts a stall of the ticks.
enum { CHUNKS_AHEAD = 5, SMALLEST_PAGE_BYTES = 4 * KIB };

// Neither call waits for the disk.
static void read_ahead(Residency *residency, Bytes image, const uint8_t *from) {
    uintptr_t page_bytes = (uintptr_t)sysconf(_SC_PAGESIZE);
    uint32_t first = (uint32_t)(from - image.data) / STREAM_CHUNK_BYTES;
    for (uint32_t chunk = first;
         chunk < first + CHUNKS_AHEAD && chunk * STREAM_CHUNK_BYTES < image.size; chunk++) {
        const uint8_t *start = image.data + (size_t)chunk * STREAM_CHUNK_BYTES;
        size_t lead = (uintptr_t)start % page_bytes;
        size_t size = lead + min_u32(STREAM_CHUNK_BYTES, image.size - chunk * STREAM_CHUNK_BYTES);
        uint8_t present[STREAM_CHUNK_BYTES / SMALLEST_PAGE_BYTES + 1];
        bool is_late = false;
        bool is_known = mincore((void *)(start - lead), size, present) == 0;
        for (size_t page = 0; is_known && page * page_bytes < size; page++) {
            is_late |= !(present[page] & 1);
        }
        residency->is_late[chunk] = is_late;
        // Also when all seems present: of a file that we may not write, mincore always says so.
        madvise((void *)(start - lead), size, MADV_WILLNEED);
    }
}

static void read_ahead_of(AudioDevice *device, const Voices *voices, const Voice *voice) {
    const Cart *cart = device->feed.mixer.cart;
    Sound sound = sound_of(asset_at(cart, voice->started.asset).bytes);
    if (sound.encoding == ENCODING_ADPCM) {
        read_ahead(&device->feed.residency, cart->image,
                   adpcm_block(&sound, voice_frame(voices, voice)));
        read_ahead(&device->feed.residency, cart->image, adpcm_block(&sound, sound.loop_start));
    } else if (voice->place == 0) {
        // It is short. Waiting for it here costs less than a stall there.
        Bytes bytes = asset_at(cart, voice->started.asset).bytes;
        for (uint32_t at = 0; at < bytes.size; at += SMALLEST_PAGE_BYTES) {
            (void)*(const volatile uint8_t *)(bytes.data + at);
        }
    }
}

void audio_send(AudioDevice *device, const Voices *voices) {
    enum { TICKS_BETWEEN_READS = 8 };
    if (!device->stream) {
        return;
    }
    device->ticks++;
    for (const Voice *voice = voices->voices; voice < voices->voices + VOICE_COUNT; voice++) {
        if (voice->started.kind == SOUND_PLAY &&
            (voice->place == 0 || device->ticks % TICKS_BETWEEN_READS == 0)) {
            read_ahead_of(device, voices, voice);
        }
    }
    for (uint32_t i = 0; i < voices->command_count; i++) {
        ring_push(&device->feed.ring, &voices->commands[i]);
    }
}
