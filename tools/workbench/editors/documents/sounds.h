// tools/workbench/editors/documents/sounds.h: the models of a .sfx and a .song, and the settings of
// a patch, which is an effect or one of a song's instruments.
#ifndef TOOLS_WORKBENCH_EDITORS_DOCUMENTS_SOUNDS_H
#define TOOLS_WORKBENCH_EDITORS_DOCUMENTS_SOUNDS_H

#include "tools/pack/formats/song_writer.h"
#include "tools/workbench/editors/documents/project.h"

typedef struct {
    Bytes text;  // What the song's words point into.
    Song song;   // Of a .song.
    Bytes sound; // As a cart stores it.
} Sounds;

// NULL, with the document's error, when it does not parse.
const Sounds *sounds_of(Project *project, Document *document);

// A part of the step under way. It refuses a text that does not parse.
bool sounds_write(Project *project, Document *document, Bytes text, Error *err);

// The section's patch, as its keys give it before any seed varies it.
Patch patch_unvaried(Bytes text, Heading heading);

// The section as an effect of one note. With `hz` zero, that is its own.
Bytes patch_sound(Bytes text, Heading heading, double hz);

// One key of a patch, as a slider.
typedef struct {
    const char *key;
    double least, most, step;
    bool is_curved; // The slider gives more room to small values.
    const char *unit;
    const char *help;
} Knob;

enum {
    KNOB_WAVE,
    KNOB_TABLE,
    KNOB_DUTY,
    KNOB_NOTE,
    KNOB_ARPEGGIO = 14,
    KNOB_SEED = 19,
    KNOB_COUNT
};
extern const Knob KNOBS[KNOB_COUNT];

// A wave is its number, a note its pitch, and a table or an arpeggio its place among the usual
// ones.
double knob_value(Bytes text, Heading heading, int knob);
const char *knob_words(Bytes text, Heading heading, int knob);
const char *knob_words_for(int knob, double value);
Bytes knob_set(Bytes text, Heading heading, int knob, double value);
Bytes knob_set_words(Bytes text, Heading heading, int knob, const char *words);

// Each gives the new text.
Bytes patch_use_preset(Bytes text, Heading heading, const char *preset);
Bytes patch_randomise(Bytes text, Heading heading, uint64_t seed);
Bytes patch_mutate(Bytes text, Heading heading, uint64_t seed);

#endif
