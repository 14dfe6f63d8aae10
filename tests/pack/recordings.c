// Recordings and modules in each format, and where they loop. The files are made here.
#include <math.h>
#include <sndfile.h>

#include "tests/support/studio.h"

enum { RATE = 8000, PART = 2000 };

// Three parts of a quarter second, each at a level of its own.
static void write_parts(const char *path, int format, const SF_INSTRUMENT *sampler) {
    write_file(path, "");
    SNDFILE *file = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, 1, format});
    ck_assert_msg(file, "%s", sf_strerror(NULL));
    ck_assert(!sampler || sf_command(file, SFC_SET_INSTRUMENT, (void *)sampler, sizeof *sampler));
    for (int i = 0; i < 3 * PART; i++) {
        int part = i / PART;
        sf_write_short(file, &(short){(short)(4000 * (part + 1))}, 1);
    }
    sf_close(file);
}

static void write_sampled(int mode, uint32_t start, uint32_t end) {
    write_parts("game/assets/a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                &(SF_INSTRUMENT){.loop_count = 1, .loops = {{mode, start, end}}});
}

static void assert_loop(uint32_t start, uint32_t end) {
    ck_assert_str_eq(try_packing("").err, "");
    Cart cart = packed("");
    Sound sound = sound_of(asset_named(&cart, "SND_A").bytes);
    ck_assert_uint_eq(sound.loop_start, start);
    ck_assert_uint_eq(sound.frames - sound.tail, end);
}

// The part that is heard in the middle of each quarter second, or 0 for silence.
static const char *parts_heard(const char *path) {
    SF_INFO info = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    Buffer heard = {0};
    short first = 0;
    for (int at = info.samplerate / 8; at < info.frames; at += info.samplerate / 4) {
        short frame[2];
        ck_assert(sf_seek(file, at, SEEK_SET) == at && sf_readf_short(file, frame, 1) == 1);
        first = first ? first : frame[0];
        buffer_format(&heard, "%ld", lround((double)frame[0] / first));
    }
    sf_close(file);
    return buffer_string(&heard);
}

TEST(an_intro_plays_once_and_a_tail_only_when_the_loop_ends) {
    write_sampled(SF_LOOP_FORWARD, PART, 2 * PART);
    write_game("static CtVoice v; void cart_init(void) { v = ct_music(SND_A); }\n"
               "void cart_tick(void) { if (ct_ticks() == 80) ct_loop(v, false);\n"
               "  if (!ct_playing(v) && v) ct_log(\"%u\", ct_ticks()), v = 0; }");
    ck_assert_str_eq(run_game("--ticks 120 --wav a.wav").out, "105\n");
    ck_assert_str_eq(parts_heard("a.wav"), "12222230");
    write_game("void cart_init(void) { ct_play(SND_A); } void cart_tick(void) {}");
    run_game("--ticks 60 --wav a.wav");
    ck_assert_str_eq(parts_heard("a.wav"), "1230");
}

TEST(a_loop_that_cannot_be_played_is_named) {
    write_sampled(SF_LOOP_ALTERNATING, PART, 2 * PART);
    assert_contains(try_packing("").err,
                    "a.wav: warning: a sound has one loop, which runs forward");
    write_sampled(SF_LOOP_FORWARD, 3 * PART, 4 * PART);
    assert_contains(try_packing("").err, "holds none of the sound's 6000 frames");
    write_sampled(SF_LOOP_FORWARD, PART, 4 * PART);
    assert_contains(try_packing("").err, "the loop ends at frame 8000, and the sound at 6000");
    write_sampled(SF_LOOP_FORWARD, PART, 3 * PART + 1);
    assert_loop(PART, 3 * PART);
}

TEST(a_cart_whose_loop_has_no_frames_is_refused) {
    uint32_t sound[] = {RATE, 1, 2, ENCODING_PCM, 1, 0, 0, 0, 0, 0};
    ck_assert(sound_is_valid((Bytes){(const uint8_t *)sound, sizeof sound}));
    sound[9] = 1;
    ck_assert(!sound_is_valid((Bytes){(const uint8_t *)sound, sizeof sound}));
}

static void splice(const char *path, uint32_t at, Bytes added) {
    Bytes old = read_file(path);
    Buffer file = {0};
    buffer_add(&file, old.data, at);
    buffer_add(&file, added.data, added.size);
    buffer_add(&file, old.data + at, old.size - at);
    write_bytes(path, buffer_bytes(&file));
}

static uint32_t ogg_checksum(const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        sum ^= bit % 8 ? 0 : (uint32_t)page[bit / 8] << 24;
        sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7 : 0);
    }
    return sum;
}

// libsndfile writes only the tags that it knows, so two of those are written over. Both formats
// store a tag as plain text, and only Ogg has a checksum to mend.
static void write_commented(const char *path, int format, const char *const tags[2]) {
    static const char *const KNOWN[] = {"title=", "album="};
    write_file(path, "");
    SNDFILE *out = sf_open(path, SFM_WRITE, &(SF_INFO){0, RATE, 1, format});
    sf_set_string(out, SF_STR_TITLE, tags[0] + strlen(KNOWN[0]));
    sf_set_string(out, SF_STR_ALBUM, tags[1] + strlen(KNOWN[1]));
    sf_write_short(out, heap_take(3 * PART, sizeof(short)), 3 * PART);
    sf_close(out);
    Bytes file = read_file(path);
    uint8_t *data = (uint8_t *)file.data;
    for (uint32_t at = 0; at + 6 < file.size; at++) {
        for (int i = 0; i < 2; i++) {
            if (word_is(bytes_slice(file, at, 6), KNOWN[i])) {
                memcpy(data + at, tags[i], 6);
            }
        }
    }
    uint8_t *second = memmem(data + 4, file.size - 4, "OggS", 4);
    if (second) {
        uint8_t *third = memmem(second + 4, (size_t)(data + file.size - second - 4), "OggS", 4);
        put_u32(second + 22, 0);
        put_u32(second + 22, ogg_checksum(second, (size_t)(third - second)));
    }
    write_bytes(path, file);
}

