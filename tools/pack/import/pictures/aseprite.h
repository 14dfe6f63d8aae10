// tools/pack/import/pictures/aseprite.h: Aseprite's files. aseprite_file.c takes one apart,
// aseprite_draw.c flattens its frames, aseprite_tags.c plays its tags, aseprite_parts.c finds
// its layers and slices by name, and aseprite.c makes a sprite of it. Pixels stay packed until they
// are drawn.
#ifndef TOOLS_PACK_IMPORT_PICTURES_ASEPRITE_H
#define TOOLS_PACK_IMPORT_PICTURES_ASEPRITE_H

#include "tools/pack/data/asset.h"
#include "tools/pack/import/pictures/blend.h"

enum { ASE_MAX_LAYERS = 4096, ASE_MAX_NESTING = 32, ASE_MAX_EFFORT = 256 * MIB, ASE_TOP = -1 };
enum { ASE_HEADER_BYTES = 128, ASE_MAX_SLICE_KEYS = 65536 };

typedef struct {
    Bytes name;
    bool is_ticked;  // Its own eye is open, and it is no reference layer.
    int parent;      // A group's position, or ASE_TOP.
    bool is_visible; // With all that it lies in.
    bool is_background;
    bool is_group;
    bool is_apart; // A group that is flattened by itself, and then blended as one.
    BlendMode mode;
    int opacity;
    uint32_t tile_set;
} AseLayer;

typedef struct {
    Bytes data;
    bool is_packed;
    Point size;        // In pixels or tiles.
    int tile_bytes;    // Zero for pixels.
    uint32_t masks[4]; // A tile's bits for its number, and for flips in x, y and diagonally.
} AseImage;

typedef struct {
    int layer;
    int z; // Moves it among the layers.
    int opacity;
    Point at;
    AseImage image;
} AseCel;

typedef struct {
    uint32_t id;
    uint32_t count;
    Point tile;
    Bytes packed;    // Empty if the tiles are in another file.
    uint8_t *pixels; // Once needed.
} AseTileSet;

typedef struct {
    uint32_t ms;
    size_t first_cel;
    size_t cel_count;
    const Argb *palette; // 256 colours.
} AseFrame;

typedef enum { ASE_FORWARD, ASE_REVERSE, ASE_PING_PONG, ASE_PING_PONG_REVERSE } AseDirection;

typedef struct {
    Bytes name;
    int from;
    int to;
    AseDirection direction;
    uint32_t repeats; // Zero: for ever.
} AseTag;

// Points into the file's bytes.
typedef struct {
    Where where;
    Point size;
    Point pixel_shape; // Its width and height, in their lowest terms.
    int pixel_bytes;
    int colour_count; // In the first frame's palette.
    uint8_t transparent_index;
    LIST(AseLayer) layers;
    LIST(AseFrame) frames;
    LIST(AseCel) cels;
    LIST(AseTileSet) tile_sets;
    LIST(AseTag) tags;
    LIST(SliceRow) slices; // Their names lie in the next.
    Buffer slice_names;
} Aseprite;

bool aseprite_has_magic(Bytes file);

// The size and the frames that a file claims, from its first ASE_HEADER_BYTES.
Point aseprite_size(Bytes file);
int aseprite_frame_count(Bytes file);

bool aseprite_read(Aseprite *ase, Where where, Bytes file);

// Makes visible the layers that the settings choose. Reports a name that the file lacks.
bool aseprite_choose_layers(Aseprite *ase, const AssetConfig *config);

void aseprite_add_slices(const Aseprite *ase, PackedAsset *asset); // Once its frames are cut.

// The first `frames`, one below another.
bool aseprite_draw(Aseprite *ase, int frames, Raster *raster);

// Adds one animation for each tag, and one of all the frames.
bool aseprite_add_animations(const Aseprite *ase, Animations *animations);

// The first frame alone.
bool aseprite_decode(Where where, Bytes file, Raster *raster);

// Reports that the file is damaged, and returns false.
bool aseprite_damaged(const Aseprite *ase, const char *what);

#endif
