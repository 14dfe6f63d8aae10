#include <float.h>
#include <math.h>

#include "audio/mixer.h"
#include "kernel/history/state.h"
#include "tests/support/shell.h"
#include "tests/support/world.h"

static uint32_t hostile_integer(const Fixture *f) {
    static const uint32_t EDGES[] = {
        0,         1,     2,     255,        256,       4095,       4096,       8192,
        65528,     65535, 65536, 0x10000001, INT32_MAX, 0x80000000, 0x80000001, UINT32_MAX - 1,
        UINT32_MAX};
    switch (random_int(0, 7)) {
    case 6: return pool_handle(&f->console.kit.world.pool, random_u32() % 32);
    case 7: return (uint32_t)random_int(ID_BODY, ID_OWN);
    case 0: return ASSET_FIRST_ID + (uint32_t)random_int(0, (int)f->assets.list.count);
    case 1:
    case 2: return EDGES[random_u32() % COUNT_OF(EDGES)];
    case 3: return random_u32();
    default: return (uint32_t)random_int(-4, 40);
    }
}

static float hostile_float(void) {
    static const float EDGES[] = {NAN,      -NAN,        INFINITY, -INFINITY, FLT_MAX,  -FLT_MAX,
                                  FLT_MIN,  1e-45F,      -0.0F,    0x1p31F,   -0x1p31F, 0x1p22F,
                                  -0x1p22F, 0x1p22F - 1, 65535,    1e-4F,     1};
    switch (random_int(0, 3)) {
    case 0: return EDGES[random_u32() % COUNT_OF(EDGES)];
    case 1: return ((VmSlot){.I32 = random_u32()}).F32;
    default: return (float)random_int(-400, 1600) / 8;
    }
}

static void call_with_hostile_values(Fixture *f, const HostCall *call) {
    VmSlot slots[16];
    for (size_t i = 0; call->params[i]; i++) {
        slots[i] = call->params[i] == 'f' ? (VmSlot){.F32 = hostile_float()}
                                          : (VmSlot){.I32 = hostile_integer(f)};
    }
    // What pointers point at is hostile too.
    for (size_t i = 0; i < 10; i++) {
        VmSlot word = i < 4 ? (VmSlot){.I32 = random_int(0, 1) ? 4 * (i / 2) : hostile_integer(f)}
                            : (VmSlot){.F32 = hostile_float()};
        put_u32(f->console.vm.memory + 8192 + 4 * i, word.I32);
    }
    f->console.vm.trap = TRAP_NONE;
    vm_set_budget(&f->console.vm, f->cart.settings.instructions);
    call->call(&f->console.vm, slots, &f->console);
    assert_quietly(vm_budget_left(&f->console.vm) < f->cart.settings.instructions,
                   "ct_%s costs nothing", call->name);
}

static Fixture *cart_with_assets(uint32_t mode) {
    Fixture *f = fixture_new();
    f->config.settings.mode = mode;
    f->config.settings.width = 47;
    f->config.settings.height = 21;
    f->config.settings.guard_bytes = 4096;
    uint8_t pixels[5 * 3 * 2 * ART_CELL_BYTES + SPRITE_HEADER_BYTES + SPRITE_PADDING_BYTES];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = random_int(0, 1) ? (uint8_t)random_u32() : 0;
    }
    fixture_map(f, fixture_sprite(f, 5, 3, 2, pixels), 2, 2, (uint32_t[]){1, 0xE0000002, 0, 77});
    fixture_sound(f, SOUND_MAX_RATE, 2, 2, (int16_t[]){INT16_MAX, INT16_MIN, INT16_MIN, INT16_MAX});
    fixture_asset(f, ASSET_DATA, "DAT_TEST", BYTES_OF("data"));
    if (mode == SCREEN_CELLS) {
        memcpy(pixels, (int32_t[]){5, 3, 2, 0}, SPRITE_HEADER_BYTES);
        fixture_asset(f, ASSET_ART, "SPR_ART", (Bytes){pixels, sizeof pixels});
    }
    f->config.settings.entities = 32;
    fixture_load_world(f);
    return f;
}

