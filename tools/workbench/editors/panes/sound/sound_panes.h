// tools/workbench/editors/panes/sound/sound_panes.h: the state of the panes for sound. A song's
// instrument is edited in the pane for an effect, so the two share it.
#ifndef TOOLS_WORKBENCH_EDITORS_PANES_SOUND_SOUND_PANES_H
#define TOOLS_WORKBENCH_EDITORS_PANES_SOUND_SOUND_PANES_H

#include "tools/workbench/editors/documents/sounds.h"
#include "tools/workbench/editors/shell/dialog.h"

extern const Pane EFFECT_PANE, SONG_PANE;

enum { MOST_MUTED = 64 };

typedef struct {
    int knob, first_knob;
    Point drawn; // The step and level of the wave that the mouse last drew.

    int instrument; // That is being edited, plus one.
    bool has_begun;
    int pattern, place; // Its index, and where in the order it is.
    Point cursor;       // A track and a row.
    int first_row, first_track;
    bool is_marking;
    Point mark;
    int pressed_row; // Of the piano roll, or -1.
    bool is_stretching;
    int octave, advance;
    enum { SILENT, PLAYS_SONG, PLAYS_PATTERN } playing;
    bool follows;
    uint32_t played_revision;
    uint64_t muted[MOST_MUTED]; // Hashes of tracks' names.
} SoundState;

void wave_draw(Editor *editor, Bytes sound, Box box);

// song_pane.c has the cursor and the drawing, song_edits.c what changes the song, and
// song_playback.c what plays it.
typedef struct {
    Editor *editor;
    SoundState *state;
    const Sounds *sounds;
    const Song *song;
    const Section *section;
    Pattern pattern;
} Tracker;

Tracker tracker_of(Editor *editor);
Box tracker_selection(const Tracker *tracker);
bool tracker_type(Editor *editor, uint32_t character);
void tracker_edit_instrument(Editor *editor, int instrument); // With -1, the track's.
void tracker_enter(Editor *editor, const char *step);
void tracker_stretch(Editor *editor, int first_row,
                     int last_row); // The note that was just entered.
void tracker_ask(Editor *editor, int what);
extern const Action SONG_EDITS[];

bool passage_has(const Passage *passage, const Section *pattern);

void tracker_listen(Editor *editor, int alone); // Or stops.
void tracker_mute(Editor *editor, int is_solo);
bool tracker_is_muted(const Tracker *tracker, int track);

// Gives the row of this pattern that is being heard, or -1. The cursor may go along, unless it is a
// corner of a selection.
int tracker_follow_playing(Editor *editor);

enum {
    ASK_TEMPO,
    ASK_BEAT,
    ASK_LOOP,
    ASK_ORDER,
    ASK_ROWS,
    ASK_NAME,
    ASK_VOLUME,
    ASK_INSTRUMENT_NAME
};

#endif
