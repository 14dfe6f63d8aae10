// Host calls that make sound.
#include "kernel/host/handlers.h"

static void set_levels(SoundCommand *command, float volume, float pan, float pitch) {
    volume = clamp_float(volume, 0, 1) * SOUND_FULL_GAIN;
    pan = pan == pan ? clamp_float(pan, -1, 1) : 0;
    command->gains[0] = (uint16_t)(volume * clamp_float(1 - pan, 0, 1));
    command->gains[1] = (uint16_t)(volume * clamp_float(1 + pan, 0, 1));
    command->pitch = (uint32_t)(clamp_float(pitch, 1.0F / 16, 16) * SOUND_PITCH_ONE);
}

static uint32_t to_ms(float seconds) {
    return (uint32_t)(clamp_float(seconds, 0, SOUND_MAX_MS / 1000.0F) * 1000 + 0.5F);
}

static void warn_of_swamping(Console *console) {
    console_warn(console, WARN_SOUNDS,
                 "more than %d sounds were started in one tick, or changed, and the rest "
                 "were dropped. Start each sound once, not for every object that causes it.",
                 SOUND_COMMANDS_PER_TICK);
}

static bool has_room(Console *console) {
    bool is_swamped = voices_are_swamped(&console->voices);
    if (is_swamped) {
        warn_of_swamping(console);
    }
    return !is_swamped;
}

static Handle play(Console *console, int index, SoundCommand command, int32_t priority) {
    if (index < 0 || !has_room(console)) {
        return 0;
    }
    Sound sound = sound_of(asset_at(console->cart, (uint32_t)index).bytes);
    command.kind = SOUND_PLAY;
    command.asset = (uint32_t)index;
    return voices_start(&console->voices, command, &sound, priority);
}

HANDLER(play_with) {
    SoundCommand command = {0};
    set_levels(&command, a->volume, a->pan, a->pitch);
    return play(console, host_find_asset(console, a->sound, ASSET_SOUND, "play"), command,
                console->voices.priority);
}

HANDLER(tone) {
    SoundCommand command = {
        .kind = SOUND_TONE,
        .wave = a->wave <= CT_NOISE ? (uint8_t)a->wave : CT_SQUARE,
        .from_hz = (uint32_t)(clamp_float(a->from_hz, 1, SOUND_MAX_HZ) * HZ_ONE),
        .to_hz = (uint32_t)(clamp_float(a->to_hz, 1, SOUND_MAX_HZ) * HZ_ONE),
        .duration_ms = to_ms(a->seconds),
    };
    set_levels(&command, a->volume, 0, 1);
    Sound length = {.rate = 1000, .frames = command.duration_ms};
    return has_room(console)
               ? voices_start(&console->voices, command, &length, console->voices.priority)
               : 0;
}

HANDLER(priority) {
    console->voices.priority = min_int(a->priority, MUSIC_PRIORITY - 1);
}

HANDLER(change) {
    Voice *voice = voices_find(&console->voices, a->voice);
    if (voice && has_room(console)) {
        set_levels(&voice->started, a->volume, a->pan, a->pitch);
        voices_send_change(&console->voices, voice);
    }
}

HANDLER(loop) {
    Voice *voice = voices_find(&console->voices, a->voice);
    if (voice && voice->started.kind == SOUND_PLAY && has_room(console)) {
        voice->started.loops = a->on != 0;
        voices_send_change(&console->voices, voice);
    }
}

HANDLER(stop) {
    voices_stop(&console->voices, a->voice, 0);
}

HANDLER(fade_out) {
    voices_stop(&console->voices, a->voice, to_ms(a->seconds));
}

HANDLER(playing) {
    return voices_find(&console->voices, a->voice) != NULL;
}

HANDLER(music_with) {
    Voices *voices = &console->voices;
    int index = host_find_asset(console, a->sound, ASSET_SOUND, "music");
    const Voice *now = voices_find(voices, voices->music);
    if (now && !now->fade_ticks && (int)now->started.asset == index) {
        return voices->music;
    }
    SoundCommand command = {.loops = a->loop != 0, .duration_ms = to_ms(a->fade_seconds)};
    set_levels(&command, a->volume, 0, 1);
    voices_stop(voices, voices->music, command.duration_ms);
    return voices->music = play(console, index, command, MUSIC_PRIORITY);
}

static uint16_t damping_for(float volume) {
    return (uint16_t)((1 - clamp_float(volume, 0, 1)) * SOUND_FULL_GAIN);
}

HANDLER(volumes) {
    if (!voices_damp(&console->voices, (Damping){damping_for(a->music), damping_for(a->effects)})) {
        warn_of_swamping(console);
    }
}

HANDLER(beat) {
    const Voice *music = voices_find(&console->voices, console->voices.music);
    // A forged state can have a tone for its music.
    Sound sound = music && music->started.kind == SOUND_PLAY
                      ? sound_of(asset_at(console->cart, music->started.asset).bytes)
                      : (Sound){0};
    if (!sound.millibeats || a->parts < 1) {
        return UINT32_MAX;
    }
    // Half a frame on, since a song's length is rounded to frames.
    uint32_t frame = min_u32(voice_frame(&console->voices, music), sound.frames - 1);
    double beats = (frame + 0.5) * sound.millibeats / (60000.0 * sound.rate);
    return (uint32_t)min_i64((int64_t)(beats * min_int(a->parts, 1 << 16)), INT32_MAX);
}
