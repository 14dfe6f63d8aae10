// kernel/world/particles.h: sparks and smoke, which move and draw themselves and touch nothing.
// They are not entities: they have no handles, and lie in one array outside the cart's memory,
// which keeps them cheap.
#ifndef KERNEL_WORLD_PARTICLES_H
#define KERNEL_WORLD_PARTICLES_H

#include "kernel/base/stream.h"
#include "kernel/world/looks.h"

// As CtBurst.
typedef struct {
    int32_t count;
    float seconds;
    float speed;
    float angle, spread;
    float radius;
    float vx, vy;
    float gravity, drag;
    uint32_t sprite;
    uint8_t colours[4];
    uint8_t size;
    uint8_t layer;
} Burst;

// Stored as it lies, so it has no padding.
typedef struct {
    Vec at;
    Vec from;
    Vec velocity;
    float gravity; // These two are for one tick.
    float keeps;
    uint32_t sprite;
    uint16_t age; // In ticks.
    uint16_t life;
    uint8_t colours[4];
    uint8_t colour_count;
    uint8_t size;
    uint8_t layer;
    uint8_t unused;
} Particle;

// Zeroed, it has no room.
typedef struct {
    Particle *all; // Oldest first.
    uint32_t count;
    uint32_t capacity;
    float tick_rate;
    uint64_t random; // Their own, so that effects change nothing else in a game.
} Particles;

// Check the arena afterwards.
void particles_init(Particles *particles, const Settings *settings, Arena *arena);

// Returns how many there was room for.
uint32_t particles_emit(Particles *particles, Vec at, const Burst *burst);
void particles_step(Particles *particles, bool is_paused);
void particles_draw(const Particles *particles, SpriteCache *cache, DrawList *list);

void particles_write(const Particles *particles, StreamOut *out);
void particles_read(Particles *particles, StreamIn *in);

#endif
