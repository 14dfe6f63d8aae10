#include "tools/workbench/reload/convert.h"

#include "tools/text/words.h"
#include "tools/workbench/state/value.h"

static void build_read(Build *build, Console *console) {
    build->console = console;
    declared_read(&build->declared, console);
    declared_read_components(&build->components, console);
}

void conversion_begin(Conversion *conversion, Console *to, Console *from, Losses *losses) {
    conversion->lost = NULL;
    conversion->depth = 0;
    conversion->losses = losses;
    build_read(&conversion->from, from);
    build_read(&conversion->to, to);
    declared_follow_renames(&conversion->from.declared, &conversion->to.declared);
    declared_follow_renames(&conversion->from.components, &conversion->to.components);
}

Set *build_find_set(const Build *build, const char *name) {
    for (uint32_t i = 0; i < build->components.count; i++) {
        if (!strcmp(build->components.all[i].name, name)) {
            return &build->console->kit.world.sets[i];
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
    losses_add(c->losses, "the function %.*s", WORD_ARGS(name));
    return 0;
}

static bool holds(const Layout *layout, uint32_t address) {
    return address == layout->address ||
           address - layout->address < (uint64_t)layout->size_bytes * layout->capacity;
}

// The same element of the field of the same name and type, or zero.
static uint32_t map_within(const Conversion *c, const Layout *from, const Layout *to,
                           uint32_t address, int depth) {
    if (!to || from->size_bytes == 0) {
        return to ? to->address : 0;
    }
    uint32_t item = (address - from->address) / from->size_bytes;
    uint32_t offset = (address - from->address) % from->size_bytes;
    for (const Field *old = from->fields; old < from->fields + from->field_count; old++) {
        const Field *fresh = find_field(to, old->name);
        uint32_t within = offset - old->offset;
        Layout inner[2];
        if (fresh && item < to->capacity && within < old->count * old->size_bytes &&
            declared_read_nested(&inner[0], c->from.console, old, address - within, depth) &&
            declared_read_nested(&inner[1], c->to.console, fresh,
                                 to->address + item * to->size_bytes + fresh->offset, depth)) {
            return map_within(c, &inner[0], &inner[1], address, depth + 1);
        }
        if (fresh && fresh->type == old->type && fresh->size_bytes == old->size_bytes &&
            item < to->capacity && within < min_u32(old->count, fresh->count) * old->size_bytes) {
            return to->address + item * to->size_bytes + fresh->offset + within;
        }
    }
    return 0;
}

static uint32_t map_pointer(Conversion *c, uint32_t address, bool is_needed) {
    for (const Declared *kept = c->from.declared.all;
         kept < c->from.declared.all + c->from.declared.count; kept++) {
        if (holds(&kept->layout, address)) {
            uint32_t mapped = map_within(c, &kept->layout,
                                         declared_find(&c->to.declared, kept->name), address, 0);
            c->lost = is_needed && !mapped ? kept->name : c->lost;
            return mapped;
        }
    }
    const DeclaredList *sets = &c->from.components;
    for (const Declared *set = sets->all; set < sets->all + sets->count; set++) {
        const Set *fresh = build_find_set(&c->to, set->name);
        if (fresh && holds(&set->layout, address)) {
            return map_within(c, &set->layout, &fresh->layout, address, 0);
        }
    }
    c->lost = is_needed ? "scene or context that was not declared by its macro" : c->lost;
    return 0;
}

static void convert_element(Conversion *c, const Field *old, const uint8_t *from,
                            const Field *fresh, uint8_t *to) {
    if (old->type == fresh->type && field_is_reference(fresh)) {
        uint32_t was = get_u32(from);
        put_u32(to, !was ? 0
                    : fresh->type == FIELD_FUNCTION
                        ? map_function(c, was)
                        : map_pointer(c, was, fresh->type == FIELD_NEEDED));
    } else if (old->type == fresh->type && old->size_bytes == fresh->size_bytes) {
        memcpy(to, from, fresh->size_bytes);
    } else if (field_is_number(old) && field_is_number(fresh)) {
        value_set(fresh, to, value_get(old, from));
    }
}

// How many of a field's first elements have a place in the new layout.
static uint32_t elements_carried(const Field *old, const Field *fresh) {
    bool converts = fresh && ((old->type == fresh->type && old->size_bytes == fresh->size_bytes) ||
                              (field_is_number(old) && field_is_number(fresh)) ||
                              (field_is_struct(old) && field_is_struct(fresh)));
    return converts ? min_u32(old->count, fresh->count) : 0;
}

// Zeros are no loss.
static void name_lost_fields(const Conversion *c, const char *name, const Layout *from,
                             const Layout *to, uint32_t count) {
    for (const Field *old = from->fields; old < from->fields + from->field_count; old++) {
        size_t carried = (size_t)elements_carried(old, find_field(to, old->name)) * old->size_bytes;
        size_t size = (size_t)old->count * old->size_bytes;
        bool is_lost = false;
        for (size_t item = 0; item < count && carried < size && !is_lost; item++) {
            const uint8_t *bytes =
                c->from.console->vm.memory + from->address + item * from->size_bytes + old->offset;
            for (size_t i = carried; i < size; i++) {
                is_lost |= bytes[i] != 0;
            }
        }
        if (is_lost) {
            losses_add(c->losses, "%s%s.%s", carried ? "the end of " : "", name, old->name);
        }
    }
}

static void convert_nested(Conversion *c, const char *name, const Field *old, uint32_t source,
                           const Field *fresh, uint32_t target) {
    Layout from;
    Layout to;
    if (declared_read_nested(&from, c->from.console, old, source, c->depth) &&
        declared_read_nested(&to, c->to.console, fresh, target, c->depth)) {
        char buffer[DECLARED_NAME_BYTES];
        Text path = TEXT_OVER(buffer);
        text_add(&path, "%s.%s", name, old->name);
        c->depth++;
        convert_items(c, buffer, &from, &to, min_u32(old->count, fresh->count));
        c->depth--;
    }
}

void convert_items(Conversion *conversion, const char *name, const Layout *from, const Layout *to,
                   uint32_t count) {
    name_lost_fields(conversion, name, from, to, count);
    for (const Field *fresh = to->fields; fresh < to->fields + to->field_count; fresh++) {
        const Field *old = find_field(from, fresh->name);
        for (uint32_t item = 0; old && item < count; item++) {
            uint32_t source_at = from->address + item * from->size_bytes + old->offset;
            uint32_t target_at = to->address + item * to->size_bytes + fresh->offset;
            if (field_is_struct(fresh)) {
                convert_nested(conversion, name, old, source_at, fresh, target_at);
                continue;
            }
            const uint8_t *source = conversion->from.console->vm.memory + source_at;
            uint8_t *target = conversion->to.console->vm.memory + target_at;
            for (size_t i = 0; i < min_u32(old->count, fresh->count); i++) {
                convert_element(conversion, old, source + i * old->size_bytes, fresh,
                                target + i * fresh->size_bytes);
            }
            // Text that is cut short still ends.
            if (fresh->type == CT_FIELD_TEXT && fresh->count > 1 && fresh->count < old->count) {
                target[fresh->count - 1] = '\0';
            }
        }
    }
}
