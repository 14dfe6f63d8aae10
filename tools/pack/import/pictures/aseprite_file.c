// Takes an Aseprite file apart, as docs/ase-file-specs.md in Aseprite's sources describes it.
#include "tools/pack/import/pictures/aseprite.h"

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, PALETTE_COLOURS = 256 };
enum { AT_FRAMES = 6, AT_WIDTH = 8, AT_HEIGHT = 10, AT_DEPTH = 12, AT_FLAGS = 14, AT_MS = 18 };
enum { AT_TRANSPARENT = 28, AT_PIXEL_WIDTH = 34, AT_PIXEL_HEIGHT = 35 };
enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_BLENDING = 2 };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILES };

enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLD_6_BIT_PALETTE = 11,
    CHUNK_OLD_6_BIT_PALETTE_AS_SPECIFIED = 0x0011, // Aseprite itself takes those digits as decimal.
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILE_SET = 0x2023,
};

// Reading past the end gives zeros, and is noticed afterwards.
typedef struct {
    Bytes rest;
    bool ran_out;
} Cursor;

typedef struct {
    Aseprite *ase;
    uint32_t flags;
    uint32_t usual_ms;
    int groups[ASE_MAX_NESTING + 1]; // The one that is open at each depth.
    int depth;
    Table cels; // By frame and layer: a position plus one.
    Argb *palette;
    bool has_new_palette;
    bool palette_is_shared; // With an earlier frame.
} Reader;

static Bytes take(Cursor *cursor, uint32_t size) {
    cursor->ran_out |= size > cursor->rest.size;
    Bytes taken = bytes_slice(cursor->rest, 0, min_u32(size, cursor->rest.size));
    cursor->rest = bytes_slice(cursor->rest, taken.size, cursor->rest.size - taken.size);
    return taken;
}

static uint32_t take_number(Cursor *cursor, uint32_t size) {
    Bytes bytes = take(cursor, size);
    uint32_t number = 0;
    memcpy(&number, bytes.data, bytes.size);
    return number;
}

static int take_byte(Cursor *cursor) {
    return (int)take_number(cursor, 1);
}

static int take_word(Cursor *cursor) {
    return (int)take_number(cursor, 2);
}

static uint32_t take_dword(Cursor *cursor) {
    return take_number(cursor, 4);
}

static Bytes take_string(Cursor *cursor) {
    return take(cursor, (uint32_t)take_word(cursor));
}

static Point take_size(Cursor *cursor) {
    int width = take_word(cursor);
    return (Point){width, take_word(cursor)};
}

// A frame or a chunk, whose size counts its own four bytes.
static Cursor take_block(Cursor *cursor) {
    return (Cursor){take(cursor, take_dword(cursor) - 4), false};
}

bool aseprite_damaged(const Aseprite *ase, const char *what) {
    return report_error(ase->where, "the Aseprite file is damaged: %s. Save it again.", what);
}

// A level of fewer than 8 bits is filled out with its own top bits.
static Argb take_rgb(Cursor *chunk, int bits) {
    Argb rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        int level = min_int(take_byte(chunk) << (8 - bits), 255);
        rgb = rgb << 8 | (Argb)(level | level >> bits);
    }
    return rgb;
}

static void set_colour(Reader *reader, uint64_t index, Argb colour) {
    if (reader->palette_is_shared) {
        size_t size_bytes = PALETTE_COLOURS * sizeof(Argb);
        reader->palette = memcpy(heap_take(size_bytes, 1), reader->palette, size_bytes);
        reader->palette_is_shared = false;
    }
    if (index < PALETTE_COLOURS) {
        reader->palette[index] = colour;
        if (reader->ase->frames.count == 0) {
            reader->ase->colour_count = max_int(reader->ase->colour_count, (int)index + 1);
        }
    }
}

static void read_old_palette(Reader *reader, Cursor *chunk, int bits) {
    uint64_t index = 0;
    for (int packets = take_word(chunk); packets > 0 && !reader->has_new_palette; packets--) {
        index += (uint64_t)take_byte(chunk);
        int count = take_byte(chunk);
        for (count = count ? count : 256; count > 0 && !chunk->ran_out; count--) {
            set_colour(reader, index++, 0xFF000000 | take_rgb(chunk, bits));
        }
    }
}

