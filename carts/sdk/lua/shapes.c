// C's structs in Lua. One that passes through a call is a table. One that lasts, such as a menu or
// a component, is an object whose fields read and write the struct itself.
#include <string.h>

#include "runtime.h"

// Of the struct whose strings must outlast the call, or zero.
typedef int Keeper;

static void fill(lua_State *L, int at, const char *site, const Shape *shape, void *into,
                 Keeper keeper);

static lua_Integer read_whole(const Field *field, const void *from) {
    bool is_signed = field->type != FIELD_UNSIGNED;
    switch (field->size) {
    case 1: return is_signed ? (lua_Integer) * (const int8_t *)from : *(const uint8_t *)from;
    case 2: return is_signed ? (lua_Integer) * (const int16_t *)from : *(const uint16_t *)from;
    default: return is_signed ? (lua_Integer) * (const int32_t *)from : *(const uint32_t *)from;
    }
}

static void push_one(lua_State *L, const Field *field, const void *from) {
    switch (field->type) {
    case FIELD_BOOL: lua_pushboolean(L, *(const bool *)from); break;
    case FIELD_FLOAT: lua_pushnumber(L, *(const float *)from); break;
    case FIELD_ASSET: push_asset(L, *(const CtAsset *)from); break;
    case FIELD_ENTITY: entity_push(L, *(const CtEntity *)from); break;
    case FIELD_CHARS: lua_pushlstring(L, from, strnlen(from, field->size)); break;
    case FIELD_STRING: lua_pushstring(L, *(const char *const *)from); break;
    case FIELD_STRUCT: shape_push(L, field->shape, from); break;
    default: lua_pushinteger(L, read_whole(field, from) + (field->type == FIELD_PLACE));
    }
}

void field_push(lua_State *L, const Field *field, const void *from) {
    const char *at = (const char *)from + field->offset;
    if (!field->count) {
        push_one(L, field, at);
        return;
    }
    lua_newtable(L);
    for (uint32_t i = 0; i < field->count; i++) {
        push_one(L, field, at + i * field->size);
        lua_rawseti(L, -2, i + 1);
    }
}

void shape_push(lua_State *L, const Shape *shape, const void *from) {
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, 0, 4);
    for (const Field *field = shape->fields; field->name && field->type != FIELD_OWN; field++) {
        field_push(L, field, from);
        lua_setfield(L, -2, field->name);
    }
}

// Only an error needs it, and making it costs more than the rest of setting a field.
static const char *site_of(lua_State *L, const Shape *shape, const Field *field) {
    return lua_pushfstring(L, "%s.%s", shape->name, field->name);
}

static void keep_string(lua_State *L, int at, Keeper keeper, const void *place) {
    lua_getiuservalue(L, keeper, 1);
    lua_pushvalue(L, at);
    lua_rawsetp(L, -2, place);
    lua_pop(L, 1);
}

// Nil gives a field its zero.
static void set_one(lua_State *L, int at, const Shape *shape, const Field *field, void *into,
                    Keeper keeper) {
    int top = lua_gettop(L);
    int type = lua_type(L, at);
    bool is_plain = type == LUA_TNUMBER && field->type != FIELD_STRUCT &&
                    lua_tonumber(L, at) == lua_tonumber(L, at);
    const char *site =
        is_plain || field->type == FIELD_BOOL ? field->name : site_of(L, shape, field);
    int whole = 0;
    if (field->type == FIELD_FIXED) {
        explain_raise(L, "`%s` cannot be changed.", site_of(L, shape, field));
    }
    switch (type == LUA_TNIL ? FIELD_FIXED : field->type) {
    case FIELD_FIXED: memset(into, 0, field->size); break;
    case FIELD_BOOL: *(bool *)into = lua_toboolean(L, at); break;
    case FIELD_FLOAT: *(float *)into = arg_float(L, at, site); break;
    case FIELD_ASSET: *(CtAsset *)into = arg_asset(L, at, site); break;
    case FIELD_ENTITY: *(CtEntity *)into = arg_entity(L, at, site); break;
    case FIELD_CHARS: strlcpy(into, arg_string(L, at, site), field->size); break;
    case FIELD_STRUCT: fill(L, at, site, field->shape, into, keeper); break;
    case FIELD_STRING:
        *(const char **)into = arg_string(L, at, site);
        if (keeper) {
            keep_string(L, at, keeper, into);
        }
        break;
    default:
        whole = arg_int(L, at, site) - (field->type == FIELD_PLACE);
        memcpy(into, &whole, field->size);
    }
    lua_settop(L, top);
}

