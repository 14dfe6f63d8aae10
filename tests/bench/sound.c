// The mixer's share of a core, against the clock that it has to keep up with; and a stream's
// memory.
#include <stdlib.h>
#include <unistd.h>

#include "audio/mixer.h"
#include "tests/bench/bench.h"
#include "tests/support/block.h"
#include "tools/os/new_file.h"
#include "tools/pack/formats/readers.h"
#include "tools/pack/import/sounds/sound.h"

enum { SECONDS = 5, EFFECT = 0, RECORDING = 1 };

static Mixer mixer;

static void mix(int seconds) {
    int16_t samples[2 * 441];
    for (int i = 0; i < seconds * 100; i++) {
        mixer_render(&mixer, samples, 441);
    }
}

static void play_on(uint8_t voices, uint32_t asset, uint32_t pitch) {
    for (uint8_t voice = 0; voice < voices; voice++) {
        mixer_apply(&mixer, &(SoundCommand){SOUND_PLAY, voice, .gains = {200, 300}, .asset = asset,
                                            .pitch = pitch + 999U * voice});
    }
}

static void run_voices(void *asset) {
    play_on(VOICE_COUNT, *(uint32_t *)asset, SOUND_PITCH_ONE + 999);
    mix(SECONDS);
}

static double private_mib(void) {
    char status[4096] = {0};
    FILE *file = fopen("/proc/self/status", "r");
    ENSURE(file && fread(status, 1, sizeof status - 1, file) > 0);
    fclose(file);
    return strtod(strstr(status, "RssAnon:") + strlen("RssAnon:"), NULL) / KIB;
}

// Mapped from a file, as the player has it.
static Cart cart_with_ten_minutes(void) {
    Fixture *f = fixture_new();
    Buffer effect = {0};
    ENSURE(effect_parse(
        &(TextFile){{&(Report){0}, "", 0},
                    BYTES_OF("length = 9000\nvibrato = 1\narpeggio = 0 4 7\nlowpass = 2000")},
        &effect));
    fixture_asset(f, ASSET_SOUND, "SND_EFFECT", buffer_bytes(&effect));
    Buffer samples = {0};
    for (uint32_t i = 0; i < 600 * MIXER_RATE; i++) {
        buffer_add_u32(&samples, (i * 97 % 8000) << 16 | i * 61 % 9000);
    }
    PackedAsset music = {0};
    ENSURE(sound_store_recording(&music, (Sound){.rate = MIXER_RATE, .channels = 2}, &samples));
    fixture_asset(f, ASSET_SOUND, "SND_MUSIC", buffer_bytes(&music.bytes));
    Buffer written = image_write(&f->config, &f->assets, EMPTY_MODULE, BYTES_OF(""));
    const char *path = bench_path("music.cart");
    Bytes image;
    Cart cart;
    Error err;
    ENSURE(file_save(path, buffer_bytes(&written), &err) &&
           file_load(path, block_arena(), &image, &err) && cart_open(&cart, image, &err));
    unlink(path);
    return cart;
}

void bench_sound(void) {
    static Cart cart;
    cart = cart_with_ten_minutes();
    double before = private_mib();
    mixer_init(&mixer, &cart, MIXER_RATE);
    play_on(1, RECORDING, SOUND_PITCH_ONE);
    mix(600);
    bench_at_most("private memory gained over ten minutes of music, MiB", private_mib() - before,
                  1);

    Contender race[] = {{run_voices, &(uint32_t){EFFECT}}, {run_voices, &(uint32_t){RECORDING}}};
    bench_race(race, 2, 10);
    bench_at_most("16 filtered synth voices, % of a core", race[0].seconds / SECONDS * 100, 1);
    bench_at_most("16 stereo streams at other pitches, % of a core",
                  race[1].seconds / SECONDS * 100, 1);
}
