#include "tests/support/fixture.h"

#include <stdio.h>

#include "tests/support/block.h"
#include "tools/pack/data/map_writer.h"

static const uint8_t EMPTY[] = {
    0, 'a', 's', 'm', 1,   0,   0,    0,   1,   4,   1,   0x60, 0,   0, // One type,
    3, 2,   1,   0,                                                     // one function of it,
    5, 3,   1,   0,   1,                                                // a page of memory,
    7, 13,  1,   9,   'c', 'a', 'r',  't', '_', 't', 'i', 'c',  'k', 0,
    0, 10,  4,   1,   2,   0,   0x0B, // and an empty body.
};
const Bytes EMPTY_MODULE = {EMPTY, sizeof EMPTY};

Fixture *fixture_new(void) {
    Fixture *f = heap_take(1, sizeof *f);
    f->config = (Config){.dir = ".", .title = "Test", .id = "test", .settings = settings_default()};
    for (Palette *palette = &f->assets.palette; palette->count < NAMED_COLOUR_COUNT;
         palette->count++) {
        palette->rgb[palette->count] = NAMED_COLOURS[palette->count].rgb;
    }
    return f;
}

uint32_t fixture_asset(Fixture *f, AssetKind kind, const char *name, Bytes bytes) {
    uint32_t id = ASSET_FIRST_ID + (uint32_t)f->assets.list.count;
    PackedAsset *asset = LIST_ADD(&f->assets.list);
    *asset = (PackedAsset){.constant = name, .id = id, .kind = kind};
    buffer_add(&asset->bytes, bytes.data, bytes.size);
    return id;
}

uint32_t fixture_sprite(Fixture *f, int width, int height, int frames, const uint8_t *pixels) {
    Buffer bytes = {0};
    buffer_add(&bytes, (int32_t[]){width, height, frames, 0}, SPRITE_HEADER_BYTES);
    buffer_add(&bytes, pixels, (size_t)width * height * frames);
    buffer_add(&bytes, NULL, SPRITE_PADDING_BYTES);
    return fixture_asset(f, ASSET_SPRITE, "SPR_TEST", buffer_bytes(&bytes));
}

uint32_t fixture_map(Fixture *f, uint32_t sprite, int columns, int rows, const uint32_t *cells) {
    Sprite tiles = sprite_of(buffer_bytes(&f->assets.list.items[sprite - ASSET_FIRST_ID].bytes));
    MapWriter writer = {.is = {columns, rows, {tiles.width, tiles.height}}};
    for (int frame = 0; frame < tiles.frames; frame++) {
        *LIST_ADD(&writer.tiles) = (MapTile){.sprite = (int32_t)(sprite - ASSET_FIRST_ID),
                                             .frame = (uint32_t)frame,
                                             .number = frame};
    }
    const MapLayer *layer =
        map_add_layer(&writer, BYTES_OF(""), (Point){columns, rows}, writer.is.tile);
    memcpy(map_layer_cells(&writer, layer), cells, (size_t)columns * rows * sizeof *cells);
    PackedAsset map = {0};
    map_finish(&writer, &f->assets, &map);
    return fixture_asset(f, ASSET_MAP, "MAP_TEST", buffer_bytes(&map.bytes));
}

uint32_t fixture_sound(Fixture *f, uint32_t rate, uint32_t channels, uint32_t frames,
                       const int16_t *samples) {
    Buffer bytes = {0};
    buffer_add(&bytes, (uint32_t[]){rate, channels, frames, 0, 0, 0, 0, 0}, SOUND_HEADER_BYTES);
    buffer_add(&bytes, samples, (size_t)frames * channels * sizeof *samples);
    return fixture_asset(f, ASSET_SOUND, "SND_TEST", buffer_bytes(&bytes));
}

static void keep_log(void *user, Bytes line) {
    buffer_format(&((Fixture *)user)->log, "%.*s\n", WORD_ARGS(line));
}

