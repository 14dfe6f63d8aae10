-- What is drawn over the room: hearts, snowdrops, its name, and the key to talk with.

local colours = require "colours"
local progress = require "progress"
local talk = require "talk"
local world = require "world"

local NAME_TICKS = 120

local hud = {}

--- Draws a line of text on a plate, which keeps it readable in a small terminal too.
---@param x number Its middle.
---@param y number
---@param colour integer
---@param text string
function hud.label(x, y, colour, text)
    local w = ct.measure(text)
    ct.rect(x - w // 2 - 3, y - 1, w + 6, 8, colours.INK)
    ct.text_aligned(x, y, ct.ALIGN_CENTRE, colour, text)
end

local function draw_status()
    for heart = 1, progress.most_hearts() do
        ct.sprite(SPR_HEART, heart <= world.hero.hearts and 0 or 1, heart * 10 - 8, 0)
    end
    if progress.journey.snowdrops > 0 then
        ct.rect(0, 84, 28, 12, colours.INK)
        ct.sprite(SPR_SNOWDROP, 0, 1, 85)
        ct.text(13, 88, colours.WHITE, "%d/%d", progress.journey.snowdrops, progress.SNOWDROPS)
    end
end

---@param age integer The ticks since the room was entered.
function hud.draw(age)
    local hero = world.hero
    ct.layer(world.BRIGHT)
    if hero.ripple then
        ct.circle_outline(hero.x, hero.y, hero.ripple, colours.WHITE)
        ct.circle_outline(hero.x, hero.y, hero.ripple - 1, colours.GOLD)
    end
    ct.layer(world.HUD)
    draw_status()
    if talk.is_on() then
        talk.draw()
    elseif hero:listener() then
        hud.label(80, 89, colours.GOLD, ct.button_name(0, ct.A) .. ": " .. (hero:listener().verb or "talk"))
    elseif age < NAME_TICKS then
        ct.rect(158 - ct.measure(world.room.name) - 3, 88, 160, 8, colours.INK)
        ct.text_aligned(158, 89, ct.ALIGN_RIGHT, colours.ICE, world.room.name)
    end
end

return hud
