// tools/workbench/measure/stats.h: the meters as named figures, for --stats and --budget.
#ifndef TOOLS_WORKBENCH_MEASURE_STATS_H
#define TOOLS_WORKBENCH_MEASURE_STATS_H

#include "tools/player/run/log.h"
#include "tools/workbench/measure/meters.h"

void stats_print(const Meters *meters, Log *log);

// A budget is NAME=LIMIT, or several with commas between. The first fails with ERR_USAGE. The
// second says on standard error which are exceeded.
bool budget_is_valid(const char *budget, Error *err);
bool budget_is_met(const char *budget, const Meters *meters, Log *log);

#endif
