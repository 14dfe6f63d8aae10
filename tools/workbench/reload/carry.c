#include "tools/workbench/reload/carry.h"

#include "kernel/base/hash.h"
#include "kernel/history/machine.h"
#include "kernel/world/stored.h"
#include "tools/workbench/reload/carry_assets.h"
#include "tools/workbench/reload/convert.h"
#include "tools/workbench/reload/pass.h"
#include "tools/workbench/state/value.h"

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
        convert_items(conversion, old->layout.name, &old->layout, &set->layout, set->count);
    }
}

static void name_lost_components(const Conversion *conversion) {
    const World *world = &conversion->from.console->kit.world;
    for (uint32_t place = 0; place < world->set_count; place++) {
        const Set *old = &world->sets[place];
        const Set *set =
            build_find_set(&conversion->to, conversion->from.components.all[place].name);
        uint32_t carried = set ? set->count : 0;
        if (carried < old->count) {
            losses_add(conversion->losses, "%u of the component %s", old->count - carried,
                       old->layout.name);
        }
    }
}

static void name_lost_states(const Conversion *conversion) {
    const DeclaredList *list = &conversion->from.declared;
    for (const Declared *kept = list->all; kept < list->all + list->count; kept++) {
        if (!strchr(kept->name, ' ') && !declared_find(&conversion->to.declared, kept->name)) {
            losses_add(conversion->losses, "the state %s", kept->name);
        }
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

static bool carry_declared(Console *to, Console *from, Arena *scratch, Text *why_not,
                           Losses *losses) {
    size_t mark = scratch->used;
    Conversion *conversion = ARENA_ARRAY(scratch, "reload", Conversion, 1);
    if (!conversion) {
        return false;
    }
    conversion_begin(conversion, to, from, losses);
    bool ok = carry_world(conversion, scratch);
    const DeclaredList *list = &conversion->to.declared;
    for (const Declared *kept = list->all; kept < list->all + list->count; kept++) {
        const Layout *old = declared_find(&conversion->from.declared, kept->name);
        if (old) {
            convert_items(conversion, kept->name, old, &kept->layout,
                          min_u32(old->capacity, kept->layout.capacity));
        }
    }
    name_lost_states(conversion);
    name_lost_components(conversion);
    if (conversion->lost) {
        text_add(why_not, "the ");
        text_add_printable(why_not, bytes_of_string(conversion->lost));
        text_add(why_not, " is gone");
    }
    ok &= !conversion->lost;
    arena_rewind(scratch, mark);
    return ok;
}

bool carry_over(Console *to, Console *from, Arena *scratch, Text *why_not, Losses *losses) {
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
                      : !carry_declared(to, from, scratch, why_not, losses)) {
        text_add(why_not, "%s", why_not->length ? "" : "there is no room to move it");
        return false;
    }
    if (!PASS(scratch, particles_write(&from->kit.particles, out),
              particles_read(&to->kit.particles, in))) {
        to->kit.particles.count = 0;
        losses_add(losses, "the particles");
    }
    carry_assets(to, from, scratch, losses);
    memcpy(to->list.motion.zoomed, from->list.motion.zoomed, sizeof to->list.motion.zoomed);
    memcpy(to->list.motion.placed, from->list.motion.placed, sizeof to->list.motion.placed);
    console_set_viewer(to, console_viewer(from));
    to->ticks = from->ticks;
    to->random = from->random;
    to->input = from->input;
    to->seats = from->seats;
    to->seats.typing = has_same_code ? from->seats.typing : 0;
    to->hides_cursor = from->hides_cursor;
    voices_damp(&to->voices, from->voices.damping);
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

uint64_t carry_digest(const Console *console, Arena *scratch) {
    DeclaredList *kept = ARENA_ARRAY(scratch, "reload", DeclaredList, 1);
    if (!kept) {
        return 0;
    }
    const World *world = &console->kit.world;
    uint64_t sum = hash_bytes(
        &world->bounds, world->vm && world->bounds.right < SHAPE_LIMIT ? sizeof world->bounds : 0,
        world->pool.live);
    declared_read(kept, console);
    for (uint32_t i = 0; i < kept->count; i++) {
        sum += digest_items(console, &kept->all[i].layout, kept->all[i].layout.capacity);
    }
    for (uint32_t place = 0; place < world->set_count; place++) {
        const Set *set = &world->sets[place];
        sum += digest_items(console, &set->layout, set->count) + set->count;
    }
    return sum;
}
