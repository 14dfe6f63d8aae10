#include "kernel/world/pairs.h"

#include "kernel/base/sort.h"

enum { SPARE_PAIRS = 4096, CANDIDATES = 1024, AT_ONCE = 4, LOOK_AHEAD = 16 };

void pairs_init(Pairs *pairs, Collision *collision, Arena *arena) {
    *pairs = (Pairs){.collision = collision,
                     .capacity = 2 * collision->world->pool.capacity + SPARE_PAIRS};
    pairs->keys = ARENA_ARRAY(arena, "collision", uint64_t, pairs->capacity);
    pairs->spare_keys = ARENA_ARRAY(arena, "collision", uint64_t, pairs->capacity);
}

static bool can_lead(const Pairs *pairs, const Shape *first, const Shape *second) {
    return ((first->layers & pairs->masks[0]) != 0) & ((second->layers & pairs->masks[1]) != 0);
}

// Where either could come first, the older one does.
static bool leads(const Pairs *pairs, const Shape *first, const Shape *second) {
    bool goes_first = (first->place < second->place) | !can_lead(pairs, second, first);
    return can_lead(pairs, first, second) & goes_first;
}

static void add_pair(Pairs *pairs, uint32_t first, uint32_t second) {
    if (pairs->count < pairs->capacity) {
        pairs->keys[pairs->count] = (uint64_t)first << SLOT_BITS | second;
    }
    pairs->count++;
}

// Most runs of the grid hold a few shapes, and no CPU can guess how many, or which overlap. So
// candidates are listed, and then tested, without a branch for each.
typedef struct {
    Pairs *pairs;
    const Shape *sorted;
    bool may_lead, may_follow; // What the shape that is searching may be in a pair.
    uint32_t own;
    uint32_t count;
    uint64_t candidates[CANDIDATES + AT_ONCE]; // Two positions in `sorted` each.
} Pairing;

static __attribute__((noinline)) void test_candidates(Pairing *p) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        uint64_t both = p->candidates[kept] = p->candidates[i];
        kept += areas_overlap(p->sorted[both >> 32].box, p->sorted[(uint32_t)both].box);
    }
    for (uint32_t i = 0; i < kept; i++) {
        const Shape *own = &p->sorted[p->candidates[i] >> 32];
        const Shape *other = &p->sorted[(uint32_t)p->candidates[i]];
        bool own_leads = p->may_lead & leads(p->pairs, own, other);
        if ((own_leads | (p->may_follow & leads(p->pairs, other, own))) && other != own &&
            shapes_touch(own, other)) {
            add_pair(p->pairs, (own_leads ? own : other)->place, (own_leads ? other : own)->place);
        }
    }
    collision_note_work(p->pairs->collision, 4 * (uint64_t)p->count);
    p->count = 0;
}

ALWAYS_INLINE void list_candidates(void *user, uint32_t first, uint32_t end) {
    Pairing *p = user;
    do {
        for (uint32_t i = 0; i < AT_ONCE; i++) {
            p->candidates[p->count + i] = ((uint64_t)p->own << 32) + first + i;
        }
        p->count += min_u32(end - first, AT_ONCE);
        first += AT_ONCE;
        if (UNLIKELY(p->count >= CANDIDATES)) {
            test_candidates(p);
        }
    } while (UNLIKELY(first < end));
}

static int rarer_side(const BroadGrid *grid, const Pairs *pairs) {
    int balance = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t layers = grid->sorted[i].layers;
        balance += !!(layers & pairs->masks[0]) - !!(layers & pairs->masks[1]);
    }
    return balance > 0;
}

