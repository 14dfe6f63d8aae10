#include <cartty/tween.h>

#include "timer.h"

// The linker puts the stack beneath this.
extern const char __global_base; // NOLINT(bugprone-reserved-identifier)

static void step_tween(Timer *timer) {
    const CtKind *kind = timer->tween.kind;
    char *item = kind ? ct_component_find(timer->entity, kind->id, CT_FIND_PRESENT) : NULL;
    bool is_last = timer->age == timer->length;
    if (item || !kind) {
        float eased = ct_ease(timer->tween.easing, (float)timer->age / (float)timer->length);
        float *value = item ? (float *)(item + timer->tween.offset) : timer->tween.value;
        *value = is_last ? timer->tween.to : ct_lerp(timer->tween.from, timer->tween.to, eased);
    }
    if (is_last || (kind && !item)) {
        timer->step = NULL;
    }
}

// Components move between ticks, so one is remembered by its entity.
static const CtKind *kind_holding(const float *value) {
    for (const CtKind *kind = &ct_first_kind ? ct_first_kind : NULL; kind; kind = kind->next) {
        if ((uintptr_t)value - (uintptr_t)kind->items < kind->layout->size * (kind->capacity + 1)) {
            return kind;
        }
    }
    return NULL;
}

CtTimer ct_tween(float *value, float to, float seconds, int easing) {
    if ((uintptr_t)value < (uintptr_t)&__global_base) {
        WARN_ONCE(
            "ct_tween was given a local variable, which would be gone by the next tick, so it did nothing. Make the variable static.");
        return 0;
    }
    const CtKind *kind = kind_holding(value);
    uint32_t distance = kind ? (uint32_t)((char *)value - kind->items) : 0;
    uint32_t offset = kind ? distance % kind->layout->size : 0;
    CtEntity entity = kind ? ct_component_owner(kind->id, (int)(distance / kind->layout->size)) : 0;
    if (kind && !entity) {
        return 0;
    }
    for (Timer *other = ct_timers; other < ct_timers + ct_timer_count; other++) {
        if (other->entity == entity && other->step == step_tween && other->tween.kind == kind &&
            (kind ? other->tween.offset == offset : other->tween.value == value)) {
            other->step = NULL;
        }
    }
    Timer *timer = ct_timer_start(entity, seconds, step_tween);
    if (!timer) {
        return 0;
    }
    timer->tween = (Tween){kind, offset, value, *value, to, easing};
    return timer->handle;
}
