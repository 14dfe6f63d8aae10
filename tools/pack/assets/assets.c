#include "tools/pack/assets/assets.h"

#include "tools/pack/assets/asset_cache.h"
#include "tools/pack/assets/atlas.h"
#include "tools/pack/assets/catalogue.h"
#include "tools/pack/assets/file_types.h"
#include "tools/pack/assets/palette_file.h"
#include "tools/pack/assets/source_hashes.h"
#include "tools/pack/assets/tiled_project.h"
#include "tools/pack/data/names.h"
#include "tools/pack/files/output.h"
#include "tools/pack/import/importer.h"

typedef struct {
    Packer *packer;
    Assets *assets;
    Where game;
    const char *cache;
    uint64_t held_bytes;
} Build;

// Writes the header, and returns where the frames go.
static uint8_t *begin_frames(PackedAsset *asset, size_t bytes_each) {
    const Picture *picture = &asset->picture;
    uint8_t *out = buffer_add(&asset->bytes, NULL,
                              SPRITE_HEADER_BYTES + picture_pixel_count(picture) * bytes_each +
                                  SPRITE_PADDING_BYTES);
    put_i32(out, picture->width);
    put_i32(out + 4, picture->height);
    put_i32(out + 8, picture->frames);
    return out + SPRITE_HEADER_BYTES;
}

static void store_sprite(PackedAsset *asset, const Palette *palette) {
    uint8_t *out = begin_frames(asset, 1);
    const Pixel *pixels = asset->picture.pixels;
    for (size_t i = 0, count = picture_pixel_count(&asset->picture); i < count; i++) {
        out[i] =
            i > 0 && pixels[i] == pixels[i - 1] ? out[i - 1] : palette_index(palette, pixels[i]);
    }
}

static void store_art(PackedAsset *asset, const Palette *palette) {
    const Picture *art = &asset->picture;
    uint8_t *out = begin_frames(asset, ART_CELL_BYTES);
    for (size_t i = 0; i < picture_pixel_count(art); i++, out += ART_CELL_BYTES) {
        put_u32(out, art->cells[i].codepoint);
        out[4] = palette_index(palette, art->pixels[2 * i]);
        out[5] = palette_index(palette, art->pixels[2 * i + 1]);
        out[6] = art->cells[i].bold;
    }
    asset->kind = ASSET_ART;
}

// Straight after the frames, whose padding says where.
static void store_slices(PackedAsset *asset) {
    Buffer *out = &asset->bytes;
    if (asset->slices.count == 0) {
        return;
    }
    uint32_t names = (uint32_t)out->size;
    buffer_add(out, asset->slice_names.data, asset->slice_names.size);
    uint8_t *padding = out->data + names - SPRITE_PADDING_BYTES;
    put_u32(padding + PADDING_AT_SLICES, (uint32_t)out->size);
    put_u32(padding + PADDING_AT_SLICE_COUNT, (uint32_t)asset->slices.count);
    EACH(row, &asset->slices) {
        row->name_offset += names;
        buffer_add(out, row, sizeof *row);
    }
}

static uint64_t bytes_held_by(const PackedAsset *asset) {
    uint64_t total = asset->bytes.size + picture_pixel_count(&asset->picture) * sizeof(Pixel);
    EACH(level, &asset->levels) {
        total += level->bytes.size;
    }
    return total;
}

// Stops as soon as there is too much, since small files can stand for any amount.
static bool hold(Build *build, uint64_t size_bytes) {
    build->held_bytes += size_bytes;
    return build->held_bytes <= CART_MAX_BYTES ||
           report_error(build->game,
                        "the assets take over %d MiB, at 4 bytes a pixel. Use smaller ones.",
                        CART_MAX_BYTES / MIB);
}

static bool convert(Build *build, PackedAsset *asset) {
    progress_next_file(build->packer);
    if ((asset->config.layers || asset->config.skipped_layers) &&
        asset->type->import != import_aseprite) {
        report_error(asset->config.where,
                     "%s is no Aseprite file, so it has no layers to choose. Remove `%s`.",
                     asset->path, asset->config.layers ? "layers" : "skip_layers");
    }
    asset->is_imported =
        build->held_bytes <= CART_MAX_BYTES && !asset->is_refused &&
        (asset->type->stands_alone ? cache_import(build->packer, build->cache, asset)
                                   : asset->type->import(build->packer, asset, build->assets)) &&
        hold(build, bytes_held_by(asset));
    return asset->is_imported;
}

