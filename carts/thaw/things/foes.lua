-- What hurts. Nothing knocks the fox back, and all of it is slow or gives warning, so that it can be
-- beaten with taps over a slow link.

local colours = require "colours"
local talk = require "talk"
local world = require "world"

local IMP_SPEED, IMP_SIGHT, ROLL_SPEED = 20, 46, 40
local WARNING_SECONDS = 1.1

---@param foe CtEntity
---@param reach number
---@return boolean
local function is_near_hero(foe, reach)
    return ct.vec_distance(foe.x, foe.y, world.hero.x, world.hero.y) < reach
end

local Imp = { picture = SPR_IMP, layers = world.OTHERS, size = 8, glow = 10, sight = IMP_SIGHT, is_foe = true }

function Imp:start()
    self.mover = { map = world.room.map, fenced = true }
end

function Imp:tick()
    local speed = not talk.is_on() and is_near_hero(self, self.sight) and IMP_SPEED or 0
    if world.hero.is_shielded then
        speed = -speed / 2 -- It backs off after a bite.
    end
    self.vx, self.vy = ct.vec_with_length(world.hero.x - self.x, world.hero.y - self.y, speed)
    if is_near_hero(self, 7) then
        world.hero:hurt()
    end
end

function Imp:hear()
    ct.play(SND_POP)
    world.sparkle(self.x, self.y, colours.WHITE, colours.VIOLET)
    ct.destroy(self)
end

local Snowball = { picture = SPR_SNOWBALL, layers = world.OTHERS, size = 10, glow = 12, is_foe = true }

---@param place? CtObject
function Snowball:start(place)
    self.mover = { map = world.room.map, blocked_by = world.SOLIDS, fenced = true }
    self.bounce = 1
    self[place and place.type == "snowball_down" and "vy" or "vx"] = ROLL_SPEED
end

function Snowball:tick()
    self.sprite.flip_x = self.vx < 0
    if is_near_hero(self, 8) then
        world.hero:hurt()
    end
end

-- A shadow, and then the icicle that casts it.
local Icicle = { height = 100, is_foe = true }

function Icicle:start()
    self.sprite = { asset = SPR_ICICLE, layer = world.BRIGHT, hidden = true }
    ct.entity_task(self, Icicle.fall)
end

function Icicle:fall()
    ct.wait(WARNING_SECONDS - 0.3)
    self.sprite.y, self.sprite.hidden = -self.height, false
    ct.tween(self.sprite, { y = -4 }, 0.3)
    ct.wait(0.3)
    if is_near_hero(self, 7) then
        world.hero:hurt()
    end
    ct.play(SND_SHATTER, 0.6)
    world.sparkle(self.x, self.y, colours.WHITE, colours.ICE)
    ct.destroy(self)
end

function Icicle:draw()
    ct.ellipse(self.x - 6, self.y - 4, 12, 9, colours.RED)
    ct.ellipse(self.x - 4, self.y - 2, 8, 5, colours.INK)
end

---@type table<string, Kind>
return { imp = Imp, snowball_across = Snowball, snowball_down = Snowball, icicle = Icicle }
