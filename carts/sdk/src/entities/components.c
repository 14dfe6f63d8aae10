#include <string.h>

#include "../core/kit.h"

CtKind *ct_first_kind;

void ct_declare_kind(CtKind *kind, const char *definition) {
    static CtKind **last = &ct_first_kind;
    if (ct_is_redeclared(&kind->definition, definition, kind->layout->name)) {
        return;
    }
    kind->capacity = smaller(larger(kind->capacity, 0), ct_entity_limit());
    kind->items =
        ct_reserve((uint64_t)kind->layout->size * (kind->capacity + 1), kind->layout->name);
    kind->id = ct_declare(kind->layout, kind->items, kind->capacity, kind->hooks != NULL);
    *last = kind;
    last = &kind->next;
}

void *ct_stand_in(const CtKind *kind) {
    size_t size = kind->layout->size;
    return memset(kind->items + size * kind->capacity, 0, size);
}

void *ct_add_bytes(CtEntity entity, CtKind *kind, const void *value) {
    const CtHooks *hooks = kind->hooks;
    if (hooks && hooks->detach && ct_alive(entity) &&
        ct_component_find(entity, kind->id, CT_FIND_UNANNOUNCED)) {
        hooks->detach(entity);
    }
    void *item = ct_component_add(entity, kind->id);
    bool is_added = item != NULL;
    item = memcpy(is_added ? item : ct_stand_in(kind), value, kind->layout->size);
    if (is_added && hooks && hooks->attach) {
        hooks->attach(entity);
    }
    return item;
}
