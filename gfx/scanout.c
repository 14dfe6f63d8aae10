#include "gfx/scanout.h"

#include "kernel/base/hash.h"

// A plane as it lies in the screen's memory.
typedef struct {
    Box place;
    const uint8_t *first;
    ptrdiff_t along; // Between the pixels that a row shows.
    ptrdiff_t down;
    int scale;
    const uint8_t *line; // What the current row shows, or NULL.
    uint32_t colours[256];
} PlacedPlane;

Scanout scanout_take(Arena *arena, Surface surface, int turns) {
    // Every pixel is stored as four bytes, of which the next overwrites what is too much.
    uint8_t *row = arena_take(arena, "screen", (uint64_t)(surface.size.x + 1) * sizeof(uint32_t));
    return (Scanout){surface, turns, row, ARENA_ARRAY(arena, "screen", uint64_t, surface.size.y),
                     true};
}

Point scanout_room(const Scanout *scanout) {
    Point size = scanout->surface.size;
    return scanout->turns % 2 ? (Point){size.y, size.x} : size;
}

Zoom zoom_to_fit(Point room, Point size) {
    return (Zoom){max_int(1, min_int(room.x / size.x, room.y / size.y)),
                  max_int((size.x + room.x - 1) / room.x, (size.y + room.y - 1) / room.y)};
}

Point zoomed(Point size, Zoom zoom) {
    return (Point){size.x / zoom.skip * zoom.scale, size.y / zoom.skip * zoom.scale};
}

static uint32_t in_channel(uint32_t value, Channel channel) {
    uint64_t most = ((uint64_t)1 << channel.bits) - 1;
    return (uint32_t)(((value & 255) * most + 127) / 255 << channel.offset);
}

static uint32_t pixel_of(const Surface *surface, uint32_t rgb) {
    return in_channel(rgb >> 16, surface->red) | in_channel(rgb >> 8, surface->green) |
           in_channel(rgb, surface->blue) | in_channel(255, surface->alpha);
}

static void place_plane(PlacedPlane *placed, const Scanout *scanout, const Plane *plane) {
    Point room = scanout_room(scanout);
    Point size = zoomed(plane->size, plane->zoom);
    Box place = box_at(plane->at.x, plane->at.y, size.x, size.y);
    ENSURE(place.left >= 0 && place.top >= 0 && place.right <= room.x && place.bottom <= room.y);
    placed->scale = plane->zoom.scale;
    placed->first = plane->canvas->pixels;
    placed->along = plane->zoom.skip;
    placed->down = (ptrdiff_t)plane->zoom.skip * plane->canvas->stride;
    // A quarter turn brings the bottom left to the top left.
    for (int turn = 0; turn < scanout->turns && !box_is_empty(place); turn++) {
        ptrdiff_t along = placed->along;
        placed->first += (box_size(place).y / placed->scale - 1) * placed->down;
        placed->along = -placed->down;
        placed->down = along;
        place = (Box){room.y - place.bottom, place.left, room.y - place.top, place.right};
        room = (Point){room.y, room.x};
    }
    placed->place = box_is_empty(place) ? (Box){0} : place;
    placed->line = NULL;
    for (int i = 0; i < plane->colour_count; i++) {
        placed->colours[i] = pixel_of(&scanout->surface, plane->rgb[i]);
    }
}

// False when it shows the same as in the row before.
static bool move_to_row(PlacedPlane *placed, int y) {
    const uint8_t *was = placed->line;
    bool is_inside = y >= placed->place.top && y < placed->place.bottom;
    placed->line =
        is_inside ? placed->first + (y - placed->place.top) / placed->scale * placed->down : NULL;
    return placed->line != was;
}

static void put_line(uint8_t *row, int pixel_bytes, const PlacedPlane *placed) {
    const int scale = placed->scale;
    const int count = box_size(placed->place).x / scale;
    uint8_t *to = row + (ptrdiff_t)placed->place.left * pixel_bytes;
    uint32_t beyond = get_u32(row + (ptrdiff_t)placed->place.right * pixel_bytes);
    for (int x = 0; x < count; x++) {
        uint32_t pixel = placed->colours[placed->line[x * placed->along]];
        for (int i = 0; i < scale; i++, to += pixel_bytes) {
            put_u32(to, pixel);
        }
    }
    put_u32(to, beyond);
}

static void compose_row(const Scanout *scanout, const PlacedPlane *planes, int count) {
    const Surface *surface = &scanout->surface;
    uint32_t black = pixel_of(surface, 0);
    memset(scanout->row, 0, (size_t)surface->size.x * (size_t)surface->pixel_bytes);
    for (int x = 0; black && x < surface->size.x; x++) {
        put_u32(scanout->row + (ptrdiff_t)x * surface->pixel_bytes, black);
    }
    for (int i = 0; i < count; i++) {
        if (planes[i].line) {
            put_line(scanout->row, surface->pixel_bytes, &planes[i]);
        }
    }
}

static void write_row(Scanout *scanout, int y, uint64_t digest) {
    const Surface *surface = &scanout->surface;
    if (scanout->is_stale || digest != scanout->digests[y]) {
        scanout->digests[y] = digest;
        memcpy(surface->pixels + (size_t)y * surface->stride, scanout->row,
               (size_t)surface->size.x * (size_t)surface->pixel_bytes);
    }
}

// Where a pixel of the screen's memory is, as the player sees it.
static Point as_seen(const Scanout *scanout, int x, int y) {
    Point last = {scanout->surface.size.x - 1, scanout->surface.size.y - 1};
    switch (scanout->turns) {
    case 1: return (Point){y, last.x - x};
    case 2: return (Point){last.x - x, last.y - y};
    case 3: return (Point){last.y - y, x};
    default: return (Point){x, y};
    }
}

void scanout_show_rgb(Scanout *scanout, const uint32_t *rgb, Point size, int scale) {
    const Surface *surface = &scanout->surface;
    uint32_t last = 0;
    uint32_t pixel = pixel_of(surface, last);
    for (int y = 0; y < surface->size.y; y++) {
        for (int x = 0; x < surface->size.x; x++) {
            Point at = as_seen(scanout, x, y);
            at = scale > 1 ? (Point){at.x / scale, at.y / scale} : at;
            uint32_t colour = at.x < size.x && at.y < size.y ? rgb[at.y * size.x + at.x] : 0;
            pixel = colour == last ? pixel : pixel_of(surface, colour);
            last = colour;
            put_u32(scanout->row + (ptrdiff_t)x * surface->pixel_bytes, pixel);
        }
        write_row(scanout, y,
                  hash_bytes(scanout->row, (size_t)surface->size.x * surface->pixel_bytes, 0));
    }
    scanout->is_stale = false;
}

void scanout_show(Scanout *scanout, const Plane *planes, int count) {
    const Surface *surface = &scanout->surface;
    size_t row_bytes = (size_t)surface->size.x * (size_t)surface->pixel_bytes;
    PlacedPlane placed[SCANOUT_MAX_PLANES];
    ENSURE(count <= SCANOUT_MAX_PLANES);
    for (int i = 0; i < count; i++) {
        place_plane(&placed[i], scanout, &planes[i]);
    }
    uint64_t digest = 0;
    for (int y = 0; y < surface->size.y; y++) {
        bool is_new = y == 0;
        for (int i = 0; i < count; i++) {
            is_new |= move_to_row(&placed[i], y);
        }
        if (is_new) {
            compose_row(scanout, placed, count);
            digest = hash_bytes(scanout->row, row_bytes, 0);
        }
        write_row(scanout, y, digest);
    }
    scanout->is_stale = false;
}
