// tools/workbench/lua/profile.h: which of a game's Lua functions spent its instructions. The VM's
// meter says what was spent, and Lua's own call stack, read from outside, says by whom. So a
// profiled run has the same hashes as any other. A function pays for the calls of `ct` and of Lua's
// libraries that it makes, and for the collecting of garbage that it sets off.
#ifndef TOOLS_WORKBENCH_LUA_PROFILE_H
#define TOOLS_WORKBENCH_LUA_PROFILE_H

#include "kernel/console/console.h"
#include "kernel/host/lua_frames.h"
#include "tools/player/run/log.h"

enum { LUA_PROFILE_FUNCTIONS = 4096 };

typedef struct {
    uint32_t source; // The address of its script's name.
    uint32_t line;
    uint64_t cost;
    uint64_t stops; // Since it was last charged.
    char path[100];
} LuaFunction;

typedef struct {
    const Console *console;
    LuaLayout layout;
    uint64_t scripts; // The hash of what it counts.
    uint32_t first_tick;
    LuaFunction rest; // What no function of the game spent, or none that there was room for.

    // Since the meter was last exact: what was spent, and who ran.
    uint32_t depth;
    int64_t owed;
    uint32_t debtor_count;
    LuaFunction *debtors[LUA_PROFILE_FUNCTIONS + 1];

    uint32_t count; // Up to half of the table.
    LuaFunction functions[2 * LUA_PROFILE_FUNCTIONS];
} LuaProfiler;

// As in measure/profile.h. The console's meter must be on.
void lua_profile_begin(LuaProfiler *profile, Console *console);
void lua_profile_print(LuaProfiler *profile, Console *console, Log *log);

#endif
