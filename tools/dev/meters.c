#include "tools/dev/meters.h"

#include <time.h>

#include "tools/dev/kept.h"

// Queries come in thousands, and would swamp a trace.
#define LEAST_SLICE_NS 5000

const char *const METER_NAMES[METER_COUNT] = {"cart",  "collision", "world", "history",
                                              "sound", "frame",     "tick"};
const char *const GAUGE_NAMES[GAUGE_COUNT] = {
    "instructions", "draws",  "draw_bytes", "tracks",         "entities",     "components",
    "particles",    "timers", "voices",     "sound_commands", "input_events", "save_bytes"};

static int64_t clock_ns(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

static void meter_add(Meter *meter, int64_t ns) {
    int doublings = max_int(64 - __builtin_clzll((uint64_t)ns | 1) - 6, 0);
    int64_t step = doublings * METER_STEPS + (ns >> doublings);
    meter->counts[min_i64(step, COUNT_OF(meter->counts) - 1)]++;
    meter->total++;
    meter->worst_ns = max_i64(meter->worst_ns, ns);
}

int64_t meter_median_ns(const Meter *meter) {
    int step = 0;
    for (uint64_t below = meter->counts[0];
         2 * below < meter->total && step + 1 < (int)COUNT_OF(meter->counts);) {
        below += meter->counts[++step];
    }
    int doublings = max_int(step / METER_STEPS - 1, 0);
    int64_t middle = (2 * (int64_t)(step - doublings * METER_STEPS) + 1) << doublings >> 1;
    return min_i64(middle, meter->worst_ns);
}

static void read_gauges(Meters *meters, const Console *console) {
    const Settings *settings = &console->cart->settings;
    const DrawList *list = &console->list;
    const World *world = &console->kit.world;
    uint32_t timers_at = meters->timer_count_at;
    const uint64_t readings[GAUGE_COUNT][2] = {
        [GAUGE_INSTRUCTIONS] = {(uint64_t)console->instructions_used, settings->instructions},
        [GAUGE_DRAWS] = {list->count, list->capacity},
        [GAUGE_DRAW_BYTES] = {list->data_used, list->data_capacity},
        [GAUGE_TRACKS] = {list->motion.count, list->motion.capacity},
        [GAUGE_ENTITIES] = {world->pool.live, settings->entities},
        [GAUGE_COMPONENTS] = {world->set_count, settings->components},
        [GAUGE_PARTICLES] = {console->kit.particles.count, settings->particles},
        [GAUGE_TIMERS] = {timers_at && timers_at + 4 <= console->vm.memory_size
                              ? get_u32(console->vm.memory + timers_at)
                              : 0,
                          meters->gauges[GAUGE_TIMERS].limit},
        [GAUGE_VOICES] = {console->voices.pool.live, VOICE_COUNT},
        [GAUGE_SOUND_COMMANDS] = {console->voices.asked, SOUND_COMMANDS_PER_TICK},
        [GAUGE_INPUT_EVENTS] = {console->record.count, INPUT_EVENTS_PER_TICK},
        [GAUGE_SAVE_BYTES] = {console->save.size, SAVE_MAX_BYTES},
    };
    for (int i = 0; i < GAUGE_COUNT; i++) {
        Gauge *gauge = &meters->gauges[i];
        if (gauge->now != readings[i][0]) {
            trace_counter(&meters->trace, GAUGE_NAMES[i], meters->since_ns, readings[i][0]);
        }
        // What was destroyed in this tick held its place until the end.
        uint64_t peak = i == GAUGE_ENTITIES ? world->pool.opened : readings[i][0];
        *gauge = (Gauge){readings[i][0], peak > gauge->most ? peak : gauge->most, readings[i][1]};
    }
}

void meters_attach(Meters *meters, Console *console) {
    static KeptList kept;
    kept_read(&kept, console);
    const Layout *timers = kept_find(&kept, "sdk timers");
    const Layout *count = kept_find(&kept, "sdk ct_timer_count");
    meters->timer_count_at = count ? count->address : 0;
    meters->gauges[GAUGE_TIMERS].limit = timers ? timers->capacity : 0;
}

void meters_begin_tick(Meters *meters) {
    meters->is_in_tick = meters->is_timing;
    if (meters->is_timing) {
        memset(meters->spent_ns, 0, sizeof meters->spent_ns);
        meters->began_ns = meters->since_ns = clock_ns(CLOCK_MONOTONIC);
        meters->part = PART_HISTORY;
    }
}

Part meters_enter(Meters *meters, Part part) {
    Part last = meters->part;
    if (meters->is_in_tick && part != last) {
        int64_t now_ns = clock_ns(CLOCK_MONOTONIC);
        meters->spent_ns[last] += now_ns - meters->since_ns;
        if (now_ns - meters->since_ns >= LEAST_SLICE_NS) {
            trace_slice(&meters->trace, METER_NAMES[last], meters->since_ns, now_ns);
        }
        meters->since_ns = now_ns;
        meters->part = part;
    }
    return last;
}

void meters_end_tick(Meters *meters, const Console *console) {
    if (meters->is_in_tick) {
        meters_enter(meters, PART_NONE);
        trace_slice(&meters->trace, METER_NAMES[METER_TICK], meters->began_ns, meters->since_ns);
        meter_add(&meters->meters[METER_TICK], meters->since_ns - meters->began_ns);
        for (int part = 0; part < PART_FRAME; part++) {
            meter_add(&meters->meters[part], meters->spent_ns[part]);
        }
        memcpy(meters->history_ns[++meters->ticks % METERS_HISTORY], meters->spent_ns,
               sizeof meters->spent_ns);
    }
    meters->is_in_tick = false;
    read_gauges(meters, console);
}

void meters_begin_frame(Meters *meters) {
    if (meters->is_timing) {
        meters->began_ns = clock_ns(CLOCK_MONOTONIC);
        meters->began_cpu_ns = clock_ns(CLOCK_THREAD_CPUTIME_ID);
    }
}

void meters_end_frame(Meters *meters) {
    if (meters->is_timing) {
        int64_t ns = clock_ns(CLOCK_THREAD_CPUTIME_ID) - meters->began_cpu_ns;
        int64_t *latest = &meters->history_ns[meters->ticks % METERS_HISTORY][PART_FRAME];
        *latest = max_i64(*latest, ns);
        meter_add(&meters->meters[PART_FRAME], ns);
        trace_slice(&meters->trace, METER_NAMES[PART_FRAME], meters->began_ns,
                    clock_ns(CLOCK_MONOTONIC));
    }
}
