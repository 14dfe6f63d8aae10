#include "tests/fuzz/support/strain.h"

#include <math.h>
#include <time.h>

#include "kernel/base/hash.h"
#include "kernel/base/number.h"
#include "tests/support/block.h"
#include "tests/support/fixture.h"
#include "tools/pack/data/map_writer.h"

// The cart's memory.
enum { TEXT = 4 * KIB, TEXT_BYTES = 60 * KIB, STRUCTS = 64 * KIB, STRUCT_BYTES = 64 };
enum { OUTPUT = 256 * KIB, ITEMS = MIB, PAGES = 192 };

enum { BODIES = 1, COLLIDERS, SPRITES, MAP_SIDE = 40, NAMES = 500 };
enum { MOST_CALLS = 3, MOST_ARGS = 9, VARIANTS = 256 };

// Imports what makes the console keep a world and changed tiles.
static const uint8_t MODULE[] = "\0asm\1\0\0\0"
                                "\1\x10\3\x60\0\0\x60\0\1\x7F\x60\5\x7F\x7F\x7F\x7F\x7F\0"
                                "\2\x23\2\6cartty\6create\0\1\6cartty\x08tile_set\0\2"
                                "\3\2\1\0"
                                "\5\4\1\0\xC0\1" // PAGES.
                                "\7\x0D\1\x09"
                                "cart_tick\0\2"
                                "\x0A\4\1\2\0\x0B";

// Each parameter's type and name, in the order of HOST_CALLS.
static const char *const PARAMETERS[][MOST_ARGS + 1] = {
#define GROUP(title)
#define INT(name) "int " #name,
#define FLOAT(name) "float " #name,
#define WORD(type, name) #type " " #name,
#define CALL(name, result, params, ...) {params NULL},
#include "kernel/host/calls.def"
};

static Fixture *f;
static Bytes script_left;
static uint64_t script_seed; // For what comes after its end.
static uint64_t random_state;
static float spread; // Of the world's bodies, and of the places that calls name.
static uint32_t sprites[3], maps[2], sound, data;

static uint32_t choice(uint32_t count) {
    if (script_left.size == 0) {
        return (uint8_t)(random_next(&script_seed) >> 56) % count;
    }
    uint8_t byte = script_left.data[0];
    script_left = bytes_slice(script_left, 1, script_left.size - 1);
    return byte % count;
}

#define ONE_OF(type, ...) \
    ((type[]){__VA_ARGS__})[choice(sizeof((type[]){__VA_ARGS__}) / sizeof(type))]

static uint32_t below(uint32_t limit) {
    return (uint32_t)(random_next(&random_state) >> 32) % limit;
}

static float up_to(float limit) {
    return limit * (float)below(1 << 16) / (1 << 16);
}

static uint32_t add_map(int layers) {
    MapWriter writer = {.is = {MAP_SIDE, MAP_SIDE, {1, 1}}};
    for (int i = 0; i < NAMES; i++) {
        *LIST_ADD(&writer.tiles) = (MapTile){.number = 2 * i, .flags = CT_SOLID};
        map_add_property(&writer, &writer.is.properties,
                         bytes_of_string(heap_format("aaaaa%03d", i)), BYTES_OF("text"));
    }
    *LIST_ADD(&writer.objects) = (MapObject){.cell = 1, .properties = writer.is.properties};
    for (int i = 0; i < layers; i++) {
        MapLayer *layer = map_add_layer(&writer, BYTES_OF("aaaaaaab"), (Point){MAP_SIDE, MAP_SIDE},
                                        (Point){1, 1});
        layer->offset = (Point){i % 4, i % 2};
        for (int cell = 0; cell < MAP_SIDE * MAP_SIDE; cell++) {
            map_layer_cells(&writer, layer)[cell] = below(2) * below(NAMES);
        }
    }
    PackedAsset map = {0};
    map_finish(&writer, &f->assets, &map);
    return fixture_asset(f, ASSET_MAP, "MAP_TEST", buffer_bytes(&map.bytes));
}

