// The place on the screen: its sky, its map and the things that the map's objects stand for.
#ifndef TOWN_H
#define TOWN_H

#include "districts.h"

// A scene calls this as it is entered.
void town_enter(const District *district);
void town_draw(void);
CtAsset town_map(void);

#endif
