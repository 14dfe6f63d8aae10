// tools/pack/formats/song_writer.h: changes the patterns of a .song. A pattern stays in the form
// that it was written in, lines or columns, and where it can, only the steps that differ are
// replaced. Its order and instruments are settings: see setting_writer.h.
#ifndef TOOLS_PACK_FORMATS_SONG_WRITER_H
#define TOOLS_PACK_FORMATS_SONG_WRITER_H

#include "tools/pack/formats/setting_writer.h"
#include "tools/pack/formats/song.h"

typedef struct {
    const char *instrument;
    int origin;         // Which track of the written pattern it is, or -1.
    const char **steps; // As they are written; one for each row.
} PatternTrack;

// As a tracker shows it, with short tracks repeated.
typedef struct {
    int rows;
    int track_count;
    PatternTrack tracks[SCORE_TRACKS];
} Pattern;

Pattern pattern_of(const Song *song, const Section *section);

// New rows let go of the last note.
void pattern_set_rows(Pattern *pattern, int rows);
PatternTrack pattern_new_track(const Pattern *pattern, const char *instrument);

// `song` was read from `text`.
Bytes pattern_write(Bytes text, const Song *song, const Section *section, const Pattern *pattern);

// Each also changes what refers to it.
Bytes song_rename_pattern(Bytes text, const char *name, const char *new_name);
Bytes song_rename_instrument(Bytes text, const Song *song, const char *name, const char *new_name);

// Semitones above C0; -1 for a step that is no note. The second keeps the rest of the step.
int step_pitch(const char *step);
const char *step_with_pitch(const char *step, int pitch);

enum { PITCH_HIGHEST = 10 * 12 - 1 };

#endif
