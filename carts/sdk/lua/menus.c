// Menus and dialogue, where C has pointers to the game's variables and to lists of strings.
#include <math.h>

#include "runtime.h"

extern const Shape SHAPE_CtDialogue, SHAPE_CtMenu, SHAPE_CtStyle;

// What the menu in hand points at, for the length of one call.
static float sliders[CT_MENU_MAX_ITEMS];
static bool toggles[CT_MENU_MAX_ITEMS];

// Pushes the menu's `values` and the item's key in it. False, and nothing, if `list` has none.
static bool push_place(lua_State *L, const char *list, int item) {
    int top = lua_gettop(L);
    lua_getfield(L, 1, "values");
    if (lua_getfield(L, 1, list) != LUA_TNIL) {
        arg_expect(L, top + 1, "menu.values", LUA_TTABLE);
        arg_expect(L, top + 2, lua_pushfstring(L, "menu.%s", list), LUA_TTABLE);
        lua_geti(L, top + 2, item + 1);
        lua_replace(L, top + 2);
    }
    bool has_key = !lua_isnil(L, top + 2);
    lua_settop(L, has_key ? top + 2 : top);
    return has_key;
}

static CtMenu *arg_menu(lua_State *L, const char *site) {
    CtMenu *menu = arg_object(L, 1, site, &SHAPE_CtMenu);
    int top = lua_gettop(L);
    for (int i = 0; i < CT_MENU_MAX_ITEMS && menu->items[i]; i++, lua_settop(L, top)) {
        menu->sliders[i] = push_place(L, "sliders", i) ? &sliders[i] : NULL;
        menu->toggles[i] = !menu->sliders[i] && push_place(L, "toggles", i) ? &toggles[i] : NULL;
        if (menu->sliders[i]) {
            const char *name =
                lua_pushfstring(L, "menu.values.%s", luaL_tolstring(L, top + 2, NULL));
            lua_pushvalue(L, top + 2);
            lua_gettable(L, top + 1);
            sliders[i] = arg_float(L, -1, name);
        } else if (menu->toggles[i]) {
            lua_gettable(L, top + 1);
            toggles[i] = lua_toboolean(L, -1);
        }
    }
    return menu;
}

int form_menu_tick(lua_State *L) {
    CtMenu *menu = arg_menu(L, "menu_tick menu");
    int choice = ct_menu_tick(menu);
    if (choice < 0) {
        lua_pushstring(L, choice == CT_MENU_BACK ? "back" : NULL);
        return 1;
    }
    if (menu->sliders[choice] && push_place(L, "sliders", choice)) {
        lua_pushnumber(L, round(sliders[choice] * 10.0) / 10); // So that it equals Lua's own 0.3.
        lua_settable(L, -3);
    } else if (menu->toggles[choice] && push_place(L, "toggles", choice)) {
        lua_pushboolean(L, toggles[choice]);
        lua_settable(L, -3);
    }
    lua_pushinteger(L, choice + 1);
    return 1;
}

int form_menu_draw(lua_State *L) {
    CtMenu *menu = arg_menu(L, "menu_draw menu");
    int x = arg_int(L, 2, "menu_draw x");
    int y = arg_int(L, 3, "menu_draw y");
    CtStyle style = runtime_usual_style(L);
    if (!arg_is_absent(L, 4)) {
        arg_table(L, 4, "menu_draw style", &SHAPE_CtStyle, &style);
    }
    ct_menu_draw_styled(menu, x, y, style);
    return 0;
}

int form_dialogue_ask(lua_State *L) {
    enum { TEXTS = 2, FIRST_ANSWER = 4 };
    CtDialogue *dialogue = arg_object(L, 1, "dialogue_ask dialogue", &SHAPE_CtDialogue);
    const char *speaker = arg_string_or_nil(L, 2, "dialogue_ask speaker");
    const char *text = arg_string(L, 3, "dialogue_ask text");
    const char *answers[CT_DIALOGUE_MAX_CHOICES + 1] = {0};
    int top = lua_gettop(L);
    if (top >= FIRST_ANSWER + CT_DIALOGUE_MAX_CHOICES) {
        explain_raise(L, "ct.dialogue_ask has room for %d answers. Use a menu.",
                      CT_DIALOGUE_MAX_CHOICES);
    }
    for (int at = FIRST_ANSWER; at <= top; at++) {
        answers[at - FIRST_ANSWER] = arg_string(L, at, "dialogue_ask answers");
    }
    lua_newtable(L);
    for (int at = TEXTS; at <= top; at++) {
        lua_pushvalue(L, at);
        lua_rawseti(L, -2, at);
    }
    object_keep(L, 1, "(asked)", top + 1);
    ct_dialogue_ask_list(dialogue, speaker, text, answers);
    return 0;
}
