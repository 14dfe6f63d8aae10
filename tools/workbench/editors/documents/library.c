#include "tools/workbench/editors/documents/library.h"

#include "tools/pack/assets/catalogue.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/assets/palette_file.h"
#include "tools/pack/files/config_file.h"
#include "tools/workbench/editors/documents/history.h"

void library_close(Project *project) {
    if (project->library) {
        *LASTING(LIST_ADD(&project->old_heaps)) = project->library->heap;
        project->library = NULL;
    }
}

static void use_draft_of(Project *project, Library *library, const char *path) {
    Document *document = project_find(project, project_relative(project, path));
    library->packer.drafts = (Drafts){0};
    if (document && document->is_dirty) {
        *LIST_ADD(&library->packer.drafts) = (Draft){path, document_draft(document)};
    }
}

static Library *gather(Project *project, Heap *heap) {
    Library *library = heap_take(1, sizeof *library);
    Config *config = &library->config;
    Assets *assets = &library->assets;
    *library = (Library){heap, project->setup, .art = project->art};
    use_draft_of(project, library, project_path(project, SETTINGS_FILE));
    config_read(&library->packer, config, project->dir);
    assets->has_cells = config->settings.mode == SCREEN_CELLS;
    palette_begin(&assets->palette);
    if (config->palette) {
        use_draft_of(project, library, config->palette);
        palette_file_read(&library->packer, &assets->palette, config->palette);
    }
    catalogue_gather(&library->packer, assets, config);
    catalogue_settle_names(assets);
    catalogue_close(assets, config_where(config));
    return library;
}

Library *library_of(Project *project) {
    Library *library = project->library;
    if (!library || library->setup != project->setup || library->art != project->art) {
        library_close(project);
        Heap *heap = heap_new();
        project->library = IN_HEAP(heap, gather(project, heap));
    }
    return project->library;
}

const PackedAsset *library_asset(Project *project, const Document *document) {
    const Assets *assets = &library_of(project)->assets;
    const char *path = project_path(project, document->path);
    EACH(asset, &assets->list) {
        if (!strcmp(asset->path, path)) {
            return asset;
        }
    }
    return NULL;
}

Argb argb_of(const Palette *palette, Pixel pixel) {
    if (!pixel_is_index(pixel)) {
        return 0xFF000000 | (pixel & PIXEL_RGB);
    }
    uint8_t index = (uint8_t)pixel;
    return index == COLOUR_NONE ? 0
                                : 0xFF000000 | (index < palette->count ? palette->rgb[index] : 0);
}

static bool import(Project *project, Library *library, PackedAsset *asset) {
    use_draft_of(project, library, asset->path);
    if (!asset->type->import(&library->packer, asset, &library->assets)) {
        return false;
    }
    Picture *picture = &asset->picture;
    animations_override(&asset->animations, &asset->config.animations);
    for (size_t i = 0; i < picture_pixel_count(picture) * (picture->cells ? 2 : 1); i++) {
        picture->pixels[i] = argb_of(&library->assets.palette, picture->pixels[i]);
    }
    return animations_check(&asset->animations, picture->frames);
}

const PackedAsset *library_sprite(Project *project, const PackedAsset *asset) {
    PackedAsset *own = (PackedAsset *)asset;
    if (!asset || asset->kind != ASSET_SPRITE) {
        return NULL;
    }
    if (!own->is_imported && !own->is_refused) {
        Library *library = project->library;
        own->is_imported = IN_HEAP(library->heap, import(project, library, own));
        own->is_refused = !own->is_imported;
    }
    return own->is_imported ? own : NULL;
}

const PackedAsset *library_sprite_named(Project *project, Bytes name) {
    return library_sprite(
        project, assets_find(&library_of(project)->assets, ASSET_SPRITE, heap_string(name)));
}

const char *library_name(const PackedAsset *asset) {
    char *name = heap_format("%s", asset->is_renamed ? asset->name : path_stem(asset->name));
    for (char *space = name; (space = strchr(space, ' '));) {
        *space = '_'; // Both give one constant, and a legend's words have no spaces.
    }
    return name;
}

Heading library_heading(Project *project, const Document *document) {
    const PackedAsset *asset = library_asset(project, document);
    return (Heading){"asset", !asset               ? path_stem(document->path)
                              : asset->config.name ? asset->config.name
                                                   : library_name(asset)};
}

bool library_set(Project *project, Heading heading, const char *key, const char *value,
                 Error *err) {
    Document *settings = project_settings(project, err);
    if (settings) {
        document_replace(project, settings, settings_set(settings->content, heading, key, value));
    }
    return settings != NULL;
}
