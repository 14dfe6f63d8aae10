// tools/player/capture/wav.h: the sound of a run, for --wav. It has a mixer of its own that follows
// ticks rather than a device, so the file is the same on every run.
#ifndef TOOLS_PLAYER_CAPTURE_WAV_H
#define TOOLS_PLAYER_CAPTURE_WAV_H

#include "audio/mixer.h"
#include "tools/os/new_file.h"

typedef struct {
    NewFile file;
    Mixer mixer;
    uint32_t owed; // Part of a frame, times the tick rate, which a reload may change.
    uint64_t frames;
} WavRecorder;

// RIFF counts bytes in 32 bits: some six hours of stereo.
enum { WAV_HEADER_BYTES = 44, WAV_MAX_FRAMES = (UINT32_MAX - WAV_HEADER_BYTES) / 4 };

// For 16-bit samples.
void wav_header(uint8_t header[WAV_HEADER_BYTES], uint32_t rate, uint32_t channels,
                uint32_t frames);

bool wav_open(WavRecorder *wav, const char *path, const Cart *cart, Error *err);
void wav_add_tick(WavRecorder *wav, const Voices *voices);
void wav_add_commands(WavRecorder *wav, const Voices *voices); // With no time passing.
bool wav_finish(WavRecorder *wav, Error *err);

#endif
