// An entity is a table, so that a game's own fields cost no more than any table's. Its metatable
// adds the console's components by their names, and the fields of its body.
#include <cartty/systems.h>
#include <ltable.h>
#include <string.h>

#include "runtime.h"

extern const Shape SHAPE_CtBody;

// Every entity has this tag, which tells when it has gone and gives ct.each its order.
CT_TAG(CtScripted);

// In the registry. `views` has a table for each component, of its objects by their entities.
static int entities, metatable, names, views;
static TString *handle_key, *class_key;
static bool has_hooks;
static bool is_rehearsing; // For a reload: what is made is dead from the start.

static const TValue *raw_field(const lua_State *L, int at, TString *key) {
    const TValue *value = arg_value(L, at);
    return value && ttistable(value) ? luaH_getshortstr(hvalue(value), key) : NULL;
}

CtEntity arg_entity(lua_State *L, int at, const char *site) {
    const TValue *handle = raw_field(L, at, handle_key);
    if (!handle || !ttisinteger(handle)) {
        arg_refuse(L, at, site, "an entity");
    }
    return (CtEntity)ivalue(handle);
}

static void push_new(lua_State *L, CtEntity entity) {
    lua_createtable(L, 0, 2);
    lua_pushinteger(L, entity);
    lua_setfield(L, -2, "handle");
    lua_rawgeti(L, LUA_REGISTRYINDEX, metatable);
    lua_setmetatable(L, -2);
    if (ct_alive(entity)) {
        ct_add(entity, CtScripted);
        lua_rawgeti(L, LUA_REGISTRYINDEX, entities);
        lua_pushvalue(L, -2);
        lua_rawseti(L, -2, entity);
        lua_pop(L, 1);
    }
}

void entity_push(lua_State *L, CtEntity entity) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, entities);
    bool is_known = lua_rawgeti(L, -1, entity) != LUA_TNIL;
    lua_remove(L, -2);
    if (!is_known && ct_alive(entity)) { // The SDK made it.
        lua_pop(L, 1);
        push_new(L, entity);
    }
}

