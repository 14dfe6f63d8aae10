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

#include <lapi.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltable.c>
#include <ltm.c>
#include <lundump.c>
#include <lzio.c>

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
#include <ldblib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
