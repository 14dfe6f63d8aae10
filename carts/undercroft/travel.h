// Steps that the game chooses for the hero, over tiles that are known. Each is false with no way.
#ifndef TRAVEL_H
#define TRAVEL_H

#include "run.h"

bool step_toward(CtCell goal, CtCell *step);
bool step_to_foe(CtCell *step);
bool step_to_explore(CtCell *step); // Toward the nearest item, or else unknown tile.

#endif