static void set_field(lua_State *L, int at, const Shape *shape, const Field *field, void *into,
                      Keeper keeper) {
    char *place = (char *)into + field->offset;
    if (field->type == FIELD_OWN) {
        object_keep(L, keeper, field->name, at);
        return;
    }
    if (!field->count) {
        set_one(L, at, shape, field, place, keeper);
        return;
    }
    bool is_nil = lua_isnil(L, at);
    if (!is_nil && (!lua_istable(L, at) || luaL_len(L, at) > field->count)) {
        arg_refuse(L, at, site_of(L, shape, field),
                   lua_pushfstring(L, "a list of up to %d", (int)field->count));
    }
    for (uint32_t i = 0; i < field->count; i++) {
        is_nil ? lua_pushnil(L) : (void)lua_geti(L, at, i + 1);
        set_one(L, lua_gettop(L), shape, field, place + i * field->size, keeper);
        lua_pop(L, 1);
    }
}

void field_set(lua_State *L, int at, const Shape *shape, const Field *field, void *into) {
    set_field(L, at, shape, field, into, 0);
}

// The table of a shape's fields by their names. It is made when it is first needed.
static void push_fields(lua_State *L, const Shape *shape) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, shape->fields) != LUA_TNIL) {
        return;
    }
    lua_pop(L, 1);
    lua_newtable(L);
    for (const Field *field = shape->fields; field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, shape->fields);
}

static const Field *find_field(lua_State *L, int fields, int key) {
    lua_pushvalue(L, key);
    lua_rawget(L, fields);
    const Field *field = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return field;
}

static _Noreturn void refuse_key(lua_State *L, int key, const Shape *shape) {
    const char *name = luaL_tolstring(L, key, NULL);
    runtime_push_kit(L, "suggestion");
    lua_pushstring(L, name);
    push_fields(L, shape);
    lua_call(L, 2, 1);
    explain_raise(L, "a %s has no field '%s'.%s", shape->name, name, lua_tostring(L, -1));
}

static void fill(lua_State *L, int at, const char *site, const Shape *shape, void *into,
                 Keeper keeper) {
    luaL_checkstack(L, 12, NULL);
    int top = lua_gettop(L);
    Object *object = object_at(L, at);
    if (object && object->shape == shape) {
        shape_push(L, shape, object_data(object));
        at = lua_gettop(L);
    } else if (lua_istable(L, at) && luaL_getmetafield(L, at, "fields") != LUA_TNIL) {
        at = lua_gettop(L); // It stands for a part of an object: see kit.write_through.
    }
    arg_expect(L, at, site, LUA_TTABLE);
    push_fields(L, shape);
    int fields = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, at); lua_pop(L, 1)) {
        const Field *field = find_field(L, fields, fields + 1);
        if (!field) {
            refuse_key(L, fields + 1, shape);
        }
        set_field(L, fields + 2, shape, field, into, keeper);
    }
    lua_settop(L, top);
}

void arg_table(lua_State *L, int at, const char *site, const Shape *shape, void *into) {
    fill(L, lua_absindex(L, at), site, shape, into, 0);
}

// A component moves between ticks, so it is found again for each use.
void *object_data(Object *object) {
    return object->kind ? ct_get_bytes(object->entity, object->kind) : object->data;
}

