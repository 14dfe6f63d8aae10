// The district in hand, the round so far, and the best rounds. The last two are saved.
#ifndef PROGRESS_H
#define PROGRESS_H

#include <cartty/save.h>

#include "game.h"

CT_SAVED(Progress, (int, district), (int, ticks), (int, fireflies), (int, lamps), (int, best_ticks),
         (int, best_fireflies));

extern Progress progress;

// How the district that is being played has gone.
CT_STATE(visit, (int, district), (int, ticks), (int, fireflies), (int, all_fireflies),
         (bool, is_over));

void progress_load(void);
void progress_start_round(void);

// Adds a finished district to the round. After the last, the round becomes a record if it is one.
void progress_add(int ticks, int lamps, int fireflies);
bool progress_is_complete(void);

// As "3:07". It lasts until the end of the tick.
const char *clock_text(int ticks);

#endif
