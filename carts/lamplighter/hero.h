// The lamplighter.
#ifndef HERO_H
#define HERO_H

#include "game.h"

enum { RUN_SPEED = 60, JUMP_SPEED = 172, GRAVITY = 480, MAX_FALL = 210, HEARTS = 3 };
enum { HERO_FEET = 8 }; // Below the middle of the body.

CT_STATE(hero, (CtEntity, entity), (int, hearts), (int, facing),
         (CtVec, checkpoint),    // Where a fall ends.
         (float, floor_y),       // The height that the camera rests at.
         (float, safe_seconds),  // Left of the grace after a hurt.
         (float, brink_seconds), // Spent pushing against a ledge.
         (float, leap),          // The way that a tap in the air has sent him.
         (bool, may_jump), (bool, is_spark));

void hero_spawn(const CtObject *place);
void hero_tick(void);
void hero_stand(void); // In place of hero_tick, once the level is over.

void hero_launch(float speed);
void hero_hurt(void);
void hero_go_back(void); // To the checkpoint, as a spark.

#endif