static void make_cart(void) {
    static const uint8_t ZEROS[MIB];
    f = fixture_new();
    f->config.settings.ram_bytes = PAGES * WASM_PAGE_BYTES;
    f->config.settings.components = 256;
    sprites[0] = fixture_sprite(f, 1, 1, 1, ZEROS);
    sprites[1] = fixture_sprite(f, 9, 9, 4, ZEROS);
    sprites[2] = fixture_sprite(f, 400, 400, 1, ZEROS);
    maps[0] = add_map(1);
    maps[1] = add_map(MAP_MAX_LAYERS);
    sound = fixture_sound(f, SOUND_MAX_RATE, 1, 2, (int16_t[2]){0});
    data = fixture_asset(f, ASSET_DATA, "DAT_TEST", (Bytes){ZEROS, sizeof ZEROS});
    fixture_load(f, BYTES_OF(MODULE));
}

static void load_console(void) {
    Settings *settings = &f->cart.settings;
    settings->mode = choice(4) == 3 ? SCREEN_CELLS : SCREEN_PIXELS;
    settings->width = settings->mode == SCREEN_CELLS ? 240 : SCREEN_MAX_WIDTH;
    settings->height = settings->mode == SCREEN_CELLS ? 67 : SCREEN_MAX_HEIGHT;
    settings->entities = ONE_OF(uint32_t, 1024, 16, 256, 1024, 256, 1024, 8192, 65536);
    settings->components = settings->entities > 256 ? 8 : 256;
    settings->draws = ONE_OF(uint32_t, 8192, 1, 65536);
    Error err;
    arena_rewind(block_arena(), 0);
    ENSURE(console_load(&f->console, &f->cart, (ConsoleHost){0}, block_arena(), &err));
    f->renderer = renderer_take(block_arena(), &f->cart);
    ENSURE(arena_check(block_arena(), &err) && console_start(&f->console, 0));
}

static void declare_components(World *world) {
    Layout layouts[] = {{.name = "CtBody", .size_bytes = sizeof(Body)},
                        {.name = "CtCollider", .size_bytes = sizeof(Collider)},
                        {.name = "CtSprite", .size_bytes = sizeof(Look)}};
    for (uint32_t i = 0, address = ITEMS; i < world->set_capacity - 1; i++) {
        Layout layout = i < COUNT_OF(layouts)
                            ? layouts[i]
                            : (Layout){.name = {'a' + i / 16, 'a' + i % 16}, .size_bytes = 4};
        layout.is_watched = true;
        layout.capacity = world->pool.capacity;
        layout.address = address;
        address += layout.capacity * layout.size_bytes;
        ENSURE(!world_declare(world, &layout));
    }
}

static void *add_component(World *world, uint32_t slot, uint32_t component) {
    Set *set = &world->sets[component - 1];
    return world->vm->memory + set_address(set, (uint32_t)set_add(set, slot));
}

static void make_world(void) {
    World *world = &f->console.kit.world;
    declare_components(world);
    spread = ONE_OF(float, 0, 10, 300, 3000, 1e6F);
    const float size = ONE_OF(float, 8, 0.1F, 1, 100);
    const uint32_t sizes = ONE_OF(uint32_t, 1, 3, 24); // How many doublings of that there are.
    const uint32_t shape = choice(4);
    const uint32_t ignores = choice(2);
    const uint32_t family = choice(4);
    for (uint32_t slot = 0; slot < world->pool.capacity - 4; slot++) {
        Handle entity = world_create(world);
        float side = size * (float)(1 << below(sizes));
        *(Body *)add_component(world, slot, BODIES) =
            (Body){.x = up_to(spread), .y = up_to(spread)};
        *(Collider *)add_component(world, slot, COLLIDERS) =
            (Collider){.w = side,
                       .h = shape == 1 ? 0.1F : side,
                       .radius = shape >= 2 && below(shape - 1) == 0 ? side : 0,
                       .layers = 1 + below(2) * 2,
                       .ignores = ignores};
        add_component(world, slot, SPRITES + 1 + below(2));
        if (family == 1 && slot > 0) {
            CT(f, set_parent, entity, pool_handle(&world->pool, 0));
        } else if (family == 2 && slot > 0) {
            CT(f, set_parent, pool_handle(&world->pool, slot - 1), entity);
        }
    }
}

