#include "tools/workbench/editors/shell/audition.h"

#include "tools/os/clock.h"
#include "tools/os/memory.h"
#include "tools/pack/base/heap.h"

static void put_row(uint8_t *row, uint32_t offset, uint32_t size_bytes) {
    put_u32(row + 4, ASSET_SOUND);
    put_u32(row + 16, offset);
    put_u32(row + 20, size_bytes);
}

static SoundCommand playing(uint32_t asset, uint32_t frame, bool loops) {
    return (SoundCommand){.kind = SOUND_PLAY,
                          .loops = loops,
                          .gains = {SOUND_FULL_GAIN, SOUND_FULL_GAIN},
                          .asset = asset,
                          .pitch = SOUND_PITCH_ONE,
                          .frame = frame};
}

int16_t *sound_render(Bytes sound, uint32_t frames) {
    uint8_t row[CART_ASSET_ROW_BYTES] = {0};
    put_row(row, 0, sound.size);
    Cart cart = {.assets = {row, sizeof row}, .data = sound};
    Mixer *mixer = heap_take(1, sizeof *mixer);
    int16_t *samples = heap_take((size_t)frames * MIXER_CHANNELS, sizeof *samples);
    SoundCommand command = playing(0, 0, false);
    mixer_init(mixer, &cart, MIXER_RATE);
    mixer_apply(mixer, &command);
    mixer_render(mixer, samples, frames);
    for (size_t i = 0; i < frames; i++) {
        samples[i] = (int16_t)((samples[2 * i] + samples[2 * i + 1]) / 2);
    }
    return samples;
}

static void open_device(Audition *audition, Player *player) {
    const Options *options = player->options;
    audition->log = &player->log;
    audition->has_tried = true;
    audition->silence = options->mute ? "--mute is on"
                        : player->display.is_remote && !options->audio_device
                            ? "there is no sound over SSH"
                            : NULL;
    uint8_t *places =
        audition->silence ? NULL : memory_map((size_t)AUDITION_PLACES * AUDITION_PLACE_BYTES);
    if (places) {
        audition->cart = (Cart){.assets = {audition->rows[0], sizeof audition->rows},
                                .data = {places, AUDITION_PLACES * AUDITION_PLACE_BYTES}};
        audition->cart.image = audition->cart.data;
        log_silence_libraries(audition->log, true);
        if (!audio_open(&audition->device, &audition->cart, options->audio_device,
                        gain_of_volume(options_volume(options)), &(Error){0})) {
            audition->silence = "there is no sound device";
        }
    }
}

void audition_play(Audition *audition, Player *player, Bytes sound, uint32_t frame, bool loops) {
    SoundRing *ring = &audition->device.feed.ring;
    if (audio_is_lost(&audition->device)) {
        audition_close(audition);
    }
    if (!audition->has_tried) {
        open_device(audition, player);
    }
    audition->is_playing = sound_is_valid(sound);
    if (!audition->is_playing) {
        return;
    }
    audition->sound = sound_of(sound);
    audition->loops = loops;
    audition->first_frame = frame;
    audition->began_ns = monotonic_ns();
    // While the device is behind, it may still be reading any of the places.
    if (!audition->device.stream || ring->pushed - ring->popped >= AUDITION_PLACES / 2 ||
        sound.size > AUDITION_PLACE_BYTES) {
        return;
    }
    uint32_t place = audition->played++ % AUDITION_PLACES;
    memcpy((uint8_t *)audition->cart.data.data + (size_t)place * AUDITION_PLACE_BYTES, sound.data,
           sound.size);
    put_row(audition->rows[place], place * AUDITION_PLACE_BYTES, sound.size);
    SoundCommand command = playing(place, frame, loops);
    ring_push(ring, &command);
}

void audition_stop(Audition *audition) {
    if (audition->is_playing && audition->device.stream) {
        ring_push(&audition->device.feed.ring,
                  &(SoundCommand){.kind = SOUND_STOP, .duration_ms = 20});
    }
    audition->is_playing = false;
}

void audition_close(Audition *audition) {
    if (audition->has_tried) {
        audio_close(&audition->device);
        log_silence_libraries(audition->log, false);
        memory_unmap(audition->cart.data.data, audition->cart.data.size);
        memset(audition, 0, sizeof *audition);
    }
}

int64_t audition_frame(const Audition *audition) {
    const Sound *sound = &audition->sound;
    int64_t frame = audition->first_frame +
                    (monotonic_ns() - audition->began_ns) / NS_PER_MS * sound->rate / 1000;
    if (!audition->is_playing || frame < sound->frames) {
        return audition->is_playing ? frame : -1;
    }
    return audition->loops && sound->frames > sound->loop_start
               ? sound->loop_start + (frame - sound->frames) % (sound->frames - sound->loop_start)
               : -1;
}
