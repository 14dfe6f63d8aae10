#include "kernel/draw/motion.h"

// A cart that picks colliding keys only loses their sliding; it cannot make lookups slow.
enum { MAX_PROBES = 32 };

// Two objects may have one key by chance, as when an entity's number equals an address. So the
// index keeps a key's first few places, and an object slides from the nearest of them.
enum { MAX_PLACES = 4 };

static uint32_t index_bits_for(uint32_t count) {
    uint32_t bits = 6;
    while (1U << bits < 4 * count) {
        bits++;
    }
    return bits;
}

void motion_init(Motion *motion, Arena *arena, uint32_t capacity, uint32_t snap_pixels) {
    *motion = (Motion){.capacity = capacity, .snap = (int32_t)(snap_pixels << SUBPIXEL_BITS)};
    motion->tracks = ARENA_ARRAY(arena, "tracks", Track, capacity);
    motion->previous = ARENA_ARRAY(arena, "tracks", Track, capacity);
    motion->index = ARENA_ARRAY(arena, "tracks", uint32_t, 1U << index_bits_for(capacity));
}

// The index entry that a search for `key` looks at after so many others.
static uint32_t *entry_at(const Motion *motion, uint32_t key, uint32_t probe) {
    uint32_t mixed = key * 0x9E3779B1U;
    uint32_t first = (mixed ^ mixed >> 15) * 0x85EBCA77U >> (32 - motion->index_bits);
    return &motion->index[(first + probe) & ((1U << motion->index_bits) - 1)];
}

// The next of the last tick's tracks with that key, or NULL. `*probe` starts at zero.
static Track *next_with_key(const Motion *motion, uint32_t key, uint32_t *probe) {
    for (; key && *probe < MAX_PROBES && *entry_at(motion, key, *probe); ++*probe) {
        Track *track = &motion->previous[*entry_at(motion, key, *probe) - 1];
        if (track->key == key) {
            ++*probe;
            return track;
        }
    }
    return NULL;
}

static uint64_t distance_squared(Point a, Point b) {
    int64_t dx = (int64_t)a.x - b.x;
    int64_t dy = (int64_t)a.y - b.y;
    return (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
}

static void add_to_index(Motion *motion, uint32_t position) {
    const Track *track = &motion->previous[position];
    uint32_t probe = 0;
    uint32_t places = 0;
    for (const Track *other; (other = next_with_key(motion, track->key, &probe));) {
        if (++places == MAX_PLACES || distance_squared(other->at, track->at) == 0) {
            return;
        }
    }
    if (track->key && probe < MAX_PROBES) {
        *entry_at(motion, track->key, probe) = position + 1;
    }
}

// NULL for what was absent.
static const Track *previous_track(const Motion *motion, const Track *track) {
    const Track *nearest = NULL;
    uint32_t probe = 0;
    for (const Track *other; (other = next_with_key(motion, track->key, &probe));) {
        if (!nearest ||
            distance_squared(other->at, track->at) < distance_squared(nearest->at, track->at)) {
            nearest = other;
        }
    }
    return nearest;
}

void motion_begin(Motion *motion) {
    Track *spare = motion->previous;
    motion->previous = motion->tracks;
    motion->previous_count = motion->keyed_count;
    motion->tracks = spare;
    motion->count = motion->keyed_count = 0;
    motion->cut = motion->slides = false;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        motion->cameras[layer].from = motion->cameras[layer].at;
        motion->zooms[layer].from = motion->zooms[layer].at;
    }
    motion->index_bits = index_bits_for(motion->previous_count);
    memset(motion->index, 0, sizeof *motion->index << motion->index_bits);
    for (uint32_t i = 0; i < motion->previous_count; i++) {
        add_to_index(motion, i);
    }
}

void motion_set_viewer(Motion *motion, int viewer) {
    motion->viewer = viewer;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        motion->cameras[layer].at = motion->cameras[layer].from = motion->placed[viewer][layer];
        motion->zooms[layer].at = motion->zooms[layer].from = motion->zoomed[viewer][layer];
    }
}

void motion_place_camera(Motion *motion, uint32_t views_left_out, int layer, Point at) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (!(views_left_out >> view & 1)) {
            motion->placed[view][layer] = at;
        }
    }
    motion->cameras[layer].at = motion->placed[motion->viewer][layer];
}

void motion_zoom(Motion *motion, uint32_t views_left_out, int layer, int32_t factor) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (!(views_left_out >> view & 1)) {
            motion->zoomed[view][layer] = factor - ZOOM_ONE;
        }
    }
    motion->zooms[layer].at = motion->zoomed[motion->viewer][layer];
}

