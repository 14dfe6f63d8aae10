// tools/player/signals.h: the signals that end a run.
#ifndef TOOLS_PLAYER_SIGNALS_H
#define TOOLS_PLAYER_SIGNALS_H

#include "kernel/base/base.h"

// Those that a thread brings on itself. They must stay unblocked, or no handler would restore the
// screen.
enum { SIGNALS_CRASH_COUNT = 5 };
extern const int SIGNALS_CRASHES[SIGNALS_CRASH_COUNT];

void signals_catch(void);

// SIGINT, SIGTERM or SIGHUP once one has come; else zero.
int signals_stop(void);
void signals_forget(void);

#endif
