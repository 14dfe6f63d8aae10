-- Old Frost. The whole fight is one task: when all four chimes sing he falls, and then the bell can
-- reach him.

local colours = require "colours"
local foes = require "things.foes"
local progress = require "progress"
local story = require "story"
local talk = require "talk"
local world = require "world"

local HOVER, FALLEN = -16, -8 -- His sprite's offsets.
local ROUNDS = {
    { seconds = 1.6, imps = 0 },
    { seconds = 1.3, imps = 2 },
    { seconds = 1.0, imps = 2, has_snowball = true },
}

local Frost = { picture = SPR_FROST, layers = world.SOLIDS, glow = 36 }

--- Has a conversation, and waits for its end.
---@param conversation function
local function converse(conversation)
    talk.start(conversation)
    ct.wait(function() return not talk.is_on() end)
end

local function drop_icicle()
    local hero = world.hero
    if not talk.is_on() then
        world.spawn(foes.icicle, (hero.x // world.CELL + 0.5) * world.CELL, (hero.y // world.CELL + 0.5) * world.CELL)
    end
end

---@param round table
function Frost:attack(round)
    ct.play(SND_ROAR)
    ct.animate(self, "")
    ct.tween(self.sprite, { y = HOVER }, 0.5)
    for chime in ct.each "is_chime" do
        chime:set(true)
    end
    for side = 1, round.imps do
        world.spawn(foes.imp, side == 1 and 30 or 138, 42).sight = math.huge
    end
    if round.has_snowball then
        world.spawn(foes.snowball_across, 18, 66)
    end
    local hail = ct.every(round.seconds, drop_icicle)
    ct.wait(function() return ct.count "is_silent" == 0 end)
    ct.cancel(hail)
end

function Frost:fall()
    for foe in ct.each "is_foe" do
        world.sparkle(foe.x, foe.y, colours.WHITE, colours.ICE)
        ct.destroy(foe)
    end
    ct.play(SND_GATE)
    ct.animate(self, "dazed")
    ct.tween(self.sprite, { y = FALLEN }, 0.4, ct.EASE_BOUNCE | ct.EASE_OUT)
    self.is_dazed = true
    ct.wait(function() return not self.is_dazed end)
    ct.play(SND_SHATTER)
    ct.flash(self, colours.WHITE, 0.3)
    world.shake(3)
    world.sparkle(self.x, self.y - 10, colours.WHITE, colours.ICE, colours.BLUE)
    ct.wait(0.8)
end

function Frost:fight()
    ct.wait(0.6)
    if not progress.has "met frost" then
        converse(story.frost_threatens)
    end
    ct.music(SND_FROST)
    for _, round in ipairs(ROUNDS) do
        self:attack(round)
        self:fall()
    end
    ct.music(nil, 1, 1)
    converse(story.frost_yields)
    world.splash(self.x, self.y - 10)
    progress.note "gate of throne"
    ct.destroy(self)
end

function Frost:start()
    if progress.has "gate of throne" then
        ct.destroy(self)
    else
        self.sprite.y = HOVER
        ct.entity_task(self, Frost.fight)
    end
end

function Frost:hear()
    self.is_dazed = false
end

---@type table<string, Kind>
return { frost = Frost }
