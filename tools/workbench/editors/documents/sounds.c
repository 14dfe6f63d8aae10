#include "tools/workbench/editors/documents/sounds.h"

#include <math.h>
#include <stdlib.h>

#include "kernel/base/hash.h"
#include "tools/pack/formats/readers.h"
#include "tools/workbench/editors/documents/history.h"

static const char *const WAVES[] = {"pulse", "triangle", "saw", "sine", "noise"};
static const char *const TABLES[] = {"",         "8cfc8404",        "0f", "048cf840", "ffff0880",
                                     "8fdb9752", "89bdefed98642113"};
static const char *const ARPEGGIOS[] = {"",          "0 12",          "0 7",       "0 4 7",
                                        "0 3 7",     "0 4 7 12",      "0 5 hold",  "0 7 hold",
                                        "0 12 hold", "0 4 7 12 hold", "0 -5 hold", "0 -3 -7 hold"};

const Knob KNOBS[KNOB_COUNT] = {
    [KNOB_WAVE] = {"wave", 0, (int)COUNT_OF(WAVES) - 1, 1, false, "",
                   "The shape of the wave: pulse, triangle, saw, sine or noise."},
    [KNOB_TABLE] = {"table", 0, (int)COUNT_OF(TABLES) - 1, 1, false, "",
                    "A wave of your own, as 2, 4, 8, 16 or 32 hex digits."},
    [KNOB_DUTY] = {"duty", 1, 99, 1, false, "%",
                   "How wide a pulse is. Far from 50, it sounds thin."},
    [KNOB_NOTE] = {"note", 12, 108, 1, false, "", "The pitch, such as C4 or F#3, or in hertz."},
    {"length", 0, 4000, 1, true, "ms", "How long the note is held."},
    {"attack", 0, 4000, 1, true, "ms", "How long it takes to rise."},
    {"decay", 0, 4000, 1, true, "ms", "How long it then takes to fall to the sustain."},
    {"sustain", 0, 100, 1, false, "%", "Its level while it is held."},
    {"release", 0, 4000, 1, true, "ms", "How long it takes to die away."},
    {"volume", 0, 100, 1, false, "%", "How loud it is."},
    {"pan", -100, 100, 1, false, "", "From the left speaker to the right."},
    {"slide", -400, 400, 1, true, "st/s",
     "How fast the pitch falls or rises, in semitones a second."},
    {"vibrato", 0, 12, 0.01, true, "st", "How far the pitch wavers, in semitones."},
    {"vibrato_rate", 0, 50, 0.1, true, "Hz", "How fast it wavers."},
    [KNOB_ARPEGGIO] = {"arpeggio", 0, (int)COUNT_OF(ARPEGGIOS) - 1, 1, false, "",
                       "Steps of pitch, in semitones. They repeat, unless `hold` ends them."},
    {"arpeggio_time", 1, 1000, 1, true, "ms", "How long each step of the arpeggio lasts."},
    {"lowpass", 0, 7000, 10, true, "Hz", "Cuts off what is higher, and so dulls it. 0 is off."},
    {"highpass", 0, 7000, 10, true, "Hz", "Cuts off what is lower, and so thins it. 0 is off."},
    {"resonance", 0, 100, 1, false, "", "Makes the low-pass filter ring."},
    [KNOB_SEED] = {"seed", 0, 50, 1, false, "", "A variation of all the above. 0 is none."},
};

static void *read_sounds(Project *project, Document *document, TextFile file) {
    (void)project;
    Sounds *sounds = heap_take(1, sizeof *sounds);
    Buffer sound = {0};
    uint32_t mark = document->content.size - file.rest.size;
    sounds->text = (Bytes){file.rest.data - mark, document->content.size};
    bool ok = document->kind == AS_EFFECT
                  ? effect_parse(&file, &sound)
                  : song_read(&sounds->song, &file) &&
                        song_store(&sounds->song, where_whole(file.where), &sound);
    sounds->sound = buffer_bytes(&sound);
    return ok ? sounds : NULL;
}

const Sounds *sounds_of(Project *project, Document *document) {
    return document_model(project, document, read_sounds);
}

