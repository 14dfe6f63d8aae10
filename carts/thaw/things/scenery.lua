-- What stands still: trees, houses, people, and things to pick up.

local colours = require "colours"
local progress = require "progress"
local story = require "story"
local talk = require "talk"
local world = require "world"

local SOLIDS = world.SOLIDS

local House = { picture = SPR_HOUSE, layers = SOLIDS, glow = 30, speak = story.door, verb = "knock" }

function House:start()
    self.collider = { w = 3 * world.CELL, h = 2 * world.CELL, y = -world.CELL / 2, layers = SOLIDS }
end

local Bear = { picture = SPR_BEAR, layers = SOLIDS, glow = 44, rings = 0 }

function Bear:start()
    House.start(self)
end

function Bear:hear()
    self.rings = self.rings + 1
    talk.start(story.bear, self)
end

local Snowdrop = { picture = SPR_SNOWDROP, layers = world.OTHERS, glow = 12 }

function Snowdrop:start()
    self.deed = "snowdrop in " .. world.room.key
    if progress.has(self.deed) then
        ct.destroy(self)
    end
end

function Snowdrop:reach()
    progress.journey.snowdrops = progress.journey.snowdrops + 1
    progress.note(self.deed)
    ct.play(SND_FIND)
    world.sparkle(self.x, self.y, colours.WHITE, colours.GREEN)
    ct.destroy(self)
end

local Mitten = { picture = SPR_MITTEN, layers = world.OTHERS, glow = 12 }

function Mitten:start()
    if progress.has "mitten" then
        ct.destroy(self)
    end
end

function Mitten:reach()
    ct.destroy(self)
    talk.start(story.mitten)
end

---@type table<string, Kind>
return {
    tree = { picture = SPR_TREE, layers = SOLIDS },
    bush = { picture = SPR_BUSH, layers = SOLIDS },
    rock = { picture = SPR_ROCK, layers = SOLIDS },
    lamp = { picture = SPR_LAMP, layers = SOLIDS, glow = 32 },
    torch = { picture = SPR_TORCH, glow = 38 },
    sign = { picture = SPR_SIGN, layers = SOLIDS, speak = story.sign, verb = "read" },
    snowman = { picture = SPR_SNOWMAN, layers = SOLIDS, speak = story.snowman, verb = "look" },
    badger = { picture = SPR_BADGER, layers = SOLIDS, speak = story.badger, glow = 18 },
    hare = { picture = SPR_HARE, layers = SOLIDS, speak = story.hare, glow = 18 },
    owl = { picture = SPR_OWL, layers = SOLIDS, speak = story.owl },
    house = House,
    bear = Bear,
    snowdrop = Snowdrop,
    mitten = Mitten,
}
