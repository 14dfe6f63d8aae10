// Files whose library is not in workbench.html. A cart must be the same wherever it is packed, so
// none is made without them. The game can still be worked on, and is played with stand-ins.
#include "kernel/cart/glyphs.h"
#include "tools/pack/import/sounds/sound.h"

static bool stands_in(const Packer *packer, const PackedAsset *asset, const char *instead,
                      const char *remedy) {
    const char *cause =
        heap_format("this page has no library for .%s files", path_extension(asset->path));
    if (packer->is_for_watch) {
        report_warning(asset_where(asset), "%s, so %s here. The file is kept as it is.", cause,
                       instead);
        return true;
    }
    return report_error(asset_where(asset),
                        "%s. The file is kept as it is. %s, or download the zip and use `cartty`.",
                        cause, remedy);
}

bool import_absent_sound(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    Buffer silence = {0};
    buffer_add(&silence, NULL, sizeof(int16_t) * SOUND_MAX_RATE / 100);
    return stands_in(packer, asset, "it is silent", "Convert it to WAV") &&
           sound_store_recording(asset, (Sound){.rate = SOUND_MAX_RATE, .channels = 1}, &silence);
}

// Characters that a font lacks come from the console's own.
bool import_absent_font(Packer *packer, PackedAsset *asset, const Assets *all) {
    (void)all;
    buffer_add(&asset->bytes, &(GlyphsHeader){8, 7, 4, 0}, sizeof(GlyphsHeader));
    return stands_in(packer, asset, "the console's font stands in for it",
                     "Draw it as a sheet in a PNG");
}
