// Sound files, from the folder to a WAV.
#include <math.h>
#include <sndfile.h>

#include "tests/support/corpus.h"
#include "tests/support/shell.h"
#include "tools/pack/files/source.h"

typedef struct {
    SF_INFO info;
    double seconds;
    double peak;
} Measures;

static Measures measure(const char *path) {
    Measures m = {0};
    SNDFILE *file = sf_open(path, SFM_READ, &m.info);
    ck_assert(file && sf_command(file, SFC_CALC_NORM_SIGNAL_MAX, &m.peak, sizeof m.peak) == 0);
    sf_close(file);
    m.seconds = (double)m.info.frames / m.info.samplerate;
    return m;
}

static double fact(const char *facts, const char *name) {
    const char *found = strstr(facts, name);
    return found ? strtod(found + strlen(name), NULL) : NAN;
}

TEST(every_real_sound_packs_and_extracts_at_its_length_and_level) {
    const char *corpus = data_path("corpus");
    if (!corpus) {
        return;
    }
    write_bytes("game/game.wasm", assemble("(module (func (export \"cart_tick\")))"));
    int checked = 0;
    for (Bytes rows = read_file(path_join(corpus, "cases.tsv")); rows.size;) {
        CorpusRow listed = corpus_take_row(corpus, &rows);
        if (strcmp(listed.kind, "sound") != 0 && strcmp(listed.kind, "music") != 0) {
            continue;
        }
        shell_ok("rm -rf game/assets; mkdir game/assets; cp '%s' game/assets/it.%s", listed.path,
                 path_extension(listed.path));
        write_file("game/cart.ini", "[cart]\ncode = game.wasm\n");
        shell_ok("cartty pack game && cartty extract game.cart SND_IT -o it.wav");
        Measures m = measure("it.wav");
        bool is_module = isnan(fact(listed.expected, "frames="));
        ck_assert_msg(is_module ? fabs(m.seconds / fact(listed.expected, "seconds=") - 1) < 0.005 &&
                                      m.peak > 0.1
                                : m.info.frames == fact(listed.expected, "frames=") &&
                                      m.info.samplerate == fact(listed.expected, "rate="),
                      "%s: %.3f s, not %s", listed.path, m.seconds, listed.expected);
        ck_assert_msg(!(fabs(m.peak - fact(listed.expected, "peak=")) > 0.01),
                      "%s: peak %.3f, not %s", listed.path, m.peak, listed.expected);
        checked++;
    }
    ck_assert_int_ge(checked, 20);
}

static const char *const PRESETS[] = {"coin", "jump", "laser", "hit", "explosion", "powerup"};

TEST_ROWS(a_preset_is_heard_and_a_seed_varies_it_repeatably, COUNT_OF(PRESETS)) {
    write_file("plain.sfx", heap_format("preset = %s", PRESETS[row]));
    write_file("varied.sfx",
               heap_format("\xEF\xBB\xBFSeed=3 ; why not\r\n\r\n\tPRESET = %s\r\n", PRESETS[row]));
    shell_ok("cartty listen plain.sfx --wav a.wav && cartty listen varied.sfx --wav b.wav && "
             "cartty listen varied.sfx --wav c.wav && cmp b.wav c.wav && ! cmp -s a.wav b.wav");
    Measures m = measure("a.wav");
    ck_assert(m.seconds > 0.1 && m.seconds < 1 && m.peak > 0.15 && m.peak < 0.9);
}

TEST(the_manuals_song_plays_with_its_beat_and_the_same_each_time) {
    shell_ok(
        "mkdir -p game/assets; for kind in song sfx; do sed -n \"/^...$kind\\$/,/^...\\$/p\" %s | sed '1d; $d' > game/assets/$kind.$kind; done",
        source_path("docs/sound.md"));
    write_game(
        "static int last = -2;\nvoid cart_tick(void) { ct_music(SND_SONG); if (ct_ticks() == 9) ct_play(SND_SFX);\n"
        "  if (ct_beat(1) != last) ct_log(\"%u:%d\", ct_ticks(), last = ct_beat(1)); }");
    Outcome run = run_game("--ticks 310 --wav a.wav");
    ck_assert_str_eq(run.err, "");
    ck_assert_str_eq(
        run.out, "0:0\n28:1\n55:2\n82:3\n110:4\n137:5\n164:6\n191:7\n219:8\n246:9\n273:2\n300:3\n");
    run_game("--ticks 310 --wav b.wav --seed 5 --fps 30");
    shell_ok("cmp a.wav b.wav");
    ck_assert(measure("a.wav").peak > 0.3);
}

#define BAND "[instrument i]\n[pattern p]\ntracks = i i\n"

static const char *const MISTAKES[][3] = {
    {"a.sfx", "wave = sine\nnote = H4", "a.sfx:2: error: 'H4' is no note"},
    {"a.sfx", "\nvolum = 5", "a.sfx:2: error: there is no key 'volum'. Did you mean 'volume'?"},
    {"a.sfx", "duty = 0", "a.sfx:1: error: duty has '0'. Give a number from 1 to 99."},
    {"a.sfx", "slide = nan", "a.sfx:1: error: slide has 'nan'"},
    {"a.sfx", "preset = boom", "a.sfx:1: error: preset is 'boom'. Choose one of coin,"},
    {"a.sfx", "coin", "a.sfx:1: error: expected `key = value`"},
    {"a.sfx", "table = 123", "a.sfx:1: error: a table is"},
    {"a.sfx", "; nothing", "a.sfx: error: there is no sound here"},
    {"a.song", BAND "C4 D4\nC4 X9", "a.song:5: error: 'X9' is no note"},
    {"a.song", BAND "C4:101", "a.song:4: error: 'C4:101' is no note"},
    {"a.song", BAND "C4 . .", "a.song:4: error: expected a row of up to 2 notes"},
    {"a.song", BAND "C4@j", "a.song:4: error: there is no instrument 'j'"},
    {"a.song", "order = p q\n" BAND ".", "a.song:1: error: there is no pattern 'q'"},
    {"a.song", "loop = 2\n" BAND ".", "a.song:1: error: loop has '2'"},
    {"a.song", "[pattern p]\nC4", "a.song:1: error: a pattern is `tracks = `"},
    {"a.xm", "not a module", "a.xm: error: cannot read this as a tracker module"},
    {"a.txt", "words", "a.txt: error: this is no sound"},
};

TEST_ROWS(a_bad_note_or_field_is_named_with_its_line, COUNT_OF(MISTAKES)) {
    write_file(MISTAKES[row][0], MISTAKES[row][1]);
    Outcome run = shell("cartty listen %s --wav a.wav", MISTAKES[row][0]);
    ck_assert_int_eq(run.status, 1);
    assert_contains(run.err, MISTAKES[row][2]);
}
