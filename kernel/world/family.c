#include "kernel/world/family.h"

#include "kernel/base/number.h"

int family_next_child(const World *world, uint32_t parent, int after) {
    uint32_t first = world->families[parent].first_child;
    uint32_t next = after < 0 ? first : world->families[after].next;
    return after >= 0 && next == first ? -1 : (int)next - 1;
}

int family_next_descendant(const World *world, uint32_t root, uint32_t slot) {
    int next = family_next_child(world, slot, -1);
    while (next < 0 && slot != root) {
        uint32_t parent = (uint32_t)family_parent(world, slot);
        next = family_next_child(world, parent, (int)slot);
        slot = parent;
    }
    return next;
}

void family_leave(World *world, uint32_t child) {
    Family *all = world->families;
    if (world->child_count == 0 || !all[child].parent) {
        return;
    }
    Family *own = &all[child];
    all[own->previous - 1].next = own->next;
    all[own->next - 1].previous = own->previous;
    uint32_t *first = &all[own->parent - 1].first_child;
    if (*first == child + 1) {
        *first = own->next == child + 1 ? 0 : own->next;
    }
    *own = (Family){.first_child = own->first_child};
    world->child_count--;
}

void family_join(World *world, uint32_t child, uint32_t parent) {
    family_leave(world, child);
    Family *all = world->families;
    Family *own = &all[child];
    own->parent = parent + 1;
    if (!all[parent].first_child) {
        all[parent].first_child = own->previous = child + 1;
    }
    own->next = all[parent].first_child;
    own->previous = all[own->next - 1].previous;
    all[own->previous - 1].next = all[own->next - 1].previous = child + 1;
    world->child_count++;
    // With no offset from where the parent is now, all of the child's distance reads as its move.
    const Body *body = world_body(world, parent);
    own->placed = body ? (Vec){body->x, body->y} : (Vec){__builtin_nanf(""), 0};
}

static void follow_parent(World *world, uint32_t child) {
    Family *own = &world->families[child];
    const Body *parent = world_body(world, own->parent - 1);
    Body *body = world_body(world, child);
    if (!parent || !body) {
        return;
    }
    const Set *offsets = world->builtins[BUILTIN_OFFSET];
    int place = offsets ? set_find(offsets, child) : -1;
    // NaN: the parent had no body when they joined.
    Vec from = __builtin_isnan(own->placed.x) ? (Vec){parent->x, parent->y} : own->placed;
    own->offset = (Vec){plain_float(own->offset.x + (body->x - from.x)),
                        plain_float(own->offset.y + (body->y - from.y))};
    if (place >= 0) {
        memcpy(&own->offset, world->vm->memory + set_address(offsets, (uint32_t)place),
               sizeof(Vec));
    }
    body->x = own->placed.x = plain_float(parent->x + own->offset.x);
    body->y = own->placed.y = plain_float(parent->y + own->offset.y);
}

uint32_t family_follow(World *world, uint32_t root) {
    uint32_t count = 0;
    for (int slot = family_next_descendant(world, root, root); slot >= 0;
         slot = family_next_descendant(world, root, (uint32_t)slot), count++) {
        follow_parent(world, (uint32_t)slot);
    }
    return count;
}

void family_follow_all(World *world) {
    for (uint32_t slot = 0, left = world->child_count; left > 0; slot++) {
        if (!world->families[slot].parent) {
            left -= family_follow(world, slot);
        }
    }
}
