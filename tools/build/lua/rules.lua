-- Where a call's Lua form does not follow from its C declaration alone. docs/architecture.md says
-- how a call gets its form.
local rules = {}

-- What an argument is when it is left out: as C, and as the manual says it. The key is
-- "call.parameter", or a parameter's name in any call. Only trailing arguments may be left out.
---@type table<string, string|string[]>
rules.defaults = {
    align = { "CT_ALIGN_LEFT", "ct.ALIGN_LEFT" },
    bg = { "CT_TRANSPARENT", "ct.TRANSPARENT" },
    brightness = "1",
    colour = { 'runtime_colour(L, "WHITE")', "ct.WHITE" },
    easing = "0",
    fade_seconds = "0",
    fg = { 'runtime_colour(L, "WHITE")', "ct.WHITE" },
    flags = "0",
    lag = "0",
    loop = "true",
    mask = { "CT_ANY", "ct.ANY" },
    on = "true",
    options = "0",
    outline = { "CT_TRANSPARENT", "ct.TRANSPARENT" },
    pan = "0",
    parts = "1",
    pitch = "1",
    player = "0",
    scale = "1",
    shadow = { "CT_TRANSPARENT", "ct.TRANSPARENT" },
    shown = "true",
    volume = "1",
    wrap = "0",
    ["alive.entity"] = { "0", "nil" },
    ["animate.name"] = { "NULL", "nil" },
    ["box.style"] = { "CT_BOX_LIGHT", "ct.BOX_LIGHT" },
    ["camera.x"] = "0",
    ["camera.y"] = "0",
    ["camera_follow.entity"] = { "0", "nil" },
    ["canvas_clear.colour"] = "0",
    ["canvas_draw.x"] = "0",
    ["canvas_draw.y"] = "0",
    ["clear.colour"] = "0",
    ["context_pop.context"] = { "NULL", "nil" },
    ["destroy.entity"] = { "0", "nil" },
    ["flash.seconds"] = { "0.1F", "0.1" },
    ["map.x"] = "0",
    ["map.y"] = "0",
    ["map_layer.x"] = "0",
    ["map_layer.y"] = "0",
    ["music.sound"] = { "0", "nil" },
    ["music_with.sound"] = { "0", "nil" },
    ["next_child.after"] = { "0", "nil" },
    ["raycast.from"] = { "0", "nil" },
    ["set_parent.parent"] = { "0", "nil" },
    ["slice.name"] = { "NULL", "nil" },
    ["smooth.x"] = "0",
    ["smooth.y"] = "0",
    ["sprite_rotated.radians"] = "0",
    CtStyle = { "runtime_usual_style(L)", "the usual one" },
}

-- Parameters that take nil wherever they stand, for NULL.
---@type table<string, boolean>
rules.may_be_nil = { speaker = true, ["nine_slice.name"] = true }

-- Parameters that take a string of one character as well as its number.
---@type table<string, boolean>
rules.characters = { codepoint = true, key = true, tile = true }

-- Calls whose Lua form is that of a longer call, since its further arguments have defaults.
---@type table<string, string>
rules.same_as = {
    burst = "emit",
    dialogue_draw = "dialogue_draw_styled",
    music = "music_with",
    play = "play_with",
}

-- Structs that pass as their numbers, one after another.
---@type table<string, boolean>
rules.flat = { CtCell = true, CtCircle = true, CtRect = true, CtSize = true, CtVec = true }

-- Structs that a game holds as objects, besides those that have a part which is the SDK's.
---@type table<string, boolean>
rules.objects = { CtCanvas = true, CtContext = true }

-- Pointers that a call reads as well as writes.
---@type table<string, boolean>
rules.changed = { ["move_and_slide.box"] = true }

-- Fields that are a place in a list, which Lua counts from 1, and those that a game may only read.
---@type table<string, string>
rules.fields = {
    ["CtMenu.selected"] = "FIELD_PLACE",
    ["CtCanvas.w"] = "FIELD_FIXED",
    ["CtCanvas.h"] = "FIELD_FIXED",
    ["CtContext.count"] = "FIELD_FIXED",
}

-- Fields that only the Lua object has, in the place of C's pointers.
---@type table<string, Variable[]>
rules.own_fields = {
    CtMenu = {
        { name = "values", type = "table", help = "The table that its sliders and toggles change." },
        { name = "sliders", type = "table<integer, any>", help = "For an item, the key in `values` of a number from 0 to 1." },
        { name = "toggles", type = "table<integer, any>", help = "For an item, the key in `values` of a boolean." },
    },
}

-- Calls with a result that also change the game. A reload does not repeat them, nor any call that
-- has no result.
---@type string[]
rules.acts = {
    "after", "entity_after", "entity_every", "entity_task", "every", "input_from", "menu_item", "music", "music_with",
    "next_event", "play", "play_with", "save", "score_submit", "set_parent", "task", "tone", "tween",
}

-- What the language itself does in the place of these names.
---@type table<string, string>
rules.instead = {
    ["ct_assert"] = "`assert(condition)`",
    ["ct_fail ct_panic"] = "`error(message)`",
    ["CT_FORMAT ct_frame_text"] = "`string.format`",
    ["ct_read_button_name"] = "`ct.button_name`",
    ["ct_read_player_name"] = "`ct.player_name`",
    ["ct_menu_offer"] = "`ct.menu_item`",
    ["CT_STRUCT"] = "a table",
    ["CT_STATE"] = "any variable",
    ["CT_COMPONENT CT_COMPONENT_LIMITED CT_TAG ct_declare"] = "any field of an entity",
    ["ct_add ct_component_add"] = "`entity.name = value`",
    ["ct_get ct_try ct_has ct_component_find"] = "`entity.name`",
    ["ct_body"] = "`entity.body`",
    ["CT_SCENE"] = "a table of `enter`, `tick`, `draw`, `leave` and `is_overlay`",
    ["CT_MODULE"] = "`require`, and the global `cart_stop`",
    ["CT_USUAL_STYLE"] = "a style that is left out",
    ["CT_SAVED CT_WAS"] = "a table's own keys",
    ["ct_frame_alloc ct_frame_array CT_FRAME_ARENA CT_POOL ct_pool_take ct_pool_release ct_pool_count"] = "tables",
    ["ct_pool_clear CT_EACH_IN_POOL"] = "tables",
}

return rules
