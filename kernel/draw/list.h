// kernel/draw/list.h: the display list, which a tick records and a backend renders.
// It holds no pointers into itself: draws, pens and data refer to each other by position.
#ifndef KERNEL_DRAW_LIST_H
#define KERNEL_DRAW_LIST_H

#include "kernel/base/jobs.h"
#include "kernel/cart/asset.h"
#include "kernel/cart/tile_edits.h"
#include "kernel/draw/motion.h"

enum {
    PATTERN_SOLID = 0xFFFF,
    FADE_FULL = 256,
    // The work that one tick may order, in the units of the instruction budget. It keeps a frame to
    // a fraction of a second, however large that budget is.
    DRAW_MAX_WORK = 64000000,
};

typedef enum {
    DRAW_RECT,
    DRAW_ELLIPSE,
    DRAW_TRIANGLE, // A line is an outline whose last two corners are one.
    DRAW_SPRITE,
    DRAW_PIXELS,
    DRAW_WARP,
    DRAW_MAP,
    DRAW_LIGHT,
    DRAW_DARKNESS, // Takes effect when its layer is finished.
    DRAW_TEXT,     // One line.
    DRAW_CELL,
    DRAW_ART,
} DrawKind;

enum { DRAW_OUTLINE = 1, DRAW_ALIGNMENT = 3, DRAW_BOLD = 4, DRAW_HIDDEN_TOO = 1 };
// A shape that remaps what is beneath it; a sprite that is all of the draw's colour.
enum { DRAW_SHADES = 8, DRAW_SILHOUETTE = 16 };
// Text that is the shadow or the outline of other text; and that is a pixel thicker all round.
enum { DRAW_BACKING = 256, DRAW_THICK = 512 };
enum { DRAW_COPIED = 1 }; // A warp whose source is in the data.

enum { LIGHT_FULL = 256, LIGHT_MAX_BRIGHTNESS = 64, LIGHT_MAX_RADIUS = 1000 };
enum { LIGHTS_MAX_SEEN = 1024 }; // Under one darkness. Any more give no light.
enum { DARKNESS_MAX_TABLES = 16 };

// How draws are masked and coloured.
typedef struct {
    Box clip;
    uint16_t pattern;
    uint16_t remapped; // Bit n: some of the colours 16n to 16n + 15 are remapped.
    uint32_t remap;    // If so, where the table of 256 colours lies in the data.
} Pen;

// Pixels in the cart's image or, for DRAW_PIXELS, in the data.
typedef struct {
    uint32_t offset;
    int32_t stride;
    int32_t width;
    int32_t height;
} DrawSource;

// Maps the screen back to a source. Coordinates in the source have 32 fractional bits.
typedef struct {
    DrawSource source;
    Point size;   // Of the box on screen, whose top left is the draw's position.
    int64_t u, v; // At the centre of that box's first pixel.
    int64_t du_dx, dv_dx, du_dy, dv_dy;
} Warp;

typedef struct {
    uint8_t kind;
    uint8_t colour;
    uint16_t flags; // Those above that suit its kind, and a CtFlip or a CtAlign.
    uint32_t track; // A position plus one; zero is none.
    Point at;
    union {
        DrawSource source;
        Point size;
        Point corners[2]; // From `at`.
        struct {
            uint32_t codepoint;
            uint32_t bg;
        } cell;
        uint32_t warp; // In the data.
        struct {
            uint32_t radius; // In subpixels.
            uint32_t brightness;
        } light;
        struct {
            uint32_t tables; // In the data, from the darkest.
            uint32_t count;
        } darkness;
        struct {
            uint32_t index; // Among the assets.
            MapSpan layers;
            uint32_t time_ms;
        } map;
        struct {
            uint32_t offset; // In the data.
            uint32_t size_bytes;
            uint32_t font;
            int32_t width;
        } text;
    };
} Draw;

// Draws that follow each other on one layer, with one pen. Those for other players' views are
// recorded and paid for like any, but their run is left empty.
typedef struct {
    uint32_t first;
    uint32_t end;
    uint32_t layer;
    uint32_t pen; // In the data.
} DrawRun;

typedef enum { DROPPED_NOTHING, DROPPED_DRAWS, DROPPED_DATA, DROPPED_WORK } Dropped;

