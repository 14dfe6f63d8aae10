// What the hero can see, and in what light. The torch is amber, and each floor has a glow of its
// own.
#ifndef LIGHT_H
#define LIGHT_H

#include "run.h"

typedef struct {
    float torch, glow; // Each from 0 to about 1.
} Light;

void light_enter_floor(void);
void light_look(void); // After the hero moves.
bool is_seen(CtCell at);
Light light_at(CtCell at);

// Fills the palette, above the named colours, with blends of the torch and this glow.
void light_mix_palette(uint32_t glow);
// The colour of a surface that gives back so much of the light, from 0 to 1.
int light_colour(Light light, float reflects);
int memory_colour(float reflects);
float light_flicker(int source);

#endif
