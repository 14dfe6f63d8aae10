#include "tools/pack/raster.h"

#include "tools/pack/import/aseprite.h"
#include "tools/pack/import/png.h"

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

bool raster_decode(Where where, Bytes file, Raster *raster) {
    return (aseprite_has_magic(file) ? aseprite_decode : png_decode)(where, file, raster);
}

bool raster_load(const char *path, Raster *raster) {
    Buffer file;
    bool ok =
        source_read(path, &file) && raster_decode((Where){path, 0}, buffer_bytes(&file), raster);
    heap_free(file.data);
    return ok;
}

Raster raster_new(Point size) {
    return (Raster){size, heap_take((size_t)size.x * size.y, sizeof(Argb))};
}

// Where the middle of a pixel falls in a source of another size.
static int source_of(int pixel, int from, int to) {
    return from == to ? pixel : (int)((2 * (int64_t)pixel + 1) * from / (2 * (int64_t)to));
}

Raster raster_sample(Raster raster, Box part, Point size) {
    Raster copy = raster_new(size);
    for (int y = 0; y < size.y; y++) {
        int row = part.top + source_of(y, box_size(part).y, size.y);
        for (int x = 0; x < size.x; x++) {
            *raster_at(copy, x, y) =
                raster_get(raster, part.left + source_of(x, box_size(part).x, size.x), row);
        }
    }
    return copy;
}

Picture raster_to_picture(Raster raster) {
    Picture picture = {raster.size.x, raster.size.y, 1, raster.pixels, NULL};
    for (size_t i = 0, count = picture_pixel_count(&picture); i < count; i++) {
        picture.pixels[i] = raster.pixels[i] >> 31 ? raster.pixels[i] & 0xFFFFFF : PIXEL_NONE;
    }
    return picture;
}
