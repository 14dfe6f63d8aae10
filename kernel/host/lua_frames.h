// kernel/host/lua_frames.h: finds where a Lua game is, by reading Lua's own call stack from
// outside. Nothing runs and nothing changes, so it may be done in the middle of a host call. The
// module says where its structs keep what, and neither that nor what they hold is trusted.
#ifndef KERNEL_HOST_LUA_FRAMES_H
#define KERNEL_HOST_LUA_FRAMES_H

#include "kernel/host/console_state.h"

enum { LUA_LAYOUT_WORDS = 14 };

typedef struct {
    const Vm *vm;
    uint32_t at[LUA_LAYOUT_WORDS];
} LuaLayout;

// Addresses in the cart's memory. All are zero where none of the game's functions is running.
typedef struct {
    uint32_t call;
    uint32_t proto;
    uint32_t source; // Its script's name.
} LuaFrame;

// False for a cart in another language, or one that has not started.
bool lua_layout_read(LuaLayout *layout, const Console *console);

// The innermost of the game's own functions.
LuaFrame lua_frame_running(const LuaLayout *layout);

// Where the function is defined, which is zero for a script's top level, and where it is now.
uint32_t lua_frame_first_line(const LuaLayout *layout, LuaFrame frame);
uint32_t lua_frame_line(const LuaLayout *layout, LuaFrame frame);

// The path is untrusted, but has no control characters of ASCII's.
void lua_frame_add_path(const LuaLayout *layout, LuaFrame frame, Text *text);

#endif
