// .song files: instruments, patterns and an order. See docs/sound.md.
#include <math.h>

#include "tools/pack/import/patch.h"

enum { MAX_SECTIONS = 1024, MAX_ROWS = 1 << 18 };

typedef struct {
    enum { STEP_HOLD, STEP_NOTE, STEP_OFF } kind;
    Note note;
} Step;

typedef struct {
    Where where;
    const char *name;
    LIST(Setting) lines;
    Patch patch;      // Of an instrument.
    LIST(Step) steps; // Of a pattern: SCORE_TRACKS for each row.
} Section;

typedef LIST(Section) Sections;

typedef struct {
    Section head;
    Sections instruments;
    Sections patterns;
    double tempo;
    double rows_per_beat;
    LIST(size_t) order;
    size_t loop; // A place in the order.
} Song;

static int index_of(const Sections *sections, Bytes name) {
    EACH(section, sections) {
        if (word_is(name, section->name)) {
            return (int)(section - sections->items);
        }
    }
    return -1;
}

static int find(const Sections *sections, const char *kind, Bytes name, Where where) {
    int index = index_of(sections, name);
    if (index < 0) {
        report_error(where, "there is no %s '%.*s'. Add a section [%s %.*s].", kind,
                     WORD_ARGS(name), kind, WORD_ARGS(name));
    }
    return index;
}

static Section *open_section(Song *song, const Setting *line) {
    Bytes text = line->value;
    Bytes rest = text.size > 1 && text.data[text.size - 1] == ']'
                     ? bytes_slice(text, 1, text.size - 2)
                     : BYTES_OF("");
    Bytes kind = word_take(&rest);
    Bytes name = word_take(&rest);
    Sections *sections = word_is(kind, "instrument") ? &song->instruments
                         : word_is(kind, "pattern")  ? &song->patterns
                                                     : NULL;
    if (!sections || !name.size || rest.size) {
        report_error(line->where,
                     "expected [instrument NAME] or [pattern NAME], with a name of one word.");
    } else if (index_of(sections, name) >= 0) {
        report_error(line->where, "there are two of %.*s '%.*s'. Rename one.", WORD_ARGS(kind),
                     WORD_ARGS(name));
    } else if (song->patterns.count == MAX_SECTIONS ||
               (sections == &song->instruments && sections->count == SCORE_MAX_INSTRUMENTS)) {
        report_error(line->where, "a song has up to %d instruments and %d patterns.",
                     SCORE_MAX_INSTRUMENTS, MAX_SECTIONS);
    } else {
        Section *section = LIST_ADD(sections);
        *section = (Section){.where = line->where, .name = heap_format("%.*s", WORD_ARGS(name))};
        return section;
    }
    return NULL;
}

static bool read_sections(Song *song, TextFile *file) {
    Section *section = &song->head;
    for (Setting line; section && setting_next(file, &line);) {
        if (!line.key.size && line.value.data[0] == '[') {
            section = open_section(song, &line);
        } else {
            *LIST_ADD(&section->lines) = line;
        }
    }
    return section != NULL;
}

// Takes what follows `mark` off the end of `word`. False when there is no such mark.
static bool take_suffix(Bytes *word, char mark, Bytes *suffix) {
    const uint8_t *at = memrchr(word->data, mark, word->size);
    if (at) {
        *suffix = (Bytes){at + 1, (uint32_t)(word->data + word->size - at - 1)};
        word->size = (uint32_t)(at - word->data);
    }
    return at != NULL;
}

