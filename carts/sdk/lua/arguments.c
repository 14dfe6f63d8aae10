// Reads a call's arguments, and says what is wrong with one.
#include <math.h>
#include <string.h>

#include "runtime.h"

static const char *describe(lua_State *L, int at) {
    switch (lua_type(L, at)) {
    case LUA_TNONE: return "nothing";
    case LUA_TNIL:
    case LUA_TBOOLEAN:
    case LUA_TNUMBER: return luaL_tolstring(L, at, NULL);
    case LUA_TSTRING:
        return lua_rawlen(L, at) > 40
                   ? "a string"
                   : lua_pushfstring(L, "the string \"%s\"", lua_tostring(L, at));
    default:
        return lua_pushfstring(
            L, "a %s", object_at(L, at) ? object_at(L, at)->shape->name : luaL_typename(L, at));
    }
}

// The site of a field is "body.x", with no space.
void arg_refuse(lua_State *L, int at, const char *site, const char *wanted) {
    at = lua_absindex(L, at);
    bool is_none = lua_isnone(L, at);
    const char *got = describe(L, at);
    luaL_checkstack(L, 8, NULL);
    runtime_push_kit(L, "hint");
    is_none ? lua_pushnil(L) : lua_pushvalue(L, at);
    lua_pushstring(L, site);
    lua_pushstring(L, wanted);
    lua_call(L, 3, 1);
    const char *hint = lua_tostring(L, -1);
    const char *name = strchr(site, ' ');
    if (!name) {
        explain_raise(L, "`%s` needs %s, but got %s.%s", site, wanted, got, hint);
    }
    explain_raise(L, "ct.%s needs %s for `%s`, but got %s.%s",
                  lua_pushlstring(L, site, (size_t)(name - site)), wanted, name + 1, got, hint);
}

void arg_expect(lua_State *L, int at, const char *site, int type) {
    if (lua_type(L, at) != type) {
        arg_refuse(L, at, site, type == LUA_TTABLE ? "a table" : "a function");
    }
}

float arg_float(lua_State *L, int at, const char *site) {
    if (lua_type(L, at) != LUA_TNUMBER) {
        arg_refuse(L, at, site, "a number");
    }
    return (float)lua_tonumber(L, at);
}

int arg_int(lua_State *L, int at, const char *site) {
    lua_Integer whole = lua_isinteger(L, at) ? lua_tointeger(L, at) : LUA_MININTEGER;
    if (whole >= INT32_MIN && whole <= UINT32_MAX) {
        return (int)whole;
    }
    double number = lua_type(L, at) == LUA_TNUMBER ? floor(lua_tonumber(L, at)) : NAN;
    if (isnan(number)) {
        arg_refuse(L, at, site, "a number");
    }
    // Masks and colours may use all 32 bits.
    return number < INT32_MIN ? INT32_MIN : number > UINT32_MAX ? INT32_MAX : (int)(int64_t)number;
}

int arg_character(lua_State *L, int at, const char *site) {
    if (lua_type(L, at) == LUA_TNUMBER) {
        return arg_int(L, at, site);
    }
    size_t size = 0;
    const uint8_t *text = (const uint8_t *)lua_tolstring(L, at, &size);
    size_t wanted = !size ? 1 : *text < 0xC0 ? 1 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    if (size != wanted) {
        arg_refuse(L, at, site, "a number or one character");
    }
    int codepoint = size == 1 ? *text : *text & 0xFF >> (size + 1);
    for (size_t i = 1; i < size; i++) {
        codepoint = codepoint << 6 | (text[i] & 0x3F);
    }
    return codepoint;
}

// The console knows a letter's key by its lower case.
int arg_key(lua_State *L, int at, const char *site) {
    int key = arg_character(L, at, site);
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

// Lua counts from 1, and a game that does so here would seem to take no input.
int arg_player(lua_State *L, int at, const char *site) {
    enum { PLAYERS = 4, PATIENCE = 200 };
    static bool has_warned;
    static int asks_before_first; // Negative once player 0 has been asked about.
    int player = arg_int_inline(L, at, site);
    asks_before_first = player == 0 || asks_before_first < 0 ? -1 : asks_before_first + !has_warned;
    bool is_known = player >= CT_EVERYONE && player < PLAYERS;
    if (!has_warned && (!is_known || asks_before_first == PATIENCE)) {
        has_warned = true;
        const char *message =
            lua_pushfstring(L, "ct.%s was given player %d%s. Players count from 0 to 3.",
                            lua_pushlstring(L, site, strcspn(site, " ")), player,
                            is_known ? ", and no call has been given player 0" : "");
        ct_warn(message, strlen(message));
        lua_pop(L, 2);
    }
    return player;
}

uint32_t arg_handle(lua_State *L, int at, const char *site) {
    return lua_isnoneornil(L, at) ? 0 : (uint32_t)arg_int(L, at, site);
}

CtAsset arg_asset(lua_State *L, int at, const char *site) {
    if (!lua_isinteger(L, at)) {
        arg_refuse(L, at, site, "an asset's constant");
    }
    return (CtAsset)lua_tointeger(L, at);
}

bool arg_bool(lua_State *L, int at, const char *site) {
    (void)site;
    return lua_toboolean(L, at);
}

const char *arg_string(lua_State *L, int at, const char *site) {
    if (!lua_isstring(L, at)) {
        arg_refuse(L, at, site, "a string");
    }
    return lua_tostring(L, at);
}

const char *arg_string_or_nil(lua_State *L, int at, const char *site) {
    return lua_isnoneornil(L, at) ? NULL : arg_string(L, at, site);
}

const char *arg_formatted(lua_State *L, int at, const char *site) {
    int count = lua_gettop(L) - at + 1;
    if (count < 1) {
        arg_refuse(L, at, site, "a string");
    }
    if (count == 1) {
        return luaL_tolstring(L, at, NULL);
    }
    arg_string(L, at, site);
    runtime_push_kit(L, "format");
    lua_insert(L, at);
    int status = lua_pcall(L, count, 1, 0);
    if (status == LUA_ERRMEM) {
        lua_error(L);
    } else if (status != LUA_OK) {
        const char *message = luaL_tolstring(L, -1, NULL);
        const char *cause = strchr(message, '(');
        explain_raise(L, "ct.%s cannot format its text %s.",
                      lua_pushlstring(L, site, strcspn(site, " ")),
                      cause ? cause : lua_pushfstring(L, "(%s)", message));
    }
    return lua_tostring(L, -1);
}

// Keys beyond the cart's memory cannot be taken for a table's. Entities' keys lie higher still.
const void *arg_identity(lua_State *L, int at, const char *site) {
    enum { FIRST_KEY = 1 << 27 };
    uintptr_t key = 0;
    if (lua_type(L, at) == LUA_TSTRING) {
        for (const char *c = lua_tostring(L, at); *c; c++) {
            key = key * 31 + (uint8_t)*c;
        }
    } else if (lua_type(L, at) == LUA_TNUMBER) {
        key = (uintptr_t)arg_int(L, at, site);
    } else {
        return lua_topointer(L, at);
    }
    return (const void *)(FIRST_KEY + key % FIRST_KEY); // NOLINT(performance-no-int-to-ptr)
}

void push_asset(lua_State *L, CtAsset asset) {
    if (asset) {
        lua_pushinteger(L, asset);
    } else {
        lua_pushnil(L);
    }
}
