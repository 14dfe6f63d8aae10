#include "tools/pack/assets/catalogue.h"

#include "tools/os/file.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/assets/name_clashes.h"
#include "tools/pack/data/names.h"

// The sections of cart.ini that speak of files in assets/. Each table holds a position plus one.
typedef struct {
    Config *config;
    Table by_name;
    Table by_path;
} Sections;

void catalogue_add(Assets *assets, Where file, const char *name, const AssetConfig *section) {
    const FileType *type = section && section->is_data   ? file_type_of_data()
                           : section && section->is_font ? file_type_of_font(file.path)
                                                         : file_type_of(file.path);
    const char *constant = names_constant(type->kind, path_stem(name));
    *LIST_ADD(&assets->list) = (PackedAsset){.report = file.report,
                                             .path = file.path,
                                             .name = name,
                                             .constant = constant,
                                             .id = names_id(constant),
                                             .kind = type->kind,
                                             .type = type,
                                             .config = section ? *section : (AssetConfig){0},
                                             .gives_way = type->gives_way};
}

static void index_section(const Config *config, Table *table, AssetConfig *section) {
    uint32_t *known = table_slot(table, key_of(names_spell(section->name)));
    if (*known && !section->is_used) {
        report_error(section->where, "this is the same asset as on line %d. Join the sections.",
                     config->assets.items[*known - 1].where.line);
        section->is_used = true;
    } else if (!*known && !section->file) {
        *known = (uint32_t)(section - config->assets.items + 1);
    }
}

static Sections index_sections(Config *config) {
    Sections sections = {.config = config};
    EACH(section, &config->assets) {
        if (strpbrk(section->name, "/.")) {
            index_section(config, &sections.by_path, section);
        }
        if (!strchr(section->name, '/')) {
            index_section(config, &sections.by_name, section);
        }
    }
    return sections;
}

// The one that says the most of the file's path. NULL when there is none.
static AssetConfig *section_for(const Sections *sections, const char *name) {
    const char *paths[] = {name, path_name(name),
                           strchr(name, '/') ? path_without_extension(name) : name};
    uint32_t known = 0;
    for (size_t i = 0; i < COUNT_OF(paths) && sections->by_path.count && !known; i++) {
        known = table_get(&sections->by_path, key_of(names_spell(paths[i])));
    }
    known = known ? known : table_get(&sections->by_name, key_of(names_spell(path_stem(name))));
    return known ? &sections->config->assets.items[known - 1] : NULL;
}

// Less the palette, and what a section's `file` takes as data or under the file's own name.
static Strings list_folder(Packer *packer, const Config *config, const char *dir) {
    Table taken = {0};
    if (config->palette) {
        table_add(&taken, source_identity(config->palette));
    }
    EACH(section, &config->assets) {
        if (section->file && (section->is_data || !strcmp(names_spell(section->name),
                                                          names_spell(path_stem(section->file))))) {
            table_add(&taken, source_identity(section->file));
        }
    }
    Strings all = {0};
    Strings names = {0};
    if (file_info(dir).kind != FILE_NONE) {
        source_list(packer, dir, "", &all);
    }
    EACH(name, &all) {
        if (!taken.count || !table_get(&taken, source_identity(path_join(dir, *name)))) {
            *LIST_ADD(&names) = *name;
        }
    }
    return names;
}

static bool is_about_art(const AssetConfig *section) {
    return section->cut.frame.x || section->animations.count || section->millibeats ||
           section->font_size;
}

static void add_folder(Packer *packer, Assets *assets, const Sections *sections) {
    const char *dir = path_join(sections->config->dir, "assets");
    Strings names = list_folder(packer, sections->config, dir);
    Strings left_out = {0};
    EACH(name, &names) {
        const char *path = path_join(dir, *name);
        AssetConfig *section = section_for(sections, *name);
        if (file_is_left_out(path, strlen(path) - strlen(*name))) {
            *LIST_ADD(&left_out) = *name;
            continue;
        }
        catalogue_add(assets, packer_where(packer, path), *name, section);
        if (section) {
            section->is_used = true;
        }
    }
    // A section about hero.png does not ask for hero.psd, even once hero.png is gone.
    EACH(name, &left_out) {
        AssetConfig *section = section_for(sections, *name);
        if (section && !section->is_used && !is_about_art(section)) {
            catalogue_add(assets, packer_where(packer, path_join(dir, *name)), *name, section);
            section->is_used = true;
        }
    }
}

