#include "tools/pack/data/raster.h"

bool picture_size_check(Where where, Point size, int64_t frames) {
    if (size.x < 1 || size.y < 1 || frames < 1) {
        return report_error(where, "the picture is empty. Export it again.");
    }
    return (max_int(size.x, size.y) <= SPRITE_MAX_SIDE &&
            frames * size.x * size.y <= PICTURE_MAX_PIXELS) ||
           report_error(where,
                        "the picture is %dx%d%s, and the limits are %d a side and %d pixels in "
                        "all. Split it.",
                        size.x, size.y,
                        frames > 1 ? heap_format(" in %lld frames", (long long)frames) : "",
                        SPRITE_MAX_SIDE, PICTURE_MAX_PIXELS);
}

Raster raster_new(Point size) {
    return (Raster){size, .pixels = heap_take((size_t)size.x * size.y, sizeof(Argb))};
}

Raster raster_new_indexed(Point size) {
    size_t count = (size_t)size.x * size.y;
    Argb *pixels = heap_take(count, sizeof(Argb) + 1);
    return (Raster){size, pixels, .indices = (uint8_t *)(pixels + count)};
}

Raster raster_new_like(Raster model, Point size) {
    return model.indices ? raster_new_indexed(size) : raster_new(size);
}

Raster raster_rows(Raster raster, int first, int count) {
    size_t start = (size_t)first * raster.size.x;
    raster.size.y = count;
    raster.pixels += start;
    raster.indices = raster.indices ? raster.indices + start : NULL;
    return raster;
}

Raster raster_transposed(Raster raster) {
    Raster turned = raster_new_like(raster, (Point){raster.size.y, raster.size.x});
    for (int y = 0; y < raster.size.y; y++) {
        for (int x = 0; x < raster.size.x; x++) {
            raster_copy(turned, (Point){y, x}, raster, (Point){x, y});
        }
    }
    heap_free(raster.pixels);
    return turned;
}

// Where the middle of a pixel falls in a source of another size.
static int source_of(int pixel, int from, int to) {
    return from == to ? pixel : (int)((2 * (int64_t)pixel + 1) * from / (2 * (int64_t)to));
}

Raster raster_sample(Raster raster, Box part, Point size) {
    Raster copy = raster_new_like(raster, size);
    for (int y = 0; y < size.y; y++) {
        int row = part.top + source_of(y, box_size(part).y, size.y);
        for (int x = 0; x < size.x; x++) {
            int column = part.left + source_of(x, box_size(part).x, size.x);
            if (raster_get(raster, column, row)) {
                raster_copy(copy, (Point){x, y}, raster, (Point){column, row});
            }
        }
    }
    return copy;
}

Picture raster_to_picture(Raster raster) {
    Picture picture = {raster.size.x, raster.size.y, 1, raster.pixels, NULL};
    for (size_t i = 0, count = picture_pixel_count(&picture); i < count; i++) {
        picture.pixels[i] = raster.pixels[i] >> 31
                                ? pixel_of(raster.pixels[i], raster.indices ? raster.indices[i] : 0)
                                : PIXEL_NONE;
    }
    return picture;
}
