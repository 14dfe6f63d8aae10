// What the parts of the kit share. Each part is a file of the library, so a cart gets only those
// that it uses; the others' functions are weak, and NULL.
#ifndef CARTTY_SRC_KIT_H
#define CARTTY_SRC_KIT_H

#include <cartty/systems.h>

#define OPTIONAL __attribute__((weak))
#define IF_LINKED(function, ...) (function ? function(__VA_ARGS__) : (void)0)

// Brings in phases.c, which calls the part.
void cart_phase(CtPhase phase);
#define NEEDS_PHASES __attribute__((used)) static void (*const needs_phases)(CtPhase) = cart_phase

#define WARN_ONCE(text)                      \
    ({                                       \
        static bool has_warned;              \
        if (!has_warned) {                   \
            has_warned = true;               \
            ct_warn(text, sizeof(text) - 1); \
        }                                    \
    })

// As ct_panic, which would bring in all of printf.
_Noreturn void ct_fail_over(const char *before, const char *name, const char *after);

// Faults if it was first declared in other words.
bool ct_is_redeclared(const char **first, const char *definition, const char *name);

// Faults, naming `what`, when there is no room.
void *ct_reserve(uint64_t size, const char *what);

// Has a variable carried over a reload, as one field of that type.
#define KEEP(variable, type, size)                                                                \
    static const CtLayout layout_of_##variable = {                                                \
        "", sizeof(variable), 1, &(const CtField){"", type, 0, size, sizeof(variable) / (size)}}; \
    __attribute__((constructor(200))) static void keep_##variable(void) {                         \
        static CtKept kept = {"sdk " #variable, &layout_of_##variable, &variable, 1, NULL, NULL}; \
        ct_add_kept(&kept, "");                                                                   \
    }                                                                                             \
    struct ends_with_a_semicolon
#define KEEP_BYTES(variable) KEEP(variable, CT_FIELD_UNSIGNED, 1)

// The nearest whole number, and at least one.
static inline uint32_t whole_ticks(float ticks) {
    return ticks >= 1 ? (uint32_t)ct_clamp(ticks + 0.5F, 1, 4e9F) : 1;
}

static inline uint32_t ticks_in(float seconds) {
    return whole_ticks(seconds * (float)ct_tick_rate());
}

// For what repeats: the ticks until the next time. What rounding leaves over is kept in `*owed`,
// which starts at zero, and goes into the next wait, so that the times do not drift.
static inline uint32_t ticks_to_repeat(float seconds, float *owed) {
    float due = seconds * (float)ct_tick_rate() + *owed;
    uint32_t ticks = whole_ticks(due);
    float rest = due - (float)ticks;
    *owed = __builtin_fabsf(rest) <= 0.5F ? rest : 0; // More means a period of less than a tick.
    return ticks;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

extern CtKind *ct_first_kind OPTIONAL;

// A scene's scope is its place in the stack, from 1. Those beneath the second stand still.
extern int ct_scope_now OPTIONAL;
extern int ct_lowest_running OPTIONAL;

// Sets that of the entities and timers that are made next, and returns the last.
int ct_use_scope(int scope) OPTIONAL;

void ct_actions_forget(void) OPTIONAL;
void ct_actions_update(void) OPTIONAL;
void ct_camera_update(void) OPTIONAL;
void ct_camera_reset(void) OPTIONAL;
void ct_hooks_detach(void) OPTIONAL;
void ct_hooks_begin(void) OPTIONAL;
void ct_modules_start(void) OPTIONAL;
void ct_modules_stop(void) OPTIONAL;
void ct_movers_begin(void) OPTIONAL;
void ct_movers_prepare(void) OPTIONAL;
void ct_movers_slide(void) OPTIONAL;
void ct_repeats_update(void) OPTIONAL;
bool ct_scene_runs(const CtScene *scene, bool or_is_paused) OPTIONAL;
void ct_scenes_enter(void) OPTIONAL;
void ct_scenes_tick(void) OPTIONAL;
void ct_scenes_draw(void) OPTIONAL;
void ct_scenes_switch(void) OPTIONAL;
void ct_systems_sort(void) OPTIONAL;
void ct_systems_run(CtGroup group) OPTIONAL;
void ct_transition_step(void) OPTIONAL;
void ct_timers_run(void) OPTIONAL;
void ct_timers_end_scope(int scope) OPTIONAL;

#endif