static void write_text(void) {
    const char *piece = ONE_OF(const char *, "a", "\n", "a ", "a\n", "今", "」", "\u0301", "\xFF",
                               "é", " ", "a\u200B", "aaaaaaaaaaaaaaa ");
    size_t size = strlen(piece);
    for (size_t i = 0; i < TEXT_BYTES; i++) {
        f->console.vm.memory[TEXT + i] = (uint8_t)piece[i % size];
    }
}

static Handle some_entity(uint32_t way) {
    const Pool *pool = &f->console.kit.world.pool;
    return way % 4 == 0 ? 0
                        : pool_handle(pool, way % 4 == 1   ? below(pool->opened)
                                            : way % 4 == 2 ? 0
                                                           : pool->opened - 1);
}

static float some_float(uint32_t way) {
    const float floats[] = {up_to(spread), 0, 1, up_to(16), up_to(700), -up_to(700), 1e6F, -1e8F};
    return floats[way % COUNT_OF(floats)];
}

static uint32_t some_number(uint32_t way) {
    const uint32_t numbers[] = {0,           1,
                                2,           3,
                                4,           8,
                                32,          200,
                                256,         5000,
                                TEXT_BYTES,  UINT32_MAX,
                                below(2),    below(MAP_SIDE),
                                below(1000), below(UINT32_MAX)};
    return numbers[way % COUNT_OF(numbers)];
}

// Fills in what a parameter of that type points at, if it is a struct that the call reads.
static bool write_struct(const char *parameter, uint32_t way, uint8_t *to) {
    float size = ((float[]){0, 8, 200, 1e8F})[way / 4 % 4];
    if (strstr(parameter, "CtProbe")) {
        float place[] = {up_to(spread), up_to(spread), size, way & 128 ? 1 : size,
                         way & 16 ? size : 0};
        put_u32(to, some_entity(way));
        memcpy(to + 4, place, sizeof place);
        put_u32(to + 4 + sizeof place, 1 + way / 32 % 4);
    } else if (strstr(parameter, "CtQuery")) {
        memcpy(to, (uint32_t[]){0, 0, SPRITES + 1, BODIES + way % 5, SPRITES + 2, 1, 2, 3}, 32);
    } else if (strstr(parameter, "CtWarp")) {
        memcpy(to, (int32_t[]){0, 0, 400, 400}, 16);
        memcpy(to + 16, (float[]){0, 0, size + 1, (float)(way % 2), -1, size + 1}, 24);
    } else if (strstr(parameter, "CtBurst")) {
        memcpy(to, &(Burst){.count = (int32_t)some_number(way)}, sizeof(Burst));
    } else {
        return false;
    }
    return true;
}

static VmSlot some_argument(const char *parameter, uint32_t way, uint32_t room) {
    uint32_t word = some_number(way);
    if (!strncmp(parameter, "float ", 6) && !strchr(parameter, '*')) {
        return (VmSlot){.F32 = some_float(way)};
    }
    if (write_struct(parameter, way, f->console.vm.memory + room)) {
        word = room;
    } else if (strchr(parameter, '*')) {
        word = way % 4 == 3 ? ITEMS : strstr(parameter, "const") ? TEXT : OUTPUT;
    } else if (strstr(parameter, "CtEntity")) {
        word = some_entity(way);
    } else if (strstr(parameter, "CtAsset")) {
        word = strstr(parameter, "map")     ? maps[way % COUNT_OF(maps)]
               : strstr(parameter, "sound") ? sound
               : strstr(parameter, "data")  ? data
                                            : sprites[way % COUNT_OF(sprites)];
    }
    return (VmSlot){.I32 = word};
}

