#include "kernel/world/particles.h"

#include "kernel/base/number.h"
#include "kernel/draw/work.h"

#define TURN 6.28318531F
#define LIMIT 1e6F // On every quantity, so that none ever becomes infinite or NaN.

void particles_init(Particles *particles, const Settings *settings, Arena *arena) {
    *particles =
        (Particles){.capacity = settings->particles, .tick_rate = (float)settings->tick_rate};
    particles->all = ARENA_ARRAY(arena, "particles", Particle, particles->capacity);
}

static float tame(float value) {
    return __builtin_isnan(value) ? 0 : clamp_float(value, -LIMIT, LIMIT);
}

static float random_unit(Particles *particles) {
    return (float)(uint32_t)(random_next(&particles->random) >> 40) * 0x1p-24F;
}

// Within 0.002: a parabola, then bent toward its own square.
static float sine_of_turns(float turns) {
    float x = turns - (float)floor_within(turns + 0.5F, INT32_MAX / 2);
    float rough = 8 * x - 16 * x * __builtin_fabsf(x);
    return rough + 0.225F * (rough * __builtin_fabsf(rough) - rough);
}

static Vec toward(float turns, float length) {
    return (Vec){sine_of_turns(turns + 0.25F) * length, sine_of_turns(turns) * length};
}

static Particle pattern_of(const Burst *burst, float tick_rate) {
    Particle particle = {
        .gravity = tame(burst->gravity) / tick_rate / tick_rate,
        .keeps = 1 / (1 + clamp_float(burst->drag, 0, LIMIT) / tick_rate),
        .sprite = burst->sprite,
        .colour_count = 1,
        .size = burst->size ? burst->size : 1,
        .layer = (uint8_t)min_int(burst->layer, LAYER_COUNT - 1),
    };
    for (uint32_t i = 0; i < COUNT_OF(particle.colours); i++) {
        particle.colours[i] = burst->colours[i];
        particle.colour_count = burst->colours[i] ? (uint8_t)(i + 1) : particle.colour_count;
    }
    return particle;
}

uint32_t particles_emit(Particles *particles, Vec at, const Burst *burst) {
    uint32_t count =
        min_u32((uint32_t)max_int(burst->count, 0), particles->capacity - particles->count);
    if (count == 0) {
        return 0;
    }
    float rate = particles->tick_rate;
    Particle p = pattern_of(burst, rate);
    float spread = burst->spread > 0 ? tame(burst->spread) : TURN;
    float ticks = (burst->seconds > 0 ? tame(burst->seconds) : 0.5F) * rate;
    for (uint32_t i = 0; i < count; i++) {
        // One draw a statement, since C leaves the order of arguments open.
        float turns = (tame(burst->angle) + (random_unit(particles) - 0.5F) * spread) / TURN;
        Vec speed = toward(turns, tame(burst->speed) * (0.25F + 0.75F * random_unit(particles)));
        float side = random_unit(particles);
        Vec offset = toward(side, tame(burst->radius) * __builtin_sqrtf(random_unit(particles)));
        p.life =
            (uint16_t)clamp_float(ticks * (0.5F + 0.5F * random_unit(particles)), 1, UINT16_MAX);
        p.at = p.from = (Vec){tame(at.x) + offset.x, tame(at.y) + offset.y};
        p.velocity = (Vec){(speed.x + tame(burst->vx)) / rate, (speed.y + tame(burst->vy)) / rate};
        particles->all[particles->count++] = p;
    }
    return count;
}

void particles_step(Particles *particles, bool is_paused) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < particles->count; i++) {
        Particle p = particles->all[i];
        // One that is new does not slide in from its source.
        bool is_new = p.age == 0;
        p.from = p.at;
        if (!is_paused) {
            if (p.age++ >= p.life) {
                continue;
            }
            p.velocity = (Vec){p.velocity.x * p.keeps, p.velocity.y * p.keeps + p.gravity};
            p.at = (Vec){p.at.x + p.velocity.x, p.at.y + p.velocity.y};
        }
        p.from = is_new ? p.at : p.from;
        particles->all[kept++] = p;
    }
    particles->count = kept;
}

// Which of `count` things it has reached in its life.
static uint32_t stage_of(const Particle *p, uint32_t count) {
    return p->age ? (uint32_t)((uint64_t)(p->age - 1) * count / p->life) : 0;
}

static void draw_square(const Particle *p, DrawList *list, Point middle) {
    uint8_t colour = p->colours[stage_of(p, p->colour_count)];
    Draw *draw =
        colour == COLOUR_NONE
            ? NULL
            : draw_add(list, DRAW_RECT, (Point){middle.x - p->size / 2, middle.y - p->size / 2},
                       work_of(list, FILL, p->size, p->size));
    if (draw) {
        draw->colour = colour;
        draw->size = (Point){p->size, p->size};
    }
}

void particles_draw(const Particles *particles, SpriteCache *cache, DrawList *list) {
    Box view = draw_view(list);
    for (uint32_t i = 0; i < particles->count; i++) {
        const Particle *p = &particles->all[i];
        if (p->layer != list->layer) {
            draw_set_layer(list, p->layer);
            view = draw_view(list);
        }
        const CachedSprite *sprite = sprite_cache_find(cache, list, p->sprite);
        Point size = sprite->frames ? (Point){sprite->first.width, sprite->first.height}
                                    : (Point){p->size, p->size};
        Point pixel = to_point(p->at.x, p->at.y);
        if (!view_may_show(view, pixel, size)) {
            continue;
        }
        list->track = motion_track_from(&list->motion, to_subpixels(p->from.x, p->from.y),
                                        to_subpixels(p->at.x, p->at.y));
        if (sprite->frames) {
            cached_sprite_draw(sprite, list, (int)stage_of(p, sprite->frames), pixel, 0,
                               sprite->work);
        } else {
            draw_square(p, list, pixel);
        }
    }
    list->track = 0;
}

void particles_write(const Particles *particles, StreamOut *out) {
    if (particles->random) {
        stream_put(out, &particles->random, sizeof particles->random);
        stream_put(out, particles->all, particles->count * sizeof(Particle));
    }
}

static bool is_valid(const Particle *p) {
    const float values[] = {p->at.x,       p->at.y,       p->from.x, p->from.y,
                            p->velocity.x, p->velocity.y, p->gravity};
    bool valid = p->life > 0 && p->age <= p->life && p->colour_count >= 1 &&
                 p->colour_count <= COUNT_OF(p->colours) && p->size > 0 && p->layer < LAYER_COUNT &&
                 p->keeps >= 0 && p->keeps <= 1;
    for (uint32_t i = 0; i < COUNT_OF(values); i++) {
        valid &= __builtin_fabsf(values[i]) < 1e20F;
    }
    return valid;
}

void particles_read(Particles *particles, StreamIn *in) {
    particles->random = particles->count = 0;
    if (stream_has_more(in)) {
        stream_get(in, &particles->random, sizeof particles->random);
    }
    while (stream_has_more(in) && stream_require(in, particles->count < particles->capacity)) {
        Particle *particle = &particles->all[particles->count];
        stream_get(in, particle, sizeof *particle);
        particles->count += stream_require(in, is_valid(particle));
    }
}
