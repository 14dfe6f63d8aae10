// cartty/systems.h: systems, component hooks, shared modules, and components as plain arrays, for
// larger games.
#ifndef CARTTY_SYSTEMS_H
#define CARTTY_SYSTEMS_H

#include <cartty.h>

typedef enum {
    CT_PRE = -1,   // Before cart_tick.
    CT_UPDATE = 0, // After it and the scene's tick, and before bodies move.
    CT_POST = 1,   // After they have, and before drawing.
} CtGroup;

typedef struct CtSystem {
    CtGroup group;
    const char *after;    // The names of systems that must run first, divided by spaces or commas.
    float every;          // Seconds between runs, from the first tick; 0 is every tick.
    const CtScene *scene; // If given, it runs only in that scene.
    bool while_paused;    // Runs under a pushed scene or ct_pause_world too.

    // The rest is the SDK's.
    const char *name;
    void (*run)(void);
    uint32_t ticks_to_wait;
    float ticks_owed;
    struct CtSystem *next, *needed_by;
} CtSystem;

// A function that runs by itself. Where nothing says otherwise, systems run in the order that they
// are written. A name that does not exist, or a circle of them, stops the cart as it starts.
//
//     CT_SYSTEM(chase, .after = "look", .every = 0.25F) { ... }
#define CT_SYSTEM(system, ...)                                                     \
    static void system(void);                                                      \
    __attribute__((constructor(300))) static void ct_register_##system(void) {     \
        static CtSystem ct_system = {.name = #system, .run = system, __VA_ARGS__}; \
        ct_add_system(&ct_system);                                                 \
    }                                                                              \
    static void system(void)

// CT_HOOKS(Door, .attach = f, .begin = g, .detach = h), once for a kind of component, built in or
// not. Each is a `void f(CtEntity)`, and may be left out.
// - attach: in ct_add, once the fields are set.
// - begin: before the next cart_tick, when the entity's other components are there too.
// - detach: at the end of the tick in which it is removed or its entity is destroyed, or in a
//   ct_add that replaces it. ct_get still gives its fields.
#define CT_HOOKS(Type, ...)                                                                  \
    __attribute__((used)) static const char *const ct_needs_hooks_##Type = &ct_hooks_linked; \
    const CtHooks ct_hooks_##Type = {__VA_ARGS__}

typedef struct CtModule {
    void (*start)(void); // Before cart_init, and after that of each module that it uses.
    void (*stop)(void);  // When the game ends, in the reverse order.

    // The rest is the SDK's.
    struct CtModule *next;
} CtModule;

// CT_MODULE(weather, .start = f, .stop = g), in a folder that `uses` in cart.ini names.
#define CT_MODULE(module, ...)                                                        \
    static CtModule ct_module_##module;                                               \
    __attribute__((constructor(300))) static void ct_register_module_##module(void) { \
        ct_add_module(&ct_module_##module);                                           \
    }                                                                                 \
    static CtModule ct_module_##module = {__VA_ARGS__}

// The array of a kind, for loops that cannot afford a call for each item. It includes those removed
// in this tick, whose owner is 0.
#define ct_all(Type) ((Type *)ct_kind_##Type.items)
#define ct_all_count(Type) ct_component_count(ct_kind_##Type.id, true)
#define ct_owner(Type, index) ct_component_owner(ct_kind_##Type.id, index)

// For the macros above.
void ct_add_system(CtSystem *system);
void ct_add_module(CtModule *module);
extern const char ct_hooks_linked;

#endif
