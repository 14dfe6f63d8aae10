#include "tools/pack/assets.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "kernel/base/hash.h"
#include "kernel/base/utf8.h"
#include "kernel/draw/font.h"

static bool import_data(PackedAsset *asset, const Assets *all) {
    (void)all;
    return source_read(asset->path, &asset->bytes);
}

// These will never be plain data, so packing them as that would break games later.
static bool refuse(PackedAsset *asset, const Assets *all) {
    (void)all;
    return report_error((Where){asset->path, 0},
                        "this Cartty cannot read .%s files. Export it as PNG or a text .map, "
                        "and keep this file outside assets/.",
                        path_extension(asset->path));
}

static const struct {
    const char *extensions;
    AssetKind kind;
    Importer *import;
} FORMATS[] = {
    {"png", ASSET_SPRITE, import_png},
    {"sprite", ASSET_SPRITE, import_text_sprite},
    {"map", ASSET_MAP, import_text_map},
    {"wav ogg flac", ASSET_SOUND, import_sound},
    {"mod xm", ASSET_SOUND, import_module},
    {"sfx", ASSET_SOUND, import_effect},
    {"song", ASSET_SOUND, import_song},
    {"aseprite ase tmx tmj ldtk bdf ttf", ASSET_DATA, refuse},
};

static const char *constant_for(AssetKind kind, const char *name) {
    static const char *const PREFIXES[ASSET_KINDS] = {"", "SPR", "SPR", "MAP", "SND", "DAT"};
    Buffer constant = {0};
    buffer_format(&constant, "%s", PREFIXES[kind]);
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

// From the name alone, so that adding a file changes no other id. It fits a C enum.
static uint32_t id_for(const char *constant) {
    uint64_t hash = hash_bytes(constant, strlen(constant), 0);
    return ASSET_FIRST_ID + (uint32_t)(hash % ((uint32_t)INT32_MAX - ASSET_FIRST_ID));
}

static PackedAsset *add(Assets *assets, const char *path, const char *name) {
    PackedAsset *asset = LIST_ADD(&assets->list);
    *asset = (PackedAsset){.path = path, .kind = ASSET_DATA, .import = import_data};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        for (Bytes rest = bytes_of_string(FORMATS[i].extensions); rest.size;) {
            if (word_is(word_take(&rest), path_extension(path))) {
                asset->kind = FORMATS[i].kind;
                asset->import = FORMATS[i].import;
            }
        }
    }
    asset->constant = constant_for(asset->kind, name);
    asset->id = id_for(asset->constant);
    return asset;
}

static void apply_section(Assets *assets, AssetConfig *section) {
    if (section->file) {
        add(assets, section->file, section->name)->config = *section;
        return;
    }
    const char *bare = constant_for(ASSET_NONE, section->name);
    Strings names = {0};
    EACH(asset, &assets->list) {
        *LIST_ADD(&names) = path_stem(asset->path);
        if (!strcmp(asset->constant + strlen("SPR"), bare)) {
            asset->config.frame = section->frame.x ? section->frame : asset->config.frame;
            asset->config.millibeats = section->millibeats;
            asset->config.where = section->where;
            section->is_used = true;
        }
    }
    if (!section->is_used) {
        report_error(section->where, "there is no file assets/%s.* for this section.%s",
                     section->name,
                     report_suggestion(bytes_of_string(section->name), names.items, names.count));
    }
}

static int by_id(const void *left, const void *right) {
    const PackedAsset *a = left;
    const PackedAsset *b = right;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : strcmp(a->path, b->path);
}

static void check_clashes(const Assets *assets) {
    for (size_t i = 1; i < assets->list.count; i++) {
        const PackedAsset *a = &assets->list.items[i - 1];
        const PackedAsset *b = &assets->list.items[i];
        if (a->id == b->id) {
            bool same_name = !strcmp(a->constant, b->constant);
            report_error((Where){b->path, 0}, "this and %s would both be %s. Rename one.", a->path,
                         same_name ? a->constant : "given one id, by rare chance");
        }
    }
}

