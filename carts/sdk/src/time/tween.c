#include <cartty/tween.h>
#include <string.h>

#include "timer.h"

// The linker puts the stack beneath this.
extern const char __global_base; // NOLINT(bugprone-reserved-identifier)

// Components move between ticks, so one is remembered by its entity.
static const CtKind *kind_holding(const float *value) {
    for (const CtKind *kind = &ct_first_kind ? ct_first_kind : NULL; kind; kind = kind->next) {
        if ((uintptr_t)value - (uintptr_t)kind->items < kind->layout->size * (kind->capacity + 1)) {
            return kind;
        }
    }
    return NULL;
}

// NULL once it is gone.
static float *value_of(const Timer *timer) {
    const CtKind *kind = timer->entity ? kind_holding(timer->value) : NULL;
    char *item = kind ? ct_component_find(timer->entity, kind->id, CT_FIND_PRESENT) : NULL;
    return item            ? (float *)(item + ((char *)timer->value - kind->items))
           : timer->entity ? NULL
                           : timer->value;
}

static void step_tween(Timer *timer) {
    float *value = value_of(timer);
    bool is_last = timer->age == timer->length;
    if (value) {
        float eased = ct_ease(timer->easing, (float)timer->age / (float)timer->length);
        *value = is_last ? timer->to : ct_lerp(timer->from, timer->to, eased);
    }
    if (is_last || !value) {
        timer->step = NULL;
    }
}

// A hash table of the newest tween of each value, made again whenever the timers have moved.
static Timer **newest;
static uint32_t made_after = UINT32_MAX;

__attribute__((constructor(201))) static void reserve_table(void) {
    newest = ct_reserve(2 * (uint64_t)ct_timer_capacity * sizeof *newest, "tweens");
}

static Timer **entry_for(CtEntity entity, const float *value) {
    uint32_t size = 2 * (uint32_t)ct_timer_capacity;
    if (made_after != ct_timer_moves) {
        made_after = ct_timer_moves;
        memset(newest, 0, size * sizeof *newest);
        for (Timer *timer = ct_timers; timer < ct_timers + ct_timer_count; timer++) {
            if (timer->value) {
                *entry_for(timer->entity, timer->value) = timer;
            }
        }
    }
    uint32_t at = ((entity + (uint32_t)(uintptr_t)value) * 0x9E3779B1U >> 8) % size;
    while (newest[at] && (newest[at]->entity != entity || newest[at]->value != value)) {
        at = (at + 1) % size;
    }
    return &newest[at];
}

CtTimer ct_tween(float *value, float to, float seconds, int easing) {
    if ((uintptr_t)value < (uintptr_t)&__global_base) {
        WARN_ONCE(
            "ct_tween was given a local variable, which would be gone by the next tick, so it did nothing. Make the variable static.");
        return 0;
    }
    const CtKind *kind = kind_holding(value);
    uint32_t distance = kind ? (uint32_t)((char *)value - kind->items) : 0;
    float *place = kind ? (float *)(kind->items + distance % kind->layout->size) : value;
    CtEntity entity = kind ? ct_component_owner(kind->id, (int)(distance / kind->layout->size)) : 0;
    if (kind && !entity) {
        return 0;
    }
    Timer *other = *entry_for(entity, place);
    if (other) {
        other->step = NULL;
    }
    Timer *timer = ct_timer_start(entity, seconds, step_tween);
    if (!timer) {
        return 0;
    }
    *entry_for(entity, place) = timer;
    timer->value = place;
    timer->from = *value;
    timer->to = to;
    timer->easing = easing;
    return timer->handle;
}
