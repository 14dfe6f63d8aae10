#include "tools/pack/assets/name_clashes.h"

#include "tools/pack/assets/file_types.h"
#include "tools/pack/data/names.h"

// How many files would have each constant.
typedef struct {
    Table all;
    Table preferred;
} Claims;

static void claim(Claims *claims, const char *constant, const PackedAsset *asset) {
    ++*table_slot(&claims->all, key_of(constant));
    *table_slot(&claims->preferred, key_of(constant)) += !asset->gives_way;
}

static bool has_holder(const Claims *claims, const char *constant) {
    return table_get(&claims->all, key_of(constant)) == 1 ||
           table_get(&claims->preferred, key_of(constant)) == 1;
}

static bool holds(const Claims *claims, const char *constant, const PackedAsset *asset) {
    return table_get(asset->gives_way ? &claims->all : &claims->preferred, key_of(constant)) == 1;
}

static const char *with_folders(const PackedAsset *asset) {
    return names_constant(asset->kind, path_without_extension(asset->name));
}

// A picture beside an Aseprite file of its name is taken for that one's export.
static void mark_exports(Assets *assets) {
    Table sources = {0};
    EACH(asset, &assets->list) {
        if (asset->type->import == import_aseprite) {
            table_add(&sources, key_of(with_folders(asset)));
        }
    }
    EACH(asset, &assets->list) {
        asset->gives_way |= asset->type->import == import_picture &&
                            table_get(&sources, key_of(with_folders(asset)));
    }
}

static void lengthen(PackedAsset *asset, const Claims *plain, const Claims *longer) {
    const char *constant = with_folders(asset);
    bool is_free = holds(longer, constant, asset) && !has_holder(plain, constant);
    asset->constant = is_free ? constant : names_constant(asset->kind, asset->name);
    asset->id = names_id(asset->constant);
    asset->is_renamed = true;
    asset->is_spare |= asset->gives_way;
}

void names_tell_apart(Assets *assets) {
    Claims plain = {0};
    Claims longer = {0};
    mark_exports(assets);
    EACH(asset, &assets->list) {
        claim(&plain, asset->constant, asset);
        claim(&longer, with_folders(asset), asset);
    }
    Table listed = {0};
    EACH(asset, &assets->list) {
        const char *shared = asset->constant;
        if (holds(&plain, shared, asset)) {
            continue;
        }
        lengthen(asset, &plain, &longer);
        if (!has_holder(&plain, shared) && table_add(&listed, key_of(shared))) {
            *LIST_ADD(&assets->shared_names) = (SharedName){shared, asset->constant};
        }
    }
}