uint32_t motion_track(Motion *motion, uint32_t key, Point at) {
    if (motion->count == motion->capacity) {
        return 0;
    }
    motion->tracks[motion->count] = (Track){key, at, at};
    return motion->keyed_count = ++motion->count;
}

void motion_snap(Motion *motion, uint32_t key) {
    uint32_t probe = 0;
    for (Track *previous; (previous = next_with_key(motion, key, &probe));) {
        previous->key = 0;
    }
}

void motion_end(Motion *motion) {
    for (uint32_t i = 0; i < motion->keyed_count && !motion->cut; i++) {
        const Track *previous = previous_track(motion, &motion->tracks[i]);
        if (previous) {
            motion_slide(motion, &motion->tracks[i], previous->at, true);
        }
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        Track *camera = &motion->cameras[layer];
        motion_slide(motion, camera, camera->from, motion->count > 0 && !motion->cut);
        ZoomTrack *zoom = &motion->zooms[layer];
        int32_t least = ZOOM_ONE + min_int(zoom->from, zoom->at);
        bool is_jump = abs_int(zoom->at - zoom->from) >= least / 2;
        zoom->from = motion->count > 0 && !motion->cut && !is_jump ? zoom->from : zoom->at;
        motion->slides |= zoom->from != zoom->at;
    }
}

static void put_track(StreamOut *out, uint32_t name, Point at) {
    const uint32_t fields[] = {name, (uint32_t)at.x, (uint32_t)at.y};
    stream_put(out, fields, sizeof fields);
}

static Point get_point(StreamIn *in) {
    const int32_t limit = COORD_LIMIT << SUBPIXEL_BITS;
    Point at;
    stream_get(in, &at, sizeof at);
    bool is_near = at.x >= -limit && at.x <= limit && at.y >= -limit && at.y <= limit;
    return stream_require(in, is_near) ? at : (Point){0, 0};
}

void cameras_write(const Motion *motion, StreamOut *out) {
    for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
        Point at = motion->placed[0][layer];
        if (at.x || at.y) {
            put_track(out, layer, at);
        }
        for (uint32_t view = 0; view < VIEW_COUNT; view++) {
            int32_t zoom = motion->zoomed[view][layer];
            if (zoom) {
                put_track(out, (1 + view) * LAYER_COUNT + layer, (Point){ZOOM_ONE + zoom, 0});
            }
        }
    }
}

void cameras_read(Motion *motion, StreamIn *in) {
    memset(motion->placed, 0, sizeof motion->placed);
    memset(motion->zoomed, 0, sizeof motion->zoomed);
    while (stream_has_more(in)) {
        uint32_t name = stream_get_up_to(in, (1 + VIEW_COUNT) * LAYER_COUNT - 1);
        Point at = get_point(in);
        if (name < LAYER_COUNT) {
            motion_place_camera(motion, 0, (int)name, at);
        } else if (stream_require(in, at.x >= ZOOM_ONE / ZOOM_MAX_OUT &&
                                          at.x <= ZOOM_ONE * ZOOM_MAX_IN && !at.y)) {
            motion->zoomed[name / LAYER_COUNT - 1][name % LAYER_COUNT] = at.x - ZOOM_ONE;
        }
    }
    motion_set_viewer(motion, motion->viewer);
}

void views_write(const Motion *motion, StreamOut *out) {
    for (uint32_t view = 1; view < VIEW_COUNT; view++) {
        for (uint32_t layer = 0; layer < LAYER_COUNT; layer++) {
            Point at = motion->placed[view][layer];
            if (at.x != motion->placed[0][layer].x || at.y != motion->placed[0][layer].y) {
                put_track(out, view * LAYER_COUNT + layer, at);
            }
        }
    }
}

void views_read(Motion *motion, StreamIn *in) {
    while (stream_has_more(in)) {
        uint32_t name = stream_get_up_to(in, VIEW_COUNT * LAYER_COUNT - 1);
        motion->placed[name / LAYER_COUNT][name % LAYER_COUNT] = get_point(in);
    }
    motion_set_viewer(motion, motion->viewer);
}

void tracks_write(const Motion *motion, StreamOut *out) {
    for (uint32_t i = 0; i < motion->keyed_count; i++) {
        if (motion->tracks[i].key) {
            put_track(out, motion->tracks[i].key, motion->tracks[i].at);
        }
    }
}

void tracks_read(Motion *motion, StreamIn *in) {
    motion->count = motion->keyed_count = 0;
    motion->slides = false;
    while (stream_has_more(in)) {
        uint32_t key = stream_get_u32(in);
        Point at = get_point(in);
        stream_require(in, key && motion_track(motion, key, at));
    }
}
