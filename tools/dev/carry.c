#include "tools/dev/carry.h"

#include "kernel/base/hash.h"
#include "kernel/travel/machine.h"
#include "kernel/world/stored.h"
#include "tools/dev/convert.h"
#include "tools/dev/value.h"

// Passes a part of the state through its stored form, whose reader checks it against the new cart.
#define PASS(scratch, write, read)                                                  \
    ({                                                                              \
        size_t room = 0;                                                            \
        StreamOut counter = {0};                                                    \
        StreamOut *out = &counter;                                                  \
        write;                                                                      \
        size_t mark = (scratch)->used;                                              \
        uint8_t *start = arena_free_space(scratch, &room);                          \
        uint8_t *at = start;                                                        \
        StreamIn stored = {{start, counter.size_bytes}, counter.size_bytes > room}; \
        StreamIn *in = &stored;                                                     \
        if (!stored.failed) {                                                       \
            arena_keep(scratch, "reload", counter.size_bytes);                      \
            StreamOut writer = stream_into(&at);                                    \
            out = &writer;                                                          \
            write;                                                                  \
            read;                                                                   \
            arena_rewind(scratch, mark);                                            \
        }                                                                           \
        !stored.failed;                                                             \
    })

static bool carry_all_memory(Console *to, Console *from, Arena *scratch) {
    return PASS(scratch, memory_write(&from->vm, out), memory_read(&to->vm, in)) &&
           PASS(scratch, instance_write(&from->vm, out), instance_read(&to->vm, in)) &&
           PASS(scratch, world_write(&from->kit.world, out), world_read(&to->kit.world, in));
}

static void carry_set(Conversion *conversion, Set *set) {
    const Set *old = build_find_set(&conversion->from, set->layout.name);
    set->count = old ? min_u32(old->count, set->layout.capacity) : 0;
    memset(conversion->to.console->vm.memory + set->layout.address, 0,
           (size_t)set->count * set->layout.size_bytes);
    for (uint32_t place = 0; place < set->count; place++) {
        set->owners[place] =
            old->owners[place] & (OWNER_SLOT | (set->layout.is_watched ? OWNER_ARRIVED : 0));
        set->places[set->owners[place] & OWNER_SLOT] = place + 1;
        set->arrived += set->owners[place] > OWNER_SLOT;
    }
    if (old) {
        convert_items(conversion, &old->layout, &set->layout, set->count);
    }
}

// The entities replace those that cart_init has just made, and keep their handles.
static bool carry_world(Conversion *conversion, Arena *scratch) {
    World *world = &conversion->to.console->kit.world;
    World bare = conversion->from.console->kit.world;
    if (!world->vm || !bare.vm) {
        return true;
    }
    World declared = *world;
    bare.set_count = 0;
    bool ok = PASS(scratch, world_write(&bare, out), world_read(world, in));
    for (uint32_t i = 0; ok && i < declared.set_count; i++) {
        Layout layout = world->sets[i].layout;
        ENSURE(!world_declare(world, &layout));
        carry_set(conversion, &world->sets[i]);
    }
    return ok;
}

static bool carry_declared(Console *to, Console *from, Arena *scratch, Text *why_not) {
    static Conversion conversion;
    conversion.from.console = from;
    conversion.to.console = to;
    conversion.lost = NULL;
    kept_read(&conversion.from.kept, from);
    kept_read(&conversion.to.kept, to);
    bool ok = carry_world(&conversion, scratch);
    const KeptList *list = &conversion.to.kept;
    for (const Kept *kept = list->all; kept < list->all + list->count; kept++) {
        const Layout *old = kept_find(&conversion.from.kept, kept->name);
        if (old) {
            convert_items(&conversion, old, &kept->layout,
                          min_u32(old->capacity, kept->layout.capacity));
        }
    }
    if (conversion.lost) {
        text_add(why_not, "the ");
        text_add_printable(why_not, bytes_of_string(conversion.lost));
        text_add(why_not, " is gone");
    }
    return ok && !conversion.lost;
}

// The index in the new cart of one of the old cart's assets, or -1.
static int same_asset(const Console *to, const Console *from, uint32_t index) {
    return index < asset_count(from->cart) ? asset_find(to->cart, asset_at(from->cart, index).id)
                                           : -1;
}

