---@meta
-- The forms that are written in C, each as form_NAME, and the types that the others share.
-- luacheck: no unused args, globals ct

--- A constant such as SPR_HERO.
---@alias CtAsset integer

--- A handle to a timer, a tween or a task.
---@alias CtTimer integer

--- A handle to a sound that was started.
---@alias CtVoice integer

--- A table for fields of your own, which also has the console's components and its body's fields.
---@class CtEntity
---@field [string] any
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field class? table Where the keys that the entity lacks are looked up.

--- A map and the flags that block, or a size and a function that gives the cost to enter a cell.
---@class CtGrid
---@field map? CtAsset
---@field blocks? integer
---@field columns? integer
---@field rows? integer
---@field cost? fun(x: integer, y: integer): integer|boolean
---@field diagonals? boolean
---@field max_cost? integer

--- Returns a new entity with those fields and components. At the limit, it is dead from the start.
---@param fields? table
---@return CtEntity entity
function ct.create(fields) end

--- Returns a new entity with a body at x, y, and those fields and components:
--- `ct.spawn(8, 8, {vx = 30, sprite = SPR_BAT, collider = {radius = 3}, health = 2})`.
--- In C: ct_spawn_body
---@param x number
---@param y number
---@param fields? table
---@return CtEntity entity
function ct.spawn(x, y, fields) end

--- Loops over the entities that have all of those fields or components, and gives each with their
--- values: `for bat, health in ct.each("health") do`. With no names, it gives every entity.
--- In C: CT_EACH ct_query_next ct_all ct_owner ct_component_owner
---@param ... string
---@return fun(): CtEntity, ... iterator
function ct.each(...) end

--- Loops over the entities whose colliders overlap this one's.
--- In C: CT_EACH_TOUCHING ct_overlaps ct_first_overlaps
---@param entity CtEntity
---@param mask? integer By default, ct.ANY.
---@return fun(): CtEntity iterator
function ct.each_touching(entity, mask) end

--- Loops over the entities whose colliders overlap a rectangle.
--- In C: CT_EACH_IN_RECT
---@param x number
---@param y number
---@param w number
---@param h number
---@param mask? integer By default, ct.ANY.
---@return fun(): CtEntity iterator
function ct.each_in_rect(x, y, w, h, mask) end

--- Loops over the entities whose colliders overlap a circle.
--- In C: CT_EACH_IN_CIRCLE
---@param x number
---@param y number
---@param radius number
---@param mask? integer By default, ct.ANY.
---@return fun(): CtEntity iterator
function ct.each_in_circle(x, y, radius, mask) end

--- Loops over every overlapping pair once: `for shot, bat in ct.each_pair(SHOTS, BATS) do`. These
--- loops cannot be nested.
--- In C: CT_EACH_PAIR ct_pairs_begin ct_pairs_next
---@param first_mask? integer By default, ct.ANY.
---@param second_mask? integer By default, ct.ANY.
---@return fun(): CtEntity, CtEntity iterator
function ct.each_pair(first_mask, second_mask) end

--- Returns a list of the sides of the collision shapes, with one of the flags, that meet a rectangle.
---@param map CtAsset
---@param x number
---@param y number
---@param w number
---@param h number
---@param flags? integer By default, ct.ANY.
---@return CtSide[] sides
function ct.map_sides(map, x, y, w, h, flags) end

--- Returns the cells of a cheapest path, each as `{x =, y =}` and without the first, or nil if there
--- is none. A map may stand for its grid.
---@param grid CtGrid|CtAsset
---@param from_x integer
---@param from_y integer
---@param to_x integer
---@param to_y integer
---@return CtCell[]? path
function ct.find_path(grid, from_x, from_y, to_x, to_y) end

--- Like ct.find_path, but to the nearest cell for which `wanted(x, y)` is true.
---@param grid CtGrid|CtAsset
---@param x integer
---@param y integer
---@param wanted fun(x: integer, y: integer): boolean
---@return CtCell[]? path
function ct.find_nearest(grid, x, y, wanted) end

--- Returns a function `cost_at(x, y)`, which gives ten times the cost of reaching that cell, or nil
--- if it cannot be reached.
---@param grid CtGrid|CtAsset
---@param x integer
---@param y integer
---@return fun(x: integer, y: integer): integer|nil cost_at
function ct.find_costs(grid, x, y) end

--- Calls `see(x, y)` for each cell within `radius` that can be seen, perhaps twice.
---@param grid CtGrid|CtAsset
---@param x integer
---@param y integer
---@param radius integer
---@param see fun(x: integer, y: integer)
function ct.field_of_view(grid, x, y, radius, see) end

--- Draws colours, row by row, from a list, a canvas or the bytes of a string.
---@param pixels string|integer[]|CtCanvas
---@param w integer
---@param h integer
---@param x? number By default, 0.
---@param y? number By default, 0.
function ct.pixels(pixels, w, h, x, y) end

--- Draws each colour that is a key of `to` as its value there, and the others unchanged.
---@param to table<integer, integer>
function ct.remap_table(to) end

--- Like ct.sprite_warp, for colours as ct.pixels takes them. The warp's `w` and `h` may be left out.
---@param pixels string|integer[]|CtCanvas
---@param w integer
---@param h integer
---@param x number
---@param y number
---@param warp CtWarp
function ct.pixels_warp(pixels, w, h, x, y, warp) end

--- Returns a table for ct.remap_table, by which each colour becomes the one that is nearest to its blend
--- with `colour`.
---@param colour integer
---@param amount number
---@return table<integer, integer> table
function ct.shade_table(colour, amount) end

--- Like ct.darkness, with a list of up to 16 tables such as ct.remap_table takes.
---@param tables table<integer, integer>[]
function ct.darkness_tables(tables) end

--- Returns the bytes of a data asset as a string: all of them, or `size` from `offset`.
---@param data CtAsset
---@param offset? integer By default, 0.
---@param size? integer
---@return string bytes
function ct.read(data, offset, size) end

--- Returns a canvas that is filled with colour 0. `ct.canvas_line(it, ...)` may be written
--- `it:line(...)`, and so on.
--- In C: CT_CANVAS
---@param w integer
---@param h integer
---@return CtCanvas canvas
function ct.canvas(w, h) end

--- Handles a menu's input. Returns the number of the item that was chosen or changed, counted from 1
--- as in its list; "back" if B was pressed; and otherwise nil. A slider or a toggle changes a field of the
--- menu's `values`: `ct.menu {items = {"Music", "Shake"}, values = settings, sliders = {"music"},
--- toggles = {[2] = "shakes"}}`.
---@param menu CtMenu
---@return integer|"back"|nil choice
function ct.menu_tick(menu) end

--- Draw a menu with its centre at x, y.
--- In C: ct_menu_draw_styled
---@param menu CtMenu
---@param x integer
---@param y integer
---@param style? CtStyle
function ct.menu_draw(menu, x, y, style) end

--- Like ct.dialogue_open, but the last page ends with up to 8 answers to choose from.
--- In C: ct_dialogue_ask_list
---@param dialogue CtDialogue
---@param speaker string?
---@param text string
---@param ... string
function ct.dialogue_ask(dialogue, speaker, text, ...) end