bool sounds_write(Project *project, Document *document, Bytes text, Error *err) {
    Report report = {0};
    TextFile file;
    if (!text_file_begin(&file, (Where){&report, "", 0}, text) ||
        !(document->kind == AS_EFFECT ? effect_parse : song_parse)(&file, &(Buffer){0})) {
        return error_set(err, ERR_USAGE, "%s", report.first->text);
    }
    document_replace(project, document, text);
    return true;
}

// Its keys alone, as an effect's text.
static Buffer keys_of(Bytes text, Heading heading, bool has_seed) {
    Buffer keys = {0};
    const char *preset = settings_get(text, heading, "preset");
    buffer_format(&keys, preset ? "preset = %s\n" : "seed = 0\n%.0s", preset ? preset : "");
    for (int knob = 0; knob < KNOB_COUNT; knob++) {
        const char *value = settings_get(text, heading, KNOBS[knob].key);
        if (value && (has_seed || knob != KNOB_SEED)) {
            buffer_format(&keys, "%s = %s\n", KNOBS[knob].key, value);
        }
    }
    return keys;
}

Patch patch_unvaried(Bytes text, Heading heading) {
    Buffer keys = keys_of(text, heading, false);
    TextFile file = {{&(Report){0}, "", 0}, buffer_bytes(&keys)};
    LIST(Setting) settings = {0};
    for (Setting setting; setting_next(&file, &setting);) {
        *LIST_ADD(&settings) = setting;
    }
    Patch patch;
    patch_read(&patch, settings.items, settings.count);
    return patch;
}

Bytes patch_sound(Bytes text, Heading heading, double hz) {
    Buffer keys = keys_of(text, heading, true);
    Buffer sound = {0};
    if (*heading.kind) {
        buffer_format(&keys, "length = 250\n");
    }
    if (hz > 0) {
        buffer_format(&keys, "note = %.2f\n", fmin(hz, PATCH_MAX_HZ));
    }
    effect_parse(&(TextFile){{&(Report){0}, "", 0}, buffer_bytes(&keys)}, &sound);
    return buffer_bytes(&sound);
}

static double pitch_of(double hz) {
    return 57 + 12 * log2(hz / 440);
}

static const char *arpeggio_words(const Instrument *instrument) {
    Buffer words = {0};
    for (int i = 0; i < instrument->arpeggio_steps; i++) {
        buffer_format(&words, "%s%d", i ? " " : "", instrument->arpeggio[i]);
    }
    buffer_format(&words, "%s", words.size && !instrument->arpeggio_repeats ? " hold" : "");
    return buffer_string(&words);
}