static void find_all(Assets *assets, Config *config) {
    const char *dir = path_join(config->dir, "assets");
    Strings paths = {0};
    if (access(dir, F_OK) == 0) {
        source_list(dir, "", &paths);
    }
    EACH(relative, &paths) {
        const char *path = path_join(dir, *relative);
        if (!config->palette || strcmp(path, config->palette) != 0) {
            add(assets, path, path_stem(path));
        }
    }
    EACH(section, &config->assets) {
        apply_section(assets, section);
    }
    if (assets->list.count > CART_MAX_ASSETS) {
        report_error((Where){dir, 0}, "a cart holds up to %d assets. Join some.", CART_MAX_ASSETS);
    }
    if (assets->list.count > 0) {
        qsort(assets->list.items, assets->list.count, sizeof(PackedAsset), by_id);
    }
    check_clashes(assets);
}

const PackedAsset *assets_find(const Assets *assets, AssetKind kind, const char *name) {
    const char *constant = constant_for(kind, name);
    EACH(asset, &assets->list) {
        if (!strcmp(asset->constant, constant)) {
            return asset;
        }
    }
    return NULL;
}

static size_t pixel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height * picture->frames;
}

// Writes the header, and returns where the frames go.
static uint8_t *begin_frames(PackedAsset *asset, size_t bytes_each) {
    const Picture *picture = &asset->picture;
    uint8_t *out =
        buffer_add(&asset->bytes, NULL,
                   SPRITE_HEADER_BYTES + pixel_count(picture) * bytes_each + SPRITE_PADDING_BYTES);
    put_i32(out, picture->width);
    put_i32(out + 4, picture->height);
    put_i32(out + 8, picture->frames);
    return out + SPRITE_HEADER_BYTES;
}

static void store_sprite(PackedAsset *asset, const Palette *palette) {
    uint8_t *out = begin_frames(asset, 1);
    for (size_t i = 0; i < pixel_count(&asset->picture); i++) {
        out[i] = palette_index(palette, asset->picture.pixels[i]);
    }
}

static void store_art(PackedAsset *asset, const Palette *palette) {
    const Picture *art = &asset->picture;
    uint8_t *out = begin_frames(asset, ART_CELL_BYTES);
    for (size_t i = 0; i < pixel_count(art); i++, out += ART_CELL_BYTES) {
        put_u32(out, art->cells[i].codepoint);
        out[4] = palette_index(palette, art->pixels[2 * i]);
        out[5] = palette_index(palette, art->pixels[2 * i + 1]);
        out[6] = art->cells[i].bold;
    }
    asset->kind = ASSET_ART;
}

static void convert_all(Assets *assets, const char *game) {
    // Sprites come first, since maps are made of them.
    for (AssetKind kind = ASSET_SPRITE; kind < ASSET_KINDS; kind++) {
        EACH(asset, &assets->list) {
            if (asset->kind == kind) {
                asset->is_imported = asset->import(asset, assets) &&
                                     animations_check(&asset->animations, asset->picture.frames);
                palette_want(&assets->palette, asset->picture.pixels,
                             pixel_count(&asset->picture) * (asset->picture.cells ? 2 : 1));
            }
        }
    }
    palette_finish(&assets->palette, game);
    EACH(asset, &assets->list) {
        if (asset->kind == ASSET_SPRITE) {
            (asset->picture.cells ? store_art : store_sprite)(asset, &assets->palette);
            animations_store(&asset->animations, &asset->bytes);
        }
    }
}

void assets_build(Assets *assets, Config *config) {
    *assets = (Assets){.has_cells = config->settings.mode == SCREEN_CELLS};
    palette_begin(&assets->palette, config->palette);
    find_all(assets, config);
    convert_all(assets, config->dir);
}

void assets_build_one(Assets *assets, const char *path) {
    *assets = (Assets){0};
    palette_begin(&assets->palette, NULL);
    add(assets, path, path_stem(path));
    convert_all(assets, path);
}

Buffer assets_header(const Assets *assets) {
    Buffer header = {0};
    buffer_format(&header, "// Made by cartty pack from the files in assets/.\n#pragma once\n");
    EACH(asset, &assets->list) {
        buffer_format(&header, "#define %s %u\n", asset->constant, asset->id);
    }
    return header;
}
