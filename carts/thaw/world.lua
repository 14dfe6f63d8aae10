-- The room in play, and the grid that the fox and the crates keep to. They move as any mover does,
-- by their velocity, but only change it in the middle of a cell. That keeps puzzles exact, and makes
-- one tap one step in a terminal.

local colours = require "colours"
local progress = require "progress"
local scenes = require "scenes"

local CELL = 12

local world = {
    CELL = CELL,
    WALK_SPEED = 60, SLIDE_SPEED = 120, -- Whole pixels a tick, so that no cell's middle is missed.
    ICE = ct.FLAG_A, -- A flag of tiles.
    HERO = 1, PUSHER = 2, SOLIDS = 4, CRATES = 8, OTHERS = 16, -- Colliders' layers.
    GROUND = 0, BRIGHT = 1, HUD = 2, -- Drawing layers. Darkness falls only on the first.

    room = nil, ---@type Room
    hero = nil, ---@type Hero
    is_leaving = false,
}

--- What a map's object becomes. It is its entities' `class`, and every field is optional.
---@class Kind
---@field picture? CtAsset
---@field layers? integer Its collider's.
---@field size? number Its collider's, if that is less than a cell.
---@field glow? number The radius of its light.
---@field start? fun(self: CtEntity, place?: CtObject)
---@field tick? fun(self: CtEntity)
---@field draw? fun(self: CtEntity) Draws on the ground, beneath the sprites.
---@field hear? fun(self: CtEntity) The bell has rung beside it.
---@field reach? fun(self: CtEntity) The fox is in its cell.
---@field speak? fun(self: CtEntity) A conversation; see talk.lua.
---@field verb? string What the prompt for that says, if not "talk".

---@param kind Kind
---@param x number
---@param y number
---@param place? CtObject
---@return CtEntity
function world.spawn(kind, x, y, place)
    local thing, size = ct.spawn(x, y, { class = kind }), kind.size or CELL
    if kind.picture then
        -- It stands on the bottom of its cell, however tall it is.
        thing.sprite = { asset = kind.picture, y = (CELL - ct.height(kind.picture)) // 2, by_y = true }
        ct.animate(thing, "")
    end
    if kind.layers then
        thing.collider = { w = size, h = size, layers = kind.layers }
    end
    if kind.start then
        kind.start(thing, place)
    end
    return thing
end

--- Fades to a room, or to the start of this one.
---@param name? string
function world.go(name)
    local journey = progress.journey
    if not world.is_leaving then
        world.is_leaving = true
        if name then
            journey.from, journey.room = journey.room, name
        end
        ct.scene_fade(scenes.play, colours.INK, 0.4)
    end
end

---@param x number
---@param y number
---@param flag integer
---@return boolean
function world.is(x, y, flag)
    return ct.flags_at(world.room.map, x, y) & flag ~= 0
end

---@param x number
---@param y number
---@return integer tile The number of its character in the map.
function world.tile(x, y)
    return ct.tile(world.room.map, x // CELL, y // CELL)
end

---@param x number
---@param y number
---@param tile string A character of the map's legend.
function world.set_tile(x, y, tile)
    ct.tile_set(world.room.map, 0, x // CELL, y // CELL, tile)
end

--- Returns the way that a thing has come since it was last in the middle of a cell, which is 0, 0
--- if it stood still or was blocked. Between cells it returns nothing.
---@param thing CtEntity
---@return number? dx
---@return number? dy
function world.arrival(thing)
    local column, row = thing.x // CELL, thing.y // CELL
    local x, y = (column + 0.5) * CELL, (row + 0.5) * CELL
    if math.abs(thing.x - x) + math.abs(thing.y - y) < 0.5 then
        local dx, dy = column - (thing.column or column), row - (thing.row or row)
        thing.x, thing.y, thing.column, thing.row = x, y, column, row
        return dx, dy
    end
end

---@param x number
---@param y number
---@param ... integer The colours that the sparks go through.
function world.sparkle(x, y, ...)
    ct.burst(x, y, { count = 12, speed = 45, drag = 3, size = 2, colours = { ... }, layer = world.BRIGHT })
end

---@param x number
---@param y number
function world.splash(x, y)
    ct.play(SND_SPLASH)
    world.sparkle(x, y, colours.WHITE, colours.BLUE, colours.DEEP)
end

---@param pixels number
function world.shake(pixels)
    if progress.options.shakes then
        ct.camera_shake(pixels, 0.3)
    end
end

return world
