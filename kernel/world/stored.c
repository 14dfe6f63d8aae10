#include "kernel/world/stored.h"

#include "kernel/world/family.h"

enum { LAYOUT_HEAD_BYTES = offsetof(Layout, fields), SHOWN = 1 << 16 };

static bool is_untouched(const World *world) {
    Area none = NO_BOUNDS;
    return !world->vm ||
           (!world->pool.opened && !world->set_count && !world->scope && !world->is_paused &&
            bytes_equal((Bytes){(const uint8_t *)&world->bounds, sizeof none},
                        (Bytes){(const uint8_t *)&none, sizeof none}));
}

// Parents come before their children, which lets the reader rule out a cycle in one step.
static void write_families(const World *world, StreamOut *out) {
    stream_put_u32(out, world->child_count);
    for (uint32_t root = 0; world->child_count && root < world->pool.opened; root++) {
        int slot = world->families[root].parent ? -1 : family_next_descendant(world, root, root);
        for (; slot >= 0; slot = family_next_descendant(world, root, (uint32_t)slot)) {
            const Family *family = &world->families[slot];
            stream_put_u32(out, (uint32_t)slot);
            stream_put_u32(out, family->parent - 1);
            stream_put(out, &family->offset, sizeof(Vec));
            stream_put(out, &family->placed, sizeof(Vec));
        }
    }
}

void world_write(const World *world, StreamOut *out) {
    if (is_untouched(world)) {
        return;
    }
    stream_put(out, &world->bounds, sizeof world->bounds);
    stream_put_u32(out, world->scope);
    stream_put_u32(out, world->is_paused);
    pool_write(&world->pool, out);
    for (uint32_t slot = 0; slot < world->pool.opened; slot++) {
        const Entity *e = &world->entities[slot];
        Point at = e->was_shown ? e->shown_at : (Point){0, 0};
        const int32_t fields[] = {e->scope | (e->was_shown ? SHOWN : 0), at.x, at.y};
        stream_put(out, fields, sizeof fields);
    }
    write_families(world, out);
    for (const Set *set = world->sets; set < world->sets + world->set_count; set++) {
        stream_put(out, &set->layout, LAYOUT_HEAD_BYTES + set->layout.field_count * sizeof(Field));
        stream_put_u32(out, set->count);
        stream_put(out, set->owners, set->count * sizeof *set->owners);
    }
}

static void clear(World *world) {
    uint32_t opened = world->pool.opened;
    for (uint32_t i = 0; i < world->set_count; i++) {
        memset(world->sets[i].places, 0, opened * sizeof(uint32_t));
    }
    memset(world->entities, 0, opened * sizeof(Entity));
    if (world->child_count) {
        memset(world->families, 0, opened * sizeof(Family));
    }
    memset(world->builtins, 0, sizeof world->builtins);
    pool_clear(&world->pool);
    world->child_count = world->doomed_count = world->set_count = world->scope = 0;
    world->is_paused = false;
    world->bounds = NO_BOUNDS;
}

static bool is_live(const World *world, uint32_t slot) {
    return pool_handle(&world->pool, slot) != 0;
}

static void read_entity(Entity *entity, StreamIn *in) {
    const int32_t limit = COORD_LIMIT << SUBPIXEL_BITS;
    uint32_t flags = stream_get_up_to(in, 2 * SHOWN - 1);
    Point at;
    stream_get(in, &at, sizeof at);
    if (stream_require(in, at.x >= -limit && at.x <= limit && at.y >= -limit && at.y <= limit)) {
        *entity = (Entity){at, (uint16_t)flags, flags & SHOWN, false};
    }
}

static void read_family(World *world, StreamIn *in) {
    uint32_t child = stream_get_u32(in);
    uint32_t parent = stream_get_u32(in);
    if (stream_require(in, is_live(world, child) && is_live(world, parent) && child != parent &&
                               !world->families[child].parent &&
                               !world->families[child].first_child)) {
        family_join(world, child, parent);
        stream_get(in, &world->families[child].offset, sizeof(Vec));
        stream_get(in, &world->families[child].placed, sizeof(Vec));
    }
}

static void read_set(World *world, StreamIn *in) {
    Layout layout = {0};
    stream_get(in, &layout, LAYOUT_HEAD_BYTES);
    stream_get(in, layout.fields, min_u32(layout.field_count, SET_MAX_FIELDS) * sizeof(Field));
    if (in->failed || !stream_require(in, world->set_count < world->set_capacity &&
                                              !world_declare(world, &layout))) {
        return;
    }
    Set *set = &world->sets[world->set_count - 1];
    for (uint32_t count = stream_get_up_to(in, layout.capacity); set->count < count;) {
        uint32_t owner = stream_get_u32(in);
        uint32_t slot = owner & ~OWNER_ARRIVED;
        if (!stream_require(in, is_live(world, slot) && !set->places[slot])) {
            return;
        }
        set->owners[set->count] = owner;
        set->places[slot] = ++set->count;
        set->arrived += owner != slot;
    }
}

void world_read(World *world, StreamIn *in) {
    if (world->vm) {
        clear(world);
    }
    if (!stream_has_more(in) || !stream_require(in, world->vm)) {
        return;
    }
    stream_get(in, &world->bounds, sizeof world->bounds);
    world->scope = (uint16_t)stream_get_up_to(in, UINT16_MAX);
    world->is_paused = stream_get_up_to(in, 1);
    pool_read(&world->pool, in);
    for (uint32_t slot = 0; slot < world->pool.opened; slot++) {
        read_entity(&world->entities[slot], in);
    }
    for (uint32_t left = stream_get_up_to(in, world->pool.live); left > 0 && !in->failed; left--) {
        read_family(world, in);
    }
    while (stream_has_more(in)) {
        read_set(world, in);
    }
}
