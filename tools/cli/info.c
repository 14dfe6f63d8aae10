// `cartty info`. The facts are gathered once, as JSON; the plain form is printed from that.
#include <cjson/cJSON.h>

#include "tools/cli/commands.h"
#include "tools/os/memory.h"
#include "tools/os/new_file.h"
#include "tools/os/print.h"
#include "tools/pack/base/heap.h"
#include "tools/pack/pack.h"

static cJSON *printable(Bytes untrusted) {
    char buffer[1024];
    Text text = TEXT_OVER(buffer);
    text_add_printable(&text, bytes_slice(untrusted, 0, min_u32(untrusted.size, sizeof buffer)));
    return cJSON_CreateString(buffer);
}

static void add_text(cJSON *object, const char *key, Bytes untrusted) {
    cJSON_AddItemToObject(object, key, printable(untrusted));
}

static void add_number(cJSON *object, const char *key, uint64_t value) {
    cJSON_AddNumberToObject(object, key, (double)value);
}

static void add_animations(cJSON *facts, Bytes sprite) {
    cJSON *names = animation_count(sprite) ? cJSON_AddArrayToObject(facts, "animations") : NULL;
    for (uint32_t i = 0; i < animation_count(sprite); i++) {
        cJSON_AddItemToArray(names, printable(animation_at(sprite, i).name));
    }
}

static cJSON *describe_asset(Asset asset) {
    cJSON *facts = cJSON_CreateObject();
    add_text(facts, "name", asset.name);
    cJSON_AddStringToObject(facts, "kind", asset_kind_name(asset.kind));
    add_number(facts, "id", asset.id);
    add_number(facts, "bytes", asset.bytes.size);
    if (asset.kind == ASSET_SPRITE || asset.kind == ASSET_ART) {
        Sprite sprite = sprite_of(asset.bytes);
        add_number(facts, "width", (uint64_t)sprite.width);
        add_number(facts, "height", (uint64_t)sprite.height);
        add_number(facts, "frames", (uint64_t)sprite.frames);
        add_animations(facts, asset.bytes);
    } else if (asset.kind == ASSET_MAP) {
        Map map = map_of(asset.bytes);
        add_number(facts, "columns", (uint64_t)map.is.columns);
        add_number(facts, "rows", (uint64_t)map.is.rows);
        add_number(facts, "tile_width", (uint64_t)map.is.tile.x);
        add_number(facts, "tile_height", (uint64_t)map.is.tile.y);
        add_number(facts, "layers", map.is.layer_count);
        add_number(facts, "objects", map.is.object_count);
    } else if (asset.kind == ASSET_FONT) {
        add_number(facts, "height", (uint64_t)glyphs_header(asset.bytes).height);
        add_number(facts, "glyphs", glyphs_header(asset.bytes).count);
    } else if (asset.kind == ASSET_SOUND) {
        Sound sound = sound_of(asset.bytes);
        add_number(facts, "rate", sound.rate);
        add_number(facts, "channels", sound.channels);
        add_number(facts, "frames", sound.frames);
        cJSON_AddStringToObject(facts, "encoding",
                                (const char *[]){"pcm", "adpcm", "score"}[sound.encoding]);
    }
    return facts;
}

// They add up to the size of the file.
static void add_sizes(cJSON *sizes, const Cart *cart) {
    uint64_t of_kind[ASSET_KINDS] = {0};
    uint64_t counted = (uint64_t)cart->code.size + cart->lines.size;
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        of_kind[asset_at(cart, i).kind] += asset_at(cart, i).bytes.size;
    }
    add_number(sizes, "code", cart->code.size);
    add_number(sizes, "source_lines", cart->lines.size);
    for (AssetKind kind = ASSET_SPRITE; kind < ASSET_KINDS; kind++) {
        if (of_kind[kind]) {
            add_number(sizes, asset_kind_name(kind), of_kind[kind]);
            counted += of_kind[kind];
        }
    }
    add_number(sizes, "other", counted < cart->image.size ? cart->image.size - counted : 0);
    add_number(sizes, "total", cart->image.size);
}