// Goes through the grid in its own order, which is kind to the cache. False when they do not fit.
static bool find_all(Pairs *pairs) {
    const BroadGrid *grid = &pairs->collision->grid;
    const Vm *vm = pairs->collision->world->vm;
    // With one mask, each shape need only look at those after it.
    bool is_mutual = pairs->masks[0] == pairs->masks[1];
    int side = is_mutual ? 0 : rarer_side(grid, pairs);
    Pairing p = {pairs, grid->sorted, side == 0, side == 1 || is_mutual, 0, 0, {0}};
    for (; p.own < grid->count && pairs->count <= pairs->capacity && !vm->trap; p.own++) {
        if (grid->sorted[p.own].layers & pairs->masks[side]) {
            broad_search(grid, grid->sorted[p.own].box, is_mutual ? p.own + 1 : 0, list_candidates,
                         &p);
        }
    }
    test_candidates(&p);
    return pairs->count <= pairs->capacity;
}

// For a crowd with more pairs than there is room for: those of the next collider that has any.
static void find_batch(Pairs *pairs) {
    Collision *collision = pairs->collision;
    const World *world = collision->world;
    pairs->count = pairs->taken = 0;
    for (; pairs->count == 0 && pairs->next_first < pairs->end && !world->vm->trap;
         pairs->next_first++) {
        Shape own = shape_of(world, pairs->next_first);
        uint32_t count = own.layers & pairs->masks[0]
                             ? collision_overlaps(collision, &own, pairs->masks[1], 0)
                             : 0;
        for (uint32_t i = 0; i < count && world->keys[i] < pairs->end; i++) {
            Shape other = shape_of(world, (uint32_t)world->keys[i]);
            if (leads(pairs, &own, &other)) {
                add_pair(pairs, own.place, other.place);
            }
        }
    }
}

void pairs_begin(Pairs *pairs, uint32_t first_mask, uint32_t second_mask) {
    pairs_forget(pairs);
    pairs->asked = 0;
    pairs->masks[0] = first_mask;
    pairs->masks[1] = second_mask;
    if (!pairs->collision || collider_count(pairs->collision) == 0) {
        return;
    }
    collision_build(pairs->collision);
    if (find_all(pairs)) {
        sort_keys(pairs->keys, pairs->spare_keys, pairs->count);
    } else {
        pairs->count = 0;
        pairs->end = pairs->collision->built_count;
    }
}

static uint32_t second_of(uint64_t key) {
    return (uint32_t)key % (1U << SLOT_BITS);
}

// The seconds come in no order, so in a large world each step from one to its components would wait
// for memory. Each is begun some pairs early, for the kinds that the cart has been asking for.
static void look_ahead(const Pairs *pairs) {

    const World *world = pairs->collision->world;
    const uint32_t *owners = world->builtins[BUILTIN_COLLIDER]->owners;
    const uint64_t *keys = &pairs->keys[pairs->taken];
    __builtin_prefetch(&owners[second_of(keys[LOOK_AHEAD])]);
    uint32_t later = owners[second_of(keys[LOOK_AHEAD / 2])] & OWNER_SLOT;
    uint32_t sooner = owners[second_of(keys[LOOK_AHEAD / 4])] & OWNER_SLOT;
    __builtin_prefetch(&world->pool.slots[later]);
    for (uint32_t asked = pairs->asked; asked; asked &= asked - 1) {
        const Set *set = &world->sets[__builtin_ctz(asked)];
        __builtin_prefetch(&set->places[later]);
        uint32_t place = set->places[sooner] - (set->places[sooner] > 0);
        __builtin_prefetch(&set->owners[place]);
        __builtin_prefetch(world->vm->memory + set_address(set, place));
    }
}

bool pairs_next(Pairs *pairs, uint32_t places[2]) {
    for (;;) {
        if (pairs->taken == pairs->count && pairs->next_first < pairs->end) {
            find_batch(pairs);
        }
        if (pairs->taken == pairs->count) {
            return false;
        }
        if (pairs->taken + LOOK_AHEAD < pairs->count) {
            look_ahead(pairs);
        }
        uint64_t key = pairs->keys[pairs->taken++];
        places[0] = (uint32_t)(key >> SLOT_BITS);
        places[1] = second_of(key);
        if (collider_is_present(pairs->collision, places[0]) &&
            collider_is_present(pairs->collision, places[1])) {
            return true;
        }
    }
}
