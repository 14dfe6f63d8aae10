#include "gfx/cells/camera.h"

enum { RESTING_FRAMES = 12, LONGEST_SCROLL_STEPS = 8 };

void cell_cameras_init(CellCameras *cameras, Arena *arena) {
    *cameras =
        (CellCameras){.tracks = ARENA_ARRAY(arena, "terminal", Track, CELL_CAMERAS_MAX_TRACKS)};
}

// A tie trails, since a camera that leads may look past the edge of the world.
static int follow(int placed, int truth, int step) {
    int steps = (abs_int(truth - placed) + (step - 1) / 2) / step;
    return steps > LONGEST_SCROLL_STEPS ? truth : placed + (truth < placed ? -steps : steps) * step;
}

// In a zoomed layer's own pixels. Where a step is no whole number of them, the camera stays true.
static Point zoomed_step(Point step, int32_t factor) {
    return (Point){step.x * ZOOM_ONE % factor ? 1 : step.x * ZOOM_ONE / factor,
                   step.y * ZOOM_ONE % factor ? 1 : step.y * ZOOM_ONE / factor};
}

static void move_cameras(CellCameras *cameras, const Motion *motion, int32_t alpha, Point step) {
    Point truth[LAYER_COUNT];
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        truth[layer] = track_pixel(&motion->cameras[layer], alpha);
    }
    bool has_moved = memcmp(truth, cameras->last, sizeof truth) != 0;
    memcpy(cameras->last, truth, sizeof truth);
    cameras->frames_to_rest = has_moved ? RESTING_FRAMES : max_int(cameras->frames_to_rest - 1, 0);
    if (!cameras->frames_to_rest || motion->cut || !motion->count ||
        motion->count > CELL_CAMERAS_MAX_TRACKS) {
        step = (Point){1, 1};
    }
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        Point *placed = &cameras->placed[layer];
        Point own = zoomed_step(step, zoom_factor(motion->zooms[layer], alpha));
        *placed = (Point){follow(placed->x, truth[layer].x, own.x),
                          follow(placed->y, truth[layer].y, own.y)};
    }
    cameras->is_off = memcmp(truth, cameras->placed, sizeof truth) != 0;
}

static Point subpixels(Point pixel) {
    return (Point){pixel.x * (1 << SUBPIXEL_BITS), pixel.y * (1 << SUBPIXEL_BITS)};
}

static void place_tracks(CellCameras *cameras, const DrawList *list, int32_t alpha) {
    for (const DrawRun *run = list->runs; run < list->runs + list->run_count; run++) {
        Point placed = cameras->placed[run->layer];
        Point truth = cameras->last[run->layer];
        for (const Draw *draw = list->draws + run->first; draw < list->draws + run->end; draw++) {
            if (draw->track) {
                Track track = list->motion.tracks[draw->track - 1];
                Point at = track_pixel(&track, alpha);
                at.x += track.from.x != track.at.x ? placed.x - truth.x : 0;
                at.y += track.from.y != track.at.y ? placed.y - truth.y : 0;
                track.from = subpixels(at);
                cameras->tracks[draw->track - 1] = track;
            }
        }
    }
}

const DrawList *cell_cameras_place(CellCameras *cameras, const DrawList *list, int32_t *alpha,
                                   Point step) {
    move_cameras(cameras, &list->motion, *alpha, step);
    if (!cameras->is_off) {
        return list;
    }
    // At an alpha of zero, everything is drawn where it slides from.
    cameras->list = *list;
    Motion *motion = &cameras->list.motion;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        motion->cameras[layer].from = subpixels(cameras->placed[layer]);
        motion->zooms[layer].from = zoom_factor(motion->zooms[layer], *alpha) - ZOOM_ONE;
    }
    place_tracks(cameras, list, *alpha);
    motion->tracks = cameras->tracks;
    motion->slides = true;
    *alpha = 0;
    return &cameras->list;
}
