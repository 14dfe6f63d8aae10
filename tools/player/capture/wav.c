#include "tools/player/capture/wav.h"

enum { FRAME_BYTES = 2 * MIXER_CHANNELS, SLOWEST_TICK_RATE = 10 };

void wav_header(uint8_t header[WAV_HEADER_BYTES], uint32_t rate, uint32_t channels,
                uint32_t frames) {
    enum { PCM = 1, FORMAT_BYTES = 16, SAMPLE_BITS = 16 };
    uint32_t frame_bytes = 2 * channels;
    const uint32_t words[WAV_HEADER_BYTES / 4] = {TAG('R', 'I', 'F', 'F'),
                                                  WAV_HEADER_BYTES - 8 + frames * frame_bytes,
                                                  TAG('W', 'A', 'V', 'E'),
                                                  TAG('f', 'm', 't', ' '),
                                                  FORMAT_BYTES,
                                                  PCM | channels << 16,
                                                  rate,
                                                  rate * frame_bytes,
                                                  frame_bytes | SAMPLE_BITS << 16,
                                                  TAG('d', 'a', 't', 'a'),
                                                  frames * frame_bytes};
    memcpy(header, words, WAV_HEADER_BYTES);
}

bool wav_open(WavRecorder *wav, const char *path, const Cart *cart, Error *err) {
    if (!new_file_open(&wav->file, path, err)) {
        return false;
    }
    mixer_init(&wav->mixer, cart, MIXER_RATE);
    wav->frames = wav->owed = 0;
    uint8_t header[WAV_HEADER_BYTES];
    // A pipe keeps this length, since it cannot be rewound.
    wav_header(header, MIXER_RATE, MIXER_CHANNELS, WAV_MAX_FRAMES);
    new_file_write(&wav->file, header, sizeof header);
    return true;
}

void wav_add_commands(WavRecorder *wav, const Voices *voices) {
    for (uint32_t i = 0; i < voices->command_count; i++) {
        mixer_apply(&wav->mixer, &voices->commands[i]);
    }
}

void wav_add_tick(WavRecorder *wav, const Voices *voices) {
    wav_add_commands(wav, voices);
    uint32_t tick_rate = wav->mixer.cart->settings.tick_rate;
    uint32_t due = wav->owed % tick_rate + MIXER_RATE;
    uint32_t frames = due / tick_rate;
    wav->owed = due % tick_rate;
    if (wav->frames + frames <= WAV_MAX_FRAMES) {
        int16_t samples[MIXER_RATE / SLOWEST_TICK_RATE * MIXER_CHANNELS];
        mixer_render(&wav->mixer, samples, frames);
        new_file_write(&wav->file, samples, (size_t)frames * FRAME_BYTES);
        wav->frames += frames;
    }
}

bool wav_finish(WavRecorder *wav, Error *err) {
    uint8_t header[WAV_HEADER_BYTES];
    wav_header(header, MIXER_RATE, MIXER_CHANNELS, (uint32_t)wav->frames);
    new_file_rewrite_start(&wav->file, (Bytes){header, sizeof header});
    return new_file_commit(&wav->file, err);
}
