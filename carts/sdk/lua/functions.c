// What a reload and the profiler need to know of functions, and Lua's own API does not tell. A
// prototype is a function's code, which all of its closures share. It passes as a light userdata,
// and lasts as long as the compiled script does.
#include <lfunc.h>

#include "runtime.h"

// Returns nil for a C function.
static int prototype_of(lua_State *L) {
    const TValue *value = arg_value(L, 1);
    value &&ttisLclosure(value) ? lua_pushlightuserdata(L, clLvalue(value)->p) : lua_pushnil(L);
    return 1;
}

// Returns its first and last line, its inner prototypes, its upvalues' names, and for each of those
// the number of the outer function's upvalue that it is, or 0 for a local of that function.
static int read_prototype(lua_State *L) {
    const Proto *proto = lua_touserdata(L, 1);
    lua_pushinteger(L, proto->linedefined);
    lua_pushinteger(L, proto->lastlinedefined);
    lua_newtable(L);
    for (int i = 0; i < proto->sizep; i++) {
        lua_pushlightuserdata(L, proto->p[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0; i < proto->sizeupvalues; i++) {
        const Upvaldesc *upvalue = &proto->upvalues[i];
        lua_pushstring(L, getstr(upvalue->name));
        lua_rawseti(L, -3, i + 1);
        lua_pushinteger(L, upvalue->instack ? 0 : upvalue->idx + 1);
        lua_rawseti(L, -2, i + 1);
    }
    return 5;
}

// Returns a closure of the prototype, whose upvalues are its own, and nil.
static int new_closure(lua_State *L) {
    Proto *proto = lua_touserdata(L, 1);
    lua_pushnil(L);
    LClosure *closure = luaF_newLclosure(L, proto->sizeupvalues);
    closure->p = proto;
    setclLvalue2s(L, STACK_PLACE(L->top) - 1, closure);
    luaF_initupvals(L, closure);
    return 1;
}

const luaL_Reg FUNCTION_NATIVES[] = {{"prototype_of", prototype_of},
                                     {"read_prototype", read_prototype},
                                     {"new_closure", new_closure},
                                     {0}};

// The way to the running function, as kernel/host/lua_frames.c follows it.
const uintptr_t cart_lua_layout[] = {
    (uintptr_t)&port_attempt,    offsetof(lua_State, ci),         offsetof(CallInfo, previous),
    offsetof(CallInfo, func),    offsetof(TValue, tt_),           ctb(LUA_VLCL),
    offsetof(LClosure, p),       offsetof(Proto, source),         offsetof(Proto, linedefined),
    offsetof(TString, contents), offsetof(CallInfo, u.l.savedpc), offsetof(Proto, code),
    offsetof(Proto, lineinfo),   offsetof(Proto, abslineinfo)};