double knob_value(Bytes text, Heading heading, int knob) {
    Patch patch = patch_unvaried(text, heading);
    const char *key = KNOBS[knob].key;
    const char *written = settings_get(text, heading, key);
    switch (knob) {
    case KNOB_WAVE: return patch.instrument.wave % COUNT_OF(WAVES);
    case KNOB_NOTE: return pitch_of(patch.hz);
    case KNOB_SEED: return written ? strtod(written, NULL) : 0;
    case KNOB_TABLE:
        return max_int(word_find(bytes_of_string(written ? written : ""), TABLES, COUNT_OF(TABLES)),
                       written != NULL);
    case KNOB_ARPEGGIO:
        return max_int(word_find(bytes_of_string(arpeggio_words(&patch.instrument)), ARPEGGIOS,
                                 COUNT_OF(ARPEGGIOS)),
                       0);
    default: break;
    }
#define FIELD(name, fallback, least, most, unit)      \
    if (!strcmp(key, #name)) {                        \
        return patch.instrument.name / fmax(unit, 1); \
    }
#include "kernel/cart/instrument.def"
    return patch.length_ms;
}

const char *knob_words_for(int knob, double value) {
    int whole = (int)lround(fmin(fmax(value, KNOBS[knob].least), KNOBS[knob].most));
    switch (knob) {
    case KNOB_WAVE: return WAVES[whole];
    case KNOB_TABLE: return TABLES[whole];
    case KNOB_ARPEGGIO: return ARPEGGIOS[whole];
    case KNOB_NOTE: return step_with_pitch("", whole);
    default: return heap_format("%.10g", round(value / KNOBS[knob].step) * KNOBS[knob].step + 0.0);
    }
}

const char *knob_words(Bytes text, Heading heading, int knob) {
    Patch patch = patch_unvaried(text, heading);
    const char *written = settings_get(text, heading, KNOBS[knob].key);
    return knob == KNOB_WAVE && patch.instrument.wave == WAVE_TABLE ? "table"
           : knob == KNOB_ARPEGGIO ? arpeggio_words(&patch.instrument)
           : written               ? written
                                   : knob_words_for(knob, knob_value(text, heading, knob));
}

// A wave and a table stand for each other. An empty arpeggio is written only to undo a preset's.
Bytes knob_set_words(Bytes text, Heading heading, int knob, const char *words) {
    if (knob == KNOB_WAVE && strcmp(words, "table") != 0) {
        text = settings_set(text, heading, "table", NULL);
    } else if (knob == KNOB_TABLE) {
        text = settings_set(text, heading, "wave", *words ? NULL : "pulse");
    }
    bool overrides = knob == KNOB_ARPEGGIO && settings_get(text, heading, "preset");
    return settings_set(text, heading, KNOBS[knob].key, *words ? words : overrides ? "0" : NULL);
}

Bytes knob_set(Bytes text, Heading heading, int knob, double value) {
    return knob_set_words(
        text, heading, knob,
        knob_words_for(knob, fmin(fmax(value, KNOBS[knob].least), KNOBS[knob].most)));
}

Bytes patch_use_preset(Bytes text, Heading heading, const char *preset) {
    text = settings_set(text, heading, "preset", preset);
    for (int knob = 0; knob < KNOB_COUNT; knob++) {
        text = settings_set(text, heading, KNOBS[knob].key, NULL);
    }
    return text;
}

// From 0 up to 1.
static double chance(uint64_t *state) {
    *state = hash_bytes(state, sizeof *state, 0);
    return (double)(*state >> 11) / (double)(UINT64_C(1) << 53);
}

Bytes patch_randomise(Bytes text, Heading heading, uint64_t seed) {
    // How likely each is to be set at all, and within what. Any value at all would mostly be
    // silence.
    static const struct {
        const char *key;
        double odds, least, most;
    } RANGES[] = {
        {"wave", 1, -0.4, 4.4},    {"duty", 0.6, 10, 60},          {"note", 1, 38, 80},
        {"length", 1, 30, 300},    {"attack", 0.2, 5, 80},         {"decay", 0.5, 30, 250},
        {"sustain", 0.5, 30, 90},  {"release", 1, 40, 400},        {"volume", 1, 60, 80},
        {"slide", 0.7, -110, 110}, {"vibrato", 0.3, 0.2, 3},       {"vibrato_rate", 0.3, 6, 30},
        {"arpeggio", 0.4, 1, 11},  {"arpeggio_time", 0.4, 25, 90}, {"lowpass", 0.3, 1500, 6000}};
    text = patch_use_preset(text, heading, NULL);
    for (size_t i = 0; i < COUNT_OF(RANGES); i++) {
        bool is_set = chance(&seed) < RANGES[i].odds;
        for (int knob = 0; is_set && knob < KNOB_COUNT; knob++) {
            if (!strcmp(KNOBS[knob].key, RANGES[i].key)) {
                text =
                    knob_set(text, heading, knob,
                             RANGES[i].least + chance(&seed) * (RANGES[i].most - RANGES[i].least));
            }
        }
    }
    return text;
}

Bytes patch_mutate(Bytes text, Heading heading, uint64_t seed) {
    for (int knob = KNOB_DUTY; knob < KNOB_SEED; knob++) {
        double value = knob_value(text, heading, knob);
        double turn = 2 * chance(&seed) - 1;
        double varied = knob == KNOB_NOTE ? value + 3 * turn : value * (1 + turn / 4);
        if ((KNOBS[knob].is_curved || knob <= KNOB_NOTE) && chance(&seed) < 0.6 &&
            strcmp(knob_words_for(knob, varied), knob_words_for(knob, value)) != 0) {
            text = knob_set(text, heading, knob, varied);
        }
    }
    return text;
}
