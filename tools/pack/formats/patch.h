// tools/pack/formats/patch.h: the `key = value` lines that describe an instrument of the
// synthesiser, which is called a patch. A .sfx is one patch, and a .song has one for each
// instrument.
#ifndef TOOLS_PACK_FORMATS_PATCH_H
#define TOOLS_PACK_FORMATS_PATCH_H

#include "tools/pack/base/text_file.h"
#include "tools/pack/data/sound_header.h"

typedef struct {
    Where where;
    Bytes key; // Empty when the line has no `=`; then all of it is the value.
    Bytes value;
} Setting;

// Takes the next line that is more than a comment.
bool setting_next(TextFile *file, Setting *setting);
bool setting_number(const Setting *setting, Bytes word, double least, double most, double *number);

enum { PATCH_MAX_HZ = 20000 };

typedef struct {
    Instrument instrument;
    double hz;        // Of an effect, or of an `x` in a pattern.
    double length_ms; // Of an effect.
} Patch;

// A preset comes first wherever it stands, and a seed last.
bool patch_read(Patch *patch, const Setting *settings, size_t count);

// Such as C4, F#3 or Bb2.
bool note_parse(Bytes word, double *hz);

void patch_store(Buffer *out, const Patch *patch);
void note_store(Buffer *out, Note note);

#endif
