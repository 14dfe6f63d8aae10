// `cartty listen`, and sounds as WAV files.
#include "audio/device.h"
#include "tools/cli/commands.h"
#include "tools/os/clock.h"
#include "tools/os/print.h"
#include "tools/os/signals.h"
#include "tools/pack/files/output.h"
#include "tools/pack/image.h"
#include "tools/player/capture/wav.h"
#include "tools/player/run/destination.h"
#include "tools/player/run/options.h"

static SoundCommand playing(uint32_t asset) {
    return (SoundCommand){.kind = SOUND_PLAY,
                          .gains = {SOUND_FULL_GAIN, SOUND_FULL_GAIN},
                          .asset = asset,
                          .pitch = SOUND_PITCH_ONE};
}

bool sound_write_wav(const Cart *cart, uint32_t asset, const char *path, Error *err) {
    enum { CHUNK_FRAMES = 4096 };
    Mixer *mixer = heap_take(1, sizeof *mixer);
    SoundCommand command = playing(asset);
    mixer_init(mixer, cart, MIXER_RATE);
    mixer_apply(mixer, &command);
    SoundSource *source = &mixer->voices[0].source;
    Sound sound = source->sound;
    sound.channels = sound.encoding == ENCODING_SCORE ? MIXER_CHANNELS : sound.channels;
    sound.frames = min_u32(sound.frames, WAV_MAX_FRAMES);
    NewFile file;
    if (!new_file_open(&file, path, err)) {
        return false;
    }
    uint8_t header[WAV_HEADER_BYTES];
    wav_header(header, sound.rate, sound.channels, sound.frames);
    new_file_write(&file, header, sizeof header);
    for (uint32_t start = 0; start < sound.frames && !file.failure; start += CHUNK_FRAMES) {
        int16_t samples[CHUNK_FRAMES * MIXER_CHANNELS];
        uint32_t count = min_u32(sound.frames - start, CHUNK_FRAMES);
        if (sound.encoding == ENCODING_SCORE) {
            mixer_render(mixer, samples, count);
        }
        for (uint32_t i = 0; sound.encoding != ENCODING_SCORE && i < count; i++) {
            int32_t frame[2];
            source_frame(source, start + i, NULL, frame);
            samples[i * sound.channels] = (int16_t)frame[0];
            samples[(i + 1) * sound.channels - 1] = (int16_t)frame[1];
        }
        new_file_write(&file, samples, sizeof *samples * count * sound.channels);
    }
    return new_file_commit(&file, err);
}

#define LOOK_NS (20 * NS_PER_MS)

// `stamp` is that of the file as it was read. With --watch, a change to it cuts the wait short.
static void wait_while_unchanged(const Options *options, uint64_t stamp, int64_t end_ns) {
    while (monotonic_ns() < end_ns && !signals_stop() &&
           (!options->watch || file_info(options->cart).stamp == stamp)) {
        sleep_ns(LOOK_NS);
    }
}

static bool play_once(const Cart *cart, const Options *options, uint64_t stamp, Error *err) {
    AudioDevice *device = heap_take(1, sizeof *device);
    Outlet messages = outlet_silence_libraries();
    bool ok = audio_open(device, cart, options->audio_device,
                         gain_of_volume(options_volume(options)), err);
    if (ok) {
        Sound sound = sound_of(asset_at(cart, 0).bytes);
        SoundCommand command = playing(0);
        ring_push(&device->feed.ring, &command);
        wait_while_unchanged(options, stamp,
                             monotonic_ns() + sound.frames * NS_PER_SECOND / sound.rate +
                                 100 * NS_PER_MS);
        audio_close(device);
    }
    outlet_restore(messages);
    return ok;
}

// A cart of that one asset. Empty on failure.
static Buffer pack_sound(Packer *packer, const char *path) {
    Assets assets;
    assets_build_one(packer, &assets, path);
    if (packer->report.error_count == 0 && assets.list.items->kind != ASSET_SOUND) {
        report_error(
            packer_where(packer, path),
            "this is no sound. Name a .sfx, .song, .wav, .ogg, .flac, .mp3, .mod, .xm, .s3m or .it.");
    }
    Config config = {&packer->report, path, .title = "", .id = "listen",
                     .settings = settings_default()};
    return packer->report.error_count ? (Buffer){0}
                                      : image_write(&config, &assets, BYTES_OF(""), BYTES_OF(""));
}

typedef enum { HEARD, SOUND_IS_BAD, OUTPUT_FAILED } Hearing;

static Hearing hear(const Options *options, uint64_t stamp) {
    Packer packer = {0};
    Buffer image = pack_sound(&packer, options->cart);
    output_report(&packer);
    if (!image.size) {
        return SOUND_IS_BAD;
    }
    Cart cart;
    Error err;
    if (cart_open(&cart, buffer_bytes(&image), &err) &&
        (options->wav ? sound_write_wav(&cart, 0, options->wav, &err)
                      : play_once(&cart, options, stamp, &err))) {
        return HEARD;
    }
    print_error(&err);
    return OUTPUT_FAILED;
}

// Two looks must agree, so that a file is not read half written.
static uint64_t settled_stamp(const char *path) {
    for (uint64_t stamp = file_info(path).stamp;;) {
        sleep_ns(LOOK_NS);
        FileInfo now = file_info(path);
        if ((now.stamp == stamp && now.kind != FILE_NONE) || signals_stop()) {
            return stamp;
        }
        stamp = now.stamp;
    }
}

// A mistake in the file is shown, and waits to be mended.
static int hear_each_save(const Options *options) {
    signals_catch();
    print_message("%s: it plays each time that you save it. Ctrl-C quits.", options->cart);
    for (uint64_t stamp = file_info(options->cart).stamp; !signals_stop();
         stamp = settled_stamp(options->cart)) {
        HeapMark mark = heap_mark();
        if (hear(options, stamp) == OUTPUT_FAILED) {
            return EXIT_BAD;
        }
        heap_free_since(mark, NULL);
        wait_while_unchanged(options, stamp, INT64_MAX);
    }
    return EXIT_DONE;
}

static int listen_to(char **args) {
    Options options;
    Error err;
    if (!options_parse(&options, args, &err)) {
        return print_error(&err);
    }
    if (!options.cart || (options.wav && files_are_same(options.cart, options.wav))) {
        return usage_error(&LISTEN_COMMAND,
                           options.cart ? "--wav would replace the sound" : "name a sound's file");
    }
    if (options.wav && !destination_check(options.wav, RESULT_WAV, NULL, &err)) {
        return print_error(&err);
    }
    if (options.watch && file_info(options.cart).kind == FILE_PLAIN) {
        return hear_each_save(&options);
    }
    return hear(&options, 0) == HEARD ? EXIT_DONE : EXIT_BAD;
}

const Command LISTEN_COMMAND = {
    .name = "listen",
    .arguments = "FILE [options]",
    .summary = "hear one sound, without a cart",
    .details = "  --wav F.wav          write it instead\n"
               "  --watch              play it again each time that it is saved\n"
               "  --volume N           in percent\n"
               "  --audio-device NAME  one that `cartty doctor` lists",
    .syntax = NULL,
    .run = listen_to,
};
