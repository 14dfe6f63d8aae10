#ifndef SCENES_H
#define SCENES_H

#include <cartty.h>

extern const CtScene title, prologue, playing, ending;
extern const CtScene pack, boons, chart, help; // These are pushed.

// As soon as a run is over, so that quitting cannot lose the score.
void ending_record(void);

#endif
