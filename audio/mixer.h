// audio/mixer.h: turns sound commands into stereo samples. All in integers, so every CPU gives the
// same ones.
#ifndef AUDIO_MIXER_H
#define AUDIO_MIXER_H

#include "kernel/cart/asset.h"
#include "kernel/voices.h"

enum { MIXER_RATE = 44100, MIXER_CHANNELS = 2 };

typedef struct {
    SoundKind kind; // SOUND_STOP when silent.
    int32_t gains[MIXER_CHANNELS];
    uint64_t position; // In a sample's frames, or a tone's cycles, with 32 fractional bits.
    Sound sample;
    int64_t step; // Of a sample, for each frame.
    uint8_t wave;
    int64_t fine_step; // Of a tone, with 16 more fractional bits.
    int64_t slide;     // Added to that for each frame.
    uint32_t age;
    uint32_t length;
    int32_t last[MIXER_CHANNELS]; // What it last put out.
} MixerVoice;

typedef struct {
    const Cart *cart;
    uint32_t rate;
    MixerVoice voices[VOICE_COUNT];
    int32_t tail[MIXER_CHANNELS]; // Where cut voices left off; it dies away, instead of clicking.
} Mixer;

void mixer_init(Mixer *mixer, const Cart *cart, uint32_t rate);
void mixer_apply(Mixer *mixer, const SoundCommand *command);
void mixer_render(Mixer *mixer, int16_t *samples, uint32_t frames);

#endif
