// gfx/icon.h: a game's icon, for its window and its page. It is the first frame of the sprite
// SPR_ICON. A cart that has none gets the first letter of its title, on a colour that its id
// chooses.
#ifndef GFX_ICON_H
#define GFX_ICON_H

#include "kernel/cart/cart.h"

enum { ICON_SIDE = 128 };

typedef struct {
    uint32_t rgb[256];
    uint8_t pixels[ICON_SIDE * ICON_SIDE]; // COLOUR_NONE is transparent.
} Icon;

void icon_draw(Icon *icon, const Cart *cart);

#endif
