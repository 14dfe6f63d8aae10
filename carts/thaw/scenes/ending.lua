-- The ending: day breaks over the village, and the snow turns to grass.

local colours = require "colours"
local hud = require "hud"
local progress = require "progress"
local rooms = require "rooms"
local scenes = require "scenes"
local stage = require "stage"
local talk = require "talk"
local world = require "world"

local STEPS = 4 -- Of the dawn, and of the thaw. Few, since each repaints a terminal's whole screen.

local ending = scenes.ending

---@param picture CtAsset
---@return CtEntity?
local function find(picture)
    for thing in ct.each "sprite" do
        if thing.picture == picture then
            return thing
        end
    end
end

---@param count integer
local function bloom(count)
    local left, top = ct.camera_position()
    for _ = 1, count do
        local x, y = left + math.random(160), top + math.random(96)
        if not ct.entity_at(x, y) and not world.is(x, y, world.ICE) then
            ct.spawn(x, y, { sprite = { asset = SPR_FLOWER, frame = math.random(0, 4) } })
            ct.play(SND_BLIP, 0.5, 0, 1 + math.random(0, 4) / 4)
            ct.wait(0.05)
        end
    end
end

---@param journey Journey
local function celebrate(journey)
    for step = 1, STEPS do
        ct.wait(0.5)
        ending.darkness = rooms.village.darkness * (1 - step / STEPS)
    end
    ct.music(SND_SPRING)
    for step = 1, STEPS do
        ct.wait(0.4)
        colours.thaw(step / STEPS)
    end
    local snowman = find(SPR_SNOWMAN)
    world.splash(snowman.x, snowman.y)
    ct.destroy(snowman)
    ending.is_spring = true
    bloom(30 + 10 * journey.snowdrops)
    talk.say("Granny Brock", journey.snowdrops == progress.SNOWDROPS
        and "Spring, and *every snowdrop* on the mountain! The bell is yours, Tansy."
        or "Spring at last! Well rung, Tansy. You shall have the first strawberry.")
    talk.say(nil, journey.done["kind to frost"]
        and "Old Frost came back in December, and was so pleased to be asked that he left on time."
        or "Old Frost sulked all the next winter, and it only rained.")
    local seconds = journey.ticks // ct.tick_rate()
    ending.summary = ("%d:%02d, with %d of %d snowdrops"):format(
        seconds // 60, seconds % 60, journey.snowdrops, progress.SNOWDROPS)
    print("Finished in " .. ending.summary)
    progress.journey = nil
    progress.save()
end

function ending.enter()
    ending.darkness, ending.is_spring, ending.summary = rooms.village.darkness, false, nil
    stage.build(rooms.village)
    ct.teleport(find(SPR_HARE), 64, 62)
    ct.animate(world.spawn({ picture = SPR_BEAR }, 136, 58), "awake")
    ct.animate(world.spawn({ picture = SPR_FOX }, 100, 58), "cheer")
    ct.camera_look_at(106, 58)
    ct.music(nil, 1, 1)
    talk.start(celebrate, progress.journey)
end

function ending.tick()
    if ending.is_spring then
        stage.sprinkle(colours.PINK, world.BRIGHT)
    end
    if not talk.is_on() and (ct.pressed(0, ct.A) or ct.pressed(0, ct.START)) then
        ct.scene_fade(scenes.title, colours.WHITE, 1)
    end
end

function ending.draw()
    stage.draw(ending.darkness)
    ct.layer(world.HUD)
    talk.draw()
    if ending.summary then
        ct.rect(0, 72, 160, 24, colours.INK)
        ct.font(ct.FONT_LARGE)
        ct.text_aligned(80, 75, ct.ALIGN_CENTRE, colours.GOLD, "The End")
        ct.font(ct.FONT_SMALL)
        hud.label(80, 88, colours.WHITE, ending.summary)
    end
end
