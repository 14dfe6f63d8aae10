// Where a terminal reports no key releases, a run goes on for a while after a jump, and nobody
// could stop at a ledge. There the lamplighter stops by himself.
#ifndef BRINK_H
#define BRINK_H

#include "game.h"

// How far it is down to a floor. Infinite over water, spikes or nothing.
float brink_drop(float x, float feet);

// Whether to stay at `at` rather than walk on, after pushing that way for so long. A drop that is
// only deep gives way to a steady push, or a few taps. One that is deadly has to be jumped.
bool brink_holds_back(CtVec at, int facing, float pushed_seconds);

#endif
