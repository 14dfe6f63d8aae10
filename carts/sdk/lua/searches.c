// Searches among colliders, which are iterators, and across grids, which call the game back.
#include <cartty/grid.h>

#include "runtime.h"

extern const Shape SHAPE_CtCell, SHAPE_CtGrid, SHAPE_CtSide;

static uint32_t arg_mask(lua_State *L, int at, const char *site) {
    return arg_is_absent(L, at) ? CT_ANY : (uint32_t)arg_int(L, at, site);
}

static int next_found(lua_State *L) {
    entity_push(L, ct_search_next(lua_touserdata(L, lua_upvalueindex(1))));
    return 1;
}

static int each_found(lua_State *L, CtProbe probe) {
    *(CtSearch *)lua_newuserdatauv(L, sizeof(CtSearch), 0) = (CtSearch){.probe = probe};
    lua_pushcclosure(L, next_found, 1);
    return 1;
}

int form_each_touching(lua_State *L) {
    return each_found(L, (CtProbe){.entity = arg_entity(L, 1, "each_touching entity"),
                                   .w = -1,
                                   .mask = arg_mask(L, 2, "each_touching mask")});
}

int form_each_in_rect(lua_State *L) {
    return each_found(L, (CtProbe){.x = arg_float(L, 1, "each_in_rect x"),
                                   .y = arg_float(L, 2, "each_in_rect y"),
                                   .w = arg_float(L, 3, "each_in_rect w"),
                                   .h = arg_float(L, 4, "each_in_rect h"),
                                   .mask = arg_mask(L, 5, "each_in_rect mask")});
}

int form_each_in_circle(lua_State *L) {
    return each_found(L, (CtProbe){.x = arg_float(L, 1, "each_in_circle x"),
                                   .y = arg_float(L, 2, "each_in_circle y"),
                                   .radius = arg_float(L, 3, "each_in_circle radius"),
                                   .mask = arg_mask(L, 4, "each_in_circle mask")});
}

static int next_pair(lua_State *L) {
    CtEntity pair[2];
    if (lua_tointeger(L, 1) != ct_pair_loops) {
        explain_raise(L, "a ct.each_pair ran inside another. Use ct.each_touching there.");
    }
    if (!ct_pairs_next(pair)) {
        return 0;
    }
    entity_push(L, pair[0]);
    entity_push(L, pair[1]);
    return 2;
}

int form_each_pair(lua_State *L) {
    ct_pairs_begin(arg_mask(L, 1, "each_pair first_mask"), arg_mask(L, 2, "each_pair second_mask"));
    lua_pushcfunction(L, next_pair);
    lua_pushinteger(L, ++ct_pair_loops);
    return 2;
}

int form_map_sides(lua_State *L) {
    enum { BATCH = 64 };
    CtAsset map = arg_asset(L, 1, "map_sides map");
    CtRect box = {arg_float(L, 2, "map_sides x"), arg_float(L, 3, "map_sides y"),
                  arg_float(L, 4, "map_sides w"), arg_float(L, 5, "map_sides h")};
    uint32_t flags = arg_mask(L, 6, "map_sides flags");
    CtSide sides[BATCH];
    lua_newtable(L);
    for (int i = 0, count = 1; i < count; i++) {
        if (i % BATCH == 0) {
            count = ct_map_sides(map, box.x, box.y, box.w, box.h, flags, i, sides, BATCH);
        }
        if (i < count) {
            shape_push(L, &SHAPE_CtSide, &sides[i % BATCH]);
            lua_rawseti(L, -2, i + 1);
        }
    }
    return 1;
}

// The search that is under way. The SDK's callbacks take no pointer of their own.
typedef struct {
    lua_State *thread;
    int cost, visit; // Places of functions on its stack.
} Caller;

static Caller caller;

// Leaves the result on the stack. The game may search again meanwhile.
static lua_State *call_back(int function, int x, int y) {
    Caller own = caller;
    lua_pushvalue(own.thread, function);
    lua_pushinteger(own.thread, x);
    lua_pushinteger(own.thread, y);
    lua_call(own.thread, 2, 1);
    caller = own;
    return own.thread;
}

static int ask_cost(int x, int y) {
    lua_State *L = call_back(caller.cost, x, y);
    int cost = lua_type(L, -1) == LUA_TNUMBER ? arg_int(L, -1, "grid.cost") : lua_toboolean(L, -1);
    lua_pop(L, 1);
    return cost;
}

static bool ask_wanted(int x, int y) {
    lua_State *L = call_back(caller.visit, x, y);
    bool is_wanted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_wanted;
}

static void see(int x, int y) {
    ask_wanted(x, y);
}

