// .song files: instruments, patterns and an order. See docs/sound.md.
#include "tools/pack/formats/song.h"

#include <math.h>

#include "tools/pack/formats/readers.h"

int sections_index(const Sections *sections, Bytes name) {
    EACH(section, sections) {
        if (word_is(name, section->name)) {
            return (int)(section - sections->items);
        }
    }
    return -1;
}

int sections_find(const Sections *sections, const char *kind, Bytes name, Where where) {
    int index = sections_index(sections, name);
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
    } else if (sections_index(sections, name) >= 0) {
        report_error(line->where, "there are two of %.*s '%.*s'. Rename one.", WORD_ARGS(kind),
                     WORD_ARGS(name));
    } else if (sections->count ==
               (sections == &song->patterns ? SONG_MAX_SECTIONS : SCORE_MAX_INSTRUMENTS)) {
        report_error(line->where, "a song has up to %d instruments and %d patterns.",
                     SCORE_MAX_INSTRUMENTS, SONG_MAX_SECTIONS);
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

bool song_take_suffix(Bytes *word, char mark, Bytes *suffix) {
    const uint8_t *at = memrchr(word->data, mark, word->size);
    if (at) {
        *suffix = (Bytes){at + 1, (uint32_t)(word->data + word->size - at - 1)};
        word->size = (uint32_t)(at - word->data);
    }
    return at != NULL;
}

static bool read_head(Song *song) {
    static const char *const KEYS[] = {"tempo", "rows_per_beat", "order", "loop"};
    const Setting *loop = NULL;
    bool ok = true;
    EACH(line, &song->head.lines) {
        switch (word_find(line->key, KEYS, COUNT_OF(KEYS))) {
        case 0: ok &= setting_number(line, line->value, 10, 1000, &song->tempo); break;
        case 1: ok &= setting_number(line, line->value, 1, 32, &song->rows_per_beat); break;
        case 2: ok &= song_read_order(&song->order, &song->patterns, line); break;
        case 3: loop = line; break;
        default:
            ok = report_error(
                line->where,
                "expected tempo, rows_per_beat, order or loop before the first section.%s",
                report_suggestion(line->key, KEYS, COUNT_OF(KEYS)));
        }
    }
    if (song->order.count == 0) {
        song_order_as_written(&song->order, &song->patterns);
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

// The order as it is played, row by row.
typedef struct {
    LIST(Note) notes;
    size_t sounding[SCORE_TRACKS]; // Places in `notes`, plus one.
    size_t rows;
    size_t loop_row;
} Score;

static void play_step(const Song *song, Score *score, int track, const SongStep *step,
                      int semitones) {
    size_t *sounding = &score->sounding[track];
    if (step->kind == STEP_NOTE) {
        double hz = fmin(step->hz * exp2(step->is_unpitched ? 0 : semitones / 12.0), PATCH_MAX_HZ);
        *LIST_ADD(&score->notes) = (Note){.start = (uint32_t)frame_of(song, score->rows),
                                          .hz = (uint32_t)lround(hz * HZ_ONE),
                                          .instrument = step->instrument,
                                          .track = (uint8_t)track,
                                          .volume = step->volume};
    }
    *sounding = step->kind == STEP_NOTE  ? score->notes.count
                : step->kind == STEP_OFF ? 0
                                         : *sounding;
    if (*sounding && score->notes.items) {
        Note *note = &score->notes.items[*sounding - 1];
        note->length = (uint32_t)frame_of(song, score->rows + 1) - note->start;
    }
}

static void play_row(const Song *song, Score *score, const Passage *passage, size_t row) {
    for (int i = 0; i < passage->lane_count; i++) {
        const Lane *lane = &passage->lanes[i];
        const SongTrack *track = &lane->pattern->tracks[lane->track];
        play_step(song, score, i,
                  &track->steps.items[row % lane->pattern->rows % track->steps.count],
                  lane->semitones);
    }
    for (int i = passage->lane_count; i < SCORE_TRACKS; i++) {
        score->sounding[i] = 0;
    }
    score->rows++;
}

static bool play(const Song *song, Where where, Score *score) {
    EACH(passage, &song->order) {
        size_t end = score->rows + passage->rows;
        if (end > SONG_MAX_ROWS || frame_of(song, end) > SOUND_MAX_FRAMES) {
            return report_error(where, "a song may have %d rows and last 13 hours. Shorten it.",
                                SONG_MAX_ROWS);
        }
        score->loop_row = passage == song->order.items + song->loop ? score->rows : score->loop_row;
        for (size_t row = 0; row < passage->rows; row++) {
            play_row(song, score, passage, row);
        }
    }
    return true;
}

bool song_store(const Song *song, Where where, Buffer *out) {
    Score score = {0};
    if (!play(song, where, &score)) {
        return false;
    }
    Sound sound = {.rate = SCORE_RATE,
                   .channels = 2,
                   .frames = (uint32_t)frame_of(song, score.rows),
                   .encoding = ENCODING_SCORE,
                   .loop_start = (uint32_t)frame_of(song, score.loop_row),
                   .millibeats = (uint32_t)lround(song->tempo * 1000),
                   .instrument_count = (uint32_t)song->instruments.count,
                   .note_count = (uint32_t)score.notes.count};
    sound_store_header(out, &sound);
    EACH(instrument, &song->instruments) {
        patch_store(out, &instrument->patch);
    }
    EACH(note, &score.notes) {
        note_store(out, *note);
    }
    store_trim(song, &sound, score.rows - score.loop_row, out);
    return true;
}

bool song_read(Song *song, TextFile *file) {
    *song = (Song){.tempo = 120, .rows_per_beat = 4};
    Where whole = where_whole(file->where);
    if (!read_sections(song, file)) {
        return false;
    }
    if (song->patterns.count == 0) {
        return report_error(
            whole, "the song has no notes. Add an [instrument NAME] and a [pattern NAME].");
    }
    bool ok = true;
    EACH(instrument, &song->instruments) {
        ok &= patch_read(&instrument->patch, instrument->lines.items, instrument->lines.count);
    }
    EACH(pattern, &song->patterns) {
        ok &= song_read_pattern(pattern, &song->instruments);
    }
    return read_head(song) && ok;
}

bool song_parse(TextFile *file, Buffer *out) {
    Song song;
    return song_read(&song, file) && song_store(&song, where_whole(file->where), out);
}
