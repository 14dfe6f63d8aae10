// How far the colliders that movers ride have risen in the last tick. A tween, a parent
// or the cart may have moved one as well as its velocity, so the only way to know is to remember.
#ifndef CARTTY_SRC_FLOORS_H
#define CARTTY_SRC_FLOORS_H

#include "../core/kit.h"

// Looks at where those on these layers are now. Returns the most that any has risen.
float ct_floors_survey(uint32_t layers);

// From the survey before to the last one: zero or more.
float ct_floor_rise(CtEntity floor);

#endif
