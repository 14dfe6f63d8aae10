#include "kernel/world/bodies.h"

#include "kernel/base/number.h"
#include "kernel/cart/constants.h"

enum { LEAST_BODIES_A_THREAD = 8192 };

typedef struct {
    World *world;
    bool has_strays[JOBS_MAX_THREADS];
} Move;

// One slice of that.
typedef struct {
    World *world;
    bool has_strays; // Bodies to destroy, which no thread may do.
} Mover;

typedef struct {
    float at;
    float speed;
} Axis;

static Axis bounce(Axis axis, float low, float high, float keeps) {
    if (axis.at < low) {
        axis = (Axis){low + (low - axis.at) * keeps,
                      axis.speed < 0 ? -axis.speed * keeps : axis.speed};
        axis.at = axis.at > high ? high : axis.at;
    } else if (axis.at > high) {
        axis = (Axis){high - (axis.at - high) * keeps,
                      axis.speed > 0 ? -axis.speed * keeps : axis.speed};
        axis.at = axis.at < low ? low : axis.at;
    }
    return axis;
}

static float wrap(float at, float low, float high) {
    if (at < low || at > high) {
        at = clamp_float(at < low ? high - (low - at) : low + (at - high), low, high);
    }
    return at;
}

static bool is_outside(const Body *body, Area is) {
    float r = body->radius;
    return body->x < is.left - r || body->x > is.right + r || body->y < is.top - r ||
           body->y > is.bottom + r;
}

static void meet_edge(Mover *mover, Body *body, uint32_t slot) {
    World *world = mover->world;
    Area is = world->bounds;
    float r = body->radius;
    if (body->edge == CT_EDGE_BOUNCE) {
        Axis x = bounce((Axis){body->x, body->vx}, is.left + r, is.right - r, body->bounce);
        Axis y = bounce((Axis){body->y, body->vy}, is.top + r, is.bottom - r, body->bounce);
        body->x = x.at, body->vx = x.speed;
        body->y = y.at, body->vy = y.speed;
    } else if (is_outside(body, is)) {
        if (body->edge == CT_EDGE_WRAP) {
            body->x = wrap(body->x, is.left - r, is.right + r);
            body->y = wrap(body->y, is.top - r, is.bottom + r);
            world->entities[slot].was_shown = false;
        }
        mover->has_strays |= body->edge == CT_EDGE_DESTROY;
    }
}

// For a body that has moved, and is not clear of the edges. A NaN is never clear of them.
static __attribute__((noinline)) void settle(Mover *mover, Body *body, uint32_t place) {
    uint32_t owner = mover->world->builtins[BUILTIN_BODY]->owners[place];
    if (!(owner & OWNER_LEAVING)) {
        meet_edge(mover, body, owner & OWNER_SLOT);
    }
    body->x = plain_float(body->x), body->vx = plain_float(body->vx);
    body->y = plain_float(body->y), body->vy = plain_float(body->vy);
}

static void move_one(Mover *mover, Body *body, uint32_t place) {
    const World *world = mover->world;
    Area is = world->bounds;
    body->vy += body->gravity * world->tick_seconds;
    body->x += body->vx * world->tick_seconds;
    body->y += body->vy * world->tick_seconds;
    float r = __builtin_fabsf(body->radius);
    if (!(body->x >= is.left + r && body->x <= is.right - r && body->y >= is.top + r &&
          body->y <= is.bottom - r)) {
        settle(mover, body, place);
    }
}

// ARMv7's vectors flush tiny numbers to zero, so it goes one by one.
#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
typedef float Floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t Masks __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

#define LOW_PAIRS(a, b) __builtin_shufflevector(a, b, 0, 4, 1, 5)
#define HIGH_PAIRS(a, b) __builtin_shufflevector(a, b, 2, 6, 3, 7)
#define LOW_HALVES(a, b) __builtin_shufflevector(a, b, 0, 1, 4, 5)
#define HIGH_HALVES(a, b) __builtin_shufflevector(a, b, 2, 3, 6, 7)

ALWAYS_INLINE void transpose(Floats *a, Floats *b, Floats *c, Floats *d) {
    Floats low_ab = LOW_PAIRS(*a, *b), low_cd = LOW_PAIRS(*c, *d);
    Floats high_ab = HIGH_PAIRS(*a, *b), high_cd = HIGH_PAIRS(*c, *d);
    *a = LOW_HALVES(low_ab, low_cd), *b = HIGH_HALVES(low_ab, low_cd);
    *c = LOW_HALVES(high_ab, high_cd), *d = HIGH_HALVES(high_ab, high_cd);
}

