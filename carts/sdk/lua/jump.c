// Stand-ins for the linker, in a file of their own so that no caller sees through them.
#include "port.h"

Attempt *port_attempt;

void jump_try(void (*action)(lua_State *, void *), lua_State *L, void *user) {
    action(L, user);
}

void jump_throw(void) {
    __builtin_trap();
}
