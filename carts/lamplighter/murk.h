// The dark that rises behind the climb. Each lamp drives it down again.
#ifndef MURK_H
#define MURK_H

#include "game.h"

void murk_spawn(const CtObject *place);
void murk_lift(void); // For good.
void murk_draw(void);

#endif
