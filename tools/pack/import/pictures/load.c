#include "tools/pack/import/pictures/load.h"

#include "tools/pack/files/source.h"
#include "tools/pack/import/pictures/aseprite.h"
#include "tools/pack/import/pictures/bitmap.h"
#include "tools/pack/import/pictures/gif.h"
#include "tools/pack/import/pictures/png.h"

bool raster_decode(Where where, Bytes file, Raster *raster) {
    return (aseprite_has_magic(file) ? aseprite_decode
            : png_has_magic(file)    ? png_decode
            : gif_has_magic(file)    ? gif_decode
                                     : bitmap_decode)(where, file, raster);
}

bool raster_load(Packer *packer, const char *path, Raster *raster) {
    Buffer file;
    bool ok = source_read(packer, path, &file) &&
              raster_decode(packer_where(packer, path), buffer_bytes(&file), raster);
    heap_free(file.data);
    return ok;
}
