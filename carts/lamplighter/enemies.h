// What comes out after dark. The pole scatters any of them, and a boot all that have no spines.
#ifndef ENEMIES_H
#define ENEMIES_H

#include "game.h"

void soot_spawn(const CtObject *place);   // Walks to and fro.
void burr_spawn(const CtObject *place);   // The same, with spines.
void crow_spawn(const CtObject *place);   // Flies across the width of its object.
void spider_spawn(const CtObject *place); // Bobs through the height of its object.
void pike_spawn(const CtObject *place);   // Leaps from the water.
void wraith_spawn(const CtObject *place); // Hunts the lamplighter, but flees from lamps.

void enemy_scatter(CtEntity enemy);
void enemies_meet_hero(void);
void enemies_draw_threads(void);

#endif