// So that too much is refused before it takes the memory, as far as sizes and headers tell.
static void weigh_the_rest(Build *build) {
    uint64_t total = 0;
    EACH(asset, &build->assets->list) {
        asset->is_refused = build->assets->list.count > CART_MAX_ASSETS;
        if (!asset->is_refused && asset->type && asset->type->weigh &&
            source_size(asset->path) > 0) {
            HeapMark mark = heap_mark();
            uint64_t least_bytes = 0;
            asset->is_refused = !asset->type->weigh(asset, &least_bytes);
            total += least_bytes;
            heap_free_since(mark, NULL);
        }
    }
    if (build->held_bytes <= CART_MAX_BYTES && build->held_bytes + total > CART_MAX_BYTES) {
        hold(build, total);
    }
}

static bool is_editors_map(const PackedAsset *asset) {
    return asset->kind == ASSET_MAP && asset->type->stands_alone;
}

// These come first, since they add assets and take others away.
static void convert_editors_maps(Build *build) {
    Assets *assets = build->assets;
    Atlas atlas = {0};
    EACH(asset, &assets->list) {
        if (is_editors_map(asset) && convert(build, asset)) {
            hold(build, atlas_take(&atlas, asset, &assets->palette));
        }
    }
    catalogue_settle_names(assets);
    atlas_finish(&atlas, assets);
    catalogue_close(assets, build->game);
    EACH(asset, &assets->list) {
        if (is_editors_map(asset) && asset->is_imported) {
            atlas_link(asset, assets);
        }
    }
}

static void convert_sprite(Build *build, PackedAsset *asset) {
    const Picture *picture = &asset->picture;
    if (convert(build, asset)) {
        animations_override(&asset->animations, &asset->config.animations);
        asset->is_imported = animations_check(&asset->animations, picture->frames);
        palette_want(&build->assets->palette, picture->pixels,
                     picture_pixel_count(picture) * (picture->cells ? 2 : 1),
                     asset->is_spare || asset->type->is_lossy ? CLAIM_SPARE : CLAIM_FIRST);
    }
}

static void convert_all(Build *build) {
    Assets *assets = build->assets;
    progress_begin(build->packer, assets->list.count);
    convert_editors_maps(build);
    weigh_the_rest(build);
    // Then sprites, since text maps are made of them.
    EACH(asset, &assets->list) {
        if (asset->kind == ASSET_SPRITE && !asset->is_atlas) {
            convert_sprite(build, asset);
        }
    }
    EACH(asset, &assets->list) {
        if (asset->kind != ASSET_SPRITE && !is_editors_map(asset)) {
            convert(build, asset);
        }
    }
    palette_finish(&assets->palette, build->game, build->packer->running_palette);
    EACH(asset, &assets->list) {
        if (asset->kind == ASSET_SPRITE && asset->is_imported) {
            (asset->picture.cells ? store_art : store_sprite)(asset, &assets->palette);
            store_slices(asset);
            animations_store(&asset->animations, &asset->bytes);
            heap_free(asset->picture.pixels);
            asset->picture.pixels = NULL;
        }
    }
}

void assets_build(Packer *packer, Assets *assets, Config *config, const char *cache) {
    *assets = (Assets){.has_cells = config->settings.mode == SCREEN_CELLS};
    palette_begin(&assets->palette);
    if (config->palette) {
        palette_file_read(packer, &assets->palette, config->palette);
    }
    catalogue_gather(packer, assets, config);
    tiled_projects_find(assets, config);
    convert_all(&(Build){packer, assets, config_where(config), cache, 0});
    if (packer->report.error_count == 0) {
        assets->source_hashes = source_hashes(config, assets);
    }
}

void assets_build_one(Packer *packer, Assets *assets, const char *path) {
    *assets = (Assets){0};
    palette_begin(&assets->palette);
    catalogue_add(assets, packer_where(packer, path), path_name(path), NULL);
    convert_all(&(Build){packer, assets, packer_where(packer, path), NULL, 0});
}

Buffer assets_header(const Assets *assets) {
    Buffer header = {0};
    buffer_format(&header, "// Made by cartty pack from the files in assets/.\n#pragma once\n");
    EACH(asset, &assets->list) {
        if (!asset->is_atlas) {
            buffer_format(&header, "#define %s %u\n", asset->constant, asset->id);
        }
    }
    EACH(shared, &assets->shared_names) {
        if (!assets_find_id(assets, names_id(shared->constant))) {
            buffer_format(&header,
                          "#define %s _Pragma(\"GCC error \\\"several files have this name. Use "
                          "a longer one, such as %s.\\\"\") 0\n",
                          shared->constant, shared->instead);
        }
    }
    return header;
}