static int get(lua_State *L) {
    Object *object = lua_touserdata(L, 1);
    const Field *field = find_field(L, lua_upvalueindex(1), 2);
    if (field && field->type == FIELD_OWN) {
        lua_getiuservalue(L, 1, 1);
        lua_getfield(L, -1, field->name);
        return 1;
    }
    if (field && !field->count && field->type != FIELD_STRUCT) {
        push_one(L, field, (char *)object_data(object) + field->offset);
        return 1;
    }
    runtime_push_kit(L, field ? "write_through" : "method");
    lua_pushvalue(L, 2);
    if (field) {
        lua_pushvalue(L, 1);
        field_push(L, field, object_data(object));
    } else {
        lua_pushstring(L, object->shape->name);
    }
    lua_call(L, field ? 3 : 2, 1);
    if (lua_isnil(L, -1)) {
        refuse_key(L, 2, object->shape);
    }
    return 1;
}

static int set(lua_State *L) {
    Object *object = lua_touserdata(L, 1);
    const Field *field = find_field(L, lua_upvalueindex(1), 2);
    if (!field) {
        refuse_key(L, 2, object->shape);
    }
    if (field->type == FIELD_FLOAT && !field->count && lua_type(L, 3) == LUA_TNUMBER) {
        *(float *)((char *)object_data(object) + field->offset) = (float)lua_tonumber(L, 3);
    } else {
        set_field(L, 3, object->shape, field, object_data(object), object->kind ? 0 : 1);
    }
    return 0;
}

static int list_fields(lua_State *L) {
    Object *object = lua_touserdata(L, 1);
    runtime_push_kit(L, "next");
    shape_push(L, object->shape, object_data(object));
    for (const Field *field = object->shape->fields; field->name; field++) {
        if (field->type == FIELD_OWN) {
            lua_getfield(L, 1, field->name);
            lua_setfield(L, -2, field->name);
        }
    }
    return 2;
}

static void push_metatable(lua_State *L, const Shape *shape) {
    static const luaL_Reg METHODS[] = {
        {"__index", get}, {"__newindex", set}, {"__pairs", list_fields}, {0}};
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, shape) != LUA_TNIL) {
        return;
    }
    lua_pop(L, 1);
    lua_newtable(L);
    push_fields(L, shape);
    luaL_setfuncs(L, METHODS, 1);
    lua_pushstring(L, shape->name);
    lua_setfield(L, -2, "__name");
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, shape);
}

// Only these have a user value, which is how they are known.
Object *object_new(lua_State *L, const Shape *shape, size_t size) {
    Object *object =
        memset(lua_newuserdatauv(L, sizeof *object + size, 1), 0, sizeof *object + size);
    object->shape = shape;
    push_metatable(L, shape);
    lua_setmetatable(L, -2);
    if (size) {
        lua_newtable(L);
        lua_setiuservalue(L, -2, 1);
    }
    return object;
}

Object *object_at(lua_State *L, int at) {
    const TValue *value = arg_value(L, lua_absindex(L, at));
    return value && ttisfulluserdata(value) && uvalue(value)->nuvalue ? lua_touserdata(L, at)
                                                                      : NULL;
}

int object_make(lua_State *L, const char *site, const Shape *shape) {
    lua_settop(L, 1);
    Object *object = object_new(L, shape, shape->size);
    if (!lua_isnil(L, 1)) {
        fill(L, 1, site, shape, object->data, 2);
    }
    return 1;
}

void *arg_object(lua_State *L, int at, const char *site, const Shape *shape) {
    Object *object = object_at(L, at);
    if (!object || object->shape != shape) {
        lua_settop(L, lua_gettop(L) < at ? at : lua_gettop(L));
        arg_refuse(L, at, site, lua_pushfstring(L, "what ct.%s returns", shape->name));
    }
    return object_data(object);
}

void object_keep(lua_State *L, int object, const char *name, int value) {
    if (value <= lua_gettop(L)) {
        lua_getiuservalue(L, object, 1);
        lua_pushvalue(L, value);
        lua_setfield(L, -2, name);
        lua_pop(L, 1);
    }
}
