// A song's patterns, which have a column or a line for each track.
#include "tools/pack/formats/song.h"

// `.`, `-`, or a note or `x`, then perhaps :VOLUME, then perhaps @INSTRUMENT.
static bool add_step(SongTrack *track, const Sections *instruments, Where where, Bytes word) {
    SongStep *step = LIST_ADD(&track->steps);
    *step = (SongStep){.word = word, .line = where.line};
    if (word_is(word, ".") || word_is(word, "-")) {
        step->kind = word_is(word, "-") ? STEP_OFF : STEP_HOLD;
        return true;
    }
    Bytes whole = word;
    Bytes suffix;
    int instrument = track->instrument;
    uint64_t volume = 100;
    if (song_take_suffix(&word, '@', &suffix) &&
        (instrument = sections_find(instruments, "instrument", suffix, where)) < 0) {
        return false;
    }
    double hz = instruments->items[instrument].patch.hz;
    if ((song_take_suffix(&word, ':', &suffix) && !word_number(suffix, 100, &volume)) ||
        (!word_is(word, "x") && !note_parse(word, &hz))) {
        return report_error(
            where, "'%.*s' is no note. Write one such as C4, F#3:50 or Bb2@bass; or x, - or a dot.",
            WORD_ARGS(whole));
    }
    *step = (SongStep){STEP_NOTE, word_is(word, "x"), (uint8_t)instrument, (uint8_t)volume, hz,
                       whole,     where.line};
    return true;
}

// Words, less the bars that may stand between them.
static Bytes take_word(Bytes *rest) {
    Bytes word = word_take(rest);
    while (word_is(word, "|")) {
        word = word_take(rest);
    }
    return word;
}

// NULL, with an error reported.
static SongTrack *add_track(Section *pattern, Where where, int instrument, Bytes label) {
    if (pattern->track_count == SCORE_TRACKS) {
        report_error(where, "a pattern has up to %d tracks.", SCORE_TRACKS);
        return NULL;
    }
    pattern->tracks[pattern->track_count] = (SongTrack){.instrument = instrument, .label = label};
    return &pattern->tracks[pattern->track_count++];
}

static bool read_row(Section *pattern, const Sections *instruments, const Setting *line) {
    Bytes rest = line->key.size ? BYTES_OF("") : line->value;
    bool ok = true;
    for (int i = 0; i < pattern->track_count; i++) {
        Bytes word = take_word(&rest);
        ok &= add_step(&pattern->tracks[i], instruments, line->where,
                       word.size ? word : BYTES_OF("."));
    }
    if (line->key.size || take_word(&rest).size) {
        return report_error(line->where, "expected a row of up to %d notes, one for each track.",
                            pattern->track_count);
    }
    return ok;
}

static bool read_columns(Section *pattern, const Sections *instruments) {
    const Setting *head = pattern->lines.items;
    Bytes rest = head->value;
    for (Bytes name = take_word(&rest); name.size; name = take_word(&rest)) {
        int instrument = sections_find(instruments, "instrument", name, head->where);
        if (instrument < 0 || !add_track(pattern, head->where, instrument, name)) {
            return false;
        }
    }
    bool ok = true;
    for (size_t row = 1; pattern->track_count && row < pattern->lines.count; row++) {
        ok &= read_row(pattern, instruments, &pattern->lines.items[row]);
    }
    return ok;
}

static bool report_shape(Where where) {
    return report_error(where,
                        "a pattern is `tracks = ` and an instrument for each column, then rows of "
                        "notes; or lines such as `lead: C4 . E4 -`.");
}

// `head` is INSTRUMENT [NUMBER]. NULL, with an error reported.
static SongTrack *find_track(Section *pattern, const Sections *instruments, Where where,
                             Bytes head) {
    int instrument = sections_find(instruments, "instrument", word_take(&head), where);
    Bytes label = word_trim(head).size ? word_trim(head) : BYTES_OF("1");
    if (instrument < 0) {
        return NULL;
    }
    if (!word_number(label, UINT32_MAX, &(uint64_t){0})) {
        report_shape(where);
        return NULL;
    }
    for (SongTrack *track = pattern->tracks; track < pattern->tracks + pattern->track_count;
         track++) {
        if (track->instrument == instrument && bytes_equal(track->label, label)) {
            return track;
        }
    }
    return add_track(pattern, where, instrument, label);
}

static bool read_track_line(Section *pattern, const Sections *instruments, const Setting *line) {
    const uint8_t *colon = memchr(line->value.data, ':', line->value.size);
    uint32_t at = colon ? (uint32_t)(colon - line->value.data) : 0;
    Bytes rest = at ? bytes_slice(line->value, at + 1, line->value.size - at - 1) : BYTES_OF("");
    Bytes word = take_word(&rest);
    if (line->key.size || !word.size) {
        return report_shape(pattern->track_count ? line->where : pattern->where);
    }
    SongTrack *track =
        find_track(pattern, instruments, line->where, bytes_slice(line->value, 0, at));
    bool ok = track != NULL;
    for (; track && word.size; word = take_word(&rest)) {
        ok &= add_step(track, instruments, line->where, word);
    }
    return ok;
}

bool song_read_pattern(Section *pattern, const Sections *instruments) {
    bool has_columns = pattern->lines.count > 0 && word_is(pattern->lines.items->key, "tracks");
    bool ok = !has_columns || read_columns(pattern, instruments);
    // Rows that lack their `tracks =` are one mistake, not one each.
    for (size_t i = 0; !has_columns && i < pattern->lines.count && (ok || pattern->track_count);
         i++) {
        ok &= read_track_line(pattern, instruments, &pattern->lines.items[i]);
    }
    for (int i = 0; i < pattern->track_count; i++) {
        pattern->rows =
            (size_t)max_i64((int64_t)pattern->rows, (int64_t)pattern->tracks[i].steps.count);
    }
    return ok && (pattern->rows > 0 || report_shape(pattern->where));
}
