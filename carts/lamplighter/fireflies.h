// Fireflies, which are there to be caught.
#ifndef FIREFLIES_H
#define FIREFLIES_H

#include "game.h"

CT_COMPONENT(Firefly, (float, home_y));

void firefly_spawn(const CtObject *place);

// Takes those that touch the catcher, and returns how many.
int fireflies_catch(CtEntity catcher);

#endif
