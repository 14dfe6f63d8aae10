#include "tools/pack/formats/song_writer.h"

#include <math.h>
#include <stdlib.h>

#include "tools/pack/base/table.h"

enum { STEPS_A_LINE = 16 };

int step_pitch(const char *step) {
    enum { A4 = 4 * 12 + 9 };
    double hz = 0;
    return note_parse((Bytes){(const uint8_t *)step, (uint32_t)strcspn(step, ":@")}, &hz)
               ? max_int(A4 + (int)lround(12 * log2(hz / 440)), 0)
               : -1;
}

const char *step_with_pitch(const char *step, int pitch) {
    static const char *const NAMES[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                        "F#", "G",  "G#", "A",  "A#", "B"};
    pitch = clamp_int(pitch, 0, PITCH_HIGHEST);
    return heap_format("%s%d%s", NAMES[pitch % 12], pitch / 12, step + strcspn(step, ":@"));
}

PatternTrack pattern_new_track(const Pattern *pattern, const char *instrument) {
    PatternTrack track = {instrument, -1, heap_take((size_t)pattern->rows, sizeof *track.steps)};
    for (int row = 0; row < pattern->rows; row++) {
        track.steps[row] = row ? "." : "-";
    }
    return track;
}

Pattern pattern_of(const Song *song, const Section *section) {
    Pattern pattern = {.rows = (int)section->rows, .track_count = section->track_count};
    for (int i = 0; i < pattern.track_count; i++) {
        const SongTrack *track = &section->tracks[i];
        pattern.tracks[i] =
            pattern_new_track(&pattern, song->instruments.items[track->instrument].name);
        pattern.tracks[i].origin = i;
        for (int row = 0; row < pattern.rows; row++) {
            pattern.tracks[i].steps[row] =
                heap_string(track->steps.items[row % track->steps.count].word);
        }
    }
    return pattern;
}

void pattern_set_rows(Pattern *pattern, int rows) {
    for (PatternTrack *track = pattern->tracks; track < pattern->tracks + pattern->track_count;
         track++) {
        const char **steps = heap_take((size_t)rows, sizeof *steps);
        for (int row = 0; row < rows; row++) {
            steps[row] = row < pattern->rows ? track->steps[row] : row == pattern->rows ? "-" : ".";
        }
        track->steps = steps;
    }
    pattern->rows = rows;
}

typedef struct {
    Bytes old;
    const char *new;
} Replacement;

static int by_place(const void *a, const void *b) {
    const uint8_t *left = ((const Replacement *)a)->old.data;
    const uint8_t *right = ((const Replacement *)b)->old.data;
    return (left > right) - (left < right);
}

static bool keeps_instrument(const Pattern *old, const PatternTrack *track) {
    const char *before = track->origin >= 0 ? old->tracks[track->origin].instrument : NULL;
    return before && !strcmp(track->instrument, before);
}

static bool is_same_track(const Pattern *old, const Pattern *new, const PatternTrack *track) {
    return old->rows == new->rows &&keeps_instrument(old, track);
}

// What follows a step stays in its column, as far as there are spaces to give.
static Bytes replace_steps(Bytes text, Replacement *replacements, size_t count) {
    Buffer out = {0};
    const uint8_t *done = text.data;
    if (count) {
        qsort(replacements, count, sizeof *replacements, by_place);
    }
    for (const Replacement *one = replacements; count && one < replacements + count; one++) {
        const uint8_t *end = one->old.data + one->old.size;
        int spaces = (int)strspn((const char *)end, " ");
        bool ends_line = !end[spaces] || strchr("\r\n", end[spaces]);
        int gap = ends_line || !spaces
                      ? spaces
                      : max_int(spaces + (int)one->old.size - (int)strlen(one->new), 1);
        buffer_add(&out, done, (size_t)(one->old.data - done));
        buffer_format(&out, "%s%*s", one->new, gap, "");
        done = end + spaces;
    }
    buffer_add(&out, done, (size_t)(text.data + text.size - done));
    return buffer_bytes(&out);
}

// No data unless each step that differs is written out, once.
static Bytes write_in_place(Bytes text, const Section *section, const Pattern *old,
                            const Pattern *new) {
    LIST(Replacement) replacements = {0};
    bool ok = old->track_count == new->track_count;
    for (int i = 0; ok && i < new->track_count; i++) {
        const SongTrack *written = &section->tracks[i];
        ok = new->tracks[i].origin == i &&is_same_track(old, new, &new->tracks[i]);
        for (int row = 0; ok && row < new->rows; row++) {
            if (strcmp(old->tracks[i].steps[row], new->tracks[i].steps[row]) != 0) {
                Bytes word = written->steps.items[row % written->steps.count].word;
                ok = written->steps.count == (size_t) new->rows &&bytes_lie_in(word, text);
                *LIST_ADD(&replacements) = (Replacement){word, new->tracks[i].steps[row]};
            }
        }
    }
    return ok ? replace_steps(text, replacements.items, replacements.count) : (Bytes){0};
}

static void replace_line(Rewrite *rewrite, int number, const char *text) {
    Bytes content = text_before_comment(rewrite_line(rewrite, number));
    if (text) {
        rewrite_set_part(rewrite, number, content, text);
    } else {
        rewrite_remove(rewrite, number, content);
    }
}

static const char *trimmed(const Buffer *line) {
    return heap_string(word_trim(buffer_bytes(line)));
}

