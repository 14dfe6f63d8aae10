// Things that lie on the floor, and what they do.
#ifndef ITEMS_H
#define ITEMS_H

#include "run.h"

enum { PACK_MOST = 4 }; // Of each kind.

typedef struct {
    const char *name;
    char glyph;
    int colour;
    const char *help;
    bool (*use)(void);
} ItemKind;

extern const ItemKind ITEMS[ITEM_KINDS];

const char *weapon_name(void);
const char *armour_name(void);
bool item_fits(Item item);
void item_pick_up(Tile *tile);
bool item_use(Item item); // False, with a message, if it would do nothing.

#endif
