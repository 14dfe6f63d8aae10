#include "tools/player/wav.h"

#include <errno.h>
#include <unistd.h>

enum { HEADER_BYTES = 44, FRAME_BYTES = 2 * MIXER_CHANNELS, SLOWEST_TICK_RATE = 10 };

// RIFF counts bytes in 32 bits: some six hours.
static const uint32_t MAX_FRAMES = (UINT32_MAX - HEADER_BYTES) / FRAME_BYTES;

static void make_header(uint8_t header[HEADER_BYTES], uint32_t frames) {
    enum { PCM = 1, FORMAT_BYTES = 16, SAMPLE_BITS = 16 };
    const uint32_t words[HEADER_BYTES / 4] = {TAG('R', 'I', 'F', 'F'),
                                              HEADER_BYTES - 8 + frames * FRAME_BYTES,
                                              TAG('W', 'A', 'V', 'E'),
                                              TAG('f', 'm', 't', ' '),
                                              FORMAT_BYTES,
                                              PCM | MIXER_CHANNELS << 16,
                                              MIXER_RATE,
                                              MIXER_RATE * FRAME_BYTES,
                                              FRAME_BYTES | SAMPLE_BITS << 16,
                                              TAG('d', 'a', 't', 'a'),
                                              frames * FRAME_BYTES};
    memcpy(header, words, HEADER_BYTES);
}

bool wav_open(WavRecorder *wav, const char *path, const Cart *cart, Error *err) {
    if (!new_file_open(&wav->file, path, err)) {
        return false;
    }
    mixer_init(&wav->mixer, cart, MIXER_RATE);
    wav->ticks = wav->frames = 0;
    uint8_t header[HEADER_BYTES];
    make_header(header, MAX_FRAMES); // Which a pipe keeps, since it cannot be rewound.
    new_file_write(&wav->file, header, sizeof header);
    return true;
}

void wav_add_tick(WavRecorder *wav, const Voices *voices) {
    for (uint32_t i = 0; i < voices->command_count; i++) {
        mixer_apply(&wav->mixer, &voices->commands[i]);
    }
    uint64_t end = ++wav->ticks * MIXER_RATE / wav->mixer.cart->settings.tick_rate;
    if (end <= MAX_FRAMES) {
        int16_t samples[MIXER_RATE / SLOWEST_TICK_RATE * MIXER_CHANNELS];
        uint32_t frames = (uint32_t)(end - wav->frames);
        mixer_render(&wav->mixer, samples, frames);
        new_file_write(&wav->file, samples, (size_t)frames * FRAME_BYTES);
        wav->frames = end;
    }
}

bool wav_finish(WavRecorder *wav, Error *err) {
    uint8_t header[HEADER_BYTES];
    make_header(header, (uint32_t)wav->frames);
    if (pwrite(wav->file.fd, header, sizeof header, 0) < 0 && errno != ESPIPE) {
        wav->file.failure = errno;
    }
    return new_file_commit(&wav->file, err);
}
