#include "kernel/world/pairs.h"

#include "kernel/base/sort.h"
#include "kernel/world/search.h"

enum { SPARE_PAIRS = 4096, CANDIDATES = 1024, AT_ONCE = 4, LOOK_AHEAD = 24 };
enum { CACHE_LINE_BYTES = 64, PAIR_STEPS = 4 };

// Only the first thread can charge the cart or poll, and nothing is charged for a shared search
// that gives up. So that has a limit, which is in proportion to what building the grid has cost.
enum { MOST_SHARED_STEPS_A_SHAPE = 32 };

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

static uint64_t key_of(const Shape *first, const Shape *second) {
    return (uint64_t)first->place << SLOT_BITS | second->place;
}

// What one slice of the grid has found.
typedef struct {
    uint64_t *keys;
    uint32_t capacity;
    uint32_t count; // More than that when it gave up.
    uint64_t steps; // Not yet charged.
} FoundPairs;

// Most runs of the grid hold a few shapes, and no CPU can guess how many, or which overlap. So
// candidates are listed, and then tested, without a branch for each.
typedef struct {
    const Pairs *pairs;
    FoundPairs found;
    uint64_t most_steps; // If it is shared; otherwise zero.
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
            if (p->found.count < p->found.capacity) {
                p->found.keys[p->found.count] = own_leads ? key_of(own, other) : key_of(other, own);
            }
            p->found.count++;
        }
    }
    p->found.steps += p->count + kept;
    p->count = 0;
    bool goes_on = p->found.steps <= p->most_steps;
    if (!p->most_steps) {
        goes_on = collision_charge(p->pairs->collision, p->found.steps);
        p->found.steps = 0;
    }
    if (!goes_on) {
        p->found.count = max_u32(p->found.count, p->found.capacity + 1);
    }
}

ALWAYS_INLINE bool list_candidates(void *user, uint32_t first, uint32_t end) {
    Pairing *p = user;
    p->found.steps++;
    do {
        uint64_t *next = &p->candidates[p->count];
        uint64_t both = ((uint64_t)p->own << 32) + first;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < AT_ONCE; i++) {
            next[i] = both + i;
        }
        p->count += min_u32(end - first, AT_ONCE);
        first += AT_ONCE;
        if (UNLIKELY(p->count >= CANDIDATES)) {
            test_candidates(p);
        }
    } while (UNLIKELY(first < end));
    return true;
}

static int rarer_side(const BroadGrid *grid, const Pairs *pairs) {
    int balance = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        uint32_t layers = grid->sorted[i].layers;
        balance += !!(layers & pairs->masks[0]) - !!(layers & pairs->masks[1]);
    }
    return balance > 0;
}

typedef struct {
    const Pairs *pairs;
    int side; // Whose mask the searching shapes have.
    uint32_t slices;
    FoundPairs found[JOBS_MAX_THREADS];
} PairJob;

// Goes through the grid in its own order, which is kind to the cache.
static void find_in_slice(void *user, Slice slice) {
    PairJob *job = user;
    const Pairs *pairs = job->pairs;
    const BroadGrid *grid = &pairs->collision->grid;
    // With one mask, each shape need only look at those after it.
    const bool is_mutual = pairs->masks[0] == pairs->masks[1];
    const uint32_t mask = pairs->masks[job->side];
    const uint32_t share = pairs->capacity / job->slices;
    Pairing p = {
        .pairs = pairs,
        .found = {pairs->keys + (size_t)slice.number * share, share, 0, 0},
        .most_steps =
            job->slices > 1 ? (uint64_t)grid->count * MOST_SHARED_STEPS_A_SHAPE / job->slices : 0,
        .sorted = grid->sorted,
        .may_lead = job->side == 0,
        .may_follow = job->side == 1 || is_mutual,
        .own = slice.first,
    };
    for (; p.own < slice.end && p.found.count <= share; p.own++) {
        if (grid->sorted[p.own].layers & mask) {
            broad_search(grid, grid->sorted[p.own].box, is_mutual ? p.own + 1 : 0, list_candidates,
                         &p);
        }
        if (UNLIKELY(p.found.steps > p.most_steps + VM_POLL_INTERVAL)) {
            test_candidates(&p); // Rows without a candidate take time too.
        }
    }
    test_candidates(&p);
    if (p.found.count <= share) {
        sort_keys(p.found.keys, pairs->spare_keys + (p.found.keys - pairs->keys), p.found.count);
    }
    job->found[slice.number] = p.found;
}

// Into the keys so far, from the back. `more` lies beyond those, where they may grow to.
static void merge_found(Pairs *pairs, const FoundPairs *more) {
    uint64_t *keys = pairs->keys;
    const uint64_t *others = memcpy(pairs->spare_keys, more->keys, more->count * sizeof *keys);
    uint32_t own = pairs->count;
    uint32_t left = more->count;
    while (own && left) {
        bool is_own = keys[own - 1] > others[left - 1];
        keys[own + left - 1] = is_own ? keys[own - 1] : others[left - 1];
        own -= is_own;
        left -= !is_own;
    }
    memcpy(keys, others, left * sizeof *keys);
    pairs->count += more->count;
}

