// cartty/systems.h: systems, component hooks, shared modules, and components as plain arrays, for
// larger games.
#ifndef CARTTY_SYSTEMS_H
#define CARTTY_SYSTEMS_H

#include <cartty.h>

typedef enum {
    CT_PRE = -1,   // Runs before cart_tick.
    CT_UPDATE = 0, // Runs after cart_tick and the scene's tick, and before bodies move.
    CT_POST = 1,   // Runs after bodies have moved, and before drawing.
} CtGroup;

typedef struct CtSystem {
    CtGroup group;
    const char *after;    // The systems that must run first, separated by spaces or commas.
    float every;          // Seconds between runs, from the first tick. 0 means every tick.
    const CtScene *scene; // If set, the system runs only in that scene.
    bool while_paused;    // If set, it also runs under a pushed scene or ct_pause_world.

    // The rest is the SDK's.
    const char *name;
    void (*run)(void);
    uint32_t ticks_to_wait;
    float ticks_owed;
    struct CtSystem *next, *needed_by;
} CtSystem;

// Defines a system, which is a function that is called automatically. The arguments after its name
// are fields of a CtSystem. Unless those say otherwise, systems run in the order in which they are
// written. If `after` names an unknown system or makes a cycle, the cart stops at start-up.
//
//     CT_SYSTEM(chase, .after = "look", .every = 0.25F) { ... }
#define CT_SYSTEM(system, ...)                                                     \
    static void system(void);                                                      \
    __attribute__((constructor(300))) static void ct_register_##system(void) {     \
        static CtSystem ct_system = {.name = #system, .run = system, __VA_ARGS__}; \
        ct_add_system(&ct_system);                                                 \
    }                                                                              \
    static void system(void)

// Sets functions that are called when a component comes or goes: CT_HOOKS(Door, .attach = f, .begin
// = g, .detach = h). Use it at most once for each component type, including the built-in ones. Each
// hook is a `void f(CtEntity)`, and is optional.
// - attach runs in ct_add, once the fields are set.
// - begin runs before the next cart_tick, when the entity has its other components too.
// - detach runs at the end of the tick in which the component is removed or its entity is
//   destroyed, or in a ct_add that replaces it. ct_get can still read its fields.
#define CT_HOOKS(Type, ...)                                                                  \
    __attribute__((used)) static const char *const ct_needs_hooks_##Type = &ct_hooks_linked; \
    const CtHooks ct_hooks_##Type = {__VA_ARGS__}

typedef struct CtModule {
    void (*start)(void); // Runs before cart_init, and after the `start` of the modules it uses.
    void (*stop)(void);  // Runs when the game ends. Modules stop in the reverse order.

    // The rest is the SDK's.
    struct CtModule *next;
} CtModule;

// Gives a module its start and stop functions: CT_MODULE(weather, .start = f, .stop = g). Put it in
// a folder that is named by `uses` in cart.ini.
#define CT_MODULE(module, ...)                                                        \
    static CtModule ct_module_##module;                                               \
    __attribute__((constructor(300))) static void ct_register_module_##module(void) { \
        ct_add_module(&ct_module_##module);                                           \
    }                                                                                 \
    static CtModule ct_module_##module = {__VA_ARGS__}

// Give direct access to the array of a component type, for loops that cannot afford a call for each
// item. The array includes components that were removed in this tick, whose ct_owner is 0.
#define ct_all(Type) ((Type *)ct_kind_##Type.items)
#define ct_all_count(Type) ct_component_count(ct_kind_##Type.id, true)
#define ct_owner(Type, index) ct_component_owner(ct_kind_##Type.id, index)

// For the macros above.
void ct_add_system(CtSystem *system);
void ct_add_module(CtModule *module);
extern const char ct_hooks_linked;

#endif
