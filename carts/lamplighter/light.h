// Darkness, and pools of light in it.
#ifndef LIGHT_H
#define LIGHT_H

#include "districts.h"

// The palette is one bank of colours as they are in full light, and then darker copies of it.
// A bank has the art's colours, and after those the sky's, which each district mixes.
enum { ART_COLOURS = 32, SKY_BANDS = 12, BANK = 48, DARKEST = 3 };
enum { SKY = DARKEST * BANK + ART_COLOURS, CLOUD = SKY + SKY_BANDS, FAR, NEAR };

// Brightens what is around the entity's body by up to `rings` banks.
CT_COMPONENT(Light, (float, radius), (int, rings));

void light_init(void);
void light_mix_palette(const District *district);

// These set the pen: to draw art so many banks darker, or to brighten with CT_SHADE.
void light_pen_dark(int banks);
void light_pen_brighten(void);

void light_draw_pools(void);

#endif
