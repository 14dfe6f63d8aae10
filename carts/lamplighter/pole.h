// The lamplighter's pole, whose flame scatters whatever it is swung at.
#ifndef POLE_H
#define POLE_H

void pole_reset(void);
void pole_tick(void);
void pole_draw(void);

#endif
