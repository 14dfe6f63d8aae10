// carts/sdk/lua/port.h: fits Lua's unchanged source to a cart, through the macros that it leaves
// open. Every file of the module includes this before any of Lua's headers. It names nothing of the
// SDK, so the interpreter is not compiled again when the API grows.
#ifndef CARTTY_LUA_PORT_H
#define CARTTY_LUA_PORT_H

#include <stddef.h>
#include <stdint.h>

// math.pow and math.atan2, which many libraries use, as Debian's own build has them.
#define LUA_COMPAT_5_3
#define LUA_USE_JUMPTABLE 0 // WebAssembly has no computed goto.
#define l_signalT int
#define luai_makeseed(L) 0
#define l_randomizePivot() (~0U)
#define lua_writestring(text, size) port_write(text, size)
#define lua_writeline() port_write("\n", 1)
#define lua_writestringerror(format, text) port_write_error(format, text)

#include <luaconf.h>

// So that an endless recursion meets this limit before the end of the cart's ram.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 100000
#undef LUA_IDSIZE
#define LUA_IDSIZE 160 // A script's path, in messages.
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#undef lua_integer2str
#define lua_integer2str(into, size, number) port_spell_integer(into, number)

#include <lua.h>

// A protected call that is under way. The chain of them tells which coroutines are running.
typedef struct Attempt {
    lua_State *thread;
    struct Attempt *outer;
} Attempt;

extern Attempt *port_attempt;

// An error that only the outermost attempt would catch ends the game where it is thrown, so that
// the traceback finds the stack whole, even when there is no memory left.
#define luai_jmpbuf Attempt
#define LUAI_THROW(L, jump) \
    ((jump)->b.outer ? jump_throw() : explain_error(L, (jump)->status == LUA_ERRMEM))
#define LUAI_TRY(L, jump, action)           \
    (jump)->b = (Attempt){L, port_attempt}; \
    port_attempt = &(jump)->b;              \
    jump_try(f, L, ud);                     \
    port_attempt = (jump)->b.outer

// tools/build/lua/unwind.lua gives these two their bodies, once the module is linked.
void jump_try(void (*action)(lua_State *, void *), lua_State *L, void *user);
_Noreturn void jump_throw(void);

// Stops the cart with the error on top of the stack.
_Noreturn void explain_error(lua_State *L, int lacks_memory);

void port_write(const char *text, size_t size);
void port_write_error(const char *format, const char *text);
int port_spell_integer(char *into, long long number);
uint32_t port_seed(void); // For math.random. The same throughout a run.
void *port_allocate(void *user, void *old, size_t old_size, size_t size);

#endif