// `.`, `-`, or a note or `x`, then perhaps :VOLUME, then perhaps @INSTRUMENT.
static bool parse_step(const Song *song, Where where, Bytes word, int instrument, Step *step) {
    if (word_is(word, ".") || word_is(word, "-")) {
        step->kind = word_is(word, "-") ? STEP_OFF : STEP_HOLD;
        return true;
    }
    Bytes whole = word;
    Bytes suffix;
    uint64_t volume = 100;
    if (take_suffix(&word, '@', &suffix) &&
        (instrument = find(&song->instruments, "instrument", suffix, where)) < 0) {
        return false;
    }
    double hz = song->instruments.items[instrument].patch.hz;
    if ((take_suffix(&word, ':', &suffix) && !word_number(suffix, 100, &volume)) ||
        (!word_is(word, "x") && !note_parse(word, &hz))) {
        return report_error(
            where, "'%.*s' is no note. Write one such as C4, F#3:50 or Bb2@bass; or x, - or a dot.",
            WORD_ARGS(whole));
    }
    *step = (Step){STEP_NOTE,
                   {.hz = (uint32_t)lround(hz * HZ_ONE),
                    .instrument = (uint8_t)instrument,
                    .volume = (uint8_t)volume}};
    return true;
}

// Words, less the bars that may stand between them.
static Bytes take_column(Bytes *rest) {
    Bytes word = word_take(rest);
    while (word_is(word, "|")) {
        word = word_take(rest);
    }
    return word;
}

// Returns how many there are, or zero.
static int read_tracks(const Song *song, const Section *pattern, int instruments[SCORE_TRACKS]) {
    const Setting *line = pattern->lines.items;
    int count = 0;
    Bytes rest =
        pattern->lines.count > 1 && word_is(line->key, "tracks") ? line->value : BYTES_OF("");
    for (Bytes name = take_column(&rest); name.size; name = take_column(&rest)) {
        if (count == SCORE_TRACKS) {
            return report_error(line->where, "a pattern has up to %d tracks.", SCORE_TRACKS);
        }
        if ((instruments[count++] = find(&song->instruments, "instrument", name, line->where)) <
            0) {
            return 0;
        }
    }
    return count
               ? count
               : report_error(
                     pattern->where,
                     "a pattern is `tracks = ` and an instrument for each column, then rows of notes.");
}

static bool read_pattern(const Song *song, Section *pattern) {
    int instruments[SCORE_TRACKS] = {0};
    int tracks = read_tracks(song, pattern, instruments);
    bool ok = tracks > 0;
    for (size_t row = 1; tracks && row < pattern->lines.count; row++) {
        const Setting *line = &pattern->lines.items[row];
        Bytes rest = line->value;
        for (int track = 0; track < SCORE_TRACKS; track++) {
            Step *step = LIST_ADD(&pattern->steps);
            Bytes word = track < tracks ? take_column(&rest) : BYTES_OF("-");
            ok &=
                !word.size || line->key.size ||
                parse_step(song, line->where, word, track < tracks ? instruments[track] : 0, step);
        }
        if (line->key.size || take_column(&rest).size) {
            ok = report_error(line->where, "expected a row of up to %d notes, one for each track.",
                              tracks);
        }
    }
    return ok;
}

static bool read_order(Song *song, const Setting *line) {
    for (Bytes rest = line->value; rest.size;) {
        int pattern = find(&song->patterns, "pattern", word_take(&rest), line->where);
        if (pattern < 0) {
            return false;
        }
        *LIST_ADD(&song->order) = (size_t)pattern;
    }
    return true;
}

static bool read_head(Song *song) {
    static const char *const KEYS[] = {"tempo", "rows_per_beat", "order", "loop"};
    const Setting *loop = NULL;
    bool ok = true;
    EACH(line, &song->head.lines) {
        switch (word_find(line->key, KEYS, COUNT_OF(KEYS))) {
        case 0: ok &= setting_number(line, line->value, 10, 1000, &song->tempo); break;
        case 1: ok &= setting_number(line, line->value, 1, 32, &song->rows_per_beat); break;
        case 2: ok &= read_order(song, line); break;
        case 3: loop = line; break;
        default:
            ok = report_error(
                line->where,
                "expected tempo, rows_per_beat, order or loop before the first section.%s",
                report_suggestion(line->key, KEYS, COUNT_OF(KEYS)));
        }
    }
    for (size_t i = 0, count = song->order.count ? 0 : song->patterns.count; i < count; i++) {
        *LIST_ADD(&song->order) = i;
    }
    double place = 1;
    ok = ok && (!loop || setting_number(loop, loop->value, 1, (double)song->order.count, &place));
    song->loop = (size_t)place - 1;
    return ok;
}

