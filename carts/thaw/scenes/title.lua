-- The title: the mountain by night, a menu, and the keys.

local colours = require "colours"
local progress = require "progress"
local scenes = require "scenes"
local stage = require "stage"
local talk = require "talk"
local world = require "world"

local CONTINUE, NEW, OPTIONS = "Continue", "New game", "Options"
local STARS = { 4, 6, 104, 4, 118, 14, 154, 26, 8, 38, 98, 30, 128, 3, 50, 36, 156, 5 } -- x, y, x, y...
local FIRS = { -6, 56, 4, 61, 100, 58, 138, 57, 149, 62 }

local title = scenes.title

function title.enter()
    title.menu = ct.menu { items = progress.journey and { CONTINUE, NEW, OPTIONS } or { NEW, OPTIONS } }
    title.is_leaving = false
    colours.thaw(0)
    ct.clear_particles()
    ct.music(SND_WINTER, 1, 1)
end

local function play()
    title.is_leaving = true
    ct.play(SND_BELL)
    ct.scene_fade(scenes.play, colours.INK, 0.8)
end

local function start_afresh()
    if not progress.journey or talk.ask(nil, "Forget the journey so far?", "No, keep it", "Yes") == 2 then
        progress.set_out()
        play()
    end
end

function title.tick()
    stage.sprinkle(colours.WHITE, world.HUD)
    if title.is_leaving or talk.is_on() then
        return
    end
    local choice = title.menu.items[title.menu:tick()]
    if choice == CONTINUE then
        play()
    elseif choice == NEW then
        talk.start(start_afresh)
    elseif choice == OPTIONS then
        ct.scene_push(scenes.options)
    end
end

local function draw_view()
    ct.clear(colours.NIGHT)
    for i = 1, #STARS, 2 do
        ct.point(STARS[i], STARS[i + 1], (ct.ticks() // 40 + i) % 5 == 0 and colours.SLATE or colours.ICE)
    end
    ct.circle(141, 15, 8, colours.WHITE)
    ct.circle(137, 13, 7, colours.NIGHT)
    ct.sprite(SPR_MOUNTAIN, 0, 0, 32)
    ct.ellipse(-50, 66, 170, 40, colours.BLUE)
    ct.ellipse(60, 68, 150, 40, colours.ICE)
    for i = 1, #FIRS, 2 do
        ct.sprite(SPR_TREE, 0, FIRS[i], FIRS[i + 1])
    end
    ct.sprite(SPR_FOX, ct.ticks() % 180 < 40 and 9 + ct.ticks() // 10 % 2 or 0, 119, 65)
    ct.sprite(SPR_LOGO, 0, 8, 5)
end

function title.draw()
    ct.layer(world.HUD)
    draw_view()
    ct.layer(world.HUD + 1)
    ct.rect(0, 84, 160, 12, colours.INK)
    if talk.is_on() then
        talk.draw()
    elseif ct.scene() == title then
        title.menu:draw(56, 60, colours.PANEL)
        ct.text_aligned(80, 88, ct.ALIGN_CENTRE, colours.ICE, "%s walk, %s rings, %s menu",
            ct.directions_name(0), ct.button_name(0, ct.A), ct.button_name(0, ct.B))
    end
end
