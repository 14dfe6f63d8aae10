// tools/pack/formats/legend.h: what the text formats share: a legend of `X = meaning` lines, then
// rows of characters, in parts that a [marker] line divides.
#ifndef TOOLS_PACK_FORMATS_LEGEND_H
#define TOOLS_PACK_FORMATS_LEGEND_H

#include "tools/pack/data/asset.h"

enum { LEGEND_MAX_ENTRIES = 4096, DRAWING_MAX_ROWS = 2 * MIB };

typedef struct {
    Where where;
    Bytes key; // One character, or the name of a setting.
    Bytes value;
} LegendLine;

typedef struct {
    Where where;
    Bytes text;
    uint32_t spaces; // Those that follow the text.
    bool starts_part;
} Row;

typedef LIST(Row) Rows;

typedef struct {
    LIST(LegendLine) legend;
    Table by_key;  // A place in the legend, plus one.
    Rows rows;     // At least one.
    Table unknown; // The characters that were reported as missing from the legend.
} Drawing;

// In a map and in character art, a line of spaces is a row. Other blank lines are skipped.
bool drawing_read(Drawing *drawing, TextFile file, AssetKind kind);

// The legend's line for a character, or NULL.
const LegendLine *drawing_look_up(const Drawing *drawing, Bytes character);

// Once for each character. `example` is something that it might mean.
void drawing_report_unknown(Drawing *drawing, Where where, Bytes character, const char *example);

const LegendLine *legend_setting(const Drawing *drawing, const char *name);

// The rows from `first` to the end of its part.
int drawing_part_height(const Drawing *drawing, size_t first);

// A name, an index, #rrggbb or `none`.
bool legend_colour(Where where, Bytes value, const Palette *palette, Pixel *pixel);

// The key is its name. As in cart.ini, `animation` gives the one that has none.
bool legend_animation(const LegendLine *line, Animations *animations);

// A .sprite that says `mode = cells`.
bool character_art_read(PackedAsset *asset, const Assets *all, const Drawing *drawing);

typedef struct {
    uint32_t shown_as; // Zero: as itself.
    Pixel fg;
    Pixel bg;
    bool bold;
} ArtStyle;

// ['X'] [COLOUR] [on COLOUR] [bold], on top of what `style` already has.
bool character_art_style(const LegendLine *line, const Palette *palette, ArtStyle *style);

// One for each line of the legend, then one for the characters that it leaves out. NULL on failure.
ArtStyle *character_art_styles(const Drawing *drawing, const Palette *palette,
                               Animations *animations);

// Takes one character off the front.
Bytes character_take(Bytes *text);
int character_count(Bytes text);

// Takes white space and 'X' off the front, and gives the X. Empty, taking nothing, if that is not
// there.
Bytes quoted_take(Bytes *text);

#endif