// Hostile calls alone would seldom leave anything for the console's systems to work on.
static void add_hostile_entity(Fixture *f) {
    CT(f, destroy, pool_handle(&f->console.kit.world.pool, random_u32() % 64));
    Handle entity = CT(f, create);
    for (int id = ID_BODY; entity && id <= ID_SPRITE; id++) {
        uint8_t *item = fixture_add(f, entity, id);
        for (size_t at = 0; at < sizeof(Look); at += 4) {
            random_int(0, id == ID_SPRITE ? 1 : 4) ? put_f32(item + at, hostile_float())
                                                   : put_u32(item + at, hostile_integer(f));
        }
    }
}

// It walks the table, so a new entry is covered by being added. The sanitizers judge the rest.
TEST_ROWS(every_host_call_takes_any_value, 2) {
    Fixture *f = cart_with_assets((uint32_t)row);
    // The cart's ram lies inside the static block, where a sanitizer cannot see an overrun.
    Vm *vm = &f->console.vm;
    vm->memory = heap_take(vm->memory_size, 1);
    memset(vm->memory, 0xA5, 4096);
    Mixer mixer;
    mixer_init(&mixer, &f->cart, MIXER_RATE);
    for (int tick = 0; tick < 40 * (int)HOST_CALL_COUNT; tick++) {
        add_hostile_entity(f);
        fixture_begin(f);
        for (int i = 0; i < 60; i++) {
            call_with_hostile_values(
                f, &HOST_CALLS[(i % 4 ? (uint32_t)tick : random_u32()) % HOST_CALL_COUNT]);
        }
        fixture_end(f, random_int(0, ALPHA_ONE));
        for (uint32_t i = 0; i < f->console.voices.command_count; i++) {
            int16_t samples[2 * 80];
            mixer_apply(&mixer, &f->console.voices.commands[i]);
            mixer_render(&mixer, samples, 80);
        }
        f->log.size = 0;
    }
    for (int i = 0; i < 4096; i++) {
        assert_quietly(vm->memory[i] == 0xA5, "the guard was written at %d", i);
    }
}

static const struct {
    const char *call;
    double args[7];
    size_t count;
} OVERRUNS[] = {
    {"write", {65535, 2}, 2},
    {"write", {8192, 4294967295}, 2},
    {"write", {4095, 1}, 2},
    {"next_event", {65536 - 19}, 1},
    {"read", {259, 0, 65535, 2}, 4},
    {"pixels", {8192, 65536, 65536, 0, 0}, 5},
    {"pixels", {65536 - 11, 4, 3, 0, 0}, 5},
    {"sprite_warp", {256, 0, 0, 0, 65536 - 39}, 5},
    {"print", {65535, 2, 0, 0, 1, 0, 0}, 7},
    {"measure", {8192, 1, 0, 65536 - 7}, 4},
    {"emit", {0, 0, 65536 - 51}, 3},
    {"declare", {65536 - 15, 8192, 1, 0}, 4},
    {"query_next", {65536 - 55, 1}, 2},
    {"overlaps", {8192, 0, 8192, 0x40000001}, 4},
    {"first_overlaps", {8192, 0, 65536 - 7, 2}, 4},
    {"first_line", {65535, 2, 0}, 3},
    {"map_next_offset", {257, -1, 65536 - 7}, 3},
    {"raycast", {0, 0, 1, 1, 1, 0, 65536 - 23}, 7},
    {"pairs_next", {65536 - 7}, 1},
    {"map_object", {257, 0, 65536 - 175}, 3},
    {"map_property", {257, 0, 8192, 65535, 2}, 5},
};

TEST_ROWS(a_range_that_leaves_the_carts_memory_is_a_fault, COUNT_OF(OVERRUNS)) {
    Fixture *f = cart_with_assets(SCREEN_PIXELS);
    fixture_begin(f);
    fixture_call(f, OVERRUNS[row].call, OVERRUNS[row].args, OVERRUNS[row].count);
    ck_assert_int_eq(f->console.vm.trap, TRAP_OUT_OF_BOUNDS);
}

// From the formulas in docs/cart-code.md, on a screen of 47x21.
static const struct {
    const char *call;
    double args[7];
    size_t count;
    int cost;
} COSTS[] = {
    {"ticks", {0}, 0, 4},
    {"rect", {0, 0, 17, 10, 1}, 5, 16 + 10 * (2 + 2 * 1)},
    {"rect", {-1e6, -1e6, 2e6, 2e6, 1}, 5, 16 + 21 * (2 + 3 * 1)},
    {"circle", {9, 9, 4, 1}, 4, 16 + 9 * (16 + 1)},
    {"sprite", {256, 0, 0, 0, 0}, 5, 16 + 3 * (1 + 2)},
    {"map", {257, 0, 0}, 3, 16 + 4 + 2 * 2 * (4 + 3 * (1 + 2))},
    {"pixels", {8192, 32, 4, 0, 0}, 5, 16 + 4 * (1 + 2 * 2) + 32 * 4 / 16},
    {"print", {8192, 5, 0, 0, 1, 0, 0}, 7, 16 + 8 * 5 + 6 * (1 + 2 * 8)},
};

