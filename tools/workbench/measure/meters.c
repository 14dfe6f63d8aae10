#include "tools/workbench/measure/meters.h"

#include "tools/os/clock.h"
#include "tools/workbench/state/declared.h"

// Queries come in thousands, and would swamp a trace.
#define LEAST_SLICE_NS 5000

const char *const METER_NAMES[METER_COUNT] = {"cart",  "collision", "world", "history",
                                              "sound", "frame",     "tick"};
const char *const GAUGE_NAMES[GAUGE_COUNT] = {
    "instructions", "draws",          "draw_bytes",   "tracks",     "entities",  "components",
    "particles",    "limited_kind",   "timers",       "scenes",     "contexts",  "frame_bytes",
    "voices",       "sound_commands", "input_events", "save_bytes", "ram_bytes", "stack_bytes"};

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

static void set_gauge(Gauge *gauge, uint64_t now, uint64_t limit) {
    *gauge = (Gauge){now, now > gauge->most ? now : gauge->most, limit};
}

static const Set *fullest_limited(const World *world) {
    const Set *fullest = NULL;
    for (uint32_t i = 0; i < world->set_count; i++) {
        const Set *set = &world->sets[i];
        if (set->layout.capacity < world->pool.capacity &&
            (!fullest || (uint64_t)set->count * fullest->layout.capacity >
                             (uint64_t)fullest->count * set->layout.capacity)) {
            fullest = set;
        }
    }
    return fullest;
}

static void read_gauges(Meters *meters, const Console *console) {
    const Settings *settings = &console->cart->settings;
    const DrawList *list = &console->list;
    const World *world = &console->kit.world;
    const Set *limited = fullest_limited(world);
    uint64_t readings[GAUGE_COUNT][2] = {
        [GAUGE_INSTRUCTIONS] = {(uint64_t)console->instructions_used, settings->instructions},
        [GAUGE_DRAWS] = {list->count, list->capacity},
        [GAUGE_DRAW_BYTES] = {list->data_used, list->data_capacity},
        [GAUGE_TRACKS] = {list->motion.count, list->motion.capacity},
        [GAUGE_ENTITIES] = {world->pool.live, settings->entities},
        [GAUGE_COMPONENTS] = {world->set_count, settings->components},
        [GAUGE_PARTICLES] = {console->kit.particles.count, settings->particles},
        [GAUGE_LIMITED_KIND] = {limited ? limited->count : 0,
                                limited ? limited->layout.capacity : 0},
        [GAUGE_VOICES] = {console->voices.pool.live, VOICE_COUNT},
        [GAUGE_SOUND_COMMANDS] = {console->voices.asked, SOUND_COMMANDS_PER_TICK},
        [GAUGE_INPUT_EVENTS] = {console->record.count, INPUT_EVENTS_PER_TICK},
        [GAUGE_SAVE_BYTES] = {console->save.size, SAVE_MAX_BYTES},
    };
    for (int i = 0; i < GAUGE_RAM_BYTES; i++) {
        Gauge *gauge = &meters->gauges[i];
        uint32_t at = meters->counted_at[i];
        if (at && range_fits(at, sizeof at, console->vm.memory_size)) {
            readings[i][0] = get_u32(console->vm.memory + at);
            readings[i][1] = gauge->limit;
        }
        if (gauge->now != readings[i][0]) {
            trace_counter(&meters->trace, GAUGE_NAMES[i], meters->since_ns, readings[i][0]);
        }
        // What was destroyed in this tick held its place until the end.
        uint64_t peak = i == GAUGE_ENTITIES ? world->pool.opened : readings[i][0];
        set_gauge(gauge, peak, readings[i][1]);
        gauge->now = readings[i][0];
    }
}

void meters_attach(Meters *meters, const Console *console) {
    static const struct {
        GaugeKind gauge;
        const char *count;
        const char *array; // Of that many items or, with one item, elements.
    } SDK_POOLS[] = {{GAUGE_TIMERS, "sdk ct_timer_count", "sdk timers"},
                     {GAUGE_SCENES, "sdk scene_count", "sdk scenes"},
                     {GAUGE_CONTEXTS, "sdk context_count", "sdk contexts"},
                     {GAUGE_FRAME_BYTES, "sdk frame_used", "sdk frame"}};
    const DeclaredList *kept = &meters->declared;
    declared_read(&meters->declared, console);
    for (size_t i = 0; i < COUNT_OF(SDK_POOLS); i++) {
        const Layout *count = declared_find(kept, SDK_POOLS[i].count);
        const Layout *array = declared_find(kept, SDK_POOLS[i].array);
        meters->counted_at[SDK_POOLS[i].gauge] = count && array ? count->address : 0;
        meters->gauges[SDK_POOLS[i].gauge].limit = !array                ? 0
                                                   : array->capacity > 1 ? array->capacity
                                                                         : array->fields[0].count;
    }
}

void meters_read_memory(Meters *meters, const Console *console) {
    enum { MALLOCS_MARK_BYTES = 64 }; // It marks the end of the heap at once.
    const Vm *vm = &console->vm;
    const Settings *settings = &console->cart->settings;
    uint32_t end = vm->memory_size ? vm->memory_size - MALLOCS_MARK_BYTES : 0;
    while (end > 0 && !get_u64(vm->memory + end - sizeof(uint64_t))) {
        end -= sizeof(uint64_t);
    }
    // Only a cart that was compiled here has its stack in a known place.
    uint32_t top = settings->guard_bytes
                       ? min_u32(settings->guard_bytes + settings->stack_bytes, vm->memory_size)
                       : 0;
    uint32_t low = min_u32(settings->guard_bytes, top);
    while (low < top && !vm->memory[low]) {
        low++;
    }
    set_gauge(&meters->gauges[GAUGE_RAM_BYTES], max_u32(end, top), settings->ram_bytes);
    set_gauge(&meters->gauges[GAUGE_STACK_BYTES], top - low, settings->stack_bytes);
}

void meters_begin_tick(Meters *meters) {
    meters->is_in_tick = meters->is_timing;
    if (meters->is_timing) {
        memset(meters->spent_ns, 0, sizeof meters->spent_ns);
        meters->began_ns = meters->since_ns = monotonic_ns();
        meters->part = PART_HISTORY;
    }
}

Part meters_enter(Meters *meters, Part part) {
    Part last = meters->part;
    if (meters->is_in_tick && part != last) {
        int64_t now_ns = monotonic_ns();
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
        meters->began_ns = monotonic_ns();
        meters->began_cpu_ns = thread_cpu_ns();
    }
}

void meters_end_frame(Meters *meters) {
    if (meters->is_timing) {
        int64_t ns = thread_cpu_ns() - meters->began_cpu_ns;
        int64_t *latest = &meters->history_ns[meters->ticks % METERS_HISTORY][PART_FRAME];
        *latest = max_i64(*latest, ns);
        meter_add(&meters->meters[PART_FRAME], ns);
        trace_slice(&meters->trace, METER_NAMES[PART_FRAME], meters->began_ns, monotonic_ns());
    }
}
