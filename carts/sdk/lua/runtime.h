// carts/sdk/lua/runtime.h: what the C files of the Lua module share. The module is a cart like any
// other: Lua, the SDK, and bindings that tools/build/lua makes from the SDK's headers. The game's
// scripts, and ours in cartty/, are a data asset that it reads.
//
// Our scripts get three tables: `ct`, which the game sees; `native`, the C functions that only they
// call; and `kit`, their own functions, which C calls by name.
#ifndef CARTTY_LUA_RUNTIME_H
#define CARTTY_LUA_RUNTIME_H

#include "port.h"

#include <cartty.h>
#include <cartty/ui.h>
#include <lauxlib.h>
#include <lstate.h>

// ---- runtime.c

enum { MAILBOX_BYTES = 8192 }; // As in kernel/console/scripts.h.
extern char cart_mailbox[MAILBOX_BYTES];

extern lua_State *runtime_main; // NULL until Lua has started.

void runtime_push_kit(lua_State *L, const char *name);

// Calls the function beneath that many arguments on the main thread. An error stops the cart.
void runtime_call(int count);

int runtime_colour(lua_State *L, const char *name);
CtStyle runtime_usual_style(lua_State *L);

// ---- scripts.c

// Pushes the compiled script, or an error's message. Ours have a colon before their names.
int script_load(lua_State *L, const char *name);

// Adds a line to the mailbox for each of the game's scripts that does not compile.
void scripts_check(lua_State *L);

// What the script at that path calls the function that starts on that line. It takes no memory.
void script_name_function(const char *path, int line, char *into, size_t size);

// ---- explain.c

void mailbox_add(const char *format, ...) CT_FORMAT(1);

// Raises an error at the game's own line, with a format of lua_pushfstring's.
_Noreturn void explain_raise(lua_State *L, const char *format, ...);

// ---- arguments.c. `site` is the call and the argument, as "sprite x".

_Noreturn void arg_refuse(lua_State *L, int at, const char *site, const char *wanted);
void arg_expect(lua_State *L, int at, const char *site, int type);

float arg_float(lua_State *L, int at, const char *site);
int arg_int(lua_State *L, int at, const char *site); // A fraction is rounded down.
int arg_character(lua_State *L, int at, const char *site);
int arg_key(lua_State *L, int at, const char *site);
int arg_player(lua_State *L, int at, const char *site);
uint32_t arg_handle(lua_State *L, int at, const char *site);
CtAsset arg_asset(lua_State *L, int at, const char *site);
bool arg_bool(lua_State *L, int at, const char *site);
const char *arg_string(lua_State *L, int at, const char *site);
const char *arg_string_or_nil(lua_State *L, int at, const char *site);
const char *arg_formatted(lua_State *L, int at, const char *site); // With all that follow it.
const void *arg_identity(lua_State *L, int at, const char *site);
void push_asset(lua_State *L, CtAsset asset);

// Later versions of 5.4 keep these pointers in a union.
#define STACK_PLACE(field) (*(const StkId *)&(field))

// NULL for one that was not given. Lua's own API would cost more than drawing a sprite.
static inline const TValue *arg_value(const lua_State *L, int at) {
    StkId place = STACK_PLACE(L->ci->func) + at;
    return place < STACK_PLACE(L->top) ? s2v(place) : NULL;
}

static inline bool arg_is_absent(const lua_State *L, int at) {
    const TValue *value = arg_value(L, at);
    return !value || ttisnil(value);
}

static inline float arg_float_inline(lua_State *L, int at, const char *site) {
    const TValue *value = arg_value(L, at);
    return value && ttisfloat(value)     ? (float)fltvalue(value)
           : value && ttisinteger(value) ? (float)ivalue(value)
                                         : arg_float(L, at, site);
}

static inline int arg_int_inline(lua_State *L, int at, const char *site) {
    const TValue *value = arg_value(L, at);
    return value && ttisinteger(value) ? (int)ivalue(value) : arg_int(L, at, site);
}

static inline CtAsset arg_asset_inline(lua_State *L, int at, const char *site) {
    const TValue *value = arg_value(L, at);
    return value && ttisinteger(value) ? (CtAsset)ivalue(value) : arg_asset(L, at, site);
}

// ---- shapes.c: C's structs, as tables and as objects

typedef enum {
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UNSIGNED,
    FIELD_PLACE, // An int that Lua counts from 1.
    FIELD_FIXED, // An int that a game may only read.
    FIELD_FLOAT,
    FIELD_ASSET,
    FIELD_ENTITY,
    FIELD_CHARS,
    FIELD_STRING,
    FIELD_STRUCT,
    FIELD_OWN, // Any value, which only the Lua object has.
} FieldType;

typedef struct Shape Shape;

typedef struct {
    const char *name; // NULL after the last.
    FieldType type;
    uint32_t offset;
    uint32_t size;  // Of one element.
    uint32_t count; // Zero unless it is an array.
    const Shape *shape;
} Field;

struct Shape {
    const char *name;
    uint32_t size;
    const Field *fields;
};

#define FIELD_OF(Type, name, type, shape) \
    { #name, type, offsetof(Type, name), sizeof(((Type *)0)->name), 0, shape }
#define ARRAY_OF(Type, name, type, shape)                                 \
    {                                                                     \
#name, type, offsetof(Type, name), sizeof(*((Type *)0)->name),    \
            sizeof(((Type *)0)->name) / sizeof(*((Type *)0)->name), shape \
    }

// Pushes a table of its fields.
void shape_push(lua_State *L, const Shape *shape, const void *from);

// Sets the fields that the table has. Its strings last only as long as it does.
void arg_table(lua_State *L, int at, const char *site, const Shape *shape, void *into);

void field_push(lua_State *L, const Field *field, const void *from);
void field_set(lua_State *L, int at, const Shape *shape, const Field *field, void *into);

// A struct that a game holds, or an entity's component, which lies elsewhere.
typedef struct {
    const Shape *shape;
    CtKind *kind;
    CtEntity entity;
    _Alignas(8) char data[];
} Object;

// Pushes a zeroed one.
Object *object_new(lua_State *L, const Shape *shape, size_t size);
Object *object_at(lua_State *L, int at); // NULL for anything else.
void *object_data(Object *object);

// The whole of a call such as ct.menu.
int object_make(lua_State *L, const char *site, const Shape *shape);

void *arg_object(lua_State *L, int at, const char *site, const Shape *shape);

// Keeps the value alive with the object, in place of the last of that name.
void object_keep(lua_State *L, int object, const char *name, int value);

// ---- entities.c

void entities_open(lua_State *L);
void entity_push(lua_State *L, CtEntity entity); // Nil for none.
CtEntity arg_entity(lua_State *L, int at, const char *site);

// ---- What tools/build/lua makes. Each list ends with zeros.

typedef struct {
    CtKind *kind;
    const Shape *shape;
} Component;

typedef struct {
    const char *name;
    double value;
} Constant;

extern const luaL_Reg FORMS[], HELPERS[];
extern const Component COMPONENTS[];
extern const Constant CONSTANTS[];
extern const char ACTS[]; // The calls that change the game, with spaces between.

// ---- Each file's part of `native`

extern const luaL_Reg SCRIPT_NATIVES[], EXPLAIN_NATIVES[], ENTITY_NATIVES[], TIME_NATIVES[],
    FORM_NATIVES[], FUNCTION_NATIVES[];

#endif