// The first argument, which may be just a map. Call it last, since it pushes. `visit` is the place
// of the call's own function.
static CtGrid arg_grid(lua_State *L, const char *site, int visit) {
    CtGrid grid = {0};
    caller = (Caller){L, 0, visit};
    if (lua_isinteger(L, 1)) {
        grid.map = arg_asset(L, 1, site);
        return grid;
    }
    arg_expect(L, 1, site, LUA_TTABLE);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_rawset(L, -4)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pushnil(L);
    lua_setfield(L, -2, "cost");
    arg_table(L, -1, site, &SHAPE_CtGrid, &grid);
    if (lua_getfield(L, 1, "cost") != LUA_TNIL) {
        arg_expect(L, -1, "grid.cost", LUA_TFUNCTION);
        caller.cost = lua_gettop(L);
        grid.cost = ask_cost;
    }
    return grid;
}

static CtCell size_of(lua_State *L, const CtGrid *grid) {
    enum { MOST_CELLS = 1 << 24 };
    CtMapInfo info = grid->map ? ct_map_info(grid->map) : (CtMapInfo){0};
    CtCell size =
        grid->map ? (CtCell){info.columns, info.rows} : (CtCell){grid->columns, grid->rows};
    if (size.x < 1 || size.y < 1 || (int64_t)size.x * size.y > MOST_CELLS) {
        explain_raise(L,
                      "a grid needs a `map`, or `columns` and `rows` that give up to 16M cells.");
    }
    return size;
}

// Most paths are short, so a longer one is searched for twice.
static int push_path(lua_State *L, const CtGrid *grid, CtCell from, const CtCell *to) {
    enum { USUAL_STEPS = 1024 };
    CtCell usual[USUAL_STEPS];
    CtCell *path = usual;
    int steps = USUAL_STEPS;
    size_of(L, grid);
    for (int capacity = 0; steps > capacity;) {
        capacity = steps;
        path = capacity > USUAL_STEPS ? lua_newuserdatauv(L, capacity * sizeof *path, 0) : usual;
        steps = to ? ct_find_path(grid, from, *to, path, capacity)
                   : ct_find_nearest(grid, from, ask_wanted, path, capacity);
    }
    steps < 0 ? lua_pushnil(L) : lua_createtable(L, steps, 0);
    for (int i = 0; i < steps; i++) {
        shape_push(L, &SHAPE_CtCell, &path[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

int form_find_path(lua_State *L) {
    CtCell from = {arg_int(L, 2, "find_path from_x"), arg_int(L, 3, "find_path from_y")};
    CtCell to = {arg_int(L, 4, "find_path to_x"), arg_int(L, 5, "find_path to_y")};
    CtGrid grid = arg_grid(L, "find_path grid", 0);
    return push_path(L, &grid, from, &to);
}

int form_find_nearest(lua_State *L) {
    CtCell from = {arg_int(L, 2, "find_nearest x"), arg_int(L, 3, "find_nearest y")};
    arg_expect(L, 4, "find_nearest wanted", LUA_TFUNCTION);
    CtGrid grid = arg_grid(L, "find_nearest grid", 4);
    return push_path(L, &grid, from, NULL);
}

typedef struct {
    CtCell size;
    int32_t of_cells[];
} Costs;

static int cost_at(lua_State *L) {
    const Costs *costs = lua_touserdata(L, lua_upvalueindex(1));
    int x = arg_int(L, 1, "find_costs x");
    int y = arg_int(L, 2, "find_costs y");
    bool is_inside = x >= 0 && y >= 0 && x < costs->size.x && y < costs->size.y;
    int32_t cost = is_inside ? costs->of_cells[y * costs->size.x + x] : -1;
    cost < 0 ? lua_pushnil(L) : lua_pushinteger(L, cost);
    return 1;
}

int form_find_costs(lua_State *L) {
    CtCell from = {arg_int(L, 2, "find_costs x"), arg_int(L, 3, "find_costs y")};
    CtGrid grid = arg_grid(L, "find_costs grid", 0);
    CtCell size = size_of(L, &grid);
    Costs *costs = lua_newuserdatauv(L, sizeof *costs + sizeof(int32_t) * size.x * size.y, 0);
    costs->size = size;
    ct_find_costs(&grid, from, costs->of_cells);
    lua_pushcclosure(L, cost_at, 1);
    return 1;
}

int form_field_of_view(lua_State *L) {
    CtCell from = {arg_int(L, 2, "field_of_view x"), arg_int(L, 3, "field_of_view y")};
    int radius = arg_int(L, 4, "field_of_view radius");
    arg_expect(L, 5, "field_of_view see", LUA_TFUNCTION);
    CtGrid grid = arg_grid(L, "field_of_view grid", 5);
    size_of(L, &grid);
    ct_field_of_view(&grid, from, radius, see);
    return 0;
}
