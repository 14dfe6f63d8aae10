// cartty/actions.h: named actions, such as jump, each bound to any number of buttons, keys or
// sticks.
//
//     CT_ACTION(jump, CT_BUTTON_ACTION);
//     CT_ACTION(run, CT_1D_ACTION);
//     CT_CONTEXT(playing, {&jump, CT_FROM_BUTTON(CT_A)}, {&jump, CT_FROM_KEY(' ')},
//                {&run, CT_FROM_BUTTON(CT_RIGHT)}, {&run, CT_FROM_BUTTON(CT_LEFT),
//                 .negate = true});
//     ...
//     ct_context_push(&playing);
#ifndef CARTTY_ACTIONS_H
#define CARTTY_ACTIONS_H

#include <cartty.h>

// The value of an action: on or off, a number, or a CtVec.
typedef enum { CT_BUTTON_ACTION, CT_1D_ACTION, CT_2D_ACTION } CtActionKind;

typedef struct {
    // The rest is the SDK's.
    CtVec value;
    float most;
    bool is_down, was_down, is_pressed;
    uint32_t down_ticks; // Since the press; 0 if there was none.
    uint32_t pressed_at; // The tick plus one, until a buffered press is taken.
} CtActionState;

typedef struct CtAction {
    const char *name;
    CtActionKind kind;

    // The rest is the SDK's.
    CtActionState players[4];
    struct CtAction *next;
    bool is_listed;
} CtAction;

// Defines a CtAction. The definition may be in a header.
#define CT_ACTION(action, action_kind) \
    __attribute__((weak))              \
    CtAction action __asm__("ct_action " #action) = {.name = #action, .kind = (action_kind)}

// What a binding reads. The CT_FROM_ macros set it.
typedef enum {
    CT_SOURCE_BUTTON,
    CT_SOURCE_AXIS,
    CT_SOURCE_STICK,
    CT_SOURCE_DIRECTIONS,
    CT_SOURCE_KEY,
    CT_SOURCE_MOUSE_BUTTON,
    CT_SOURCE_MOUSE,
    CT_SOURCE_MOUSE_MOTION,
    CT_SOURCE_MOUSE_WHEEL,
} CtSource;

// Sources for a CtBinding that are read for each player. A one-dimensional source gives the x
// value.
#define CT_FROM_BUTTON(button) .source = CT_SOURCE_BUTTON, .code = (button)
#define CT_FROM_AXIS(axis) .source = CT_SOURCE_AXIS, .code = (axis)
#define CT_FROM_LEFT_STICK .source = CT_SOURCE_STICK, .code = CT_LEFT_STICK_X
#define CT_FROM_RIGHT_STICK .source = CT_SOURCE_STICK, .code = CT_RIGHT_STICK_X
// Reads the left stick while it is pushed, and otherwise the four direction buttons. A 1D action
// reads only one axis.
#define CT_FROM_DIRECTIONS .source = CT_SOURCE_DIRECTIONS

// Sources that apply only to the binding's `player`.
#define CT_FROM_KEY(key) .source = CT_SOURCE_KEY, .code = (key)
#define CT_FROM_MOUSE_BUTTON(button) .source = CT_SOURCE_MOUSE_BUTTON, .code = (button)
#define CT_FROM_MOUSE .source = CT_SOURCE_MOUSE // The mouse's position on the screen.
#define CT_FROM_MOUSE_MOTION .source = CT_SOURCE_MOUSE_MOTION
#define CT_FROM_MOUSE_WHEEL .source = CT_SOURCE_MOUSE_WHEEL

// Binds one source to an action. The modifiers are applied in the order of these fields.
typedef struct {
    CtAction *action;
    CtSource source;
    int code;
    int player;
    float dead_zone; // A stick's value starts from 0 beyond this. 0 means 0.2; below 0, none.
    bool swizzle;    // Swaps x and y.
    bool negate;
    float scale; // Multiplies the value. 0 means 1.
} CtBinding;

typedef struct {
    const char *name;
    const CtBinding *bindings;
    int count;
    bool exclusive;
} CtContext;

// Define a CtContext, which is a set of bindings. A context hides the sources that it binds from
// the contexts that were pushed before it. An exclusive context hides all sources from them.
#define CT_CONTEXT(context, ...) CT_CONTEXT_(context, false, __VA_ARGS__)
#define CT_EXCLUSIVE_CONTEXT(context, ...) CT_CONTEXT_(context, true, __VA_ARGS__)
#define CT_CONTEXT_(context, hides_all, ...)                                          \
    __attribute__((weak)) const CtContext context __asm__("ct_context " #context) = { \
        #context, (const CtBinding[]){__VA_ARGS__},                                   \
        sizeof((const CtBinding[]){__VA_ARGS__}) / sizeof(CtBinding), hides_all};     \
    CT_KEEP_(context, "context " #context, NULL, #hides_all #__VA_ARGS__)

// Change the stack of contexts, from the next tick. A button that is already held then counts as
// down, but not as pressed.
enum { CT_MAX_CONTEXTS = 16 };
void ct_context_push(const CtContext *context); // Moves it to the top if it is in the stack.
void ct_context_pop(const CtContext *context);  // Removes it, or with NULL the top one.

// Return the sum of the action's bindings. Buttons and sticks together are limited to the largest
// `scale`, so diagonal movement is no faster. The value of a button action is 0 or 1.
float ct_action_value(int player, const CtAction *action);
CtVec ct_action_vec(int player, const CtAction *action);

// Test an action as if it were a button. A stick counts as down when it is pushed half way.
// ct_action_held is true once, when the action has been down for that long. ct_action_repeats is
// true at the press, again after `delay`, and then at every `interval`.
bool ct_action_down(int player, const CtAction *action);
bool ct_action_pressed(int player, const CtAction *action);
bool ct_action_released(int player, const CtAction *action);
bool ct_action_held(int player, const CtAction *action, float seconds);
bool ct_action_repeats(int player, const CtAction *action, float delay, float interval);

// Returns true, once, if the action was pressed within the last `seconds` and in this scene. That
// consumes the press, so call it only when the game can act on it: `if (mover->on_floor &&
// ct_action_buffered(0, &jump, 0.1F))`.
bool ct_action_buffered(int player, CtAction *action, float seconds);

#endif