static void report_unused(const Assets *assets, const AssetConfig *section) {
    Strings names = {0};
    EACH(asset, &assets->list) {
        *LIST_ADD(&names) = strchr(section->name, '/') ? path_without_extension(asset->name)
                                                       : path_stem(asset->name);
    }
    report_error(section->where, "there is no file assets/%s%s for this section.%s", section->name,
                 *path_extension(section->name) ? "" : ".*",
                 report_suggestion(bytes_of_string(section->name), names.items, names.count));
}

void catalogue_gather(Packer *packer, Assets *assets, Config *config) {
    Sections sections = index_sections(config);
    add_folder(packer, assets, &sections);
    EACH(section, &config->assets) {
        if (section->file) {
            // The whole of a section's name counts, whatever slashes and dots it has.
            const char *name =
                heap_format("%s.%s", names_spell(section->name), path_extension(section->file));
            catalogue_add(assets, packer_where(packer, section->file), name, section);
        } else if (!section->is_used && packer->report.error_count <= REPORT_MAX_ERRORS) {
            report_unused(assets, section);
        }
    }
    assets_sort(assets);
}

static void add_levels(Assets *assets, const PackedAsset *project) {
    EACH(level, &project->levels) {
        const char *constant = heap_format("%s%s", project->constant, names_spell(level->name));
        *LIST_ADD(&assets->list) = (PackedAsset){
            .path = heap_format("%s, level %s", project->path, level->name),
            .constant = constant,
            .id = names_id(constant),
            .kind = ASSET_MAP,
            .type = project->type,
            .is_imported = true,
            .bytes = level->bytes,
        };
    }
}

// A picture that a map uses stays a sprite, unless that would take another file's name. Any other
// such file is a part of the map. A section in cart.ini makes either an asset like the rest.
static void drop_parts_of_maps(Assets *assets) {
    Table referred = {0};
    Table claims = {0};
    Table preferred_claims = {0};
    EACH(asset, &assets->list) {
        ++*table_slot(&claims, asset->id);
        *table_slot(&preferred_claims, asset->id) += !asset->gives_way;
        EACH(input, &asset->inputs) {
            table_add(&referred, source_identity(input->path));
        }
    }
    Assets kept = {0};
    EACH(asset, &assets->list) {
        asset->is_spare = referred.count > 0 && asset->kind != ASSET_MAP && !asset->config.name &&
                          table_get(&referred, source_identity(asset->path));
        if (!asset->is_spare ||
            (asset->kind == ASSET_SPRITE &&
             table_get(asset->gives_way ? &claims : &preferred_claims, asset->id) == 1)) {
            *LIST_ADD(&kept.list) = *asset;
        }
    }
    assets->list = kept.list;
}

// Where one of several files keeps their name, the section of that name is about it alone.
static void withdraw_sections(Assets *assets) {
    assets_sort(assets);
    EACH(asset, &assets->list) {
        const AssetConfig *section = &asset->config;
        const PackedAsset *holder =
            asset->is_renamed && section->name && !section->file && !strpbrk(section->name, "/.")
                ? assets_find_constant(assets, names_constant(asset->kind, section->name))
                : NULL;
        if (holder && holder != asset) {
            asset->config = (AssetConfig){0};
        }
    }
}

void catalogue_settle_names(Assets *assets) {
    drop_parts_of_maps(assets);
    names_tell_apart(assets);
    withdraw_sections(assets);
    for (size_t i = 0, files = assets->list.count; i < files; i++) {
        PackedAsset project = assets->list.items[i]; // A copy, since the list may move.
        add_levels(assets, &project);
    }
}

void catalogue_close(Assets *assets, Where game) {
    if (assets->list.count > CART_MAX_ASSETS) {
        report_error(game, "a cart holds up to %d assets. Join some.", CART_MAX_ASSETS);
    }
    assets_sort(assets);
    for (size_t i = 1; i < assets->list.count; i++) {
        const PackedAsset *a = &assets->list.items[i - 1];
        const PackedAsset *b = &assets->list.items[i];
        if (a->id == b->id) {
            bool same_name = !strcmp(a->constant, b->constant);
            report_error(b->config.file ? b->config.where : (Where){game.report, b->path, 0},
                         "%s and %s would both be %s. Rename one.",
                         b->config.file ? b->path : "this", a->path,
                         same_name ? a->constant : "given one id, by rare chance");
        }
    }
}
