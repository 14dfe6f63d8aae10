-- Ducks in a Row: lead ducklings to your nest, and swim through the others' rows to steal theirs.
--
-- Nothing here knows of a network. Every machine runs all of the game, and three files make it good to share:
-- seats.lua says who plays each duck, views.lua gives each player a camera and sounds, and ducks.lua steers by presses alone.
-- A guest may run several ticks again in one frame, so a round makes its tables once and then reuses them.

local scenes = require "scenes"
local seats = require "seats"
require "scenes.title"
require "scenes.lobby"
require "scenes.round"
require "scenes.results"

function cart_init()
    ct.scene_go(scenes.title)
end

function cart_tick()
    seats.tick()
end