// A map whose shape or tiles have changed shows as it now is.
static void carry_tiles(Console *to, const Console *from) {
    for (uint32_t i = 0; i < asset_count(from->cart); i++) {
        int index = asset_at(from->cart, i).kind == ASSET_MAP ? same_asset(to, from, i) : -1;
        if (index < 0 || asset_at(to->cart, (uint32_t)index).kind != ASSET_MAP) {
            continue;
        }
        Map packed = map_of(asset_at(from->cart, i).bytes);
        Map played = tiles_map(&from->kit.tiles, from->cart, i);
        Map fresh = map_of(asset_at(to->cart, (uint32_t)index).bytes);
        if (fresh.is.columns != packed.is.columns || fresh.is.cell_count != packed.is.cell_count ||
            fresh.is.tile_count != packed.is.tile_count) {
            continue;
        }
        tiles_reset(&to->kit.tiles, (uint32_t)index);
        for (uint32_t place = 0;
             played.cell_table != packed.cell_table && place < fresh.is.cell_count; place++) {
            if (map_cell(&played, place) != map_cell(&packed, place) &&
                map_cell(&fresh, place) == map_cell(&packed, place)) {
                tiles_set(&to->kit.tiles, (uint32_t)index, place, map_cell(&played, place));
            }
        }
    }
}

// A sound that has changed plays from its start, and one that has gone stops.
static void carry_voices(Console *to, const Console *from, Arena *scratch) {
    static Voices voices;
    PoolSlot slots[VOICE_COUNT];
    voices = from->voices;
    voices.pool.slots = memcpy(slots, from->voices.pool.slots, sizeof slots);
    for (uint32_t slot = 0; slot < VOICE_COUNT; slot++) {
        Voice *voice = &voices.voices[slot];
        if (!pool_handle(&voices.pool, slot) || voice->started.kind == SOUND_TONE) {
            continue;
        }
        int index = same_asset(to, from, voice->started.asset);
        if (index < 0) {
            pool_release(&voices.pool, pool_handle(&voices.pool, slot));
        } else if (!bytes_equal(asset_at(to->cart, (uint32_t)index).bytes,
                                asset_at(from->cart, voice->started.asset).bytes)) {
            voice->place = 0;
        }
        voice->started.asset = (uint32_t)index;
    }
    if (!PASS(scratch, voices_write(&voices, out), voices_read(&to->voices, to->cart, in))) {
        voices_read(&to->voices, to->cart, &(StreamIn){0});
    }
}

// Only the colours that the game had changed.
static void carry_palette(Console *to, const Console *from) {
    Bytes packed = from->cart->palette;
    for (uint32_t i = 0; i < COUNT_OF(to->list.palette); i++) {
        const uint8_t *rgb = 3 * i < packed.size ? packed.data + 3 * i : (const uint8_t[3]){0};
        if (from->list.palette[i] != (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2])) {
            to->list.palette[i] = from->list.palette[i];
        }
    }
}

bool carry_over(Console *to, Console *from, Arena *scratch, Text *why_not) {
    const Settings *old = &from->cart->settings;
    const Settings *fresh = &to->cart->settings;
    if (old->entities != fresh->entities || old->tick_rate != fresh->tick_rate) {
        text_add(why_not, "`%s` has changed",
                 old->entities != fresh->entities ? "entities" : "tick_rate");
        return false;
    }
    bool has_same_code = bytes_equal(from->cart->code, to->cart->code) &&
                         old->ram_bytes == fresh->ram_bytes && old->components == fresh->components;
    if (has_same_code ? !carry_all_memory(to, from, scratch)
                      : !carry_declared(to, from, scratch, why_not)) {
        text_add(why_not, "%s", why_not->length ? "" : "there is no room to move it");
        return false;
    }
    if (!PASS(scratch, particles_write(&from->kit.particles, out),
              particles_read(&to->kit.particles, in))) {
        to->kit.particles.count = 0;
    }
    carry_tiles(to, from);
    carry_voices(to, from, scratch);
    carry_palette(to, from);
    memcpy(to->list.motion.cameras, from->list.motion.cameras, sizeof to->list.motion.cameras);
    to->ticks = from->ticks;
    to->random = from->random;
    to->input = from->input;
    to->text_input = from->text_input && has_same_code;
    return true;
}

// A sum, so that the order of the fields does not count.
static uint64_t digest_items(const Console *console, const Layout *layout, uint32_t count) {
    uint64_t sum = 0;
    for (const Field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        for (size_t item = 0; item < count && !field_is_reference(field); item++) {
            const uint8_t *at =
                console->vm.memory + layout->address + item * layout->size_bytes + field->offset;
            size_t size = (size_t)field->size_bytes * field->count;
            while (size > 0 && !at[size - 1]) {
                size--;
            }
            sum += size ? hash_bytes(at, size, item) : 0;
        }
    }
    return sum;
}

uint64_t carry_digest(const Console *console) {
    static KeptList kept;
    const World *world = &console->kit.world;
    uint64_t sum = hash_bytes(
        &world->bounds, world->vm && world->bounds.right < SHAPE_LIMIT ? sizeof world->bounds : 0,
        world->pool.live);
    kept_read(&kept, console);
    for (uint32_t i = 0; i < kept.count; i++) {
        sum += digest_items(console, &kept.all[i].layout, kept.all[i].layout.capacity);
    }
    for (const Set *set = world->sets; set < world->sets + world->set_count; set++) {
        sum += digest_items(console, &set->layout, set->count) + set->count;
    }
    return sum;
}