static void read_palette(Reader *reader, Cursor *chunk) {
    enum { HAS_NAME = 1 };
    take(chunk, 4);
    uint64_t index = take_dword(chunk);
    uint64_t last = take_dword(chunk);
    take(chunk, 8);
    for (; index <= last && !chunk->ran_out; index++) {
        int flags = take_word(chunk);
        Argb rgb = take_rgb(chunk, 8);
        set_colour(reader, index, (Argb)take_byte(chunk) << 24 | rgb);
        if (flags & HAS_NAME) {
            take_string(chunk);
        }
    }
    reader->has_new_palette = true;
}

// Flattening a group by itself changes nothing, unless it or something in it blends.
static void set_groups_apart(Aseprite *ase, AseLayer *layer) {
    layer->is_apart = layer->is_group && (layer->mode != BLEND_NORMAL || layer->opacity < 255);
    if (layer->mode != BLEND_NORMAL && layer->parent != ASE_TOP) {
        ase->layers.items[layer->parent].is_apart = true;
    }
}

static bool read_layer(Reader *reader, Cursor *chunk) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64, TYPE_GROUP = 1, TYPE_TILES = 2 };
    Aseprite *ase = reader->ase;
    int flags = take_word(chunk);
    int type = take_word(chunk);
    int depth = min_int(take_word(chunk), reader->depth);
    take(chunk, 4);
    int mode = take_word(chunk);
    int opacity = take_byte(chunk);
    take(chunk, 3);
    Bytes name = take_string(chunk);
    if (ase->layers.count == ASE_MAX_LAYERS || depth > ASE_MAX_NESTING) {
        return report_error(ase->where, "a file may have %d layers, in groups %d deep. Merge some.",
                            ASE_MAX_LAYERS, ASE_MAX_NESTING);
    }
    if (mode >= BLEND_MODES) {
        return report_error(ase->where, "a layer has the unknown blend mode %d. Merge it down.",
                            mode);
    }
    bool blends = type == TYPE_GROUP ? reader->flags & HAS_GROUP_BLENDING : !(flags & BACKGROUND);
    int parent = depth > 0 ? reader->groups[depth - 1] : ASE_TOP;
    AseLayer layer = {
        .name = name,
        .is_ticked = (flags & (VISIBLE | REFERENCE)) == VISIBLE,
        .parent = parent,
        .is_visible = (flags & (VISIBLE | REFERENCE)) == VISIBLE &&
                      (parent == ASE_TOP || ase->layers.items[parent].is_visible),
        .is_background = flags & BACKGROUND,
        .is_group = type == TYPE_GROUP,
        .mode = blends ? (BlendMode)mode : BLEND_NORMAL,
        .opacity = blends && reader->flags & HAS_LAYER_OPACITY ? opacity : 255,
        .tile_set = type == TYPE_TILES ? take_dword(chunk) : 0,
    };
    if (reader->flags & HAS_GROUP_BLENDING) {
        set_groups_apart(ase, &layer);
    }
    reader->groups[depth] = (int)ase->layers.count;
    reader->depth = depth + layer.is_group;
    *LIST_ADD(&ase->layers) = layer;
    return true;
}

static uint64_t cel_key(size_t frame, int layer) {
    return (uint64_t)frame << 16 | (uint32_t)layer;
}

static bool read_image(Reader *reader, Cursor *chunk, int type, AseCel *cel) {
    Aseprite *ase = reader->ase;
    if (type == CEL_LINKED) {
        uint32_t known = table_get(&reader->cels, cel_key((size_t)take_word(chunk), cel->layer));
        cel->image = known ? ase->cels.items[known - 1].image : (AseImage){0};
        return known || aseprite_damaged(ase, "a cel is linked to one that is not there");
    }
    AseImage *image = &cel->image;
    image->size = take_size(chunk);
    image->is_packed = type != CEL_RAW;
    if (type == CEL_TILES) {
        image->tile_bytes = take_word(chunk) / 8;
        for (size_t i = 0; i < COUNT_OF(image->masks); i++) {
            image->masks[i] = take_dword(chunk);
        }
        take(chunk, 10);
    }
    image->data = chunk->rest;
    return type < CEL_TILES ||
           (type == CEL_TILES && image->tile_bytes >= 1 && image->tile_bytes <= 4) ||
           aseprite_damaged(ase, "a cel is of an unknown kind");
}

