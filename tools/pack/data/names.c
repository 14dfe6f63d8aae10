#include "tools/pack/data/names.h"

#include <ctype.h>

#include "kernel/base/utf8.h"
#include "kernel/draw/font.h"
#include "tools/pack/assets/file_types.h"

const char *names_spell(const char *name) {
    Buffer constant = {0};
    const char *gap = "_";
    for (Bytes rest = bytes_of_string(name); rest.size;) {
        uint32_t codepoint = utf8_take(&rest);
        int plain = codepoint < 0x80 ? (int)codepoint : font_look_alike(codepoint);
        bool is_accent = codepoint >= 0x300 && codepoint <= 0x36F; // As macOS spells names.
        if (isalnum(plain)) {
            buffer_format(&constant, "%s%c", gap, toupper(plain));
            gap = "";
        } else if (!plain && !is_accent) {
            buffer_format(&constant, "_U%04X", codepoint);
            gap = "_";
        } else if (!is_accent) {
            gap = "_";
        }
    }
    return buffer_string(&constant);
}

const char *names_constant(AssetKind kind, const char *name) {
    static const char *const PREFIXES[ASSET_KINDS] = {"", "SPR", "SPR", "MAP", "SND", "DAT", "FNT"};
    return heap_format("%s%s", PREFIXES[kind], names_spell(name));
}

uint32_t names_id(const char *constant) {
    return ASSET_FIRST_ID + (uint32_t)(key_of(constant) % ((uint32_t)INT32_MAX - ASSET_FIRST_ID));
}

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
        if (asset->format->import == import_aseprite) {
            table_add(&sources, key_of(with_folders(asset)));
        }
    }
    EACH(asset, &assets->list) {
        asset->gives_way |= asset->format->import == import_picture &&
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
