// The ways to dig a floor out of solid wall. Each gives the cell where the hero starts.
#ifndef DIG_H
#define DIG_H

#include "run.h"

static const CtCell BELL_CHAMBER = {33, 13}; // Its middle, in the nave.

CtCell dig_cellars(void);
CtCell dig_catacombs(void);
CtCell dig_grotto(void);
CtCell dig_cistern(void);
CtCell dig_furnace(void);
CtCell dig_nave(void);

#endif
