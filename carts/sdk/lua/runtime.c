// The cart's entry points: starts Lua, and calls the game.
#include "runtime.h"

#include <cartty/systems.h>
#include <lualib.h>
#include <string.h>

#define EXPORTED(name) __attribute__((export_name(#name)))

// A request from the author's tools, and then its answer; or the traceback of a fault.
char cart_mailbox[MAILBOX_BYTES];

lua_State *runtime_main;
static int ct_table, kit_table; // In the registry.

void runtime_push_kit(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, kit_table);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

void runtime_call(int count) {
    lua_pcall(runtime_main, count, 0, 0); // The outermost attempt never returns an error.
}

// A palette file changes what the names mean.
int runtime_colour(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, ct_table);
    lua_getfield(L, -1, name);
    int colour = (int)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return colour;
}

CtStyle runtime_usual_style(lua_State *L) {
    CtStyle style = CT_USUAL_STYLE;
    style.text = runtime_colour(L, "WHITE");
    style.background = runtime_colour(L, "NAVY");
    style.accent = runtime_colour(L, "YELLOW");
    return style;
}

static int panic(lua_State *L) {
    explain_error(L, true); // Outside a protected call, only pushing can fail.
}

static lua_State *open_lua(void) {
    if (!runtime_main) {
        runtime_main = lua_newstate(port_allocate, NULL);
    }
    if (!runtime_main) {
        explain_error(NULL, true);
    }
    lua_atpanic(runtime_main, panic);
    return runtime_main;
}

static void push_ct(lua_State *L) {
    lua_createtable(L, 0, 512);
    luaL_setfuncs(L, FORMS, 0);
    for (const Constant *constant = CONSTANTS; constant->name; constant++) {
        lua_pushinteger(L, (lua_Integer)constant->value);
        if ((double)lua_tointeger(L, -1) != constant->value) {
            lua_pushnumber(L, constant->value);
            lua_remove(L, -2);
        }
        lua_setfield(L, -2, constant->name);
    }
}

static void push_native(lua_State *L) {
    static const luaL_Reg *const PARTS[] = {HELPERS,         SCRIPT_NATIVES, EXPLAIN_NATIVES,
                                            ENTITY_NATIVES,  TIME_NATIVES,   FORM_NATIVES,
                                            FUNCTION_NATIVES};
    lua_newtable(L);
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        luaL_setfuncs(L, PARTS[i], 0);
    }
    lua_pushstring(L, ACTS);
    lua_setfield(L, -2, "acts");
    lua_pushcfunction(L, luaopen_math);
    lua_setfield(L, -2, "open_math");
}

static int keep_top(lua_State *L) {
    lua_pushvalue(L, -1);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static int boot(lua_State *L) {
    static const luaL_Reg LIBRARIES[] = {
        {"_G", luaopen_base},   {"coroutine", luaopen_coroutine}, {"debug", luaopen_debug},
        {"math", luaopen_math}, {"string", luaopen_string},       {"table", luaopen_table},
        {"utf8", luaopen_utf8}};
    // Less garbage lies about than Lua's usual 200 leaves, since every snapshot has to go through
    // it. Its usual speed of 100 marks megabytes in one step, which a tick would feel.
    enum { COLLECTOR_PAUSE = 150, COLLECTOR_SPEED = 8 };
    lua_gc(L, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, 0);
    lua_gc(L, LUA_GCSTOP); // Nearly all that our scripts make is kept.
    for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
        luaL_requiref(L, LIBRARIES[i].name, LIBRARIES[i].func, true);
    }
    // Lua mixes an address into its own seed, which would differ from one build of it to the next.
    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_pushinteger(L, port_seed());
    lua_call(L, 1, 0);
    lua_pop(L, 1);
    entities_open(L);
    if (script_load(L, ":start.lua") != LUA_OK) {
        lua_error(L);
    }
    push_ct(L);
    ct_table = keep_top(L);
    push_native(L);
    lua_newtable(L);
    kit_table = keep_top(L);
    lua_call(L, 3, 0);
    return 0;
}

EXPORTED(cart_init) void cart_init(void) {
    lua_pushcfunction(open_lua(), boot);
    runtime_call(0);
}

// Raw, since a game may have made reading an unknown global an error.
static void call_global(const char *name) {
    lua_State *L = runtime_main;
    lua_pushglobaltable(L);
    lua_pushstring(L, name);
    if (lua_rawget(L, -2) != LUA_TNIL) {
        runtime_call(0);
    }
    lua_settop(L, 0);
}

EXPORTED(cart_tick) void cart_tick(void) {
    call_global("cart_tick");
}

EXPORTED(cart_draw) void cart_draw(void) {
    call_global("cart_draw");
}

static void stop(void) {
    call_global("cart_stop");
}

CT_MODULE(lua, .stop = stop);

// Replaces each line of a path, a tab and a line's number with the name of the function there.
static void name_functions(char *request) {
    for (char *line = NULL; (line = strsep(&request, "\n")) && request;) {
        char name[80];
        const char *path = strsep(&line, "\t");
        int number = 0;
        for (; line && *line; line++) {
            number = number * 10 + *line - '0';
        }
        script_name_function(path, number, name, sizeof name);
        mailbox_add("%s\n", name);
    }
}

static int answer(lua_State *L) {
    char request[MAILBOX_BYTES];
    strlcpy(request, cart_mailbox, sizeof request);
    memset(cart_mailbox, 0, sizeof cart_mailbox);
    if (!strcmp(request, "check")) {
        scripts_check(L);
    } else if (!strncmp(request, "names\n", 6)) {
        name_functions(request + 6);
    } else {
        runtime_push_kit(L, "answer");
        lua_pushstring(L, request);
        lua_call(L, 1, 1);
        mailbox_add("%s", lua_tostring(L, -1));
    }
    return 0;
}

// kernel/console/scripts.h lists the requests.
EXPORTED(cart_ask) void cart_ask(void) {
    lua_pushcfunction(open_lua(), answer);
    runtime_call(0);
}
