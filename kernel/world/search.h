// kernel/world/search.h: asks what touches a shape, or lies on a line. Answers come in the order
// that the colliders were added, so nothing about the grids shows in them.
#ifndef KERNEL_WORLD_SEARCH_H
#define KERNEL_WORLD_SEARCH_H

#include "kernel/world/collision.h"

// What touches `shape` and is on a layer of `mask`, from the place `least` on, but for the shape's
// own place.
typedef struct {
    const Shape *shape;
    uint32_t mask;
    uint32_t least;
} Wanted;

// These put the places of the first `most` in the world's keys. One returns how many there are in
// all. The other returns only how many it put there, and so need not find the rest.
uint32_t search_all(Collision *collision, Wanted wanted, uint32_t most);
uint32_t search_first(Collision *collision, Wanted wanted, uint32_t most);

// The place of the first collider along the ray, or -1. `own` is left out, as is what it ignores.
int search_ray(Collision *collision, Ray ray, uint32_t mask, const Shape *own, RayHit *hit);

#endif
