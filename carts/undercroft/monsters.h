// The kinds of monster, and their lives and deaths. How each behaves is in minds.c.
#ifndef MONSTERS_H
#define MONSTERS_H

#include "run.h"

#define EACH_MONSTER(monster)                                    \
    for (Monster *monster = monster_from(run.monsters); monster; \
         monster = monster_from(monster + 1))

typedef struct {
    const char *name, *verb;
    char glyph;
    int colour;
    int health, power, experience;
    const char *lore; // Told when one first wakes.
} Species;

extern const Species SPECIES[SPECIES_COUNT];

const Species *species_of(const Monster *monster);
Monster *monster_from(Monster *slot); // The first that lives from there on, or NULL.
Monster *monster_at(CtCell at);
Monster *nearest_foe(void); // In sight, or NULL.

// These give NULL when there is no room.
Monster *monster_add(SpeciesId species, CtCell at);
Monster *monster_raise(SpeciesId species, CtCell beside);

void monster_wake(Monster *monster);
void monster_hurt(Monster *monster, int damage);

void monsters_act(void);
bool monster_threatens(const Monster *monster, CtCell at); // With the blow that it is aiming.

#endif
