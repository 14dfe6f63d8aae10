#include "timer.h"

NEEDS_PHASES;

enum { SPARE_TIMERS = 64 };

Timer *ct_timers;
int ct_timer_count;
int ct_timer_capacity;
uint32_t ct_timer_moves;
static bool is_running;
static CtTimer last_handle;

KEEP_BYTES(ct_timer_count);
KEEP_BYTES(last_handle);

#define FIELD(name, type, size) \
    { #name, type, offsetof(Timer, name), size, 1 }
#define PLAIN(name) FIELD(name, CT_FIELD_UNSIGNED, sizeof(((Timer *)0)->name))

static const CtField FIELDS[] = {
    PLAIN(handle),
    PLAIN(age),
    PLAIN(length),
    PLAIN(entity),
    PLAIN(scope),
    PLAIN(repeats),
    PLAIN(from), // With what shares its place.
    PLAIN(to),
    PLAIN(easing),
    FIELD(step, CT_FIELD_FUNCTION_, 4),
    FIELD(plain, CT_FIELD_FUNCTION_, 4),
    FIELD(with_entity, CT_FIELD_FUNCTION_, 4),
    FIELD(value, CT_FIELD_POINTER_, 4),
};

__attribute__((constructor(200))) static void reserve_timers(void) {
    static const CtLayout LAYOUT = {"", sizeof(Timer), sizeof FIELDS / sizeof *FIELDS, FIELDS};
    static CtKept kept = {.name = "sdk timers", .layout = &LAYOUT};
    kept.count = ct_timer_capacity = ct_entity_limit() + SPARE_TIMERS;
    kept.address = ct_timers = ct_reserve((uint64_t)ct_timer_capacity * sizeof(Timer), "timers");
    ct_add_kept(&kept, "");
}

static void drop_ended(void) {
    int kept = 0;
    for (int i = 0; i < ct_timer_count; i++) {
        if (ct_timers[i].step && kept++ != i) {
            ct_timers[kept - 1] = ct_timers[i];
        }
    }
    ct_timer_moves += kept != ct_timer_count;
    ct_timer_count = kept;
}

Timer *ct_timer_start(CtEntity entity, float seconds, void (*step)(Timer *timer)) {
    if (ct_timer_count == ct_timer_capacity && !is_running) {
        drop_ended();
    }
    if (ct_timer_count == ct_timer_capacity) {
        WARN_ONCE(
            "all timers and tweens are in use, so another was not started. There are 64 more than `entities` under [memory] in cart.ini: raise that.");
        return NULL;
    }
    Timer *timer = &ct_timers[ct_timer_count++];
    *timer = (Timer){.handle = ++last_handle,
                     .step = step,
                     .length = ticks_in(seconds),
                     .entity = entity,
                     .scope = &ct_scope_now ? ct_scope_now : 0};
    return timer;
}

// Handles rise along the array.
static Timer *find(CtTimer handle) {
    for (int low = 0, high = ct_timer_count; low < high;) {
        Timer *timer = &ct_timers[(low + high) / 2];
        if (timer->handle == handle) {
            return timer;
        }
        if (timer->handle < handle) {
            low = (low + high) / 2 + 1;
        } else {
            high = (low + high) / 2;
        }
    }
    return NULL;
}

void ct_cancel(CtTimer timer) {
    Timer *found = find(timer);
    if (found) {
        found->step = NULL;
    }
}

bool ct_pending(CtTimer timer) {
    const Timer *found = find(timer);
    return found && found->step && (!found->entity || ct_alive(found->entity));
}

static void step_call(Timer *timer) {
    if (timer->age < timer->length) {
        return;
    }
    timer->age = 0;
    timer->length = ticks_to_repeat(timer->seconds, &timer->owed);
    // A reload may have taken the function away.
    timer->step = timer->repeats && (timer->plain || timer->with_entity) ? timer->step : NULL;
    int last = ct_use_scope ? ct_use_scope(timer->scope) : 0;
    if (timer->plain) {
        timer->plain();
    } else if (timer->with_entity) {
        timer->with_entity(timer->entity);
    }
    if (ct_use_scope) {
        ct_use_scope(last);
    }
}

static CtTimer start_call(CtEntity entity, float seconds, void (*plain)(void),
                          void (*with_entity)(CtEntity), bool repeats) {
    Timer *timer =
        !with_entity || ct_alive(entity) ? ct_timer_start(entity, seconds, step_call) : NULL;
    if (!timer) {
        return 0;
    }
    timer->plain = plain;
    timer->with_entity = with_entity;
    timer->repeats = repeats;
    timer->seconds = seconds;
    timer->length = ticks_to_repeat(seconds, &timer->owed);
    return timer->handle;
}

CtTimer ct_after(float seconds, void (*call)(void)) {
    return start_call(0, seconds, call, NULL, false);
}

CtTimer ct_every(float seconds, void (*call)(void)) {
    return start_call(0, seconds, call, NULL, true);
}

CtTimer ct_entity_after(CtEntity entity, float seconds, void (*call)(CtEntity)) {
    return start_call(entity, seconds, NULL, call, false);
}

CtTimer ct_entity_every(CtEntity entity, float seconds, void (*call)(CtEntity)) {
    return start_call(entity, seconds, NULL, call, true);
}

// A paused world holds its entities' timers, unless a scene paused it and they are that scene's.
void ct_timers_run(void) {
    int lowest = &ct_lowest_running ? ct_lowest_running : 0;
    bool holds_entities = ct_world_paused() && lowest == 0;
    is_running = true;
    for (Timer *timer = ct_timers, *end = timer + ct_timer_count; timer < end; timer++) {
        if (timer->entity && !ct_alive(timer->entity)) {
            timer->step = NULL;
        }
        if (timer->step && timer->scope >= lowest && !(timer->entity && holds_entities)) {
            timer->age++;
            timer->step(timer);
        }
    }
    is_running = false;
    drop_ended();
}

// Those of an entity that was kept go on, in the scope below.
void ct_timers_end_scope(int scope) {
    for (Timer *timer = ct_timers; timer < ct_timers + ct_timer_count; timer++) {
        if (timer->scope >= scope) {
            timer->step = ct_alive(timer->entity) ? timer->step : NULL;
            timer->scope = scope - 1;
        }
    }
}
