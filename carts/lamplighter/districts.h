// The places of the game: the map of each, and how it looks and sounds.
#ifndef DISTRICTS_H
#define DISTRICTS_H

#include "game.h"

typedef struct {
    const char *name, *hint;
    CtAsset map, music;
    CtAsset far, near; // Skylines.
    uint32_t zenith, middle, horizon;
    uint32_t gloom; // What white looks like where no light falls.
    int stars;
    bool has_sun, is_indoors;
} District;

enum { DISTRICT_COUNT = 6 };

extern const District DISTRICTS[DISTRICT_COUNT];
extern const District HARBOUR_AT_DUSK, HARBOUR_AT_NIGHT;

#endif
