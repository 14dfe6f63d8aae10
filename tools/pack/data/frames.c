#include "tools/pack/data/frames.h"

// Whether anything is drawn right of or below the last frames.
static bool has_art_past(const Picture *sheet, Point end) {
    for (int y = 0; y < sheet->height; y++) {
        for (int x = y < end.y ? end.x : 0; x < sheet->width; x++) {
            if (sheet->pixels[(size_t)y * sheet->width + x] != PIXEL_NONE) {
                return true;
            }
        }
    }
    return false;
}

static void warn_of_leftovers(const PackedAsset *asset, const Picture *sheet, Point grid) {
    Cutting cut = asset->config.cut;
    int border = cut.margin + max_int(cut.margin, cut.spacing) - cut.spacing;
    Point end = {border + grid.x * (cut.frame.x + cut.spacing),
                 border + grid.y * (cut.frame.y + cut.spacing)};
    if (has_art_past(sheet, end)) {
        report_warning(
            asset->config.where,
            "%s is %dx%d, so frames of %dx%d leave out some of its right or bottom edge.",
            asset->path, sheet->width, sheet->height, cut.frame.x, cut.frame.y);
    }
}

bool frames_cut(PackedAsset *asset, Picture sheet) {
    Cutting cut = asset->config.cut;
    Point frame = cut.frame;
    if (!frame.x || sheet.frames > 1) {
        asset->picture = sheet;
        return !frame.x || (frame.x == sheet.width && frame.y == sheet.height) ||
               report_error(asset->config.where,
                            "%s has frames of its own, of another size. Remove `frame`.",
                            asset->path);
    }
    Point grid = {frames_that_fit(sheet.width, frame.x, cut.margin, cut.spacing),
                  frames_that_fit(sheet.height, frame.y, cut.margin, cut.spacing)};
    if (grid.x == 0 || grid.y == 0) {
        return report_error(
            asset->config.where,
            "a frame of %dx%d is larger than %s, which is %dx%d%s. Correct `frame`.", frame.x,
            frame.y, asset->path, sheet.width, sheet.height, cut.margin ? " with its margin" : "");
    }
    warn_of_leftovers(asset, &sheet, grid);
    Pixel *to = heap_take((size_t)sheet.width * sheet.height, sizeof(Pixel));
    asset->picture = (Picture){frame.x, frame.y, grid.x * grid.y, to, NULL};
    for (int i = 0; i < grid.x * grid.y; i++) {
        Point at = {cut.margin + i % grid.x * (frame.x + cut.spacing),
                    cut.margin + i / grid.x * (frame.y + cut.spacing)};
        for (int y = at.y; y < at.y + frame.y; y++, to += frame.x) {
            memcpy(to, sheet.pixels + (size_t)y * sheet.width + at.x, frame.x * sizeof(Pixel));
        }
    }
    heap_free(sheet.pixels);
    return true;
}

bool frames_weigh(const PackedAsset *asset, Point size, int frames, uint64_t *least_bytes) {
    Cutting cut = asset->config.cut;
    if (size.x < 1 || size.y < 1 || frames < 1) {
        return true; // The importer can tell what is wrong with it.
    }
    if (!picture_size_check(asset_where(asset), size, frames)) {
        return false;
    }
    if (cut.frame.x) {
        size.x = frames_that_fit(size.x, cut.frame.x, cut.margin, cut.spacing) * cut.frame.x;
        size.y = frames_that_fit(size.y, cut.frame.y, cut.margin, cut.spacing) * cut.frame.y;
    }
    *least_bytes = (uint64_t)size.x * size.y * frames * sizeof(Pixel);
    return true;
}
