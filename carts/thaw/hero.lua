-- Tansy the fox, who steps, pushes, slides and rings her bell.

local colours = require "colours"
local progress = require "progress"
local talk = require "talk"
local world = require "world"

local GLOW, FLARE = 30, 64
local EARSHOT = 17 -- It reaches into the eight cells around her, and no others.
local WAYS = {
    { button = ct.LEFT, dx = -1, dy = 0, pose = "side" },
    { button = ct.RIGHT, dx = 1, dy = 0, pose = "side" },
    { button = ct.UP, dx = 0, dy = -1, pose = "up" },
    { button = ct.DOWN, dx = 0, dy = 1, pose = "down" },
}

---@class Hero: CtEntity, Kind
---@field hearts integer
---@field plans table[] Presses that wait for the end of a step: one of WAYS, or RING.
---@field way table The one of WAYS that she faces.
---@field ripple? number The radius of the bell's sound, while that spreads.
local Hero = { picture = SPR_FOX, layers = world.HERO, glow = GLOW }
local RING = {}

function Hero:start()
    self.mover = { map = world.room.map, blocked_by = world.SOLIDS, fenced = true, slip = -1 }
    self.hearts, self.plans = progress.most_hearts(), {}
    self.way = world.hero and world.hero.way or WAYS[4] -- As she faced in the last room.
    self.safe_x, self.safe_y = self.x, self.y
end

--- Returns whatever she faces, if it has something to say.
---@return CtEntity?
function Hero:listener()
    local thing = ct.entity_at(self.x + self.way.dx * 7, self.y + self.way.dy * 7, world.SOLIDS)
    return thing and thing.speak and thing or nil
end

function Hero:hurt()
    if self.is_shielded or talk.is_on() or world.is_leaving then
        return
    end
    self.hearts, self.is_shielded = self.hearts - 1, true
    ct.entity_after(self, 1.5, function() self.is_shielded = false end)
    ct.play(SND_HURT)
    ct.flash(self, colours.RED, 0.2)
    world.shake(2)
    if self.hearts == 0 then
        talk.start(function()
            ct.wait(0.5)
            talk.say("Tansy", "Brrr! I can't feel my paws. One deep breath, and I'll try that again.")
            world.go()
        end)
    end
end

function Hero:ring()
    ct.play(SND_BELL)
    self.ripple, self.glow = 6, FLARE
    ct.tween(self, { ripple = EARSHOT + 3 }, 0.2, ct.EASE_LINEAR, function() self.ripple = nil end)
    ct.tween(self, { glow = GLOW }, 0.8, ct.EASE_QUAD)
    for thing in ct.each_in_circle(self.x, self.y, EARSHOT) do
        if thing.hear then
            thing:hear()
        end
    end
end

function Hero:fall_in()
    world.splash(self.x, self.y)
    self.plans = {}
    if world.room.refreezes then
        self.sprite.hidden = true
        world.go()
    else
        self:hurt()
        ct.teleport(self, self.safe_x, self.safe_y)
        self.column, self.row = nil, nil
    end
end

--- Does what the ground does to her when she has come one cell in that direction.
---@param dx number
---@param dy number
function Hero:land(dx, dy)
    local last_x, last_y = self.x - dx * world.CELL, self.y - dy * world.CELL
    if world.tile(last_x, last_y) == string.byte "x" then
        world.set_tile(last_x, last_y, "~")
    end
    if world.tile(self.x, self.y) == string.byte "%" then
        world.set_tile(self.x, self.y, "x")
        ct.play(SND_CRACK)
    elseif world.is(self.x, self.y, ct.WATER) then
        self:fall_in()
    elseif world.is(self.x, self.y, world.ICE) and not self.mover.bumped then
        self.vx, self.vy = dx * world.SLIDE_SPEED, dy * world.SLIDE_SPEED
        self.collider.layers = world.HERO -- So a crate stops her, as a rock does.
    end
end

--- Notes this tick's presses, so that none is lost in the middle of a step.
function Hero:plan()
    for _, way in ipairs(WAYS) do
        if ct.pressed(0, way.button) and #self.plans < 2 then
            table.insert(self.plans, way)
        end
    end
    if ct.pressed(0, ct.A) and #self.plans < 2 then
        table.insert(self.plans, RING)
    end
end

---@return table? plan The oldest press, or else a direction that is held.
function Hero:next_plan()
    if self.plans[1] then
        return table.remove(self.plans, 1)
    elseif ct.down(0, self.way.button) then
        return self.way
    end
    for _, way in ipairs(WAYS) do
        if ct.down(0, way.button) then
            return way
        end
    end
end

function Hero:act()
    local plan = self:next_plan()
    if plan == RING then
        local listener = self:listener()
        if listener then
            talk.start(listener.speak, listener)
        elseif progress.has "bell" then
            self:ring()
        end
    elseif plan then
        self.way, self.safe_x, self.safe_y = plan, self.x, self.y
        self.vx, self.vy = plan.dx * world.WALK_SPEED, plan.dy * world.WALK_SPEED
        self.collider.layers = world.HERO | world.PUSHER
    end
end

function Hero:pose()
    local is_walking = math.abs(self.vx + self.vy) == world.WALK_SPEED
    local pose = is_walking and "walk_" .. self.way.pose or self.way.pose
    ct.animate(self, self.ripple and "ring" or pose)
    self.sprite.flip_x = self.way.dx < 0
end

function Hero:update()
    local is_free = not talk.is_on() and not world.is_leaving
    if is_free then
        self:plan()
    elseif self.plans[1] then
        self.plans = {}
    end
    local dx, dy = world.arrival(self)
    if dx then
        self.vx, self.vy = 0, 0
        if dx ~= 0 or dy ~= 0 then
            self:land(dx, dy)
        end
        for thing in ct.each_touching(self, world.OTHERS) do
            if thing.reach then
                thing:reach()
            end
        end
        -- She waits for a sliding crate, which could otherwise stop her between two cells.
        local is_ready = self.vx == 0 and self.vy == 0 and not self.ripple and ct.count "is_sliding" == 0
        if is_ready and not talk.is_on() and not world.is_leaving then
            self:act()
        end
    end
    self:pose()
end

return Hero
