#include "tools/workbench/editors/shell/listener.h"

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

static void open_device(Listener *listener, Player *player) {
    const Options *options = player->options;
    listener->log = &player->log;
    listener->has_tried = true;
    listener->silence = options->mute ? "--mute is on"
                        : player->display.is_remote && !options->audio_device
                            ? "there is no sound over SSH"
                            : NULL;
    uint8_t *places =
        listener->silence ? NULL : memory_map((size_t)LISTENER_PLACES * LISTENER_PLACE_BYTES);
    if (places) {
        listener->cart = (Cart){.assets = {listener->rows[0], sizeof listener->rows},
                                .data = {places, LISTENER_PLACES * LISTENER_PLACE_BYTES}};
        listener->cart.image = listener->cart.data;
        log_silence_libraries(listener->log, true);
        if (!audio_open(&listener->device, &listener->cart, options->audio_device,
                        gain_of_volume(options_volume(options)), &(Error){0})) {
            listener->silence = "there is no sound device";
        }
    }
}

void listener_play(Listener *listener, Player *player, Bytes sound, uint32_t frame, bool loops) {
    SoundRing *ring = &listener->device.feed.ring;
    if (audio_is_lost(&listener->device)) {
        listener_close(listener);
    }
    if (!listener->has_tried) {
        open_device(listener, player);
    }
    listener->is_playing = sound_is_valid(sound);
    if (!listener->is_playing) {
        return;
    }
    listener->sound = sound_of(sound);
    listener->loops = loops;
    listener->first_frame = frame;
    listener->began_ns = monotonic_ns();
    // While the device is behind, it may still be reading any of the places.
    if (!listener->device.stream || ring->pushed - ring->popped >= LISTENER_PLACES / 2 ||
        sound.size > LISTENER_PLACE_BYTES) {
        return;
    }
    uint32_t place = listener->played++ % LISTENER_PLACES;
    memcpy((uint8_t *)listener->cart.data.data + (size_t)place * LISTENER_PLACE_BYTES, sound.data,
           sound.size);
    put_row(listener->rows[place], place * LISTENER_PLACE_BYTES, sound.size);
    SoundCommand command = playing(place, frame, loops);
    ring_push(ring, &command);
}

void listener_stop(Listener *listener) {
    if (listener->is_playing && listener->device.stream) {
        ring_push(&listener->device.feed.ring,
                  &(SoundCommand){.kind = SOUND_STOP, .duration_ms = 20});
    }
    listener->is_playing = false;
}

void listener_close(Listener *listener) {
    if (listener->has_tried) {
        audio_close(&listener->device);
        log_silence_libraries(listener->log, false);
        memory_unmap(listener->cart.data.data, listener->cart.data.size);
        memset(listener, 0, sizeof *listener);
    }
}

int64_t listener_frame(const Listener *listener) {
    const Sound *sound = &listener->sound;
    int64_t frame = listener->first_frame +
                    (monotonic_ns() - listener->began_ns) / NS_PER_MS * sound->rate / 1000;
    if (!listener->is_playing || frame < sound->frames) {
        return listener->is_playing ? frame : -1;
    }
    return listener->loops && sound->frames > sound->loop_start
               ? sound->loop_start + (frame - sound->frames) % (sound->frames - sound->loop_start)
               : -1;
}
