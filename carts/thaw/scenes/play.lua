-- The game itself. The scene is entered afresh for each room, which clears away the last one's
-- entities, timers and tasks.

local Hero = require "hero"
local colours = require "colours"
local hud = require "hud"
local progress = require "progress"
local rooms = require "rooms"
local scenes = require "scenes"
local stage = require "stage"
local story = require "story"
local talk = require "talk"
local world = require "world"

local play = scenes.play

--- Returns the cell inside the exit that she has come through, or else the map's start.
---@param map CtAsset
---@return number x
---@return number y
local function entrance(map)
    local inside = 1.5 * world.CELL
    for exit, to in ct.each "to" do
        if to == progress.journey.from then
            return ct.clamp(exit.x, inside, ct.width(map) - inside), ct.clamp(exit.y, inside, ct.height(map) - inside)
        end
    end
    return ct.object_middle(ct.each_object(map, "start")())
end

function play.enter()
    local room = rooms[progress.journey.room]
    stage.build(room)
    world.hero = world.spawn(Hero, entrance(room.map))
    ct.camera_follow(world.hero)
    ct.music(room.music, 1, 1)
    progress.save()
    if not progress.has "woke" then
        talk.start(story.opening)
    end
end

function play.tick()
    progress.journey.ticks = progress.journey.ticks + 1
    for thing in ct.each "tick" do
        thing:tick()
    end
    world.hero:update() -- After the crates, so that she knows whether one has begun to slide.
    if world.room.is_outdoors then
        stage.sprinkle(colours.WHITE, world.BRIGHT)
    end
    local is_free = not talk.is_on() and not world.is_leaving
    if is_free and (ct.pressed(0, ct.B) or ct.pressed(0, ct.START)) then
        ct.scene_push(scenes.pause)
    end
end

function play.draw()
    stage.draw(world.room.darkness)
    hud.draw(ct.scene_ticks())
end
