// tools/pack/formats/song.h: what the parts of the reader of .song files share. A song is
// instruments, patterns of steps that play them, and an order of those patterns. The reader unrolls
// all that into one list of timed notes, so the player knows nothing of patterns.
#ifndef TOOLS_PACK_FORMATS_SONG_H
#define TOOLS_PACK_FORMATS_SONG_H

#include "tools/pack/formats/patch.h"

enum { SONG_MAX_SECTIONS = 1024, SONG_MAX_ROWS = 1 << 18 };

typedef struct {
    enum { STEP_HOLD, STEP_NOTE, STEP_OFF } kind;
    bool is_unpitched; // An `x`, which is never transposed.
    uint8_t instrument;
    uint8_t volume;
    double hz;
    Bytes word; // As it is written,
    int line;   // and where.
} SongStep;

typedef struct {
    int instrument;
    Bytes label;          // Tells the tracks of one instrument apart.
    LIST(SongStep) steps; // At least one. They repeat to fill the pattern.
} SongTrack;

// An instrument or a pattern, or what comes before the first of those.
typedef struct {
    Where where;
    const char *name;
    LIST(Setting) lines;
    Patch patch;                    // Of an instrument.
    SongTrack tracks[SCORE_TRACKS]; // Of a pattern.
    int track_count;
    size_t rows;
} Section;

typedef LIST(Section) Sections;

// A track as the order plays it.
typedef struct {
    const Section *pattern;
    int track;
    int semitones;
} Lane;

// One place in the order. Its patterns repeat to fill the longest.
typedef struct {
    Lane lanes[SCORE_TRACKS];
    int lane_count;
    size_t rows;
} Passage;

typedef LIST(Passage) Passages;

typedef struct {
    Section head;
    Sections instruments;
    Sections patterns;
    double tempo;
    double rows_per_beat;
    Passages order;
    size_t loop; // A place in the order.
} Song;

// The two halves of song_parse, between which an editor can look at the song, or change it.
bool song_read(Song *song, TextFile *file);
bool song_store(const Song *song, Where where, Buffer *out);

// song.c. Both give -1 when there is none, which the second reports.
int sections_index(const Sections *sections, Bytes name);
int sections_find(const Sections *sections, const char *kind, Bytes name, Where where);

// Takes what follows the last `mark` off the end of `word`. False when there is no such mark.
bool song_take_suffix(Bytes *word, char mark, Bytes *suffix);

// song_pattern.c: fills in the tracks from the lines.
bool song_read_pattern(Section *pattern, const Sections *instruments);

// song_order.c. The first takes the value of `order`; the second adds each pattern in turn.
bool song_read_order(Passages *order, const Sections *patterns, const Setting *line);
void song_order_as_written(Passages *order, const Sections *patterns);

#endif