// From the start of the song each time, so that rounding never adds up.
static double exact_frame_of(const Song *song, size_t row) {
    return (double)row * SCORE_RATE * 60 / (song->tempo * song->rows_per_beat);
}

static double frame_of(const Song *song, size_t row) {
    return round(exact_frame_of(song, row));
}

// What rounding took from the loop's length, which would add up with each pass.
static void store_trim(const Song *song, const Sound *sound, size_t loop_rows, Buffer *out) {
    double lost = exact_frame_of(song, loop_rows) - (sound->frames - sound->loop_start);
    int32_t trim = (int32_t)lround(lost * FRAME_ONE);
    if (trim) {
        buffer_add(out, &trim, sizeof trim);
    }
}

static bool store(const Song *song, Where where, Buffer *out) {
    Sound sound = {.rate = SCORE_RATE,
                   .channels = 2,
                   .encoding = ENCODING_SCORE,
                   .millibeats = (uint32_t)lround(song->tempo * 1000),
                   .instrument_count = (uint32_t)song->instruments.count};
    LIST(Note) notes = {0};
    size_t sounding[SCORE_TRACKS] = {0}; // Places in `notes`, plus one.
    size_t row = 0;
    size_t loop_row = 0;
    EACH(index, &song->order) {
        const Section *pattern = &song->patterns.items[*index];
        loop_row = index == song->order.items + song->loop ? row : loop_row;
        EACH(step, &pattern->steps) {
            size_t track = (size_t)(step - pattern->steps.items) % SCORE_TRACKS;
            if (track == 0 && (++row > MAX_ROWS || frame_of(song, row) > SOUND_MAX_FRAMES)) {
                return report_error(where, "a song may have %d rows and last 13 hours. Shorten it.",
                                    MAX_ROWS);
            }
            sound.frames = (uint32_t)frame_of(song, row);
            if (step->kind == STEP_NOTE) {
                Note *note = LIST_ADD(&notes);
                *note = step->note;
                note->start = (uint32_t)frame_of(song, row - 1);
                note->track = (uint8_t)track;
            }
            sounding[track] = step->kind == STEP_NOTE  ? notes.count
                              : step->kind == STEP_OFF ? 0
                                                       : sounding[track];
            if (sounding[track] && notes.items) {
                notes.items[sounding[track] - 1].length =
                    sound.frames - notes.items[sounding[track] - 1].start;
            }
        }
    }
    sound.loop_start = (uint32_t)frame_of(song, loop_row);
    sound.note_count = (uint32_t)notes.count;
    sound_store_header(out, &sound);
    EACH(instrument, &song->instruments) {
        patch_store(out, &instrument->patch);
    }
    EACH(note, &notes) {
        note_store(out, *note);
    }
    store_trim(song, &sound, row - loop_row, out);
    return true;
}

bool song_parse(TextFile *file, Buffer *out) {
    Song song = {.tempo = 120, .rows_per_beat = 4};
    Where whole = {file->where.path, 0};
    if (!read_sections(&song, file)) {
        return false;
    }
    if (song.patterns.count == 0) {
        return report_error(
            whole, "the song has no notes. Add an [instrument NAME] and a [pattern NAME].");
    }
    bool ok = read_head(&song);
    EACH(instrument, &song.instruments) {
        ok &= patch_read(&instrument->patch, instrument->lines.items, instrument->lines.count);
    }
    EACH(pattern, &song.patterns) {
        ok &= read_pattern(&song, pattern);
    }
    return ok && store(&song, whole, out);
}

bool import_song(PackedAsset *asset, const Assets *all) {
    (void)all;
    TextFile file;
    return text_file_open(&file, asset->path) && song_parse(&file, &asset->bytes);
}
