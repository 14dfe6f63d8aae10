-- Thaw: spring is late, so a fox climbs the mountain with a bell to wake the Great Bear.
--
-- A good order in which to read it:
--
--   rooms.lua    the rooms, as data      world.lua    the room in play, and its grid
--   hero.lua     the fox                 things/      all that a map can hold, as classes
--   story.lua    what everybody says     talk.lua     conversations, as tasks
--   scenes/      the screens             stage.lua    builds a room, and lights it
--   progress.lua the save                colours.lua  the shades of night, and of spring

local colours = require "colours"
local progress = require "progress"
local scenes = require "scenes"
local world = require "world"

require "scenes.ending"
require "scenes.menus"
require "scenes.play"
require "scenes.title"

function cart_init()
    colours.mix_shades()
    progress.load()
    ct.camera_parallax(world.BRIGHT, 1)
    ct.scene_go(scenes.title)
end

function cart_stop()
    progress.save()
end