typedef struct {
    const Cart *cart;
    const TileEdits *tiles; // Maps show as the tick left them.
    const Workers *workers; // For whoever renders it.
    Point screen;
    Draw *draws;
    uint32_t count;
    uint32_t capacity;
    DrawRun *runs; // Each begins with a draw, so there is always room.
    uint32_t run_count;
    uint8_t *data;
    uint32_t data_used;
    uint32_t data_capacity;
    uint64_t work;
    uint32_t lights_in_view; // For a warning. The renderer makes the exact count.
    Dropped dropped;         // The first limit that this tick met.

    uint32_t first[LAYER_COUNT]; // Each layer's runs lie among those from here up to `end`.
    uint32_t end[LAYER_COUNT];
    uint8_t lowest_layer; // Those beneath it are hidden by a clear.
    uint8_t background;
    uint8_t fade_colour;
    uint16_t fade;
    bool shades; // Some draw reads what is beneath it.

    // Kept between ticks.
    Motion motion;
    uint32_t palette[256]; // 0xRRGGBB.

    // What the next draw gets.
    int layer;
    uint32_t track;
    uint32_t left_out; // The views that it is not for.
    uint32_t font;
    bool bold;
    uint8_t text_outline; // Colours, or COLOUR_NONE.
    uint8_t text_shadow;
    Pen pen;
    uint32_t pen_at;    // Zero until the pen is in the data.
    uint32_t run_limit; // The capacity while a run is under way, and otherwise zero.
    uint8_t remap[256];
} DrawList;

void draw_list_init(DrawList *list, const Cart *cart, const TileEdits *tiles, Arena *arena);
void draw_list_reset_palette(DrawList *list); // To the cart's own.
void draw_list_begin(DrawList *list);
void draw_list_end(DrawList *list);

// The palette as this tick shows it, fade included.
void draw_list_colours(const DrawList *list, uint32_t rgb[256]);

// Equal for two lists that give the same frames.
uint64_t draw_list_digest(const DrawList *list);
uint64_t draw_list_hash(const DrawList *list); // The same, but for edits to the maps.

void draw_set_layer(DrawList *list, int layer);
void draw_set_view(DrawList *list, uint32_t views_left_out);
void draw_clear(DrawList *list, uint8_t colour);
void draw_set_clip(DrawList *list, Box clip);
void draw_set_pattern(DrawList *list, uint16_t pattern);
void draw_remap_changed(DrawList *list); // Call after writing to `remap`.
void draw_remap_reset(DrawList *list);
void draw_reset_pen(DrawList *list);

static inline bool draw_is_for_viewer(const DrawList *list) {
    return !(list->left_out >> list->motion.viewer & 1);
}

// Whether so many more tracked draws fit, bringing the list's work up to `total_work`.
bool draw_list_has_room(const DrawList *list, uint32_t count, uint64_t total_work);

// Several threads can add to a run at once, each through a branch that leaves a `gap` of draws and
// tracks for those before it. There must be room, and the pen and layer must not change. Joining
// the branches in order closes the gaps; `trunk` is a copy of the list as they found it.
void draw_list_branch(DrawList *branch, const DrawList *trunk, uint32_t gap);
void draw_list_join(DrawList *list, const DrawList *trunk, const DrawList *branch, uint32_t gap);

// All of the current layer that a frame of this tick can show, however things slide. It covers
// every view, since what is left out of the list must not depend on who is looking.
Box draw_view(const DrawList *list);

static inline bool view_may_show(Box view, Point middle, Point size) {
    return middle.x + size.x > view.left && middle.x - size.x < view.right &&
           middle.y + size.y > view.top && middle.y - size.y < view.bottom;
}

// Copies bytes into the data, where vector loads may stray around them. Zero when they do not fit.
uint32_t draw_store(DrawList *list, const void *bytes, uint64_t size_bytes);

// For draw_prepare alone.
bool draw_start_run(DrawList *list, uint64_t work);

// Whether draw_append may add this: no limit is met, and a run is under way.
static inline bool draw_can_append(const DrawList *list, uint64_t work) {
    return LIKELY(list->count < list->run_limit) && LIKELY(list->work + work <= DRAW_MAX_WORK);
}

// Makes that so, or returns false when the draw must be dropped.
static inline bool draw_prepare(DrawList *list, uint64_t work) {
    return draw_can_append(list, work) || draw_start_run(list, work);
}

// The next place in the list, for the caller to fill.
static inline Draw *draw_append(DrawList *list, uint64_t work) {
    list->work += work;
    return &list->draws[list->count++];
}

// Appends a draw for the caller to finish, or returns NULL when it is dropped.
static inline Draw *draw_add(DrawList *list, DrawKind kind, Point at, uint64_t work) {
    if (!draw_prepare(list, work)) {
        return NULL;
    }
    Draw *draw = draw_append(list, work);
    *draw = (Draw){.kind = kind, .track = list->track, .at = at};
    return draw;
}

#endif