// One call of the loop, with its arguments worked out beforehand so that that is not timed.
typedef struct {
    const HostCall *call;
    uint32_t arg_count;
    bool moves_a_body; // By a store, before the call.
    VmSlot args[VARIANTS][MOST_ARGS];
    uint32_t bodies[VARIANTS];
    float places[VARIANTS];
} Step;

static void plan_step(Step *step, uint32_t room) {
    const World *world = &f->console.kit.world;
    uint32_t number = choice(HOST_CALL_COUNT);
    step->call = &HOST_CALLS[number];
    step->arg_count = (uint32_t)strlen(step->call->params);
    step->moves_a_body = choice(4) == 1;
    for (uint32_t arg = 0; arg < MOST_ARGS; arg++) {
        uint32_t way = choice(256);
        for (uint32_t i = 0; i < VARIANTS && arg < step->arg_count; i++) {
            step->args[i][arg] =
                some_argument(PARAMETERS[number][arg], way, room + i * STRUCT_BYTES);
        }
    }
    for (uint32_t i = 0; i < VARIANTS; i++) {
        step->bodies[i] = set_address(world->builtins[BUILTIN_BODY], below(world->pool.opened));
        step->places[i] = up_to(spread);
    }
}

// It is charged as the least code that could do the same.
static void take_step(const Step *step, uint32_t round) {
    Vm *vm = &f->console.vm;
    if (step->moves_a_body) {
        put_f32(vm_bytes(vm, step->bodies[round % VARIANTS], sizeof(float)),
                step->places[round / 3 % VARIANTS]);
        vm_charge(vm, 3);
    }
    VmSlot slots[MOST_ARGS];
    memcpy(slots, step->args[round % VARIANTS], sizeof slots);
    vm_charge(vm, 1 + step->arg_count);
    step->call->call(vm, slots, &f->console);
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The console's own systems are left out, and so is what a frame costs when nothing is drawn.
static double seconds_of_tick(const Step *steps, uint32_t count, uint32_t budget) {
    Vm *vm = &f->console.vm;
    draw_list_begin(&f->console.list);
    fixture_end(f, ALPHA_ONE);
    double start = cpu_seconds();
    fixture_end(f, ALPHA_ONE);
    double blank_seconds = cpu_seconds() - start;

    vm_set_budget(vm, budget);
    start = cpu_seconds();
    for (uint32_t round = 0; vm_keep_going(vm); round++) {
        for (uint32_t i = 0; i < count && vm_keep_going(vm); i++) {
            take_step(&steps[i], round);
        }
    }
    fixture_end(f, ALPHA_ONE);
    double usual = settings_default().instructions;
    double spent = fmin(fmax((double)(budget - vm_budget_left(vm)), budget), usual);
    return (cpu_seconds() - start - blank_seconds) * usual / spent;
}

Strain strain_run(Bytes script, uint32_t budget) {
    static Step steps[MOST_CALLS];
    if (!f) {
        make_cart();
    }
    script_left = script;
    script_seed = hash_bytes(script.data, script.size, 0);
    random_state = 0;
    load_console();
    make_world();
    write_text();
    Strain strain = {0};
    Text names = TEXT_OVER(strain.calls);
    uint32_t count = 1 + choice(MOST_CALLS);
    for (uint32_t i = 0; i < count; i++) {
        plan_step(&steps[i], STRUCTS + i * VARIANTS * STRUCT_BYTES);
        text_add(&names, "%s%s", i ? ", " : "", steps[i].call->name);
    }
    strain.seconds = seconds_of_tick(steps, count, budget);
    return strain;
}
