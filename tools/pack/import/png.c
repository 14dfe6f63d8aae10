// PNG files, and the cutting of a sheet into frames.
#include <stb_image.h>

#include "tools/pack/assets.h"

bool picture_cut(PackedAsset *asset, Picture sheet) {
    Point frame = asset->config.frame;
    if (!frame.x) {
        asset->picture = sheet;
        return true;
    }
    int columns = sheet.width / frame.x;
    int rows = sheet.height / frame.y;
    if (columns == 0 || rows == 0) {
        return report_error(asset->config.where,
                            "a frame of %dx%d is larger than %s, which is "
                            "%dx%d. Correct `frame`.",
                            frame.x, frame.y, asset->path, sheet.width, sheet.height);
    }
    if (sheet.width % frame.x || sheet.height % frame.y) {
        report_warning(asset->config.where,
                       "%s is %dx%d, so frames of %dx%d leave out some of its "
                       "right or bottom edge.",
                       asset->path, sheet.width, sheet.height, frame.x, frame.y);
    }
    Pixel *to = heap_take((size_t)sheet.width * sheet.height, sizeof(Pixel));
    asset->picture = (Picture){frame.x, frame.y, columns * rows, to, NULL};
    for (int i = 0; i < columns * rows; i++) {
        for (int y = 0; y < frame.y; y++, to += frame.x) {
            size_t from =
                (size_t)(i / columns * frame.y + y) * sheet.width + (size_t)(i % columns) * frame.x;
            memcpy(to, sheet.pixels + from, frame.x * sizeof(Pixel));
        }
    }
    heap_free(sheet.pixels);
    return true;
}

static bool unreadable(Where where) {
    return report_error(where, "cannot read this as a PNG: %s. Export it again.",
                        stbi_failure_reason() ? stbi_failure_reason() : "it is damaged");
}

bool import_png(PackedAsset *asset, const Assets *all) {
    (void)all;
    Where where = {asset->path, 0};
    Buffer file;
    Picture sheet = {.frames = 1};
    if (!source_read(asset->path, &file)) {
        return false;
    }
    if (!stbi_info_from_memory(file.data, (int)file.size, &sheet.width, &sheet.height, NULL)) {
        return unreadable(where);
    }
    size_t count = (size_t)sheet.width * sheet.height;
    if (sheet.width > SPRITE_MAX_SIDE || sheet.height > SPRITE_MAX_SIDE ||
        count > PICTURE_MAX_PIXELS) {
        return report_error(where,
                            "the picture is %dx%d, and the limits are %d a side and %d pixels "
                            "in all. Split it.",
                            sheet.width, sheet.height, SPRITE_MAX_SIDE, PICTURE_MAX_PIXELS);
    }
    stbi_convert_iphone_png_to_rgb(1);
    stbi_set_unpremultiply_on_load(1);
    uint8_t *rgba =
        stbi_load_from_memory(file.data, (int)file.size, &sheet.width, &sheet.height, NULL, 4);
    if (!rgba) {
        return unreadable(where);
    }
    sheet.pixels = heap_take(count, sizeof(Pixel));
    for (size_t i = 0; i < count; i++) {
        const uint8_t *p = rgba + 4 * i;
        sheet.pixels[i] = p[3] < 128 ? PIXEL_NONE : (Pixel)(p[0] << 16 | p[1] << 8 | p[2]);
    }
    stbi_image_free(rgba);
    heap_free(file.data);
    return picture_cut(asset, sheet);
}
