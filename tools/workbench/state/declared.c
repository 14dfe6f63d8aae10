#include "tools/workbench/state/declared.h"

#include "tools/workbench/state/value.h"

enum { KEPT_NAME, KEPT_LAYOUT, KEPT_ADDRESS, KEPT_COUNT, KEPT_NEXT, KEPT_WORDS };

// The export returns a constant, which is read rather than run: no code may run between ticks.
static uint32_t head_address(const Module *module) {
    enum { NO_LOCALS = 0, I32_CONST = 0x41, LEB_BYTES = 5 };
    const Export *entry = module_export(module, BYTES_OF("cart_kept"), EXTERN_FUNCTION);
    Bytes body = entry ? module->functions[entry->index].body : BYTES_OF("");
    uint32_t address = 0;
    for (uint32_t i = 0; i < LEB_BYTES && i + 2 < body.size && body.data[0] == NO_LOCALS &&
                         body.data[1] == I32_CONST;
         i++) {
        address |= (body.data[i + 2] & 0x7FU) << 7 * i;
        if (body.data[i + 2] < 0x80) {
            return address;
        }
    }
    return 0;
}

static bool is_sound(const Layout *layout, Vm *vm) {
    bool ok = layout->field_count <= SET_MAX_FIELDS && layout->capacity > 0 &&
              (layout->size_bytes || layout->capacity == 1) &&
              vm_bytes(vm, layout->address, (uint64_t)layout->size_bytes * layout->capacity);
    for (uint32_t i = 0; ok && i < layout->field_count; i++) {
        Field field = layout->fields[i];
        field.type = field_is_reference(&field) ? CT_FIELD_ENTITY : field.type;
        ok = field_is_valid(&field, layout->size_bytes);
    }
    return ok;
}

void declared_read(DeclaredList *list, const Console *console) {
    Vm reader = console->vm; // A bad address leaves a trap in it.
    uint32_t words[KEPT_WORDS] = {0};
    uint32_t head = head_address(&console->module);
    uint64_t total_bytes = 0;
    list->count = 0;
    if (!head || !vm_read_words(&reader, head, &words[KEPT_NEXT], 1)) {
        return;
    }
    for (int i = 0; i < DECLARED_MOST && words[KEPT_NEXT] &&
                    vm_read_words(&reader, words[KEPT_NEXT], words, KEPT_WORDS);
         i++) {
        Declared *kept = &list->all[list->count];
        *kept =
            (Declared){.layout = {.address = words[KEPT_ADDRESS], .capacity = words[KEPT_COUNT]}};
        if (vm_read_name(&reader, words[KEPT_NAME], kept->name, DECLARED_NAME_BYTES - 1) &&
            (!words[KEPT_LAYOUT] || layout_read(&kept->layout, &reader, words[KEPT_LAYOUT])) &&
            is_sound(&kept->layout, &reader)) {
            total_bytes += (uint64_t)kept->layout.size_bytes * kept->layout.capacity;
            list->count += total_bytes <= reader.memory_size;
        }
    }
}

// Fields that overlapped or nested for ever could make endless work.
bool declared_read_nested(Layout *layout, const Console *console, const Field *field,
                          uint32_t address, int depth) {
    enum { MOST_DEPTH = 16 };
    Vm reader = console->vm;
    *layout = (Layout){.address = address, .capacity = field->count};
    if (!field_is_struct(field) || depth > MOST_DEPTH ||
        !layout_read(layout, &reader, field->type) || layout->size_bytes != field->size_bytes ||
        !is_sound(layout, &reader)) {
        return false;
    }
    uint64_t total_bytes = 0;
    for (uint32_t i = 0; i < layout->field_count; i++) {
        total_bytes += (uint64_t)layout->fields[i].size_bytes * layout->fields[i].count;
    }
    return total_bytes <= layout->size_bytes;
}

const Layout *declared_find(const DeclaredList *list, const char *name) {
    for (const Declared *kept = list->all; kept < list->all + list->count; kept++) {
        if (!strcmp(kept->name, name)) {
            return &kept->layout;
        }
    }
    return NULL;
}

void declared_read_components(DeclaredList *list, const Console *console) {
    const World *world = &console->kit.world;
    list->count = min_u32(world->set_count, DECLARED_MOST);
    for (uint32_t i = 0; i < list->count; i++) {
        list->all[i] = (Declared){.layout = world->sets[i].layout};
        memcpy(list->all[i].name, world->sets[i].layout.name, NAME_BYTES);
    }
}

// With no fields, there is nothing to know a struct by.
static bool have_same_fields(const Layout *a, const Layout *b) {
    bool same = a->field_count == b->field_count && a->field_count > 0;
    for (uint32_t i = 0; same && i < a->field_count; i++) {
        same = !strcmp(a->fields[i].name, b->fields[i].name) &&
               min_u32(a->fields[i].type, CT_FIELD_STRUCT) ==
                   min_u32(b->fields[i].type, CT_FIELD_STRUCT);
    }
    return same;
}

// The only one in `list` that has these fields and a name which `other` lacks, or NULL.
static const Declared *lone_newcomer(const DeclaredList *list, const DeclaredList *other,
                                     const Layout *like) {
    const Declared *found = NULL;
    int count = 0;
    for (const Declared *kept = list->all; kept < list->all + list->count; kept++) {
        if (!strchr(kept->name, ' ') && have_same_fields(&kept->layout, like) &&
            !declared_find(other, kept->name)) {
            found = kept;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

void declared_follow_renames(DeclaredList *old, const DeclaredList *fresh) {
    for (Declared *kept = old->all; kept < old->all + old->count; kept++) {
        const Declared *renamed = lone_newcomer(fresh, old, &kept->layout);
        if (renamed && lone_newcomer(old, fresh, &kept->layout) == kept) {
            memcpy(kept->name, renamed->name, sizeof kept->name);
        }
    }
}
