// The calls that pass arrays in C: bytes become strings, and what lasts becomes an object.
#include <cartty/actions.h>
#include <cartty/canvas.h>
#include <string.h>

#include "runtime.h"

extern const Shape SHAPE_CtAction, SHAPE_CtBinding, SHAPE_CtCanvas, SHAPE_CtContext;

// At least `count` colours, from a string or a list.
static const uint8_t *arg_colours(lua_State *L, int at, const char *site, int64_t count) {
    bool is_string = lua_type(L, at) == LUA_TSTRING;
    if (!is_string && !lua_istable(L, at)) {
        arg_refuse(L, at, site, "a string or a list");
    }
    if ((int64_t)lua_rawlen(L, at) < count) {
        arg_refuse(L, at, site, lua_pushfstring(L, "%I colours", (lua_Integer)count));
    }
    if (is_string) {
        return (const uint8_t *)lua_tostring(L, at);
    }
    uint8_t *colours = lua_newuserdatauv(L, (size_t)count, 0);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, at, i + 1);
        colours[i] = (uint8_t)arg_int(L, -1, site);
    }
    return colours;
}

int form_pixels(lua_State *L) {
    int w = arg_int(L, 2, "pixels w");
    int h = arg_int(L, 3, "pixels h");
    float x = arg_is_absent(L, 4) ? 0 : arg_float(L, 4, "pixels x");
    float y = arg_is_absent(L, 5) ? 0 : arg_float(L, 5, "pixels y");
    ct_pixels(arg_colours(L, 1, "pixels pixels", w > 0 && h > 0 ? (int64_t)w * h : 0), w, h, x, y);
    return 0;
}

int form_remap_table(lua_State *L) {
    uint8_t to[CT_TRANSPARENT];
    arg_expect(L, 1, "remap_table to", LUA_TTABLE);
    for (int i = 0; i < CT_TRANSPARENT; i++) {
        to[i] = (uint8_t)i;
    }
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        uint32_t from = (uint32_t)arg_int(L, -2, "remap_table to");
        if (from < sizeof to) {
            to[from] = (uint8_t)arg_int(L, -1, "remap_table to");
        }
    }
    ct_remap_table(to, sizeof to);
    return 0;
}

int form_read(lua_State *L) {
    CtAsset data = arg_asset(L, 1, "read data");
    uint32_t offset = arg_handle(L, 2, "read offset");
    uint32_t size = arg_is_absent(L, 3) ? UINT32_MAX : (uint32_t)arg_int(L, 3, "read size");
    uint32_t left = ct_size(data) > offset ? ct_size(data) - offset : 0;
    size = size < left ? size : left;
    luaL_Buffer bytes;
    char *into = luaL_buffinitsize(L, &bytes, size);
    luaL_pushresultsize(&bytes, ct_read(data, offset, into, size));
    return 1;
}

int form_canvas(lua_State *L) {
    enum { LONGEST_SIDE = 4096 };
    int w = arg_int(L, 1, "canvas w");
    int h = arg_int(L, 2, "canvas h");
    if (w < 1 || h < 1 || w > LONGEST_SIDE || h > LONGEST_SIDE) {
        explain_raise(L, "ct.canvas needs a size from 1x1 to 4096x4096, but got %dx%d.", w, h);
    }
    CtCanvas *canvas =
        (CtCanvas *)object_new(L, &SHAPE_CtCanvas, sizeof *canvas + (size_t)w * h)->data;
    *canvas = (CtCanvas){w, h, (uint8_t *)(canvas + 1)};
    return 1;
}

static int save_bytes(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_pushboolean(L, ct_save(bytes, size));
    return 1;
}

static int load_bytes(lua_State *L) {
    luaL_Buffer bytes;
    char *into = luaL_buffinitsize(L, &bytes, ct_save_size());
    luaL_pushresultsize(&bytes, ct_load(into, ct_save_size()));
    return 1;
}

// read_property(map, property) returns it as a number and as a string.
static int read_property(lua_State *L) {
    CtAsset map = (CtAsset)lua_tointeger(L, 1);
    int property = (int)lua_tointeger(L, 2);
    float number = 0;
    size_t size = (size_t)ct_map_property(map, property, &number, NULL, 0);
    lua_pushnumber(L, number);
    luaL_Buffer text;
    ct_map_property(map, property, &number, luaL_buffinitsize(L, &text, size + 1), size + 1);
    luaL_pushresultsize(&text, size);
    return 2;
}

static int new_action(lua_State *L) {
    return object_make(L, "action", &SHAPE_CtAction);
}

static int new_context(lua_State *L) {
    return object_make(L, "context", &SHAPE_CtContext);
}

// bind(context, actions, bindings) takes two lists of one length.
static int bind(lua_State *L) {
    CtContext *context = arg_object(L, 1, "context", &SHAPE_CtContext);
    int count = (int)lua_rawlen(L, 2);
    CtBinding *bindings = lua_newuserdatauv(L, count * sizeof *bindings, 0);
    for (int i = 0; i < count; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, 2, i + 1);
        lua_rawgeti(L, 3, i + 1);
        bindings[i] = (CtBinding){.action = arg_object(L, 5, "context action", &SHAPE_CtAction)};
        arg_table(L, 6, "context bindings", &SHAPE_CtBinding, &bindings[i]);
    }
    object_keep(L, 1, "(bindings)", 4);
    context->bindings = bindings;
    context->count = count;
    return 0;
}

const luaL_Reg FORM_NATIVES[] = {{"save_bytes", save_bytes},
                                 {"load_bytes", load_bytes},
                                 {"read_property", read_property},
                                 {"new_action", new_action},
                                 {"new_context", new_context},
                                 {"bind", bind},
                                 {0}};