// As move_one, four at a time. Returns the place that it stopped at.
static uint32_t move_fours(Mover *mover, Body *bodies, Slice slice) {
    const Area is = mover->world->bounds;
    const float dt = mover->world->tick_seconds;
    uint32_t place = slice.first;
    for (; place + 4 <= slice.end; place += 4) {
        Floats *rows = (Floats *)&bodies[place];
        Floats x = rows[0], y = rows[2], vx = rows[4], vy = rows[6];
        Floats gravity = rows[1], bounces = rows[3], r = rows[5], edges = rows[7];
        transpose(&x, &y, &vx, &vy);
        transpose(&gravity, &bounces, &r, &edges);
        vy += gravity * dt;
        x += vx * dt;
        y += vy * dt;
        r = (Floats)((Masks)r & INT32_MAX);
        Masks clear =
            (x >= is.left + r) & (x <= is.right - r) & (y >= is.top + r) & (y <= is.bottom - r);
        transpose(&x, &y, &vx, &vy);
        rows[0] = x, rows[2] = y, rows[4] = vx, rows[6] = vy;
        if (UNLIKELY(~(((Halves)clear)[0] & ((Halves)clear)[1]))) {
            for (uint32_t i = 0; i < 4; i++) {
                if (!clear[i]) {
                    settle(mover, &bodies[place + i], place + i);
                }
            }
        }
    }
    return place;
}
#else
#define move_fours(mover, bodies, slice) (slice).first
#endif

static void move_slice(void *user, Slice slice) {
    Move *move = user;
    Mover mover = {move->world, false};
    Body *bodies = world_items(move->world, BUILTIN_BODY);
    for (uint32_t place = move_fours(&mover, bodies, slice); place < slice.end; place++) {
        move_one(&mover, &bodies[place], place);
    }
    move->has_strays[slice.number] = mover.has_strays;
}

static void destroy_strays(World *world, const Set *set) {
    const Body *bodies = world_items(world, BUILTIN_BODY);
    for (uint32_t place = 0; place < set->count; place++) {
        if (bodies[place].edge == CT_EDGE_DESTROY && !(set->owners[place] & OWNER_LEAVING) &&
            is_outside(&bodies[place], world->bounds)) {
            world_destroy(world, set->owners[place] & OWNER_SLOT);
        }
    }
}

// Quick as it is, it is shared, so that each body stays in the cache of the core that will collide
// and draw it.
void bodies_move(World *world) {
    enum { BODIES = 1 };
    const Set *set = world->builtins[BUILTIN_BODY];
    if (!set) {
        return;
    }
    Move move = {world, {false}};
    uint32_t slices = jobs_slices(world->workers, set->count, LEAST_BODIES_A_THREAD);
    jobs_run(world->workers, &(Job){move_slice, set->count, slices, BODIES, BODIES}, 1, &move);
    for (uint32_t i = 0; i < slices; i++) {
        if (move.has_strays[i]) {
            destroy_strays(world, set);
            return;
        }
    }
}

// A large float loses the same part of a tick to rounding at every subtraction, which over an hour
// can come to minutes. So a long time that comes within that rounding of a whole number of ticks
// is held to it. A short one loses less than half a tick in all.
static float less_a_tick(const World *world, float seconds) {
    const float longest_short = 16, longest_countable = 1 << 22;
    float left = seconds - world->tick_seconds;
    if (left > longest_short && left < longest_countable) {
        double ticks = (int32_t)((double)left * world->tick_rate + 0.5);
        float whole = (float)(ticks / world->tick_rate);
        return __builtin_fabsf(whole - left) <= left * 0x1p-23F ? whole : left;
    }
    return plain_float(left);
}

void lifetimes_pass(World *world) {
    const Set *set = world->builtins[BUILTIN_LIFETIME];
    for (uint32_t place = 0; set && place < set->count; place++) {
        Lifetime *life = (Lifetime *)world_items(world, BUILTIN_LIFETIME) + place;
        life->seconds = less_a_tick(world, life->seconds);
        // Half a tick allows for the rounding of all those subtractions.
        if (!(life->seconds > world->tick_seconds / 2) && !(set->owners[place] & OWNER_LEAVING)) {
            world_destroy(world, set->owners[place] & OWNER_SLOT);
        }
    }
}