static void write_columns(Rewrite *rewrite, const Section *section, const Pattern *pattern) {
    int had = (int)section->lines.count;
    for (int i = 0; i < max_int(had, pattern->rows + 1); i++) {
        Buffer line = {0};
        buffer_format(&line, "%s", i ? "" : "tracks = ");
        for (int t = 0; t < pattern->track_count && i <= pattern->rows; t++) {
            const PatternTrack *track = &pattern->tracks[t];
            buffer_format(&line, "%s%-*s", t ? " | " : "",
                          max_int((int)strlen(track->instrument), 3),
                          i ? track->steps[i - 1] : track->instrument);
        }
        int number = section->lines.items[min_int(i, had - 1)].where.line;
        if (i < had) {
            replace_line(rewrite, number, i <= pattern->rows ? trimmed(&line) : NULL);
        } else {
            rewrite_add_after(rewrite, number, heap_format("         %s", trimmed(&line)));
        }
    }
}

// A track that keeps its instrument keeps its number, and the others take the lowest that is free.
static void name_tracks(const Section *section, const Pattern *old, const Pattern *new,
                        const char *names[SCORE_TRACKS]) {
    Table taken = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < new->track_count; i++) {
            const PatternTrack *track = &new->tracks[i];
            bool keeps = keeps_instrument(old, track);
            for (int number = 1; keeps == !pass && !names[i]; number++) {
                const char *label = keeps ? heap_string(section->tracks[track->origin].label)
                                          : heap_format("%d", number);
                const char *name = strcmp(label, "1")
                                       ? heap_format("%s %s", track->instrument, label)
                                       : track->instrument;
                names[i] = table_add(&taken, key_of(name)) || keeps ? name : NULL;
            }
        }
    }
}

static Strings spell_track(const char *name, const PatternTrack *track, int rows, int beat) {
    Strings lines = {0};
    int most = max_int(STEPS_A_LINE / beat, 1) * beat;
    for (int first = 0; first < rows; first += most) {
        Buffer line = {0};
        buffer_format(&line, "%s:", name);
        for (int row = first; row < min_int(first + most, rows); row++) {
            buffer_format(&line, "%s %-3s", row > first && row % beat == 0 ? " |" : "",
                          track->steps[row]);
        }
        *LIST_ADD(&lines) = trimmed(&line);
    }
    return lines;
}

// Puts `lines` in the place of those that a track has.
static void replace_track(Rewrite *rewrite, const SongTrack *written, Strings lines) {
    size_t used = 0;
    int number = 0;
    EACH(step, &written->steps) {
        if (step->line != number) {
            number = step->line;
            replace_line(rewrite, number, used < lines.count ? lines.items[used++] : NULL);
        }
    }
    for (; used < lines.count; used++) {
        rewrite_add_after(rewrite, number, lines.items[used]);
    }
}

static void write_lines(Rewrite *rewrite, const Song *song, const Section *section,
                        const Pattern *old, const Pattern *new) {
    const char *names[SCORE_TRACKS] = {0};
    bool is_kept[SCORE_TRACKS] = {0};
    int beat = (int)song->rows_per_beat * (song->rows_per_beat < 3 ? 4 : 1);
    name_tracks(section, old, new, names);
    Strings added = {0};
    for (int i = 0; i < new->track_count; i++) {
        const PatternTrack *track = &new->tracks[i];
        Strings lines = spell_track(names[i], track, new->rows, beat);
        // One that is only repeated may have been counting on a longer one that is gone.
        bool is_same = is_same_track(old, new, track) && new->track_count >= old->track_count;
        for (int row = 0; is_same && row < new->rows; row++) {
            is_same = !strcmp(track->steps[row], old->tracks[track->origin].steps[row]);
        }
        if (track->origin >= 0) {
            is_kept[track->origin] = true;
            if (!is_same) {
                replace_track(rewrite, &section->tracks[track->origin], lines);
            }
        }
        for (size_t k = 0; track->origin < 0 && k < lines.count; k++) {
            *LIST_ADD(&added) = lines.items[k];
        }
    }
    for (int i = 0; i < old->track_count; i++) {
        if (!is_kept[i]) {
            replace_track(rewrite, &section->tracks[i], (Strings){0});
        }
    }
    EACH(line, &added) {
        rewrite_add_after(rewrite, section->lines.items[section->lines.count - 1].where.line,
                          *line);
    }
}

Bytes pattern_write(Bytes text, const Song *song, const Section *section, const Pattern *pattern) {
    Pattern old = pattern_of(song, section);
    Bytes written = write_in_place(text, section, &old, pattern);
    if (written.data) {
        return written;
    }
    Rewrite rewrite = rewrite_open(text);
    if (word_is(section->lines.items->key, "tracks")) {
        write_columns(&rewrite, section, pattern);
    } else {
        write_lines(&rewrite, song, section, &old, pattern);
    }
    return rewrite_finish(&rewrite);
}

Bytes song_rename_pattern(Bytes text, const char *name, const char *new_name) {
    const char *order = settings_get(text, NO_HEADING, "order");
    if (order) {
        text = settings_set(
            text, NO_HEADING, "order",
            heap_string(text_replace_word(bytes_of_string(order), name, new_name, "_")));
    }
    return settings_rename_section(text, (Heading){"pattern", name}, new_name);
}

Bytes song_rename_instrument(Bytes text, const Song *song, const char *name, const char *new_name) {
    Rewrite rewrite = rewrite_open(text);
    EACH(pattern, &song->patterns) {
        EACH(line, &pattern->lines) {
            Bytes content = text_before_comment(rewrite_line(&rewrite, line->where.line));
            rewrite_set_part(&rewrite, line->where.line, content,
                             heap_string(text_replace_word(content, name, new_name, "_-#")));
        }
    }
    return settings_rename_section(rewrite_finish(&rewrite), (Heading){"instrument", name},
                                   new_name);
}
