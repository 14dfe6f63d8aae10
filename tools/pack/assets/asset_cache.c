#include "tools/pack/assets/asset_cache.h"

#include "tools/pack/assets/file_types.h"
#include "tools/pack/assets/flat_asset.h"
#include "tools/pack/files/cache.h"
#include "tools/pack/files/output.h"

// One for each file and way of cutting it, which a change to the file replaces.
static CacheEntry entry_for(Packer *packer, const char *dir, const PackedAsset *asset) {
    const AssetConfig *c = &asset->config;
    const char *recipe =
        heap_format("%s %s %d %d %d %d %u %d\n%s\n%s", path_absolute(asset->path),
                    asset->tiled_project ? path_absolute(asset->tiled_project) : "", c->cut.frame.x,
                    c->cut.frame.y, c->cut.margin, c->cut.spacing, c->millibeats, c->font_size,
                    c->layers ? c->layers : "", c->skipped_layers ? c->skipped_layers : "");
    if (c->is_font) {
        recipe = heap_format("%s\nfont %d %s", recipe, c->gap, c->characters ? c->characters : "");
    }
    return cache_entry(dir, recipe, "asset", dir ? source_hash(packer, asset->path) : 0);
}

static bool inputs_are_unchanged(Packer *packer, Bytes flat) {
    Inputs inputs = flat_asset_inputs(flat);
    EACH(input, &inputs) {
        if (source_hash(packer, input->path) != input->hash) {
            return false;
        }
    }
    return true;
}

// After a failure the flat form has only the inputs.
static bool convert(Packer *packer, const PackedAsset *asset, Buffer *flat) {
    PackedAsset made = *asset;
    progress_converting(packer, asset->path);
    source_note(packer, asset->path); // Some libraries open it themselves.
    packer->recorded = &made.inputs;
    bool ok = asset->type->import(packer, &made, NULL);
    packer->recorded = NULL;
    *flat = asset_flatten(ok ? &made : &(PackedAsset){.inputs = made.inputs});
    return ok;
}

bool cache_import(Packer *packer, const char *dir, PackedAsset *asset) {
    HeapMark mark = heap_mark();
    CacheEntry entry = entry_for(packer, dir, asset);
    Buffer flat = {0};
    bool ok = cache_recall(entry, &flat) && inputs_are_unchanged(packer, buffer_bytes(&flat));
    if (!ok) {
        int warnings = packer->report.warning_count;
        ok = convert(packer, asset, &flat);
        // What warns is not kept, so that it warns every time.
        if (ok && packer->report.warning_count == warnings) {
            cache_remember(entry, &flat);
        }
    }
    heap_free_since(mark, flat.data);
    asset_unflatten(buffer_bytes(&flat), asset);
    heap_free(flat.data);
    return ok;
}
