// kernel/draw/motion.h: where cameras and tracked objects were a tick ago, so that frames can show
// them in between. Positions are integer subpixels: two things that move alike round alike.
#ifndef KERNEL_DRAW_MOTION_H
#define KERNEL_DRAW_MOTION_H

#include "kernel/base/arena.h"
#include "kernel/base/geometry.h"
#include "kernel/base/stream.h"

enum { LAYER_COUNT = 16, ALPHA_ONE = 1 << 16 };
enum { ZOOM_ONE = 1 << 16, ZOOM_MAX_IN = 16, ZOOM_MAX_OUT = 4 };

// Each player has a view, with cameras of its own. A set of views has a bit for each.
enum { VIEW_COUNT = 4, ALL_VIEWS = (1 << VIEW_COUNT) - 1 };

typedef struct {
    uint32_t key; // Zero once snapped, and for what knows its own past.
    Point at;
    Point from; // Where it slides from.
} Track;

// Each is a factor less ZOOM_ONE, so that zero is none.
typedef struct {
    int32_t at;
    int32_t from;
} ZoomTrack;

typedef struct {
    Point placed[VIEW_COUNT][LAYER_COUNT];   // Every view's cameras.
    int32_t zoomed[VIEW_COUNT][LAYER_COUNT]; // And zooms, as in a ZoomTrack.
    int viewer;                              // No part of the state,
    Track cameras[LAYER_COUNT];              // and nor are these, which are the viewer's.
    ZoomTrack zooms[LAYER_COUNT];
    Track *tracks; // This tick's, in the order of the calls.
    Track *previous;
    uint32_t count;
    uint32_t keyed_count; // None after these has a key.
    uint32_t previous_count;
    uint32_t capacity;
    uint32_t *index; // A hash table of `previous`: positions plus one.
    uint32_t index_bits;
    int32_t snap; // In subpixels.
    bool cut;
    bool slides; // Something does, in the tick that last ended.
} Motion;

void motion_init(Motion *motion, Arena *arena, uint32_t capacity, uint32_t snap_pixels);
void motion_begin(Motion *motion);

void motion_set_viewer(Motion *motion, int viewer);
void motion_place_camera(Motion *motion, uint32_t views_left_out, int layer, Point at);
void motion_zoom(Motion *motion, uint32_t views_left_out, int layer, int32_t factor);

// Returns the track's position plus one, or zero when all are in use.
uint32_t motion_track(Motion *motion, uint32_t key, Point at);
void motion_snap(Motion *motion, uint32_t key);
void motion_end(Motion *motion);

// Three sections of the state. The first has the cameras of view 0, and the last those that differ
// from them. What has been read does not slide until the next tick.
void cameras_write(const Motion *motion, StreamOut *out);
void cameras_read(Motion *motion, StreamIn *in);
void tracks_write(const Motion *motion, StreamOut *out);
void tracks_read(Motion *motion, StreamIn *in);
void views_write(const Motion *motion, StreamOut *out);
void views_read(Motion *motion, StreamIn *in);

static inline void motion_slide(Motion *motion, Track *track, Point from, bool allowed) {
    int64_t dx = (int64_t)from.x - track->at.x;
    int64_t dy = (int64_t)from.y - track->at.y;
    bool slides =
        allowed && (dx || dy) && dx * dx + dy * dy <= (int64_t)motion->snap * motion->snap;
    track->from = slides ? from : track->at;
    motion->slides |= slides;
}

// As motion_track, for what knows where it was. A cut after this call does not reach it.
static inline uint32_t motion_track_from(Motion *motion, Point from, Point at) {
    if (motion->count == motion->capacity) {
        return 0;
    }
    Track *track = &motion->tracks[motion->count];
    *track = (Track){0, at, at};
    motion_slide(motion, track, from, !motion->cut);
    return ++motion->count;
}

// The pixel that the track is in, `alpha` of the way through its slide.
static inline Point track_pixel(const Track *track, int32_t alpha) {
    int64_t back = ALPHA_ONE - alpha;
    int32_t x =
        track->at.x + (int32_t)(((track->from.x - track->at.x) * back + ALPHA_ONE / 2) >> 16);
    int32_t y =
        track->at.y + (int32_t)(((track->from.y - track->at.y) * back + ALPHA_ONE / 2) >> 16);
    return (Point){x >> SUBPIXEL_BITS, y >> SUBPIXEL_BITS};
}

static inline int32_t zoom_factor(ZoomTrack zoom, int32_t alpha) {
    return ZOOM_ONE + zoom.from + (int32_t)((int64_t)(zoom.at - zoom.from) * alpha / ALPHA_ONE);
}

#endif
