#include "tools/pack/data/asset.h"

#include <stdlib.h>

#include "tools/pack/data/names.h"

static int by_id(const void *left, const void *right) {
    const PackedAsset *a = left;
    const PackedAsset *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static int by_id_then_path(const void *left, const void *right) {
    int order = by_id(left, right);
    return order ? order
                 : strcmp(((const PackedAsset *)left)->path, ((const PackedAsset *)right)->path);
}

void assets_sort(Assets *assets) {
    if (assets->list.count > 0) {
        qsort(assets->list.items, assets->list.count, sizeof(PackedAsset), by_id_then_path);
    }
}

const PackedAsset *assets_find_id(const Assets *assets, uint32_t id) {
    return assets->list.count ? bsearch(&(PackedAsset){.id = id}, assets->list.items,
                                        assets->list.count, sizeof(PackedAsset), by_id)
                              : NULL;
}

const PackedAsset *assets_find_constant(const Assets *assets, const char *constant) {
    const PackedAsset *asset = assets_find_id(assets, names_id(constant));
    return asset && !strcmp(asset->constant, constant) ? asset : NULL;
}

const PackedAsset *assets_find(const Assets *assets, AssetKind kind, const char *name) {
    const char *longer[] = {name, path_without_extension(name)};
    for (size_t i = 0; i < COUNT_OF(longer); i++) {
        const PackedAsset *asset = assets_find_constant(assets, names_constant(kind, longer[i]));
        if (asset && asset->is_renamed) {
            return asset;
        }
    }
    return assets_find_constant(assets, names_constant(kind, path_stem(name)));
}
