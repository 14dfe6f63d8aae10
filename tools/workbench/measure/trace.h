// tools/workbench/measure/trace.h: writes the Trace Event format's JSON, which Perfetto opens.
#ifndef TOOLS_WORKBENCH_MEASURE_TRACE_H
#define TOOLS_WORKBENCH_MEASURE_TRACE_H

#include "tools/os/new_file.h"

// Zeroed, it is closed, and takes nothing.
typedef struct {
    NewFile file;
    bool is_open;
    int64_t origin_ns;
    Text waiting;
    char buffer[64 * KIB];
} Trace;

bool trace_open(Trace *trace, const char *path, int64_t now_ns, Error *err);

// Names are ours, and need no escapes. Slices may nest.
void trace_slice(Trace *trace, const char *name, int64_t start_ns, int64_t end_ns);
void trace_counter(Trace *trace, const char *name, int64_t at_ns, uint64_t value);

bool trace_finish(Trace *trace, Error *err);

#endif
