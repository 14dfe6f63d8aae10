#include "tools/pack/formats/patch.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

static const char *const PRESET_NAMES[] = {"coin", "jump", "laser", "hit", "explosion", "powerup"};
// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const PRESETS[] = {
    "note = A5\nduty = 35\narpeggio = 0 7 hold\narpeggio_time = 60\nlength = 90\nrelease = 240\nvolume = 70",
    "note = D4\nduty = 25\nslide = 70\nlength = 110\nrelease = 90\nlowpass = 4500\nvolume = 70",
    "wave = saw\nnote = F6\nslide = -150\nlength = 80\nrelease = 130\nhighpass = 200\nvolume = 80",
    "wave = noise\nnote = C5\nslide = -160\nlength = 30\nrelease = 120",
    "wave = noise\nnote = G3\nslide = -30\nlength = 120\nrelease = 650\nlowpass = 2200",
    "wave = triangle\nnote = G4\narpeggio = 0 4 7\narpeggio_time = 40\nslide = 26\nlength = 400\nrelease = 160",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

bool setting_next(TextFile *file, Setting *setting) {
    for (Bytes line; text_file_next(file, &line);) {
        line = text_before_comment(line);
        const uint8_t *equals = memchr(line.data, '=', line.size);
        uint32_t at = equals ? (uint32_t)(equals - line.data) : 0;
        uint32_t after = at ? at + 1 : 0;
        *setting = (Setting){file->where, word_trim(bytes_slice(line, 0, at)),
                             word_trim(bytes_slice(line, after, line.size - after))};
        if (line.size) {
            return true;
        }
    }
    return false;
}

bool setting_number(const Setting *setting, Bytes word, double least, double most, double *number) {
    const char *text = heap_format("%.*s", WORD_ARGS(word));
    char *end = NULL;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= least && value <= most)) {
        return report_error(setting->where, "%.*s has '%s'. Give a number from %g to %g.",
                            WORD_ARGS(setting->key), text, least, most);
    }
    *number = value;
    return true;
}

bool note_parse(Bytes word, double *hz) {
    static const char LETTERS[] = "c d ef g a b";
    const char *letter =
        word.size >= 2 && isalpha(word.data[0]) ? strchr(LETTERS, tolower(word.data[0])) : NULL;
    int accidental = word.size == 3 ? (word.data[1] == '#') - (tolower(word.data[1]) == 'b') : 0;
    // Trackers write C-4.
    bool is_plain = word.size == 2 || (word.size == 3 && word.data[1] == '-');
    if (!letter || (!is_plain && !accidental) || !isdigit(word.data[word.size - 1])) {
        return false;
    }
    int from_a4 = (int)(letter - LETTERS) + accidental + 12 * (word.data[word.size - 1] - '4') - 9;
    *hz = 440 * exp2(from_a4 / 12.0);
    return true;
}

static int read_choice(const Setting *setting, const char *const *names, int count) {
    int found = word_find(setting->value, names, count);
    if (found < 0) {
        Buffer all = {0};
        for (int i = 0; i < count; i++) {
            buffer_format(&all, "%s%s", i ? ", " : "", names[i]);
        }
        report_error(setting->where, "%.*s is '%.*s'. Choose one of %s.", WORD_ARGS(setting->key),
                     WORD_ARGS(setting->value), buffer_string(&all));
    }
    return found;
}

static bool read_wave(Patch *patch, const Setting *setting) {
    static const char *const WAVES[] = {"pulse", "triangle", "saw",   "sine",
                                        "noise", "table",    "square"};
    int wave = read_choice(setting, WAVES, COUNT_OF(WAVES));
    patch->instrument.wave = wave > WAVE_TABLE ? 0 : wave;
    return wave >= 0;
}

static bool read_note(Patch *patch, const Setting *setting) {
    bool is_hertz = setting->value.size && isdigit(setting->value.data[0]);
    return is_hertz
               ? setting_number(setting, setting->value, 1, PATCH_MAX_HZ, &patch->hz)
               : note_parse(setting->value, &patch->hz) ||
                     report_error(setting->where,
                                  "'%.*s' is no note. Write one such as C4, F#3 or Bb2, or hertz.",
                                  WORD_ARGS(setting->value));
}

static bool read_arpeggio(Patch *patch, const Setting *setting) {
    Instrument *in = &patch->instrument;
    in->arpeggio_steps = 0;
    in->arpeggio_repeats = true;
    for (Bytes rest = setting->value; rest.size;) {
        Bytes word = word_take(&rest);
        double semitones = 0;
        if (word_is(word, "hold") && !rest.size) {
            in->arpeggio_repeats = false;
        } else if (in->arpeggio_steps == ARPEGGIO_MAX_STEPS) {
            return report_error(setting->where, "an arpeggio has up to %d steps.",
                                ARPEGGIO_MAX_STEPS);
        } else if (setting_number(setting, word, -48, 48, &semitones)) {
            in->arpeggio[in->arpeggio_steps++] = (int8_t)lround(semitones);
        } else {
            return false;
        }
    }
    return true;
}

