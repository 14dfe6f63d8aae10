-- Builds a room from its map and draws it, for the scenes that show one.

local colours = require "colours"
local kinds = require "things"
local progress = require "progress"
local world = require "world"

local MARGIN = 4 -- A room of 14 cells is this much wider than the screen, at each side.

local stage = {}

---@param room Room
function stage.build(room)
    world.room, world.is_leaving = room, false
    ct.map_reset(room.map)
    ct.clear_particles()
    ct.camera_limits(MARGIN, 0, ct.width(room.map) - 2 * MARGIN, ct.height(room.map))
    for place in ct.each_object(room.map) do
        if place.type ~= "start" then
            local x, y = ct.object_middle(place)
            world.spawn(kinds[place.type], x, y, place)
        end
    end
end

--- Lets a few flakes or petals drift down. Each one that moves costs a terminal some bytes.
---@param colour integer
---@param layer integer
function stage.sprinkle(colour, layer)
    if progress.options.snows and ct.ticks() % 24 == 0 then
        local left, top = 0, 0
        if layer == world.BRIGHT then
            left, top = ct.camera_position()
        end
        ct.burst(left + math.random(0, 190), top + math.random(-4, 40), {
            count = 1, seconds = 4, vx = -8, vy = math.random(14, 22), size = 2, colours = { colour }, layer = layer,
        })
    end
end

---@param darkness number
function stage.draw(darkness)
    ct.map(world.room.map)
    for thing in ct.each "draw" do
        thing:draw()
    end
    if darkness > 0 then
        ct.darkness(world.room.gloom or colours.NIGHT, darkness)
        for thing, radius in ct.each "glow" do
            ct.smooth_entity(thing)
            ct.light(thing.x, thing.y, radius)
        end
    end
end

return stage