static const char *const TAGS[][2] = {
    {"LOOPSTART=2000", "LOOPLENGTH=3000"},
    {"Loop_End=5000", "loop_start= 2000"},
    {"LOOP-START=0.25", "LOOPEND=00:00:00.625"},
};

TEST_ROWS(vorbis_comments_give_the_loop_in_ogg_and_flac, 3 * COUNT_OF(TAGS)) {
    const int formats[] = {SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                           SF_FORMAT_OGG | SF_FORMAT_OPUS};
    write_commented(row % 3 ? "game/assets/a.ogg" : "game/assets/a.flac", formats[row % 3],
                    TAGS[row / 3]);
    assert_loop(2000, 5000);
}

TEST(a_loop_tag_that_is_no_place_is_named) {
    write_commented("game/assets/a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                    (const char *[]){"LOOPSTART=soon", "LOOPS_X=1"});
    assert_contains(try_packing("").err, "warning: the tag LOOPSTART=soon is left out");
}

// Versions 2.2, 2.3 in UTF-16, and 2.4.
static const Bytes ID3S[] = {
#define TAG_BYTES(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }
    TAG_BYTES("ID3\2\0\0\0\0\0\x16TXX\0\0\x0F\0LOOPSTART\0"
              "2000\0"),
    TAG_BYTES(
        "ID3\3\0\0\0\0\0\x2ETXXX\0\0\0\x23\0\0\1\xFF\xFEL\0O\0O\0P\0S\0T\0A\0R\0T\0\0\0\xFF\xFE"
        "2\0"
        "0\0"
        "0\0"
        "0\0\0\0\0"),
    TAG_BYTES("ID3\4\0\0\0\0\0\x26TIT2\0\0\0\2\0\0\3xTXXX\0\0\0\x10\0\0\3LOOPSTART\0"
              "2000\0"),
};

TEST_ROWS(an_mp3_is_a_sound_and_id3_gives_the_loop_there_and_in_a_wav, 2 * COUNT_OF(ID3S)) {
    const char *path = row % 2 ? "game/assets/a.wav" : "game/assets/a.mp3";
    Bytes id3 = ID3S[row / 2];
    write_parts(path,
                row % 2 ? SF_FORMAT_WAV | SF_FORMAT_PCM_16
                        : SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III,
                NULL);
    Buffer added = {0};
    if (row % 2) {
        buffer_format(&added, "id3 ");
        buffer_add_u32(&added, id3.size);
    }
    buffer_add(&added, id3.data, id3.size);
    buffer_align(&added, row % 2 + 1);
    splice(path, row % 2 ? read_file(path).size : 0, buffer_bytes(&added));
    if (row % 2) {
        Bytes file = read_file(path);
        put_u32((uint8_t *)file.data + 4, file.size - 8);
        write_bytes(path, file);
    }
    assert_loop(2000, 3 * PART);
}

TEST(an_mp3_leaves_its_name_to_a_wav) {
    write_parts("game/assets/a.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, NULL);
    write_sampled(SF_LOOP_FORWARD, PART, 2 * PART);
    assert_loop(PART, 2 * PART);
    Cart cart = packed("");
    ck_assert(has_asset(&cart, "SND_A_MP3"));
}

// Two empty patterns of 64 rows at speed 6 and tempo 125, which is 7.68 seconds each.
TEST_ROWS(impulse_tracker_and_scream_tracker_modules_are_sounds, 2) {
    uint8_t file[512] = {0};
    if (row) {
        put_u32(file, TAG('I', 'M', 'P', 'M'));
        memcpy(file + 0x20, (uint16_t[]){2, 0, 0, 1, 0x214, 0x214, 1}, 14);
        memcpy(file + 0x30, (uint8_t[]){128, 48, 6, 125}, 4);
        put_u32(file + 0xC2, 0x100);
        memcpy(file + 0x100, (uint16_t[]){67, 64, 0, 0, 0x0181, 60}, 12);
    } else {
        memcpy(file + 0x1C, (uint16_t[]){0x101A, 0, 2, 0, 1, 0, 0x1320, 2}, 16);
        memcpy(file + 0x2C, (uint8_t[]){'S', 'C', 'R', 'M', 64, 6, 125, 48}, 8);
        memset(file + 0x41, 0xFF, 31);
        file[0x62] = 0x10;
        memcpy(file + 0x100, (uint8_t[]){69, 0, 0x20, 0x40}, 4);
    }
    write_bytes(row ? "game/assets/a.it" : "game/assets/a.s3m", (Bytes){file, sizeof file});
    Cart cart = packed("");
    Sound sound = sound_of(asset_named(&cart, "SND_A").bytes);
    ck_assert_uint_eq(sound.frames, 2 * 768 * 441);
    ck_assert_uint_eq(sound.millibeats, 125000);
}