static bool read_table(Patch *patch, const Setting *setting) {
    Bytes digits = setting->value;
    bool ok = digits.size >= 2 && TABLE_STEPS % digits.size == 0;
    for (uint32_t i = 0; ok && i < TABLE_STEPS; i++) {
        char digit[] = {(char)digits.data[i * digits.size / TABLE_STEPS], '\0'};
        ok = isxdigit((unsigned char)*digit);
        patch->instrument.table[i] = (int8_t)(strtol(digit, NULL, 16) * 17 - 128);
    }
    patch->instrument.wave = WAVE_TABLE;
    return ok || report_error(setting->where,
                              "a table is 2, 4, 8, 16 or 32 hex digits, such as 8cfc8404.");
}

static bool read_length(Patch *patch, const Setting *setting) {
    return setting_number(setting, setting->value, 0, 60000, &patch->length_ms);
}

// The first entry of a name counts. Those with no way to read them are numbers of the instrument.
static const struct {
    const char *name;
    bool (*read)(Patch *patch, const Setting *setting);
    size_t offset;
    double least, most, unit;
} KEYS[] = {
    {.name = "wave", .read = read_wave},         {.name = "note", .read = read_note},
    {.name = "arpeggio", .read = read_arpeggio}, {.name = "table", .read = read_table},
    {.name = "length", .read = read_length},
#define FIELD(field, fallback, least, most, unit) \
    {#field, NULL, offsetof(Instrument, field), least, most, unit},
#include "kernel/cart/instrument.def"
};

static bool read_setting(Patch *patch, const Setting *setting) {
    const char *names[COUNT_OF(KEYS) + 2] = {[COUNT_OF(KEYS)] = "preset", "seed"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        names[i] = KEYS[i].name;
    }
    int key = word_find(setting->key, names, COUNT_OF(names));
    if (!setting->key.size) {
        return report_error(setting->where, "expected `key = value`, not '%.*s'.",
                            WORD_ARGS(setting->value));
    }
    if (key < 0) {
        return report_error(setting->where, "there is no key '%.*s'.%s", WORD_ARGS(setting->key),
                            report_suggestion(setting->key, names, COUNT_OF(names)));
    }
    if (key >= (int)COUNT_OF(KEYS)) {
        return true;
    }
    if (KEYS[key].read) {
        return KEYS[key].read(patch, setting);
    }
    double number = 0;
    bool ok = setting_number(setting, setting->value, KEYS[key].least / KEYS[key].unit,
                             KEYS[key].most / KEYS[key].unit, &number);
    *(int32_t *)((char *)&patch->instrument + KEYS[key].offset) =
        (int32_t)lround(number * KEYS[key].unit);
    return ok;
}

static bool apply_preset(Patch *patch, const Setting *setting) {
    int preset = read_choice(setting, PRESET_NAMES, COUNT_OF(PRESET_NAMES));
    TextFile text = {setting->where, bytes_of_string(preset < 0 ? "" : PRESETS[preset])};
    for (Setting line; setting_next(&text, &line);) {
        ENSURE(read_setting(patch, &line));
    }
    return preset >= 0;
}

// A factor from 1 / `most` to `most`.
static double wobble(uint32_t *state, double most) {
    *state = (*state ^ *state >> 15) * 0x2C1B3C6DU + 0x9E3779B9U;
    return pow(most, (double)(*state >> 16) / 32768 - 1);
}

static bool apply_seed(Patch *patch, const Setting *setting) {
    double seed = 0;
    bool ok = setting_number(setting, setting->value, 0, UINT32_MAX, &seed);
    uint32_t state = (uint32_t)seed;
    Instrument *in = &patch->instrument;
    if (state) {
        patch->hz = fmin(patch->hz * wobble(&state, 1.5), PATCH_MAX_HZ);
        patch->length_ms *= wobble(&state, 1.4);
        int32_t *const varied[] = {&in->release, &in->slide, &in->duty, &in->arpeggio_time,
                                   &in->lowpass};
        for (size_t i = 0; i < COUNT_OF(varied); i++) {
            // The player keeps them in range.
            *varied[i] = (int32_t)lround(*varied[i] * wobble(&state, 1.4));
        }
    }
    return ok;
}

bool patch_read(Patch *patch, const Setting *settings, size_t count) {
    *patch = (Patch){instrument_default(), 440, 100};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        ok &= !word_is(settings[i].key, "preset") || apply_preset(patch, &settings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ok &= read_setting(patch, &settings[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ok &= !word_is(settings[i].key, "seed") || apply_seed(patch, &settings[i]);
    }
    return ok;
}

void patch_store(Buffer *out, const Patch *patch) {
    const Instrument *in = &patch->instrument;
    const int32_t numbers[] = {
#define FIELD(name, ...) in->name,
#include "kernel/cart/instrument.def"
    };
    uint8_t *at = buffer_add(out, NULL, INSTRUMENT_BYTES);
    memcpy(at, numbers, sizeof numbers);
    at[INSTRUMENT_AT_ARPEGGIO] = (uint8_t)in->arpeggio_steps;
    at[INSTRUMENT_AT_ARPEGGIO + 1] = in->arpeggio_repeats;
    memcpy(at + INSTRUMENT_AT_ARPEGGIO + 2, in->arpeggio, sizeof in->arpeggio);
    memcpy(at + INSTRUMENT_AT_TABLE, in->table, sizeof in->table);
}

void note_store(Buffer *out, Note note) {
    buffer_add(out,
               (uint32_t[]){note.start, note.length, note.hz,
                            TAG(note.instrument, note.track, note.volume, 0)},
               NOTE_BYTES);
}
