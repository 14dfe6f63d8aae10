// How far the colliders that movers ride have risen since the movers last slid. A tween, a parent
// or the cart may have moved one as well as its velocity, so the only way to know is to remember.
#ifndef CARTTY_SRC_FLOORS_H
#define CARTTY_SRC_FLOORS_H

#include "kit.h"

// Of those on these layers: where they are now, in place of all that was remembered.
void ct_floors_remember(uint32_t layers);

// Zero or more.
float ct_floor_rise(CtEntity floor);
float ct_floors_most_rise(uint32_t layers);

#endif
