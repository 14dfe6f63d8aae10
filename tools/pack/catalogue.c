#include "tools/pack/catalogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistd.h>

#include "kernel/base/utf8.h"
#include "kernel/draw/font.h"
#include "tools/pack/formats.h"

// What a name adds to its kind's prefix.
static const char *spelling_of(const char *name) {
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

static const char *constant_for(AssetKind kind, const char *name) {
    static const char *const PREFIXES[ASSET_KINDS] = {"", "SPR", "SPR", "MAP", "SND", "DAT", "FNT"};
    return heap_format("%s%s", PREFIXES[kind], spelling_of(name));
}

// From the name alone, so that adding a file changes no other id. It fits an int.
uint32_t catalogue_id(const char *constant) {
    return ASSET_FIRST_ID + (uint32_t)(key_of(constant) % ((uint32_t)INT32_MAX - ASSET_FIRST_ID));
}

PackedAsset *catalogue_add(Assets *assets, const char *path, const char *name) {
    const Format *format = format_of(path);
    const char *constant = constant_for(format->kind, name);
    PackedAsset *asset = LIST_ADD(&assets->list);
    *asset = (PackedAsset){.path = path,
                           .constant = constant,
                           .id = catalogue_id(constant),
                           .kind = format->kind,
                           .format = format};
    return asset;
}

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

static void sort(Assets *assets) {
    if (assets->list.count > 0) {
        qsort(assets->list.items, assets->list.count, sizeof(PackedAsset), by_id_then_path);
    }
}

const PackedAsset *catalogue_find_id(const Assets *assets, uint32_t id) {
    return assets->list.count ? bsearch(&(PackedAsset){.id = id}, assets->list.items,
                                        assets->list.count, sizeof(PackedAsset), by_id)
                              : NULL;
}

const PackedAsset *catalogue_find(const Assets *assets, AssetKind kind, const char *name) {
    const char *constant = constant_for(kind, name);
    const PackedAsset *asset = catalogue_find_id(assets, catalogue_id(constant));
    return asset && !strcmp(asset->constant, constant) ? asset : NULL;
}

static void add_folder(Assets *assets, const Config *config) {
    const char *dir = path_join(config->dir, "assets");
    Strings paths = {0};
    if (access(dir, F_OK) == 0) {
        source_list(dir, "", &paths);
    }
    uint64_t palette = config->palette ? source_identity(config->palette) : 0;
    EACH(relative, &paths) {
        const char *path = path_join(dir, *relative);
        if (!format_is_editors_own(path, strlen(path) - strlen(*relative)) &&
            !(palette && source_identity(path) == palette)) {
            catalogue_add(assets, path, path_stem(path));
        }
    }
}

static void report_unused(const Assets *assets, const AssetConfig *section) {
    Strings names = {0};
    EACH(asset, &assets->list) {
        *LIST_ADD(&names) = path_stem(asset->path);
    }
    report_error(section->where, "there is no file assets/%s.* for this section.%s", section->name,
                 report_suggestion(bytes_of_string(section->name), names.items, names.count));
}

static void apply_sections(Assets *assets, Config *config) {
    Table by_spelling = {0};
    EACH(section, &config->assets) {
        uint32_t *known = table_slot(&by_spelling, key_of(spelling_of(section->name)));
        if (*known) {
            report_error(section->where, "this is the same asset as on line %d. Join the sections.",
                         config->assets.items[*known - 1].where.line);
            section->is_used = true;
        } else if (!section->file) {
            *known = (uint32_t)(section - config->assets.items + 1);
        }
    }
    EACH(asset, &assets->list) {
        uint32_t known = table_get(&by_spelling, key_of(asset->constant + strlen("SPR")));
        if (known) {
            config->assets.items[known - 1].is_used = true;
            asset->config = config->assets.items[known - 1];
        }
    }
    EACH(section, &config->assets) {
        if (section->file) {
            catalogue_add(assets, section->file, section->name)->config = *section;
        } else if (!section->is_used && report_error_count() <= REPORT_MAX_SHOWN) {
            report_unused(assets, section);
        }
    }
}

void catalogue_gather(Assets *assets, Config *config) {
    add_folder(assets, config);
    apply_sections(assets, config);
    sort(assets);
}

static void add_levels(Assets *kept, const PackedAsset *project) {
    EACH(level, &project->levels) {
        const char *constant = heap_format("%s%s", project->constant, spelling_of(level->name));
        *LIST_ADD(&kept->list) = (PackedAsset){
            .path = heap_format("%s, level %s", project->path, level->name),
            .constant = constant,
            .id = catalogue_id(constant),
            .kind = ASSET_MAP,
            .format = project->format,
            .is_imported = true,
            .bytes = level->bytes,
        };
    }
}

// A picture that a map uses stays a sprite, unless that would take another file's name. Any other
// such file is a part of the map. A section in cart.ini makes either an asset like the rest.
void catalogue_settle_maps(Assets *assets) {
    Table referred = {0};
    Table claims = {0};
    EACH(asset, &assets->list) {
        ++*table_slot(&claims, asset->id);
        EACH(input, &asset->inputs) {
            table_add(&referred, source_identity(input->path));
        }
    }
    Assets kept = {0};
    EACH(asset, &assets->list) {
        asset->is_spare = referred.count > 0 && asset->kind != ASSET_MAP && !asset->config.name &&
                          table_get(&referred, source_identity(asset->path));
        if (!asset->is_spare ||
            (asset->kind == ASSET_SPRITE && table_get(&claims, asset->id) == 1)) {
            *LIST_ADD(&kept.list) = *asset;
            add_levels(&kept, asset);
        }
    }
    assets->list = kept.list;
}

void catalogue_close(Assets *assets, const char *game) {
    if (assets->list.count > CART_MAX_ASSETS) {
        report_error((Where){game, 0}, "a cart holds up to %d assets. Join some.", CART_MAX_ASSETS);
    }
    sort(assets);
    for (size_t i = 1; i < assets->list.count; i++) {
        const PackedAsset *a = &assets->list.items[i - 1];
        const PackedAsset *b = &assets->list.items[i];
        if (a->id == b->id) {
            bool same_name = !strcmp(a->constant, b->constant);
            report_error(b->config.file ? b->config.where : (Where){b->path, 0},
                         "%s and %s would both be %s. Rename one.",
                         b->config.file ? b->path : "this", a->path,
                         same_name ? a->constant : "given one id, by rare chance");
        }
    }
}
