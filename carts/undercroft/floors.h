// The six floors: how each looks and sounds, and what is in it.
#ifndef FLOORS_H
#define FLOORS_H

#include "run.h"

typedef struct {
    const char *name, *greeting;
    CtCell (*dig)(void);
    bool is_cave;
    uint32_t glow; // The colour of its own lights, as 0xRRGGBB.
    CtAsset music;
    int braziers, monsters;
    SpeciesId dwellers[6]; // Chosen among evenly.
} Floor;

const Floor *floor_now(void);
void floor_build(void);

#endif
