#include "audio/mixer.h"

#include "kernel/host/constants.h"

enum { BLOCK_FRAMES = 256, ATTACK_FRAMES = 64, TAIL_DIVISOR = 64, FULL = 1 << 15 };

// Tones fill their whole range, so they get a third of it: several can then sound at once.
enum { TONE_LEVEL = FULL / 3 };

void mixer_init(Mixer *mixer, const Cart *cart, uint32_t rate) {
    *mixer = (Mixer){.cart = cart, .rate = rate};
}

static void silence(Mixer *mixer, MixerVoice *voice) {
    for (int channel = 0; channel < MIXER_CHANNELS; channel++) {
        mixer->tail[channel] = clamp_int(mixer->tail[channel] + voice->last[channel], -FULL, FULL);
    }
    *voice = (MixerVoice){.kind = SOUND_STOP};
}

static int64_t fine_step_for(const Mixer *mixer, uint32_t hz) {
    return ((int64_t)hz << 40) / mixer->rate;
}

void mixer_apply(Mixer *mixer, const SoundCommand *command) {
    MixerVoice *voice = &mixer->voices[command->voice];
    silence(mixer, voice);
    voice->kind = command->kind;
    voice->gains[0] = command->gains[0];
    voice->gains[1] = command->gains[1];
    if (command->kind == SOUND_SAMPLE) {
        voice->sample = sound_of(asset_at(mixer->cart, command->asset).bytes);
        voice->step = ((int64_t)voice->sample.rate * command->pitch << 16) / mixer->rate;
    } else if (command->kind == SOUND_TONE) {
        voice->wave = command->wave;
        voice->length = (uint32_t)((uint64_t)command->duration_ms * mixer->rate / 1000);
        voice->fine_step = fine_step_for(mixer, command->from_hz);
        voice->slide =
            (fine_step_for(mixer, command->to_hz) - voice->fine_step) / max_i64(voice->length, 1);
    }
}

static int32_t sample_at(const Sound *sound, uint32_t frame, uint32_t channel) {
    size_t index = (size_t)frame * sound->channels + channel % sound->channels;
    return frame < sound->frames ? get_i16(sound->samples + 2 * index) : 0;
}

static bool next_of_sample(MixerVoice *voice, int32_t out[MIXER_CHANNELS]) {
    uint32_t frame = (uint32_t)(voice->position >> 32);
    int32_t between = (int32_t)((uint32_t)voice->position >> 17);
    for (uint32_t channel = 0; channel < MIXER_CHANNELS; channel++) {
        int32_t now = sample_at(&voice->sample, frame, channel);
        out[channel] =
            now + ((sample_at(&voice->sample, frame + 1, channel) - now) * between >> 15);
    }
    voice->position += (uint64_t)voice->step;
    return frame < voice->sample.frames;
}

// From -FULL to FULL.
static int32_t wave_at(uint8_t wave, uint64_t position) {
    int32_t saw = (int32_t)(uint32_t)position >> 16;
    int32_t triangle = FULL - 2 * abs_int((int32_t)((uint32_t)position - (1U << 30)) >> 16);
    switch (wave) {
    case CT_TRIANGLE: return triangle;
    case CT_SAW: return saw;
    case CT_SINE: {
        // An odd polynomial that is within 0.02% of a quarter sine.
        int32_t square = triangle * triangle >> 15;
        return triangle * (51457 - (square * (21040 - (square * 2351 >> 15)) >> 15)) >> 15;
    }
    case CT_NOISE: {
        uint32_t mixed = (uint32_t)(position >> 29) * 0x9E3779B1U; // Eight levels a cycle.
        return (int32_t)((mixed ^ mixed >> 15) * 0x85EBCA77U) >> 16;
    }
    default: return saw < 0 ? -FULL : FULL;
    }
}

static bool next_of_tone(MixerVoice *voice, int32_t out[MIXER_CHANNELS]) {
    if (voice->age >= voice->length) {
        return false;
    }
    int64_t level = (int64_t)TONE_LEVEL * (voice->length - voice->age) / voice->length;
    level = level * min_u32(voice->age, ATTACK_FRAMES) / ATTACK_FRAMES;
    out[0] = out[1] = (int32_t)(wave_at(voice->wave, voice->position) * level >> 15);
    voice->position += (uint64_t)(voice->fine_step >> 16);
    voice->fine_step += voice->slide;
    voice->age++;
    return true;
}

static void add_voice(MixerVoice *voice, int32_t *sums, uint32_t frames) {
    for (uint32_t frame = 0; frame < frames && voice->kind != SOUND_STOP; frame++) {
        int32_t out[MIXER_CHANNELS];
        if (!(voice->kind == SOUND_SAMPLE ? next_of_sample(voice, out)
                                          : next_of_tone(voice, out))) {
            *voice = (MixerVoice){.kind = SOUND_STOP};
            break;
        }
        for (uint32_t channel = 0; channel < MIXER_CHANNELS; channel++) {
            voice->last[channel] = out[channel] * voice->gains[channel] / SOUND_FULL_GAIN;
            sums[frame * MIXER_CHANNELS + channel] += voice->last[channel];
        }
    }
}

static void render_block(Mixer *mixer, int16_t *samples, uint32_t frames) {
    int32_t sums[BLOCK_FRAMES * MIXER_CHANNELS] = {0};
    for (uint32_t i = 0; i < frames * MIXER_CHANNELS; i++) {
        int32_t *tail = &mixer->tail[i % MIXER_CHANNELS];
        *tail = *tail * (TAIL_DIVISOR - 1) / TAIL_DIVISOR;
        sums[i] = *tail;
    }
    for (int voice = 0; voice < VOICE_COUNT; voice++) {
        add_voice(&mixer->voices[voice], sums, frames);
    }
    for (uint32_t i = 0; i < frames * MIXER_CHANNELS; i++) {
        samples[i] = (int16_t)clamp_int(sums[i], INT16_MIN, INT16_MAX);
    }
}

void mixer_render(Mixer *mixer, int16_t *samples, uint32_t frames) {
    for (uint32_t done = 0; done < frames; done += BLOCK_FRAMES) {
        render_block(mixer, samples + (size_t)done * MIXER_CHANNELS,
                     min_u32(frames - done, BLOCK_FRAMES));
    }
}