TEST_ROWS(a_call_costs_what_the_manual_says, COUNT_OF(COSTS)) {
    Fixture *f = cart_with_assets(SCREEN_PIXELS);
    fixture_begin(f);
    fixture_call(f, COSTS[row].call, COSTS[row].args, COSTS[row].count);
    ck_assert_int_eq(f->cart.settings.instructions - vm_budget_left(&f->console.vm),
                     COSTS[row].cost);
}

TEST(assets_tell_their_sizes_pixels_tiles_and_bytes) {
    Fixture *f = fixture_new();
    uint32_t sprite = fixture_sprite(f, 2, 1, 2, (uint8_t[]){1, 2, 3, 4});
    uint32_t map = fixture_map(f, sprite, 3, 1, (uint32_t[]){2, 0, 1});
    uint32_t data = fixture_asset(f, ASSET_DATA, "DAT_WORDS", BYTES_OF("hello"));
    fixture_load(f, EMPTY_MODULE);
    ck_assert(CT(f, width, sprite) == 2 && CT(f, height, sprite) == 1 &&
              CT(f, frames, sprite) == 2);
    ck_assert(CT(f, width, map) == 6 && CT(f, height, CT_FONT_SMALL) == 6 &&
              CT(f, screen_width) == 160);
    ck_assert(CT(f, sprite_pixel, sprite, -1, 1, 0) == 4 &&
              CT(f, sprite_pixel, sprite, 0, 2, 0) == COLOUR_NONE);
    ck_assert(CT(f, tile, map, 0, 0) == 1 && (int)CT(f, tile, map, 1, 0) == -1 &&
              (int)CT(f, tile, map, -1, 0) == -1);
    ck_assert(CT(f, size, data) == 5 && CT(f, read, data, 3, 100, 50) == 2 &&
              CT(f, read, data, 6, 100, 1) == 0);
    ck_assert_mem_eq(f->console.vm.memory + 100, "lo", 3);

    CT(f, sprite, data, 0, 0, 0, 0);
    CT(f, sprite, data, 0, 0, 0, 0);
    ck_assert_str_eq(
        buffer_string(&f->warnings),
        "tick 0: ct_sprite needs a sprite asset but was given DAT_WORDS, so it did nothing.\n");
}

TEST(the_hash_sees_every_part_of_the_state) {
    Fixture *f = cart_with_assets(SCREEN_PIXELS);
    uint64_t hash = state_hash(&f->console);
#define ASSERT_CHANGES(action)                               \
    ((void)(action), ({                                      \
         uint64_t was = hash;                                \
         ck_assert(was != (hash = state_hash(&f->console))); \
     }))
    ASSERT_CHANGES(fixture_begin(f));
    ASSERT_CHANGES(CT(f, random));
    ASSERT_CHANGES(f->console.vm.memory[65535] ^= 1);
    ASSERT_CHANGES(CT(f, camera, 0.25, 0));
    ASSERT_CHANGES(CT(f, smooth, 1, 0, 0));
    ASSERT_CHANGES(CT(f, palette_set, 200, 1));
    ASSERT_CHANGES(CT(f, tone, 0, 440, 440, 1, 1));
    ASSERT_CHANGES(CT(f, text_input, 1));
    ASSERT_CHANGES(CT(f, create));
    ASSERT_CHANGES(CT(f, pause_world, 1));
    ASSERT_CHANGES(CT(f, tile_set, 257, 0, 0, 0, 1));
    ASSERT_CHANGES(CT(f, emit, 0, 0, fixture_poke(f, &(Burst){.count = 1}, sizeof(Burst))));
    ASSERT_CHANGES(f->console.input.axes[3][5] = 1);
    ASSERT_CHANGES(f->console.input.keys_held[4] = 1);
    ASSERT_CHANGES(f->console.input.held[3] = 1);
    CT(f, rect, 0, 0, 5, 5, 1);
    ck_assert_uint_eq(hash, state_hash(&f->console));
}
