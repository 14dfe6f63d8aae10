// Errors and tracebacks. Both name only the game's own lines, since ours would not help its author.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "runtime.h"

// A deep recursion shows its two ends. The console keeps 255 bytes of a fault's cause.
enum { INNER_FRAMES = 12, OUTER_FRAMES = 4, CAUSE_BYTES = 240 };

// Of an error that is stopping the cart.
static const char *rest_of_message = "";
static const char *remedy = "";
static const char *whole_message; // NULL unless Lua is fit to run some more.
static lua_State *failed_thread;

void mailbox_add(const char *format, ...) {
    size_t length = strlen(cart_mailbox);
    va_list args;
    va_start(args, format);
    vsnprintf(cart_mailbox + length, sizeof cart_mailbox - length, format, args);
    va_end(args);
}

static bool is_games(lua_State *L, CallInfo *call, lua_Debug *frame) {
    frame->i_ci = call;
    return isLua(call) && lua_getinfo(L, "S", frame) && strncmp(frame->source, "=cartty/", 8) != 0;
}

static void push_place(lua_State *L) {
    lua_Debug frame;
    for (CallInfo *call = L->ci; call != &L->base_ci; call = call->previous) {
        if (is_games(L, call, &frame) && lua_getinfo(L, "l", &frame)) {
            lua_pushfstring(L, "%s:%d: ", frame.short_src, frame.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

void explain_raise(lua_State *L, const char *format, ...) {
    push_place(L);
    va_list args;
    va_start(args, format);
    lua_pushvfstring(L, format, args);
    va_end(args);
    lua_concat(L, 2);
    lua_error(L);
    __builtin_trap();
}

static int spell(lua_State *L) {
    luaL_tolstring(L, 1, NULL);
    return 1;
}

static const char *message_of(lua_State *L) {
    if (lua_type(L, -1) != LUA_TSTRING && lua_checkstack(L, 2)) {
        lua_pushcfunction(L, spell);
        lua_insert(L, -2);
        lua_pcall(L, 1, 1, 0);
    }
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "an error that has no message.";
}

void explain_error(lua_State *L, int lacks_memory) {
    static const char NO_MEMORY[] = "not enough memory";
    const char *message = lacks_memory ? NO_MEMORY : message_of(L);
    size_t size = strcspn(message, "\n");
    if (size > CAUSE_BYTES) {
        const char *space = memrchr(message, ' ', CAUSE_BYTES);
        size = space ? (size_t)(space - message) : CAUSE_BYTES;
    }
    rest_of_message = message + size + (message[size] == '\n' || message[size] == ' ');
    if (!strcmp(message, NO_MEMORY)) {
        remedy = "Look for a table that only grows, or raise `ram` under [memory] in cart.ini.\n";
    } else if (strstr(message, "stack overflow")) {
        remedy = "Look for a recursion that does not end.\n";
    } else {
        whole_message = message;
    }
    ct_fail(message, size);
    __builtin_trap();
}

static void add_frame(lua_State *L, lua_Debug *frame) {
    char name[80];
    lua_getinfo(L, "l", frame);
    script_name_function(frame->source[0] == '@' ? frame->source + 1 : "", frame->linedefined, name,
                         sizeof name);
    mailbox_add("  at %s (%s:%d)\n", name, frame->short_src, frame->currentline);
}

// Numbers the game's frames from `index` on, and adds those that a traceback of `total` shows.
static int add_frames(lua_State *L, int index, int total) {
    lua_Debug frame;
    for (CallInfo *call = L->ci; call && call != &L->base_ci; call = call->previous) {
        if (!is_games(L, call, &frame)) {
            continue;
        }
        if (total && (index < INNER_FRAMES || index >= total - OUTER_FRAMES)) {
            add_frame(L, &frame);
        } else if (total && index == INNER_FRAMES) {
            mailbox_add("  ... %d more calls\n", total - INNER_FRAMES - OUTER_FRAMES);
        }
        index++;
    }
    return index;
}

// With a `total` of zero, it only counts.
static int add_threads(int total) {
    int index = failed_thread ? add_frames(failed_thread, 0, total) : 0;
    for (const Attempt *attempt = port_attempt; attempt; attempt = attempt->outer) {
        if (!attempt->outer || attempt->outer->thread != attempt->thread) {
            index = add_frames(attempt->thread, index, total);
        }
    }
    return index;
}

static int add_advice(lua_State *L) {
    runtime_push_kit(L, "advice");
    lua_pushstring(L, whole_message);
    lua_call(L, 1, 1);
    mailbox_add("%s", lua_tostring(L, -1));
    return 0;
}

// The console calls this after any fault, a spent budget too, with Lua stopped where it was.
__attribute__((export_name("cart_explain"))) void cart_explain(void) {
    cart_mailbox[0] = '\0';
    mailbox_add(*rest_of_message ? "%.2000s\n" : "%s", rest_of_message);
    mailbox_add("%s", remedy);
    if (whole_message && port_attempt && lua_checkstack(runtime_main, 1)) {
        lua_pushcfunction(runtime_main, add_advice);
        lua_pcall(runtime_main, 0, 0, 0);
    }
    if (runtime_main) {
        add_threads(add_threads(0));
    }
}

static int raise(lua_State *L) {
    explain_raise(L, "%s", luaL_checkstring(L, 1));
}

// Stops the cart for the error of a task, whose own stack comes first in the traceback.
static int fail_task(lua_State *L) {
    failed_thread = lua_tothread(L, 1);
    explain_error(L, false);
}

// refuse(value, site, wanted)
static int refuse(lua_State *L) {
    arg_refuse(L, 1, luaL_checkstring(L, 2), luaL_checkstring(L, 3));
}

const luaL_Reg EXPLAIN_NATIVES[] = {
    {"raise", raise}, {"fail_task", fail_task}, {"refuse", refuse}, {0}};
