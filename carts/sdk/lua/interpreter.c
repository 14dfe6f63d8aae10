// Lua's own source in one piece, less what needs an operating system.
// clang-format off
#define LUA_CORE
#define LUA_LIB
#define lvm_c
#define ltable_c
#include "port.h"

#include <lauxlib.h>
#include <stdio.h>
#include <time.h>

// A call costs more here than clang thinks, and these are on the path of every call in Lua.
#include <llimits.h>
#undef l_sinline
#define l_sinline static inline __attribute__((always_inline))

// The player compiles the whole module before its first frame, so what seldom runs is kept small.
#define SMALL _Pragma("clang attribute push(__attribute__((minsize)), apply_to = function)")
#define END_SMALL _Pragma("clang attribute pop")

#include <lapi.c>
#include <lctype.c>
#include <ldo.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lstate.c>
#include <lstring.c>
#include <ltable.c>
#include <ltm.c>
#include <lzio.c>
SMALL
#include <lcode.c>
#include <ldebug.c>
#include <ldump.c>
#include <lparser.c>
END_SMALL

// Nothing loads a binary chunk.
LClosure *luaU_undump(lua_State *L, ZIO *from, const char *name) {
    abort();
}

// A jump backward notes its place, so that a loop which spends the budget can be named by its line.
static inline int jump_of(Instruction jump) {
    return GETARG_sJ(jump);
}
#undef GETARG_sJ
#define GETARG_sJ(jump) (jump_of(jump) < 0 ? (void)(ci->u.l.savedpc = pc) : (void)0, jump_of(jump))
#include <lvm.c>

#include <lauxlib.c>

// `load` takes only text, and cartty/scripts.lua has the functions that load files.
#define luaL_loadbufferx(L, text, size, name, mode) ((void)(mode), luaL_loadbufferx(L, text, size, name, "t"))
#define lua_load(L, reader, user, name, mode) lua_load(L, reader, user, name, "t")
#define luaL_loadfilex(L, name, mode) LUA_ERRFILE
#define fgets(into, size, file) NULL
#define time(now) port_seed()
#include <lbaselib.c>
#include <lcorolib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
SMALL
#include <ldblib.c>
END_SMALL
