#include "tools/dev/convert.h"

#include "tools/dev/value.h"

Set *build_find_set(const Build *build, const char *name) {
    const World *world = &build->console->kit.world;
    for (uint32_t i = 0; i < world->set_count; i++) {
        if (!strcmp(world->sets[i].layout.name, name)) {
            return &world->sets[i];
        }
    }
    return NULL;
}

static const Field *find_field(const Layout *layout, const char *name) {
    for (const Field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        if (!strcmp(field->name, name)) {
            return field;
        }
    }
    return NULL;
}

// A function pointer is a place in the first table.
static Bytes function_name(const Console *console, uint32_t pointer) {
    const VmTable *table = &console->vm.tables[0];
    uint32_t entry = pointer < table->size ? table->entries[pointer] : 0;
    return entry - 1 < console->module.function_count ? console->module.functions[entry - 1].name
                                                      : BYTES_OF("");
}

// Static functions may share a name. The second of the old ones is then the second of the new.
static uint32_t map_function(const Conversion *c, uint32_t pointer) {
    Bytes name = function_name(c->from.console, pointer);
    uint32_t earlier = 0;
    for (uint32_t i = 0; name.size && i < pointer; i++) {
        earlier += bytes_equal(function_name(c->from.console, i), name);
    }
    for (uint32_t i = 0; name.size && i < c->to.console->vm.tables[0].size; i++) {
        if (bytes_equal(function_name(c->to.console, i), name) && earlier-- == 0) {
            return i;
        }
    }
    return 0;
}

static bool holds(const Layout *layout, uint32_t address) {
    return address == layout->address ||
           address - layout->address < (uint64_t)layout->size_bytes * layout->capacity;
}

// The same element of the field of the same name and type, or zero.
static uint32_t map_within(const Layout *from, const Layout *to, uint32_t address) {
    if (!to || from->size_bytes == 0) {
        return to ? to->address : 0;
    }
    uint32_t item = (address - from->address) / from->size_bytes;
    uint32_t offset = (address - from->address) % from->size_bytes;
    for (const Field *old = from->fields; old < from->fields + from->field_count; old++) {
        const Field *new = find_field(to, old->name);
        uint32_t within = offset - old->offset;
        if (new &&new->type == old->type &&new->size_bytes == old->size_bytes &&
            item < to->capacity &&within < min_u32(old->count, new->count) * old->size_bytes) {
            return to->address + item * to->size_bytes + new->offset + within;
        }
    }
    return 0;
}

static uint32_t map_pointer(Conversion *c, uint32_t address, bool is_needed) {
    for (const Kept *kept = c->from.kept.all; kept < c->from.kept.all + c->from.kept.count;
         kept++) {
        if (holds(&kept->layout, address)) {
            uint32_t mapped =
                map_within(&kept->layout, kept_find(&c->to.kept, kept->name), address);
            c->lost = is_needed && !mapped ? kept->name : c->lost;
            return mapped;
        }
    }
    const World *world = &c->from.console->kit.world;
    for (const Set *set = world->sets; set < world->sets + world->set_count; set++) {
        const Set *new = build_find_set(&c->to, set->layout.name);
        if (new &&holds(&set->layout, address)) {
            return map_within(&set->layout, &new->layout, address);
        }
    }
    c->lost = is_needed ? "scene or context that was not declared by its macro" : c->lost;
    return 0;
}

static void convert_element(Conversion *c, const Field *old, const uint8_t *from, const Field *new,
                            uint8_t *to) {
    if (old->type == new->type && field_is_reference(new)) {
        uint32_t was = get_u32(from);
        put_u32(to, !was                          ? 0
                    : new->type == FIELD_FUNCTION ? map_function(c, was)
                                                  : map_pointer(c, was, new->type == FIELD_NEEDED));
    } else if (old->type == new->type && old->size_bytes == new->size_bytes) {
        memcpy(to, from, new->size_bytes);
    } else if (field_is_number(old) && field_is_number(new)) {
        value_set(new, to, value_get(old, from));
    }
}

void convert_items(Conversion *conversion, const Layout *from, const Layout *to, uint32_t count) {
    for (const Field *new = to->fields; new < to->fields + to->field_count; new ++) {
        const Field *old = find_field(from, new->name);
        for (size_t item = 0; old && item < count; item++) {
            const uint8_t *source = conversion->from.console->vm.memory + from->address +
                                    item * from->size_bytes + old->offset;
            uint8_t *target = conversion->to.console->vm.memory + to->address +
                              item * to->size_bytes + new->offset;
            for (size_t i = 0; i < min_u32(old->count, new->count); i++) {
                convert_element(conversion, old, source + i * old->size_bytes, new,
                                target + i * new->size_bytes);
            }
            // Text that is cut short still ends.
            if (new->type == CT_FIELD_TEXT &&new->count > 1 && new->count < old->count) {
                target[new->count - 1] = '\0';
            }
        }
    }
}
