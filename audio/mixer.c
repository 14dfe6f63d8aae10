#include "audio/mixer.h"

enum { TAIL_DIVISOR = 64, CHANGE_MS = 10, RAMP_BITS = 8, GAIN_BITS = 12 };

void mixer_init(Mixer *mixer, const Cart *cart, uint32_t rate) {
    memset(mixer, 0, sizeof *mixer);
    mixer->cart = cart;
    mixer->rate = rate;
    mixer->master = mixer->master_now = SOUND_FULL_GAIN;
}

static void cut(Mixer *mixer, MixerVoice *voice) {
    for (int channel = 0; channel < MIXER_CHANNELS; channel++) {
        mixer->tail[channel] =
            clamp_int(mixer->tail[channel] + voice->last[channel], INT16_MIN, INT16_MAX);
        voice->last[channel] = 0;
    }
}

static void aim(const Mixer *mixer, MixerVoice *voice, const uint16_t gains[MIXER_CHANNELS],
                uint32_t ms) {
    for (int channel = 0; channel < MIXER_CHANNELS; channel++) {
        Ramp *ramp = &voice->gains[channel];
        ramp->target = gains[channel] << RAMP_BITS;
        ramp->blocks = (int32_t)((uint64_t)ms * mixer->rate / (1000 * BLOCK_FRAMES));
        ramp->now = ramp->blocks ? ramp->now : ramp->target;
    }
}

static void start_tone(SoundSource *source, const SoundCommand *command) {
    Instrument instrument = instrument_default();
    instrument.wave = command->wave;
    instrument.decay = max_int((int32_t)command->duration_ms - instrument.attack, 0);
    instrument.sustain = 0;
    uint32_t frames = (uint32_t)((uint64_t)command->duration_ms * SCORE_RATE / 1000);
    source->sound = (Sound){.rate = SCORE_RATE, .frames = frames, .encoding = ENCODING_SCORE};
    source->is_tone = true;
    oscillator_start(source->tracks, &instrument,
                     (Note){.length = frames, .hz = command->from_hz, .volume = 100});
    source->tracks[0].to_hz = command->to_hz;
}

static void start(Mixer *mixer, MixerVoice *voice, const SoundCommand *command) {
    cut(mixer, voice);
    memset(voice, 0, sizeof *voice);
    voice->is_playing = true;
    voice->source.pitch = command->pitch;
    voice->source.loops = command->loops;
    if (command->kind == SOUND_TONE) {
        start_tone(&voice->source, command);
    } else {
        voice->source.sound = sound_of(asset_at(mixer->cart, command->asset).bytes);
    }
    if (command->frame && command->kind == SOUND_TONE) {
        source_seek(&voice->source, (uint32_t)((uint64_t)command->frame * SCORE_RATE / 1000));
    } else if (command->frame) {
        source_seek(&voice->source, command->frame);
    }
    aim(mixer, voice, command->gains, command->kind == SOUND_TONE ? 0 : command->duration_ms);
}

// Small differences are latency. A large one means that the ticks stalled while the music went on.
static void sync(Mixer *mixer, MixerVoice *voice, uint32_t frame) {
    const Sound *sound = &voice->source.sound;
    int64_t apart = (int64_t)(voice->source.position >> 32) - frame;
    apart = max_i64(apart, -apart);
    if (voice->source.loops && frame >= sound->loop_start) {
        int64_t loop_frames = (int64_t)sound->frames - sound->tail - sound->loop_start;
        apart = min_i64(apart, max_i64(loop_frames - apart, 0));
    }
    if (apart > sound->rate / 4) {
        cut(mixer, voice);
        source_seek(&voice->source, frame);
    }
}

