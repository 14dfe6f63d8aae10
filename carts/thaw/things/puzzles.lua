-- The pieces that puzzles are made of, and the ways out of a room.

local colours = require "colours"
local progress = require "progress"
local world = require "world"

local SOLIDS = world.SOLIDS

local Ice = { picture = SPR_ICE, layers = SOLIDS }

---@param place CtObject
function Ice:start(place)
    self.deed = ("ice %d in %s"):format(place.index, world.room.key)
    if progress.has(self.deed) then
        ct.destroy(self)
    end
end

function Ice:hear()
    progress.note(self.deed)
    ct.play(SND_SHATTER)
    world.sparkle(self.x, self.y, colours.WHITE, colours.ICE, colours.BLUE)
    ct.destroy(self)
end

-- The kit does the pushing. A crate only has to notice where it has got to.
local Crate = { picture = SPR_CRATE, layers = SOLIDS | world.CRATES, glow = 14 }

function Crate:start()
    self.mover = {
        map = world.room.map, blocked_by = SOLIDS | world.PUSHER, pushed_by = world.PUSHER,
        fenced = true, slip = -1,
    }
end

function Crate:tick()
    local dx, dy = world.arrival(self)
    if not dx then
        if not self.is_moving then
            ct.play(SND_PUSH)
        end
        self.is_moving = true
    elseif self.is_moving and world.is(self.x, self.y, ct.WATER) then
        world.set_tile(self.x, self.y, "=")
        world.splash(self.x, self.y)
        ct.destroy(self)
    elseif self.is_moving then
        self.is_sliding = (dx ~= 0 or dy ~= 0) and world.is(self.x, self.y, world.ICE)
        local speed = self.is_sliding and world.SLIDE_SPEED or 0
        self.vx, self.vy, self.is_moving = dx * speed, dy * speed, self.is_sliding
    end
end

local Plate = { picture = SPR_PLATE, is_plate = true }

function Plate:start()
    self.sprite.depth = -2 * world.CELL -- Beneath whatever comes on to it.
end

---@return boolean
function Plate:is_pressed()
    local crate = ct.entity_at(self.x, self.y, world.CRATES)
    return crate ~= nil and not crate.is_moving
end

function Plate:tick()
    local glow = self:is_pressed() and 24 or 10
    if self.glow and glow > self.glow then
        ct.play(SND_CHIME)
        world.sparkle(self.x, self.y, colours.WHITE, colours.GOLD)
    end
    self.glow = glow
end

local Chime = { picture = SPR_CHIME, layers = SOLIDS }
local SCALE = { 0, 2, 3, 5, 7, 10, 12 } -- In semitones.

---@param is_silent boolean
function Chime:set(is_silent)
    self.is_silent, self.glow = is_silent, is_silent and 10 or 28
    self.sprite.frame = is_silent and 0 or 1
end

---@param place CtObject
function Chime:start(place)
    self.is_chime = true
    self.pitch = 2 ^ (SCALE[(self.x // world.CELL - 3) % #SCALE + 1] / 12)
    ct.animate(self, nil)
    self:set(place.type == "chime")
end

function Chime:hear()
    self:set(not self.is_silent)
    if not self.is_silent then
        ct.play(SND_CHIME, 0.7, 0, self.pitch)
        world.sparkle(self.x, self.y - 3, colours.WHITE, colours.GOLD, colours.ORANGE)
    end
end

local Exit = { layers = world.OTHERS }

---@param place CtObject
function Exit:start(place)
    self.to = ct.property_text(world.room.map, ct.OF_OBJECT, place.index, "to")
end

function Exit:reach()
    world.go(self.to)
end

-- An exit that is solid until the room is solved.
local Gate = { picture = SPR_GATE, layers = SOLIDS, glow = 12, reach = Exit.reach }

---@param place CtObject
function Gate:start(place)
    Exit.start(self, place)
    self.deed = "gate of " .. world.room.key
    ct.animate(self, nil)
    if progress.has(self.deed) then
        self:open()
    end
end

function Gate:open()
    self.collider.layers, self.glow, self.is_open = world.OTHERS, 22, true
    ct.animate(self, "open")
end

function Gate:tick()
    local goal = world.room.goal
    if not self.is_open and (progress.has(self.deed) or goal and goal(world.room)) then
        progress.note(self.deed)
        ct.play(SND_GATE)
        world.shake(1)
        self:open()
    end
end

---@type table<string, Kind>
return { ice = Ice, crate = Crate, plate = Plate, chime = Chime, lit_chime = Chime, exit = Exit, gate = Gate }