// False when those of some slice do not fit.
static bool find_in_slices(Pairs *pairs, uint32_t slices) {
    enum { GRID = 1, KEYS = 2 };
    const Collision *collision = pairs->collision;
    bool is_mutual = pairs->masks[0] == pairs->masks[1];
    PairJob job = {pairs, is_mutual ? 0 : rarer_side(&collision->grid, pairs), slices, {{0}}};
    jobs_run(collision->world->workers,
             &(Job){find_in_slice, collision->grid.count, slices, GRID, KEYS}, 1, &job);
    pairs->count = 0;
    uint64_t steps = 0;
    for (const FoundPairs *found = job.found; found < job.found + slices; found++) {
        if (found->count > found->capacity) {
            return false;
        }
        if (found == job.found) {
            pairs->count = found->count;
        } else {
            merge_found(pairs, found);
        }
        steps += found->steps;
    }
    collision_charge(collision, steps + (uint64_t)pairs->count * PAIR_STEPS);
    return true;
}

// Whether they fit must not depend on the threads, so one alone has the last word.
static bool find_all(Pairs *pairs) {
    const Collision *collision = pairs->collision;
    uint32_t slices =
        jobs_slices(collision->world->workers, collision->grid.count, BROAD_LEAST_A_THREAD);
    return (slices > 1 && find_in_slices(pairs, slices)) || find_in_slices(pairs, 1);
}

static uint32_t second_of(uint64_t key) {
    return (uint32_t)key % (1U << SLOT_BITS);
}

static void name_slice(void *user, Slice slice) {
    const Pairs *pairs = user;
    const World *world = pairs->collision->world;
    const Pool pool = world->pool;
    const uint32_t *owners = world->builtins[BUILTIN_COLLIDER]->owners;
    for (uint32_t i = slice.first; i < slice.end; i++) {
        uint64_t key = pairs->keys[i];
        pairs->spare_keys[i] = (uint64_t)pool_handle(&pool, owners[second_of(key)] & OWNER_SLOT)
                                   << 32 |
                               pool_handle(&pool, owners[key >> SLOT_BITS] & OWNER_SLOT);
    }
}

// All at once, so that the waits for memory overlap. Handles last until the tick ends.
static void name_entities(Pairs *pairs) {
    enum { KEYS = 1, HANDLES = 2 };
    const Workers *workers = pairs->collision->world->workers;
    uint32_t slices = jobs_slices(workers, pairs->count, BROAD_LEAST_A_THREAD);
    jobs_run(workers, &(Job){name_slice, pairs->count, slices, KEYS, HANDLES}, 1, pairs);
}

// For a crowd with more pairs than there is room for: those of the next collider that has any.
static __attribute__((noinline)) void find_batch(Pairs *pairs) {
    Collision *collision = pairs->collision;
    const World *world = collision->world;
    pairs->count = pairs->taken = 0;
    for (; pairs->count == 0 && pairs->next_first < pairs->end &&
           collision_charge(collision, PAIR_STEPS);
         pairs->next_first++) {
        Shape own = shape_of(world, pairs->next_first);
        uint32_t count = own.layers & pairs->masks[0]
                             ? search_all(collision, (Wanted){&own, pairs->masks[1], 0}, UINT32_MAX)
                             : 0;
        collision_charge(collision, count);
        for (uint32_t i = 0; i < count && world->keys[i] < pairs->end; i++) {
            Shape other = shape_of(world, (uint32_t)world->keys[i]);
            if (leads(pairs, &own, &other)) {
                pairs->keys[pairs->count++] = key_of(&own, &other);
            }
        }
    }
    name_entities(pairs);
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
        name_entities(pairs);
    } else {
        pairs->count = 0;
        pairs->end = pairs->collision->built_count;
    }
}

// WebAssembly cannot prefetch, but a load whose value nothing waits for does much the same.
#ifdef __wasm__
#define PREFETCH(place, for_writing) (void)*(const volatile uint8_t *)(place)
#else
#define PREFETCH __builtin_prefetch
#endif

// The seconds come in no order, so in a large world each step from one to its components would wait
// for memory. Each is begun some pairs early, for the kinds that the cart has been asking for.
// GCC drops a call to a function that only prefetches, so this must be inlined.
ALWAYS_INLINE void look_ahead(const Pairs *pairs) {
    const World *world = pairs->collision->world;
    const uint64_t *handles = &pairs->spare_keys[pairs->taken];
    const uint32_t slot_mask = (1U << world->pool.slot_bits) - 1;
    uint32_t later = (uint32_t)(handles[LOOK_AHEAD] >> 32) & slot_mask;
    uint32_t sooner = (uint32_t)(handles[LOOK_AHEAD / 2] >> 32) & slot_mask;
    PREFETCH(&world->pool.slots[later], 0);
    for (uint32_t asked = pairs->asked; asked; asked &= asked - 1) {
        const Set *set = &world->sets[__builtin_ctz(asked)];
        PREFETCH(&set->places[later], 0);
        uint32_t place = set->places[sooner] - (set->places[sooner] > 0);
        const uint8_t *item = world->vm->memory + set_address(set, place);
        PREFETCH(item, 1);
        PREFETCH(item + min_u32(set->layout.size_bytes, CACHE_LINE_BYTES), 1);
    }
}

static bool both_are_present(const Collision *collision, uint64_t key) {
    return collision->world->builtins[BUILTIN_COLLIDER]->leaving == 0 ||
           (collider_is_present(collision, (uint32_t)(key >> SLOT_BITS)) &&
            collider_is_present(collision, second_of(key)));
}

uint64_t pairs_next(Pairs *pairs) {
    for (;;) {
        if (UNLIKELY(pairs->taken == pairs->count) && pairs->next_first < pairs->end) {
            find_batch(pairs);
        }
        if (pairs->taken == pairs->count) {
            return 0;
        }
        if (pairs->taken + LOOK_AHEAD < pairs->count) {
            look_ahead(pairs);
        }
        uint32_t taken = pairs->taken++;
        if (both_are_present(pairs->collision, pairs->keys[taken])) {
            return pairs->spare_keys[taken];
        }
    }
}
