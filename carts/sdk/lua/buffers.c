// The calls that pass arrays in C: bytes become strings, and what lasts becomes an object.
#include <cartty/actions.h>
#include <cartty/canvas.h>
#include <string.h>

#include "runtime.h"

extern const Shape SHAPE_CtAction, SHAPE_CtBinding, SHAPE_CtCanvas, SHAPE_CtContext, SHAPE_CtWarp;

// At least w * h colours, from a string, a list or a canvas.
static const uint8_t *arg_colours(lua_State *L, int at, const char *site, int w, int h) {
    int64_t count = w > 0 && h > 0 ? (int64_t)w * h : 0;
    const Object *object = object_at(L, at);
    const CtCanvas *canvas =
        object && object->shape == &SHAPE_CtCanvas ? (const void *)object->data : NULL;
    if (canvas && count <= canvas->w * canvas->h) {
        return canvas->pixels;
    }
    bool is_string = lua_type(L, at) == LUA_TSTRING;
    if (!is_string && !lua_istable(L, at)) {
        arg_refuse(L, at, site, "a string, a list or a canvas of that size");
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
    ct_pixels(arg_colours(L, 1, "pixels pixels", w, h), w, h, x, y);
    return 0;
}

int form_pixels_warp(lua_State *L) {
    int w = arg_int(L, 2, "pixels_warp w");
    int h = arg_int(L, 3, "pixels_warp h");
    float x = arg_float(L, 4, "pixels_warp x");
    float y = arg_float(L, 5, "pixels_warp y");
    CtWarp warp = {.w = w, .h = h};
    arg_table(L, 6, "pixels_warp warp", &SHAPE_CtWarp, &warp);
    ct_pixels_warp(arg_colours(L, 1, "pixels_warp pixels", w, h), w, h, x, y, &warp);
    return 0;
}

enum { TABLE_BYTES = 256 };

// From the table on top of the stack, whose keys are the colours that change.
static void read_remapping(lua_State *L, const char *site, uint8_t to[TABLE_BYTES]) {
    int at = lua_gettop(L);
    arg_expect(L, at, site, LUA_TTABLE);
    for (int i = 0; i < TABLE_BYTES; i++) {
        to[i] = (uint8_t)i;
    }
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        uint32_t from = (uint32_t)arg_int_inline(L, at + 1, site);
        if (from < TABLE_BYTES) {
            to[from] = (uint8_t)arg_int_inline(L, at + 2, site);
        }
    }
}

int form_remap_table(lua_State *L) {
    uint8_t to[TABLE_BYTES];
    lua_settop(L, 1);
    read_remapping(L, "remap_table to", to);
    ct_remap_table(to, CT_TRANSPARENT);
    return 0;
}

int form_shade_table(lua_State *L) {
    uint8_t to[TABLE_BYTES];
    ct_shade_table(to, arg_int(L, 1, "shade_table colour"), arg_float(L, 2, "shade_table amount"));
    lua_newtable(L);
    for (int i = 0; i < TABLE_BYTES; i++) {
        if (to[i] != i) {
            lua_pushinteger(L, to[i]);
            lua_rawseti(L, -2, i);
        }
    }
    return 1;
}

int form_darkness_tables(lua_State *L) {
    enum { MOST_TABLES = 16 };
    uint8_t tables[MOST_TABLES][TABLE_BYTES];
    if (!lua_istable(L, 1) || lua_rawlen(L, 1) > MOST_TABLES) {
        arg_refuse(L, 1, "darkness_tables tables", "a list of up to 16 tables");
    }
    int count = (int)lua_rawlen(L, 1);
    for (int i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 1, i + 1);
        read_remapping(L, "darkness_tables tables", tables[i]);
    }
    ct_darkness_tables(tables[0], count);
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
