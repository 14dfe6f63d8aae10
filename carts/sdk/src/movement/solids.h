// Entities as obstacles: the colliders that stop a mover, and the movers that it can push.
#ifndef CARTTY_SRC_SOLIDS_H
#define CARTTY_SRC_SOLIDS_H

#include "sweep.h"

// A mover while it is being moved.
typedef struct {
    CtEntity entity;
    CtMover *mover;
    CtRect own; // Its box, from its body.
    uint32_t layers, ignores;
    CtEntity passed; // What does not stop it for now.
    int depth;       // How many movers are pushing it.
} Moving;

// Once a tick, before any moves, with all the layers that block some mover.
void ct_solids_survey(uint32_t layers);

// From the body.
CtRect ct_mover_box(CtEntity entity);

// Starts a move from where the body is. `moving` must outlast it.
Slide ct_mover_slide(Moving *moving, CtEntity entity, CtMover *mover, const CtBody *body);

// Moves it out of the solids that have come a little way into it.
void ct_mover_make_way(Slide *s);

#endif
