#include "tests/support/studio.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

#include "tests/support/fixture.h"

static const char CORNERS[] = "kbgcrmyw";

static Argb corner(ptrdiff_t index) {
    return 0xFF000000 | (index & 4 ? 0xFF0000 : 0) | (index & 2 ? 0xFF00 : 0) |
           (index & 1 ? 0xFF : 0);
}

Raster raster_of_letters(const char *rows) {
    int width = (int)strcspn(rows, "/");
    Raster raster = raster_new((Point){width, ((int)strlen(rows) + 1) / (width + 1)});
    for (Argb *to = raster.pixels; *rows; rows++) {
        if (*rows != '/') {
            *to++ = *rows == '.' ? 0 : corner(strchr(CORNERS, *rows) - CORNERS);
        }
    }
    return raster;
}

const char *letters_of(Raster raster) {
    Buffer rows = {0};
    for (int i = 0; i < raster.size.x * raster.size.y; i++) {
        int letter = raster.pixels[i] >> 24 ? '?' : '.';
        for (int j = 0; CORNERS[j]; j++) {
            letter = raster.pixels[i] == corner(j) ? CORNERS[j] : letter;
        }
        buffer_format(&rows, "%s%c", i > 0 && i % raster.size.x == 0 ? "/" : "", letter);
    }
    return buffer_string(&rows);
}

static void swap_red_and_blue(Raster raster) {
    for (int i = 0; i < raster.size.x * raster.size.y; i++) {
        Argb p = raster.pixels[i];
        raster.pixels[i] = (p & 0xFF00FF00) | (p & 0xFF) << 16 | (p >> 16 & 0xFF);
    }
}

void write_picture(const char *path, const char *rows) {
    Raster raster = raster_of_letters(rows);
    swap_red_and_blue(raster);
    write_file(path, "");
    ck_assert(stbi_write_png(path, raster.size.x, raster.size.y, 4, raster.pixels, 0));
}

Raster read_raster(const char *path) {
    Point size;
    uint8_t *rgba = stbi_load(path, &size.x, &size.y, NULL, 4);
    ck_assert_msg(rgba, "%s is no picture", path);
    Raster raster = raster_new(size);
    memcpy(raster.pixels, rgba, (size_t)size.x * size.y * sizeof(Argb));
    stbi_image_free(rgba);
    swap_red_and_blue(raster);
    return raster;
}

Outcome try_packing(const char *ini) {
    write_file("game/cart.ini", heap_format("%s\n[cart]\ncode = game.wasm\n", ini));
    write_bytes("game/game.wasm", EMPTY_MODULE);
    return shell("cartty pack game");
}

Cart packed(const char *ini) {
    Outcome run = try_packing(ini);
    ck_assert_msg(run.status == 0, "%.1500s", run.err);
    Cart cart;
    Error err;
    ck_assert(cart_open(&cart, read_file("game.cart"), &err));
    return cart;
}

void assert_refused(const char *ini, const char *part) {
    Outcome run = try_packing(ini);
    assert_contains(run.err, part);
    ck_assert_int_eq(run.status, 1);
}

Raster extracted(const char *constant) {
    shell_ok("cartty extract game.cart %s -o out.png", constant);
    return read_raster("out.png");
}

static Asset find_asset(const Cart *cart, const char *constant) {
    for (uint32_t i = 0; i < asset_count(cart); i++) {
        if (word_is(asset_at(cart, i).name, constant)) {
            return asset_at(cart, i);
        }
    }
    return (Asset){0};
}

bool has_asset(const Cart *cart, const char *constant) {
    return find_asset(cart, constant).id != 0;
}

Asset asset_named(const Cart *cart, const char *constant) {
    ck_assert_msg(has_asset(cart, constant), "there is no %s", constant);
    return find_asset(cart, constant);
}

Map map_named(const Cart *cart, const char *constant) {
    return map_of(asset_named(cart, constant).bytes);
}

const char *text_of(const Map *map, MapSpan text) {
    return heap_format("%.*s", WORD_ARGS(map_string(map, text)));
}

const char *properties_of(const Map *map, MapSpan properties) {
    Buffer all = {0};
    for (uint32_t i = 0; i < properties.count; i++) {
        MapProperty property = map_property(map, properties.first + i);
        buffer_format(&all, "%s%s=%s", i ? " " : "", text_of(map, property.name),
                      text_of(map, property.text));
    }
    return buffer_string(&all);
}

MapTile tile_in(const Map *map, uint32_t layer, int column, int row) {
    ck_assert_uint_lt(layer, map->is.layer_count);
    MapLayer is = map_layer(map, layer);
    MapTile tile = {.number = -1};
    map_cell_tile(map, map_cell(map, is.first_cell + (uint32_t)(row * is.columns + column)), &tile);
    return tile;
}

const char *animations_of(Bytes sprite) {
    Buffer all = {0};
    for (uint32_t i = 0; i < animation_count(sprite); i++) {
        Animation animation = animation_at(sprite, i);
        buffer_format(&all, "%.*s:", WORD_ARGS(animation.name));
        for (uint32_t at = 0, start_ms = 0; at < animation.steps.size; at += ANIMATION_STEP_BYTES) {
            uint32_t end_ms = get_u32(animation.steps.data + at + 4);
            buffer_format(&all, " %u@%u", get_u32(animation.steps.data + at), end_ms - start_ms);
            start_ms = end_ms;
        }
        buffer_format(&all, " x%u\n", animation.plays);
    }
    return buffer_string(&all);
}

Bytes deflated(Bytes bytes) {
    uLongf size = compressBound(bytes.size);
    uint8_t *out = heap_take(size, 1);
    ck_assert(compress2(out, &size, bytes.data, bytes.size, Z_BEST_SPEED) == Z_OK);
    return (Bytes){out, (uint32_t)size};
}

const char *base64_of(Bytes bytes) {
    write_bytes("plain.bin", bytes);
    return shell_ok("base64 -w0 plain.bin");
}
