// Floors that are not tiles, because they move, fall, hide or throw.
#ifndef PLATFORMS_H
#define PLATFORMS_H

#include "game.h"

enum { SPRING_SPEED = 262 };

void barge_spawn(const CtObject *place);   // Goes to and fro along a line.
void hoist_spawn(const CtObject *place);   // The same, on a rope.
void sails_spawn(const CtObject *place);   // Four cradles that go round an ellipse.
void slate_spawn(const CtObject *place);   // Falls soon after it is trodden on, and comes back.
void glimmer_spawn(const CtObject *place); // Shows only in the light.
void spring_spawn(const CtObject *place);

void platforms_meet_hero(void);
void platforms_draw_rigging(void);

#endif
