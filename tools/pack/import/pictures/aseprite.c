// An Aseprite file as a sprite, with its tags as animations.
#include "tools/pack/import/pictures/aseprite.h"

#include "tools/pack/data/frames.h"
#include "tools/pack/import/importer.h"

bool aseprite_decode(Where where, Bytes file, Raster *raster) {
    Aseprite ase;
    return aseprite_read(&ase, where, file) && aseprite_draw(&ase, 1, raster);
}

// The console's pixels are square, so a wide or a tall one becomes several.
static bool stretch(Picture *picture, Where where, Point shape) {
    Point size = {picture->width * shape.x, picture->height * shape.y};
    if (shape.x == shape.y) {
        return true;
    }
    if (!picture_size_check(where, size, picture->frames)) {
        return false;
    }
    Raster frames = {{picture->width, picture->height * picture->frames},
                     .pixels = picture->pixels};
    Raster stretched = raster_sample(frames, box_at(0, 0, frames.size.x, frames.size.y),
                                     (Point){size.x, size.y * picture->frames});
    heap_free(picture->pixels);
    *picture = (Picture){size.x, size.y, picture->frames, stretched.pixels, NULL};
    return true;
}

bool weigh_aseprite(const PackedAsset *asset, uint64_t *least_bytes) {
    uint8_t start[ASE_HEADER_BYTES];
    Bytes header = {start, (uint32_t)source_peek_start(asset->path, start, sizeof start)};
    return !aseprite_has_magic(header) ||
           frames_weigh(asset, aseprite_size(header), aseprite_frame_count(header), least_bytes);
}

bool import_aseprite(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Buffer file;
    Aseprite ase;
    Raster raster;
    if (!source_read(packer, asset->path, &file) ||
        !aseprite_read(&ase, asset_where(asset), buffer_bytes(&file)) ||
        !aseprite_choose_layers(&ase, &asset->config) ||
        !aseprite_draw(&ase, (int)ase.frames.count, &raster)) {
        return false;
    }
    Picture picture = raster_to_picture(raster);
    picture.height = ase.size.y;
    picture.frames = (int)ase.frames.count;
    if (!frames_cut(asset, picture)) {
        return false;
    }
    aseprite_add_slices(&ase, asset);
    return stretch(&asset->picture, ase.where, ase.pixel_shape) &&
           aseprite_add_animations(&ase, &asset->animations);
}
