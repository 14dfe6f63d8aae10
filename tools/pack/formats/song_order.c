// A song's order: which patterns play when, with which others, and how much higher or lower.
#include "tools/pack/formats/song.h"

enum { MAX_SEMITONES = 48 };

static void add_lanes(Passage *passage, const Section *pattern, int semitones) {
    for (int track = 0; track < pattern->track_count; track++) {
        passage->lanes[passage->lane_count++] = (Lane){pattern, track, semitones};
    }
    passage->rows = pattern->rows > passage->rows ? pattern->rows : passage->rows;
}

// Takes +N or -N off the end of a name.
static int64_t take_semitones(Bytes *name) {
    for (const char *sign = "+-"; *sign; sign++) {
        Bytes rest = *name;
        Bytes digits;
        uint64_t size = 0;
        if (song_take_suffix(&rest, *sign, &digits) && word_number(digits, UINT32_MAX, &size)) {
            *name = rest;
            return *sign == '+' ? (int64_t)size : -(int64_t)size;
        }
    }
    return 0;
}

static bool add_part(Passage *passage, const Sections *patterns, Where where, Bytes name) {
    int64_t semitones = sections_index(patterns, name) < 0 ? take_semitones(&name) : 0;
    if (!name.size) {
        return report_error(where,
                            "write the order as in `intro verse&drums verse+5&drums`, with no "
                            "spaces around &, + or -.");
    }
    int index = sections_find(patterns, "pattern", name, where);
    if (index < 0) {
        return false;
    }
    if (semitones < -MAX_SEMITONES || semitones > MAX_SEMITONES) {
        return report_error(where, "a pattern may move by up to %d semitones.", MAX_SEMITONES);
    }
    if (passage->lane_count + patterns->items[index].track_count > SCORE_TRACKS) {
        return report_error(
            where, "patterns that play together have up to %d tracks, and '%.*s' is past that.",
            SCORE_TRACKS, WORD_ARGS(name));
    }
    add_lanes(passage, &patterns->items[index], (int)semitones);
    return true;
}

static bool read_passage(Passage *passage, const Sections *patterns, Where where, Bytes word) {
    const uint8_t *join = NULL;
    while (sections_index(patterns, word) < 0 && (join = memchr(word.data, '&', word.size))) {
        uint32_t at = (uint32_t)(join - word.data);
        if (!add_part(passage, patterns, where, bytes_slice(word, 0, at))) {
            return false;
        }
        word = bytes_slice(word, at + 1, word.size - at - 1);
    }
    return add_part(passage, patterns, where, word);
}

bool song_read_order(Passages *order, const Sections *patterns, const Setting *line) {
    for (Bytes rest = line->value; rest.size;) {
        if (order->count == SONG_MAX_ROWS) {
            return report_error(line->where, "a song may have %d rows. Shorten it.", SONG_MAX_ROWS);
        }
        if (!read_passage(LIST_ADD(order), patterns, line->where, word_take(&rest))) {
            return false;
        }
    }
    return true;
}

void song_order_as_written(Passages *order, const Sections *patterns) {
    EACH(pattern, patterns) {
        add_lanes(LIST_ADD(order), pattern, 0);
    }
}