static void keep_warning(void *user, Bytes line) {
    buffer_format(&((Fixture *)user)->warnings, "%.*s\n", WORD_ARGS(line));
}

bool fixture_try_load(Fixture *f, Bytes module, Error *err) {
    Buffer written = image_write(&f->config, &f->assets, module, BYTES_OF(""));
    // Of the exact size, so that the sanitizer sees a read past its end.
    f->image = (Bytes){memcpy(heap_take(written.size, 1), written.data, written.size),
                       (uint32_t)written.size};
    heap_free(written.data);
    ConsoleHost host = {f, keep_log, keep_warning, NULL};
    if (!cart_open(&f->cart, f->image, err) ||
        !console_load(&f->console, &f->cart, host, block_arena(), err)) {
        return false;
    }
    f->renderer = renderer_take(block_arena(), &f->cart);
    return arena_check(block_arena(), err);
}

void fixture_load(Fixture *f, Bytes module) {
    Error err;
    if (!fixture_try_load(f, module, &err)) {
        fprintf(stderr, "%s\n", err.message);
        ENSURE(false);
    }
    ENSURE(console_start(&f->console, 0));
}

void fixture_begin(Fixture *f) {
    f->console.vm.trap = TRAP_NONE;
    ENSURE(console_tick(&f->console, &(InputRecord){0}));
    vm_set_budget(&f->console.vm, f->cart.settings.instructions);
}

void fixture_end(Fixture *f, int32_t alpha) {
    draw_list_end(&f->console.list);
    render(&f->renderer, &f->console.list, alpha);
}

const HostCall *host_call_named(const char *name) {
    const HostCall *call = HOST_CALLS;
    while (strcmp(call->name, name) != 0) {
        ENSURE(++call < HOST_CALLS + HOST_CALL_COUNT);
    }
    return call;
}

uint32_t fixture_call(Fixture *f, const char *name, const double *args, size_t count) {
    const HostCall *call = host_call_named(name);
    VmSlot slots[16] = {0};
    ENSURE(strlen(call->params) == count);
    for (size_t i = 0; i < count; i++) {
        if (call->params[i] == 'f') {
            slots[i].F32 = (float)args[i];
        } else {
            slots[i].I32 = (uint32_t)(int64_t)args[i];
        }
    }
    call->call(&f->console.vm, slots, &f->console);
    return slots[0].I32;
}

uint32_t fixture_poke(Fixture *f, const void *bytes, size_t size_bytes) {
    enum { ADDRESS = 8192 };
    ENSURE(size_bytes <= f->console.vm.memory_size - ADDRESS);
    memcpy(f->console.vm.memory + ADDRESS, bytes, size_bytes);
    return ADDRESS;
}

static void add_leb(Buffer *out, size_t value) {
    for (; value >= 0x80; value >>= 7) {
        buffer_add(out, &(uint8_t){(uint8_t)(value | 0x80)}, 1);
    }
    buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

Bytes module_of_repeats(uint32_t locals, Bytes opening, Bytes closing, size_t count) {
    Buffer body = {0};
    add_leb(&body, 1);
    add_leb(&body, locals);
    buffer_add(&body, "\x7F", 1);
    for (size_t i = 0; i < 2 * count; i++) {
        buffer_add(&body, i < count ? opening.data : closing.data,
                   i < count ? opening.size : closing.size);
    }
    buffer_add(&body, "\x0B", 1);
    Buffer code = {0};
    add_leb(&code, 1);
    add_leb(&code, body.size);
    buffer_add(&code, body.data, body.size);
    Buffer all = {0};
    Bytes head = BYTES_OF("\0asm\1\0\0\0\1\4\1\x60\0\0\3\2\1\0\x0A");
    buffer_add(&all, head.data, head.size);
    add_leb(&all, code.size);
    buffer_add(&all, code.data, code.size);
    return buffer_bytes(&all);
}