void mixer_apply(Mixer *mixer, const SoundCommand *command) {
    MixerVoice *voice = &mixer->voices[command->voice];
    if (command->kind == SOUND_PLAY || command->kind == SOUND_TONE) {
        start(mixer, voice, command);
    } else if (command->kind == SOUND_STOP) {
        voice->is_fading_out = true;
        aim(mixer, voice, command->gains, (uint32_t)max_i64(command->duration_ms, CHANGE_MS));
    } else if (command->kind == SOUND_SYNC && voice->is_playing) {
        sync(mixer, voice, command->frame);
    } else if (command->kind == SOUND_CHANGE) {
        voice->source.pitch = command->pitch;
        voice->source.loops = command->loops;
        // A fade in goes on, toward the new level.
        uint32_t fade_ms =
            (uint32_t)((uint64_t)voice->gains[0].blocks * BLOCK_FRAMES * 1000 / mixer->rate);
        if (!voice->is_fading_out) {
            aim(mixer, voice, command->gains, (uint32_t)max_i64(fade_ms, CHANGE_MS));
        }
    }
}

static int32_t between(int32_t from, int32_t to, int frame) {
    return from + (to - from) * (frame + 1) / BLOCK_FRAMES;
}

static void add_voice(Mixer *mixer, MixerVoice *voice, int32_t sums[BLOCK_FRAMES][MIXER_CHANNELS]) {
    int32_t dry[BLOCK_FRAMES][MIXER_CHANNELS] = {{0}};
    voice->is_playing = source_add(&voice->source, dry, mixer->rate, mixer->residency);
    if (!voice->is_playing && voice->source.sound.encoding == ENCODING_SCORE) {
        cut(mixer, voice); // Its last notes may still be sounding.
    }
    for (int channel = 0; channel < MIXER_CHANNELS; channel++) {
        Ramp *ramp = &voice->gains[channel];
        int32_t from = ramp->now >> RAMP_BITS;
        ramp->now += ramp->blocks ? (ramp->target - ramp->now) / ramp->blocks-- : 0;
        int32_t to = ramp->now >> RAMP_BITS;
        int32_t sample = 0;
        for (int i = 0; from == to && i < BLOCK_FRAMES; i++) {
            sample = (int32_t)((int64_t)dry[i][channel] * to >> GAIN_BITS);
            sums[i][channel] += sample;
        }
        for (int i = 0; from != to && i < BLOCK_FRAMES; i++) {
            sample = (int32_t)((int64_t)dry[i][channel] * between(from, to, i) >> GAIN_BITS);
            sums[i][channel] += sample;
        }
        voice->last[channel] = sample;
    }
    voice->is_playing &= !voice->is_fading_out || voice->gains[0].blocks > 0;
}

static void render_block(Mixer *mixer) {
    int32_t sums[BLOCK_FRAMES][MIXER_CHANNELS] = {{0}};
    int32_t master = mixer->is_paused ? 0 : mixer->master;
    for (int i = 0; i < VOICE_COUNT && (!mixer->is_paused || mixer->master_now); i++) {
        if (mixer->voices[i].is_playing) {
            add_voice(mixer, &mixer->voices[i], sums);
        }
    }
    for (int i = 0; i < BLOCK_FRAMES; i++) {
        for (int channel = 0; channel < MIXER_CHANNELS; channel++) {
            mixer->tail[channel] = mixer->tail[channel] * (TAIL_DIVISOR - 1) / TAIL_DIVISOR;
            int64_t sample = (int64_t)(sums[i][channel] + mixer->tail[channel]) *
                                 between(mixer->master_now, master, i) >>
                             GAIN_BITS;
            mixer->block[i][channel] = (int16_t)clamp_int((int32_t)sample, INT16_MIN, INT16_MAX);
        }
    }
    mixer->master_now = master;
    mixer->frames_left = BLOCK_FRAMES;
}

void mixer_render(Mixer *mixer, int16_t *samples, uint32_t frames) {
    while (frames > 0) {
        if (mixer->frames_left == 0) {
            render_block(mixer);
        }
        uint32_t count = min_u32(frames, mixer->frames_left);
        memcpy(samples, mixer->block[BLOCK_FRAMES - mixer->frames_left],
               count * sizeof mixer->block[0]);
        samples += (size_t)count * MIXER_CHANNELS;
        frames -= count;
        mixer->frames_left -= count;
    }
}
