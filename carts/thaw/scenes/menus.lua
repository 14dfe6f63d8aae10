-- The pause menu and the options. Both are pushed, so the scene beneath stands still.

local colours = require "colours"
local progress = require "progress"
local scenes = require "scenes"
local world = require "world"

local pause, options = scenes.pause, scenes.options

function pause.enter()
    pause.menu = ct.menu { title = world.room.name, items = { "Go on", "Restart the room", "Options", "Save and leave" } }
end

function pause.tick()
    local choice = pause.menu:tick()
    if choice == 3 then
        ct.scene_push(options)
    elseif choice then
        ct.scene_pop()
        if choice == 2 then
            world.go()
        elseif choice == 4 then
            progress.save()
            world.is_leaving = true
            ct.scene_fade(scenes.title, colours.INK)
        end
    end
end

function pause.draw()
    if ct.scene() == pause then
        pause.menu:draw(80, 48, colours.PANEL)
    end
end

function options.enter()
    options.menu = ct.menu {
        title = "Options",
        items = { "Music", "Effects", "Shaking", "Snowfall", "Back" },
        values = progress.options,
        sliders = { "music", "effects" },
        toggles = { [3] = "shakes", [4] = "snows" },
    }
end

function options.tick()
    local choice = options.menu:tick()
    if choice == "back" or choice == #options.menu.items then
        ct.scene_pop()
    elseif choice then
        progress.apply_options()
        progress.save()
        ct.play(SND_BLIP)
    end
end

function options.draw()
    options.menu:draw(80, 48, colours.PANEL)
end
