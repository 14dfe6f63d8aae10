#include "tools/pack/import/pictures/decoder.h"

#include <stb_image.h>

static bool unreadable(Where where) {
    const char *reason = stbi_failure_reason();
    return report_error(where, "cannot read this as a picture: %s. Export it again.",
                        reason && *reason ? reason : "it is damaged");
}

bool decoder_read(Where where, Bytes file, Raster *raster) {
    Point size;
    if (!stbi_info_from_memory(file.data, (int)file.size, &size.x, &size.y, NULL)) {
        return unreadable(where);
    }
    // A BMP whose rows run downward says so by a negative height.
    if (!picture_size_check(where, (Point){size.x, abs_int(max_int(size.y, -INT32_MAX))}, 1)) {
        return false;
    }
    uint8_t *rgba = stbi_load_from_memory(file.data, (int)file.size, &size.x, &size.y, NULL, 4);
    if (!rgba) {
        return unreadable(where);
    }
    *raster = raster_new(size);
    for (size_t i = 0; i < (size_t)size.x * size.y; i++) {
        uint32_t pixel = __builtin_bswap32(get_u32(rgba + 4 * i));
        raster->pixels[i] = pixel << 24 | pixel >> 8;
    }
    stbi_image_free(rgba);
    return true;
}

void decoder_add_ramp(Buffer *file, int entry_bytes) {
    for (int i = 0; i < RASTER_MAX_COLOURS; i++) {
        buffer_add(file, (uint8_t[]){(uint8_t)i, (uint8_t)i, (uint8_t)i, 255}, (size_t)entry_bytes);
    }
}

bool decoder_read_indexed(Where where, Bytes file, const Argb *colours, int count, Raster *raster) {
    Raster greys = {0};
    if (!decoder_read(where, file, &greys)) {
        return false;
    }
    *raster = raster_new_indexed(greys.size);
    raster->colours = colours;
    raster->colour_count = count;
    for (size_t i = 0; i < (size_t)greys.size.x * greys.size.y; i++) {
        raster->indices[i] = (uint8_t)greys.pixels[i];
        raster->pixels[i] = greys.pixels[i] >> 24 ? colours[raster->indices[i]] : 0;
    }
    heap_free(greys.pixels);
    return true;
}

Argb *decoder_colours(Bytes palette) {
    Argb *colours = heap_take(RASTER_MAX_COLOURS, sizeof *colours);
    for (size_t i = 0; i < RASTER_MAX_COLOURS; i++) {
        const uint8_t *rgb = 3 * i + 3 <= palette.size ? palette.data + 3 * i : (uint8_t[3]){0};
        colours[i] = 0xFF000000 | (Argb)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    }
    return colours;
}
