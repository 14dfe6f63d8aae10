// tools/workbench/measure/meters.h: how long each part takes, and how full each pool gets.
#ifndef TOOLS_WORKBENCH_MEASURE_METERS_H
#define TOOLS_WORKBENCH_MEASURE_METERS_H

#include "kernel/console/console.h"
#include "tools/workbench/measure/trace.h"
#include "tools/workbench/state/declared.h"

enum {
    METER_TICK = PART_COUNT, // All the parts of a tick together.
    METER_COUNT,
    METERS_HISTORY = 64,
    METER_STEPS = 32, // Of the histogram, for each doubling: a median is right to 2%.
};

typedef struct {
    uint32_t counts[40 * METER_STEPS];
    uint64_t total;
    int64_t worst_ns;
} Meter;

typedef enum {
    GAUGE_INSTRUCTIONS,
    GAUGE_DRAWS,
    GAUGE_DRAW_BYTES,
    GAUGE_TRACKS,
    GAUGE_ENTITIES,
    GAUGE_COMPONENTS,
    GAUGE_PARTICLES,
    GAUGE_LIMITED_KIND,
    GAUGE_TIMERS,
    GAUGE_SCENES,
    GAUGE_CONTEXTS,
    GAUGE_FRAME_BYTES,
    GAUGE_VOICES,
    GAUGE_SOUND_COMMANDS,
    GAUGE_INPUT_EVENTS,
    GAUGE_SAVE_BYTES,
    GAUGE_RAM_BYTES,
    GAUGE_STACK_BYTES,
    GAUGE_COUNT
} GaugeKind;

typedef struct {
    uint64_t now, most, limit;
} Gauge;

extern const char *const METER_NAMES[METER_COUNT];
extern const char *const GAUGE_NAMES[GAUGE_COUNT];

// Zero it, then call meters_attach. Gauges are always read; times only while `is_timing`.
typedef struct {
    bool is_timing;
    bool is_in_tick;
    Part part;
    int64_t since_ns;
    int64_t began_ns; // The tick or the frame,
    int64_t began_cpu_ns;
    int64_t spent_ns[PART_COUNT];
    Meter meters[METER_COUNT];
    int64_t history_ns[METERS_HISTORY][PART_COUNT]; // A ring of ticks, each with its slowest frame.
    uint64_t ticks;
    Gauge gauges[GAUGE_COUNT];
    uint32_t counted_at[GAUGE_COUNT]; // In the cart's memory, for those of the SDK that it has.
    DeclaredList declared;
    Trace trace;
} Meters;

// Whenever the console has been started with other code.
void meters_attach(Meters *meters, const Console *console);

// How far the stack and the heap have been written to. It searches, so it is not done in every
// tick.
void meters_read_memory(Meters *meters, const Console *console);

void meters_begin_tick(Meters *meters);
Part meters_enter(Meters *meters, Part part); // Returns the one that it was in.
void meters_end_tick(Meters *meters, const Console *console);

// A frame counts CPU time, which leaves out the wait for the display.
void meters_begin_frame(Meters *meters);
void meters_end_frame(Meters *meters);

int64_t meter_median_ns(const Meter *meter);

#endif