static cJSON *describe(const Cart *cart, const Arena *arena) {
    static const char *const STEERING_WORDS[] = {STEERING_NAMES};
    cJSON *facts = cJSON_CreateObject();
    add_text(facts, "title", cart->title);
    add_text(facts, "id", cart->id);
    add_number(facts, "format_version", CART_VERSION);
    cJSON_AddStringToObject(facts, "checksum",
                            heap_format("%016llx", (unsigned long long)cart->checksum));
    add_number(facts, "file_bytes", cart->image.size);
    add_number(facts, "code_bytes", cart->code.size);
    add_number(facts, "colours", cart->palette.size / 3);
#define SETTING(field, ...) add_number(facts, #field, cart->settings.field);
#include "kernel/cart/settings.def"
    cJSON_ReplaceItemInObject(facts, "mode",
                              cJSON_CreateString(cart_has_cells(cart) ? "cells" : "pixels"));
    cJSON_ReplaceItemInObject(facts, "steering",
                              cJSON_CreateString(STEERING_WORDS[cart->settings.steering]));
    cJSON_ReplaceItemInObject(facts, "rewind",
                              cJSON_CreateString(cart->settings.rewind ? "on" : "off"));
    cJSON_ReplaceItemInObject(facts, "states",
                              cJSON_CreateString(cart->settings.states ? "on" : "off"));

    add_sizes(cJSON_AddObjectToObject(facts, "sizes"), cart);
    cJSON *memory = cJSON_AddObjectToObject(facts, "memory");
    for (uint32_t i = 0; i < arena->region_count; i++) {
        add_number(memory, arena->regions[i].name, arena->regions[i].size_bytes);
    }
    add_number(memory, "total", arena->used);
    add_number(memory, "available", arena->capacity);

    cJSON *assets = cJSON_AddArrayToObject(facts, "assets");
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        cJSON_AddItemToArray(assets, describe_asset(asset_at(cart, i)));
    }
    return facts;
}

static const char *plain(const cJSON *fact, bool is_size) {
    if (cJSON_IsString(fact)) {
        return fact->valuestring;
    }
    if (cJSON_IsArray(fact)) {
        Buffer names = {0};
        for (const cJSON *name = fact->child; name; name = name->next) {
            buffer_format(&names, "%s\"%s\"", name == fact->child ? "" : " ", name->valuestring);
        }
        return buffer_string(&names);
    }
    char buffer[32];
    Text size = TEXT_OVER(buffer);
    text_add_size(&size, (uint64_t)fact->valuedouble);
    return is_size ? heap_format("%s", buffer) : heap_format("%.0f", fact->valuedouble);
}

static void print_asset(Buffer *out, const cJSON *asset) {
    const cJSON *bytes = cJSON_GetObjectItem(asset, "bytes");
    buffer_format(out, "  %-24s %-7s %10s", plain(cJSON_GetObjectItem(asset, "name"), false),
                  plain(cJSON_GetObjectItem(asset, "kind"), false), plain(bytes, true));
    for (const cJSON *fact = bytes->next; fact; fact = fact->next) {
        buffer_format(out, "%s%s %s", fact == bytes->next ? "  " : ", ", fact->string,
                      plain(fact, false));
    }
    buffer_format(out, "\n");
}

static void print_plainly(Buffer *out, const cJSON *facts) {
    for (const cJSON *fact = facts->child; fact; fact = fact->next) {
        const char *suffix = strstr(fact->string, "_bytes");
        if (cJSON_IsString(fact) || cJSON_IsNumber(fact)) {
            int length = (int)(suffix ? (size_t)(suffix - fact->string) : strlen(fact->string));
            buffer_format(out, "%.*s: %s\n", length, fact->string, plain(fact, suffix != NULL));
            continue;
        }
        buffer_format(out, "\n%s:%s\n", fact->string, fact->child ? "" : " none");
        for (const cJSON *part = fact->child; part; part = part->next) {
            if (cJSON_IsArray(fact)) {
                print_asset(out, part);
            } else {
                buffer_format(out, "  %-12s %10s\n", part->string, plain(part, true));
            }
        }
    }
}

typedef struct {
    const char *cart;
    bool as_json;
} InfoArguments;

static const Option OPTIONS[] = {
    {"--json", OPTION_FLAG, offsetof(InfoArguments, as_json), "", 0, 0,
     "the same for a script, with the assets' ids"},
};

static const Syntax SYNTAX = {OPTIONS, COUNT_OF(OPTIONS), offsetof(InfoArguments, cart), 1};

static int info(char **args) {
    InfoArguments asked = {0};
    Error err;
    if (!arguments_read(&SYNTAX, args, &asked, &err)) {
        return print_error(&err);
    }
    if (!asked.cart) {
        return usage_error(&INFO_COMMAND, "name a cart");
    }
    Arena block = block_map();
    Bytes image;
    Cart cart;
    if (!file_load(asked.cart, &block, &image, &err) ||
        !(pack_try_out(image, &cart, &block, &err) || error_in_file(&err, asked.cart))) {
        return print_error(&err);
    }
    cJSON *facts = describe(&cart, &block);
    Buffer out = {0};
    if (asked.as_json) {
        char *json = cJSON_Print(facts);
        buffer_format(&out, "%s\n", json);
        cJSON_free(json);
    } else {
        print_plainly(&out, facts);
    }
    cJSON_Delete(facts);
    return print_text("%s", buffer_string(&out)) ? EXIT_DONE : EXIT_BAD;
}

const Command INFO_COMMAND = {
    .name = "info",
    .arguments = "CART [--json]",
    .summary = "show a cart's header, sizes, memory budget and assets",
    .details = "",
    .syntax = &SYNTAX,
    .run = info,
};