static bool read_cel(Reader *reader, Cursor *chunk) {
    Aseprite *ase = reader->ase;
    AseCel cel = {.layer = take_word(chunk)};
    cel.at.x = (int16_t)take_word(chunk);
    cel.at.y = (int16_t)take_word(chunk);
    cel.opacity = take_byte(chunk);
    int type = take_word(chunk);
    cel.z = (int16_t)take_word(chunk);
    take(chunk, 5);
    if ((size_t)cel.layer >= ase->layers.count || ase->layers.items[cel.layer].is_group) {
        return aseprite_damaged(ase, "a cel has no layer");
    }
    if (!read_image(reader, chunk, type, &cel)) {
        return false;
    }
    *LIST_ADD(&ase->cels) = cel;
    *table_slot(&reader->cels, cel_key(ase->frames.count, cel.layer)) = (uint32_t)ase->cels.count;
    return true;
}

static void read_tags(Aseprite *ase, Cursor *chunk) {
    int count = take_word(chunk);
    take(chunk, 8);
    for (; count > 0 && !chunk->ran_out; count--) {
        AseTag *tag = LIST_ADD(&ase->tags);
        tag->from = take_word(chunk);
        tag->to = take_word(chunk);
        int direction = take_byte(chunk);
        tag->direction = direction <= ASE_PING_PONG_REVERSE ? (AseDirection)direction : ASE_FORWARD;
        tag->repeats = (uint32_t)take_word(chunk);
        take(chunk, 10);
        tag->name = take_string(chunk);
    }
}

// Within a limit that leaves room for sums, and for wide pixels.
static Point take_place(Cursor *chunk) {
    enum { FAR = 1 << 20 };
    int x = clamp_int((int32_t)take_dword(chunk), -FAR, FAR);
    return (Point){x, clamp_int((int32_t)take_dword(chunk), -FAR, FAR)};
}

// The file counts a slice's centre and pivot from the slice's own corner.
static SliceFacts take_slice_key(Cursor *chunk, uint32_t flags) {
    enum { HAS_CENTRE = 1, HAS_PIVOT = 2 };
    Point at = take_place(chunk);
    Point size = take_place(chunk);
    Point inset = flags & HAS_CENTRE ? take_place(chunk) : (Point){0, 0};
    Point centre = flags & HAS_CENTRE ? take_place(chunk) : size;
    Point pivot = flags & HAS_PIVOT ? take_place(chunk) : (Point){size.x / 2, size.y / 2};
    if (centre.x <= 0 || centre.y <= 0) { // A key without the centre that others have.
        inset = (Point){0, 0};
        centre = size;
    }
    return (SliceFacts){at.x,
                        at.y,
                        size.x,
                        size.y,
                        max_int(inset.x, 0),
                        max_int(inset.y, 0),
                        max_int(size.x - inset.x - centre.x, 0),
                        max_int(size.y - inset.y - centre.y, 0),
                        at.x + pivot.x,
                        at.y + pivot.y};
}

// Each key holds until the next.
static bool read_slice(Aseprite *ase, Cursor *chunk) {
    uint32_t count = take_dword(chunk);
    uint32_t flags = take_dword(chunk);
    take(chunk, 4);
    Bytes name = take_string(chunk);
    SliceRow row = {(uint32_t)ase->slice_names.size, name.size, .last_frame = UINT32_MAX};
    buffer_add(&ase->slice_names, name.data, name.size);
    for (uint32_t i = 0; i < count && !chunk->ran_out; i++) {
        if (ase->slices.count == ASE_MAX_SLICE_KEYS) {
            return report_error(ase->where, "a file's slices may have %d keys. Remove some.",
                                ASE_MAX_SLICE_KEYS);
        }
        row.first_frame = take_dword(chunk);
        row.facts = take_slice_key(chunk, flags);
        if (i > 0) {
            ase->slices.items[ase->slices.count - 1].last_frame = row.first_frame - 1;
        }
        *LIST_ADD(&ase->slices) = row;
    }
    return true;
}

static bool read_tile_set(Aseprite *ase, Cursor *chunk) {
    enum { LINKS_TO_A_FILE = 1, HOLDS_TILES = 2 };
    AseTileSet *set = LIST_ADD(&ase->tile_sets);
    set->id = take_dword(chunk);
    uint32_t flags = take_dword(chunk);
    set->count = take_dword(chunk);
    set->tile = take_size(chunk);
    take(chunk, 16);
    take_string(chunk);
    take(chunk, flags & LINKS_TO_A_FILE ? 8 : 0);
    set->packed = take(chunk, flags & HOLDS_TILES ? take_dword(chunk) : 0);
    return ase->tile_sets.count <= ASE_MAX_LAYERS ||
           aseprite_damaged(ase, "it has too many tile sets");
}