static void forget(CtEntity entity) {
    lua_State *L = runtime_main;
    int top = lua_gettop(L);
    if (has_hooks) {
        runtime_push_kit(L, "destroyed");
        entity_push(L, entity);
        runtime_call(1);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, entities);
    lua_rawgeti(L, LUA_REGISTRYINDEX, views);
    for (int i = 1; lua_rawgeti(L, top + 2, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        lua_pushnil(L);
        lua_rawseti(L, -2, entity);
    }
    lua_rawseti(L, top + 1, entity);
    lua_settop(L, top);
}

CT_HOOKS(CtScripted, .detach = forget);

static void *find(CtEntity entity, const CtKind *kind) {
    return ct_component_find(entity, kind->id, CT_FIND_PRESENT);
}

// As in C, a destroyed entity has every component, and writing to one does nothing.
static void push_view(lua_State *L, CtEntity entity, const Component *component) {
    bool is_present = find(entity, component->kind);
    if (!is_present && ct_alive(entity)) {
        lua_pushnil(L);
        return;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, views);
    lua_rawgeti(L, -1, component - COMPONENTS + 1);
    if (lua_rawgeti(L, -1, entity) == LUA_TNIL) {
        lua_pop(L, 1);
        Object *view = object_new(L, component->shape, 0);
        view->kind = component->kind;
        view->entity = entity;
        if (is_present) {
            lua_pushvalue(L, -1);
            lua_rawseti(L, -3, entity);
        }
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

// What a key means to an entity: at most one of these.
typedef struct {
    const Component *component;
    const Field *of_body;
} Meaning;

static Meaning meaning_of(lua_State *L, int key) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, names);
    lua_pushvalue(L, key);
    int type = lua_rawget(L, -2);
    Meaning meaning = {type == LUA_TNUMBER ? COMPONENTS + lua_tointeger(L, -1) : NULL,
                       lua_touserdata(L, -1)};
    lua_pop(L, 2);
    return meaning;
}

// NULL for a live entity with no body, whose x and y are then its own.
static void *body_of(CtEntity entity) {
    void *body = find(entity, &ct_kind_CtBody);
    return body || ct_alive(entity) ? body : ct_body(entity);
}

static int get(lua_State *L) {
    CtEntity entity = arg_entity(L, 1, "entity");
    Meaning meaning = meaning_of(L, 2);
    const void *body = meaning.of_body ? body_of(entity) : NULL;
    if (meaning.component) {
        push_view(L, entity, meaning.component);
    } else if (body) {
        field_push(L, meaning.of_body, body);
    } else if (ttistable(raw_field(L, 1, class_key))) { // It might also be "wizard".
        lua_getfield(L, 1, "class");
        lua_pushvalue(L, 2);
        lua_gettable(L, -2);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// A number stands for a table of the first field alone. A body keeps its place unless it is given.
static void set_component(lua_State *L, CtEntity entity, const Component *component, int at) {
    const Shape *shape = component->shape;
    if (!lua_toboolean(L, at)) {
        ct_component_remove(entity, component->kind->id);
        return;
    }
    void *value = memset(__builtin_alloca(shape->size), 0, shape->size);
    const CtBody *old = shape == &SHAPE_CtBody ? find(entity, &ct_kind_CtBody) : NULL;
    if (old) {
        *(CtBody *)value = (CtBody){.x = old->x, .y = old->y};
    }
    if (lua_type(L, at) == LUA_TNUMBER) {
        field_set(L, at, shape, shape->fields, value);
    } else if (!lua_isboolean(L, at)) {
        arg_table(L, at, shape->name, shape, value);
    }
    ct_add_bytes(entity, component->kind, value);
}

// The value follows the key on the stack.
static void assign(lua_State *L, int table, CtEntity entity, int key) {
    Meaning meaning = meaning_of(L, key);
    void *body = meaning.of_body ? body_of(entity) : NULL;
    if (meaning.component) {
        set_component(L, entity, meaning.component, key + 1);
    } else if (body) {
        field_set(L, key + 1, &SHAPE_CtBody, meaning.of_body, body);
    } else {
        lua_pushvalue(L, key);
        lua_pushvalue(L, key + 1);
        lua_rawset(L, table);
    }
}

static void tell_hooks(lua_State *L, int table, int key) {
    if (has_hooks && lua_toboolean(L, key + 1)) {
        runtime_push_kit(L, "attached");
        lua_pushvalue(L, table);
        lua_pushvalue(L, key);
        lua_call(L, 2, 0);
    }
}

static int set(lua_State *L) {
    assign(L, 1, arg_entity(L, 1, "entity"), 2);
    tell_hooks(L, 1, 2);
    return 0;
}

// The body comes first, since some of the other keys may be its fields.
static int create(lua_State *L, int fields, const char *site, const CtBody *body) {
    lua_settop(L, fields);
    if (!lua_isnil(L, fields)) {
        arg_expect(L, fields, site, LUA_TTABLE);
    }
    CtEntity entity = is_rehearsing ? 0 : body ? ct_spawn_body(body) : ct_create();
    int table = fields + 1;
    push_new(L, entity);
    if (lua_isnil(L, fields)) {
        return 1;
    }
    lua_pushliteral(L, "body");
    if (lua_getfield(L, fields, "body") != LUA_TNIL) {
        assign(L, table, entity, table + 1);
    }
    lua_settop(L, table);
    // An object of some class brings its methods along.
    if (luaL_getmetafield(L, fields, "__index") == LUA_TTABLE) {
        lua_setfield(L, table, "class");
    }
    lua_settop(L, table);
    for (lua_pushnil(L); lua_next(L, fields); lua_pop(L, 1)) {
        const TValue *key = arg_value(L, table + 1);
        const Component *component = meaning_of(L, table + 1).component;
        if (ttisshrstring(key) && tsvalue(key) == handle_key) {
            explain_raise(L, "an entity's `handle` is the console's. Give the field another name.");
        } else if (!component || component->shape != &SHAPE_CtBody) {
            assign(L, table, entity, table + 1);
        }
    }
    for (lua_pushnil(L); has_hooks && lua_next(L, fields); lua_pop(L, 1)) {
        tell_hooks(L, table, table + 1);
    }
    lua_settop(L, table);
    return 1;
}

int form_create(lua_State *L) {
    return create(L, 1, "create fields", NULL);
}

int form_spawn(lua_State *L) {
    CtBody body = {.x = arg_float(L, 1, "spawn x"), .y = arg_float(L, 2, "spawn y")};
    return create(L, 3, "spawn fields", &body);
}

// The state of a ct.each loop. Its names follow it among the iterator's upvalues.
typedef struct {
    CtQuery query;
    int kinds, count;
    const Component *components[]; // For each name, or NULL for a field of the game's own.
} Loop;

// Pushes the entity, and what it has of each name. False, and nothing, if it lacks any.
static bool push_match(lua_State *L, const Loop *loop, CtEntity entity) {
    int table = lua_gettop(L) + 1;
    entity_push(L, entity);
    for (int i = 0; i < loop->count; i++) {
        if (loop->components[i]) {
            push_view(L, entity, loop->components[i]);
        } else {
            lua_pushvalue(L, lua_upvalueindex(2 + i));
            lua_gettable(L, table);
        }
        if (!lua_toboolean(L, -1)) {
            lua_settop(L, table - 1);
            return false;
        }
    }
    return true;
}

static int next_match(lua_State *L) {
    Loop *loop = lua_touserdata(L, lua_upvalueindex(1));
    for (CtEntity entity = 0; (entity = ct_query_next(&loop->query, loop->kinds));) {
        if (push_match(L, loop, entity)) {
            return 1 + loop->count;
        }
    }
    return 0;
}

int form_each(lua_State *L) {
    enum { MOST_NAMES = 12, MOST_KINDS = sizeof((CtQuery){0}.components) / sizeof(int) };
    int count = lua_gettop(L);
    if (count > MOST_NAMES) {
        explain_raise(L, "ct.each takes up to %d names.", MOST_NAMES);
    }
    Loop *loop = lua_newuserdatauv(L, sizeof *loop + count * sizeof(Component *), 0);
    *loop = (Loop){.count = count};
    for (int i = 0; i < count; i++) {
        if (lua_type(L, i + 1) != LUA_TSTRING) {
            arg_refuse(L, i + 1, "each name", "a string");
        }
        loop->components[i] = meaning_of(L, i + 1).component;
        if (loop->components[i] && loop->kinds < MOST_KINDS - 1) {
            loop->query.components[loop->kinds++] = loop->components[i]->kind->id;
        }
    }
    loop->query.components[loop->kinds++] = ct_kind_CtScripted.id;
    lua_insert(L, 1);
    lua_pushcclosure(L, next_match, 1 + count);
    return 1;
}

static int watch_hooks(lua_State *L) {
    (void)L;
    has_hooks = true;
    return 0;
}

static int rehearse(lua_State *L) {
    is_rehearsing = lua_toboolean(L, 1);
    return 0;
}

// Returns the entity that a value is, or is a component of; or nil.
static int owner_of(lua_State *L) {
    const Object *object = object_at(L, 1);
    if (object) {
        entity_push(L, object->entity);
        return 1;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, metatable);
    bool is_entity = lua_getmetatable(L, 1) && lua_rawequal(L, -1, -2);
    is_entity ? lua_pushvalue(L, 1) : lua_pushnil(L);
    return 1;
}

static int list_components(lua_State *L) {
    lua_newtable(L);
    for (int i = 0; COMPONENTS[i].kind; i++) {
        lua_pushstring(L, COMPONENTS[i].shape->name);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

const luaL_Reg ENTITY_NATIVES[] = {{"watch_hooks", watch_hooks},
                                   {"rehearse", rehearse},
                                   {"owner_of", owner_of},
                                   {"list_components", list_components},
                                   {0}};

static TString *lasting_key(lua_State *L, const char *name) {
    lua_pushstring(L, name);
    TString *key = tsvalue(arg_value(L, lua_gettop(L)));
    luaL_ref(L, LUA_REGISTRYINDEX);
    return key;
}

void entities_open(lua_State *L) {
    handle_key = lasting_key(L, "handle");
    class_key = lasting_key(L, "class");
    lua_newtable(L);
    entities = luaL_ref(L, LUA_REGISTRYINDEX);

    lua_newtable(L);
    luaL_setfuncs(L, (const luaL_Reg[]){{"__index", get}, {"__newindex", set}, {0}}, 0);
    lua_pushliteral(L, "entity");
    lua_setfield(L, -2, "__name");
    // Another would take its components away, so a class goes in the field `class`.
    lua_pushliteral(L, "an entity's");
    lua_setfield(L, -2, "__metatable");
    metatable = luaL_ref(L, LUA_REGISTRYINDEX);

    lua_newtable(L);
    lua_newtable(L);
    for (const Field *field = SHAPE_CtBody.fields; field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    for (int i = 0; COMPONENTS[i].kind; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, COMPONENTS[i].shape->name);
        lua_newtable(L);
        lua_rawseti(L, -3, i + 1);
    }
    names = luaL_ref(L, LUA_REGISTRYINDEX);
    views = luaL_ref(L, LUA_REGISTRYINDEX);
}
