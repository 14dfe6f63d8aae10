// The SDK's timers, scenes and systems, set to call cartty/timers.lua and cartty/scenes.lua. So
// they pause and end by the same rules in both languages.
#include "runtime.h"
#include "time/timer.h"

// As in cartty/timers.lua.
typedef enum { ONCE, EVERY, TWEEN, TASK } Manner;

static void step(Timer *timer) {
    lua_State *L = runtime_main;
    Manner manner = timer->easing;
    bool is_due = timer->age >= timer->length;
    double fraction = (double)timer->age / timer->length;
    if (!is_due && manner < TWEEN) {
        return;
    }
    if (manner == EVERY) {
        timer->age = 0;
        timer->length = ticks_to_repeat(timer->seconds, &timer->owed);
    } else if (is_due && manner != TASK) {
        timer->step = NULL;
    }
    int last = ct_use_scope(timer->scope);
    runtime_push_kit(L, "timer");
    lua_pushinteger(L, timer->handle);
    lua_pushnumber(L, fraction);
    runtime_call(2);
    ct_use_scope(last);
}

// start_timer(manner, seconds, entity or nil) returns its handle, or 0.
static int start_timer(lua_State *L) {
    float seconds = (float)lua_tonumber(L, 2);
    bool has_entity = !arg_is_absent(L, 3);
    CtEntity entity = has_entity ? arg_entity(L, 3, "entity") : 0;
    Timer *timer = !has_entity || ct_alive(entity) ? ct_timer_start(entity, seconds, step) : NULL;
    if (timer) {
        timer->easing = (int)lua_tointeger(L, 1);
        timer->seconds = seconds;
        timer->length = ticks_to_repeat(seconds, &timer->owed);
    }
    lua_pushinteger(L, timer ? timer->handle : 0);
    return 1;
}

// Lua lends these to its tables in turn. There are more than can be stacked and waiting at once.
enum { SCENE_SLOTS = 64 };
static CtScene slots[SCENE_SLOTS];

static void tell_scene(const char *event) {
    lua_State *L = runtime_main;
    runtime_push_kit(L, "scene");
    lua_pushstring(L, event);
    lua_pushinteger(L, ct_scope_now);
    lua_pushinteger(L, ct_scene() - slots + 1);
    runtime_call(3);
}

static void enter(void) {
    tell_scene("enter");
}

static void tick(void) {
    tell_scene("tick");
}

static void draw(void) {
    tell_scene("draw");
}

static void leave(void) {
    tell_scene("leave");
}

static CtScene *slot_at(lua_State *L) {
    return &slots[(lua_Unsigned)(lua_tointeger(L, 1) - 1) % SCENE_SLOTS];
}

// change_scene(slot, is_overlay, "go" or "push" or "fade", colour, seconds)
static int change_scene(lua_State *L) {
    CtScene *scene = slot_at(L);
    *scene = (CtScene){.name = "",
                       .enter = enter,
                       .tick = tick,
                       .draw = draw,
                       .leave = leave,
                       .is_overlay = lua_toboolean(L, 2)};
    switch (*luaL_checkstring(L, 3)) {
    case 'g': ct_scene_go(scene); break;
    case 'p': ct_scene_push(scene); break;
    default:
        ct_scene_fade(scene, arg_int(L, 4, "scene_fade colour"),
                      arg_float(L, 5, "scene_fade seconds"));
    }
    return 0;
}

// scene_is_running(slot, or_is_paused)
static int scene_is_running(lua_State *L) {
    lua_pushboolean(L, ct_scene_runs(slot_at(L), lua_toboolean(L, 2)));
    return 1;
}

static bool has_systems;

static void run_group(CtGroup group) {
    if (has_systems) {
        runtime_push_kit(runtime_main, "run_systems");
        lua_pushinteger(runtime_main, group);
        runtime_call(1);
    }
}

CT_SYSTEM(before, .group = CT_PRE, .while_paused = true) {
    run_group(CT_PRE);
}

CT_SYSTEM(during, .group = CT_UPDATE, .while_paused = true) {
    run_group(CT_UPDATE);
}

CT_SYSTEM(after, .group = CT_POST, .while_paused = true) {
    run_group(CT_POST);
}

static int watch_systems(lua_State *L) {
    (void)L;
    has_systems = true;
    return 0;
}

const luaL_Reg TIME_NATIVES[] = {{"start_timer", start_timer},
                                 {"change_scene", change_scene},
                                 {"scene_is_running", scene_is_running},
                                 {"watch_systems", watch_systems},
                                 {0}};
