#include "../core/kit.h"

CT_DESCRIBE_(CtCollider, (float, w), (float, h), (float, radius), (float, x), (float, y),
             (uint32_t, layers), (uint32_t, ignores));
CT_DEFINE_KIND_(CtCollider, INT32_MAX, "");

uint32_t ct_pair_loops;

bool ct_warn_of_nested_pairs(void) {
    WARN_ONCE(
        "a CT_EACH_PAIR ran inside another, which ended the outer one. Use CT_EACH_TOUCHING there.");
    return false;
}

static CtEntity first_found(const CtProbe *probe) {
    CtEntity found = 0;
    ct_first_overlaps(probe, 0, &found, 1);
    return found;
}

CtEntity ct_touching(CtEntity entity, uint32_t mask) {
    return entity ? first_found(&(CtProbe){.entity = entity, .mask = mask}) : 0;
}

CtEntity ct_entity_at(float x, float y, uint32_t mask) {
    return first_found(&(CtProbe){.x = x, .y = y, .mask = mask});
}

CtEntity ct_search_next(CtSearch *search) {
    enum { BATCH = sizeof search->found / sizeof *search->found };
    if (!search->last) {
        search->count = ct_overlaps(&search->probe, 0, search->found, BATCH);
        search->left = search->count;
    }
    // `left` keeps what the loop itself spawns from making it endless.
    while (search->left > 0) {
        if (search->next == BATCH) {
            search->count = ct_first_overlaps(&search->probe, search->last, search->found, BATCH);
            search->next = 0;
        }
        if (search->next == search->count) {
            break;
        }
        search->left--;
        search->last = search->found[search->next++];
        if (ct_alive(search->last)) {
            return search->last;
        }
    }
    return 0;
}
