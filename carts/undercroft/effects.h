// What tells the player of a turn: messages, and marks that flash on tiles. None of it is saved.
#ifndef EFFECTS_H
#define EFFECTS_H

#include "run.h"

void say(int colour, const char *format, ...) CT_FORMAT(2);
void log_clear(void);
void log_next_turn(void); // What has been said grows dim.
void log_draw(void);

void effect_flash(CtCell at, int colour);
bool effects_are_flashing(void);
int effect_colour(CtCell at, int otherwise); // Of a flash there.
void effect_number(CtCell at, int colour, int number);
void effects_draw(void);

#endif