static bool read_chunk(Reader *reader, Cursor *chunk) {
    switch (take_word(chunk)) {
    case CHUNK_OLD_PALETTE: read_old_palette(reader, chunk, 8); return true;
    case CHUNK_OLD_6_BIT_PALETTE:
    case CHUNK_OLD_6_BIT_PALETTE_AS_SPECIFIED: read_old_palette(reader, chunk, 6); return true;
    case CHUNK_PALETTE: read_palette(reader, chunk); return true;
    case CHUNK_TAGS: read_tags(reader->ase, chunk); return true;
    case CHUNK_LAYER: return read_layer(reader, chunk);
    case CHUNK_CEL: return read_cel(reader, chunk);
    case CHUNK_SLICE: return read_slice(reader->ase, chunk);
    case CHUNK_TILE_SET: return read_tile_set(reader->ase, chunk);
    default: return true;
    }
}

static bool read_frame(Reader *reader, Cursor *file) {
    Aseprite *ase = reader->ase;
    Cursor block = take_block(file);
    if (file->ran_out || take_word(&block) != FRAME_MAGIC) {
        return aseprite_damaged(ase, file->ran_out ? "it is cut short" : "a frame has no header");
    }
    uint32_t old_count = (uint32_t)take_word(&block);
    uint32_t ms = (uint32_t)take_word(&block);
    take(&block, 2);
    uint32_t count = take_dword(&block);
    size_t first_cel = ase->cels.count;
    for (count = count ? count : old_count; count > 0; count--) {
        Cursor chunk = take_block(&block);
        if (!block.ran_out && !read_chunk(reader, &chunk)) {
            return false;
        }
        if (block.ran_out || chunk.ran_out) {
            return aseprite_damaged(ase, "a chunk is cut short");
        }
    }
    *LIST_ADD(&ase->frames) = (AseFrame){ms ? ms : reader->usual_ms, first_cel,
                                         ase->cels.count - first_cel, reader->palette};
    reader->palette_is_shared = true;
    return true;
}

bool aseprite_has_magic(Bytes file) {
    return file.size >= ASE_HEADER_BYTES && get_u16(file.data + 4) == FILE_MAGIC;
}

Point aseprite_size(Bytes file) {
    return (Point){get_u16(file.data + AT_WIDTH), get_u16(file.data + AT_HEIGHT)};
}

int aseprite_frame_count(Bytes file) {
    return get_u16(file.data + AT_FRAMES);
}

// A zero means that pixels are square.
static Point lowest_terms(int width, int height) {
    int common = min_int(width, height);
    while (common > 1 && (width % common || height % common)) {
        common--;
    }
    return common ? (Point){width / common, height / common} : (Point){1, 1};
}

bool aseprite_read(Aseprite *ase, Where where, Bytes file) {
    *ase = (Aseprite){.where = where};
    if (!aseprite_has_magic(file)) {
        return report_error(where, "this is not an Aseprite file. Save it from Aseprite again.");
    }
    int frames = aseprite_frame_count(file);
    int depth = get_u16(file.data + AT_DEPTH);
    ase->size = aseprite_size(file);
    ase->pixel_shape = lowest_terms(file.data[AT_PIXEL_WIDTH], file.data[AT_PIXEL_HEIGHT]);
    ase->pixel_bytes = depth / 8;
    ase->transparent_index = file.data[AT_TRANSPARENT];
    if (frames == 0 || (depth != 8 && depth != 16 && depth != 32)) {
        return aseprite_damaged(ase, "it has no frames, or an unknown colour depth");
    }
    Reader reader = {.ase = ase,
                     .flags = get_u32(file.data + AT_FLAGS),
                     .usual_ms = (uint32_t)max_int(get_u16(file.data + AT_MS), 1),
                     .palette = heap_take(PALETTE_COLOURS, sizeof(Argb))};
    Cursor rest = {bytes_slice(file, ASE_HEADER_BYTES, file.size - ASE_HEADER_BYTES), false};
    bool ok = true;
    for (; ok && frames > 0; frames--) {
        ok = read_frame(&reader, &rest);
    }
    return ok;
}
