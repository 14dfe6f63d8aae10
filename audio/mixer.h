// audio/mixer.h: turns sound commands into stereo samples. All in integers, so every CPU gives the
// same ones; and always in whole blocks, so the sizes asked for make no difference either.
#ifndef AUDIO_MIXER_H
#define AUDIO_MIXER_H

#include "audio/source.h"
#include "kernel/cart/asset.h"
#include "kernel/sound/voices.h"

enum { MIXER_RATE = 44100, MIXER_CHANNELS = 2 };

// A gain on its way to another, with 8 more fractional bits than a command's.
typedef struct {
    int32_t now;
    int32_t target;
    int32_t blocks; // Until it is there.
} Ramp;

typedef struct {
    bool is_playing;
    bool is_fading_out;
    Ramp gains[MIXER_CHANNELS];
    int32_t last[MIXER_CHANNELS]; // What it last put out.
    SoundSource source;
} MixerVoice;

typedef struct {
    const Cart *cart;
    const Residency *residency; // Optional.
    uint32_t rate;
    int32_t master;     // Up to SOUND_FULL_GAIN; may be changed at any time,
    bool is_paused;     // and so may this.
    int32_t master_now; // Both take a block to have their effect, instead of clicking.
    MixerVoice voices[VOICE_COUNT];
    int32_t tail[MIXER_CHANNELS]; // Where cut voices left off; it dies away, for the same reason.
    int16_t block[BLOCK_FRAMES][MIXER_CHANNELS];
    uint32_t frames_left; // Of that block.
} Mixer;

void mixer_init(Mixer *mixer, const Cart *cart, uint32_t rate);
void mixer_apply(Mixer *mixer, const SoundCommand *command);
void mixer_render(Mixer *mixer, int16_t *samples, uint32_t frames);

#endif
