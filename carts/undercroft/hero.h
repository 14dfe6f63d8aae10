// What the hero does, and what is done to the hero.
#ifndef HERO_H
#define HERO_H

#include "run.h"

typedef enum { VIGOUR, MIGHT, GUARD } Boon;

Hero hero_new(void);
int hero_power(void);      // The most that a blow does.
int hero_defence(void);    // The most that is taken off one received.
int hero_next_level(void); // The experience that it takes.

bool hero_step(CtCell to); // Walks, strikes or drinks. False if that took no turn.
void hero_heal(int points);
void hero_hurt(SpeciesId attacker, const char *verb, int power);
void hero_suffer_poison(void);
void hero_learn(int experience);
void hero_take_boon(Boon boon);

// A blow does from half of its power to all of it.
int roll_damage(int power);

#endif
