// Lamps, which are the checkpoints, and the windows that wake up around them.
#ifndef LAMPS_H
#define LAMPS_H

#include "game.h"

CT_COMPONENT(Lamp, (bool, is_lit), (bool, is_last), (CtVec, foot), (float, reach));

void lamp_spawn(const CtObject *place);
void beacon_spawn(const CtObject *place);
void windows_spawn(void);

void lamp_light(CtEntity lamp);
int lamps_lit(void);
bool lamps_shine_on(CtVec point);
void lamps_draw_reflections(void);

#endif
