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

--- The bottom right corner has the room's name at first, and then the count of snowdrops.
---@param age integer
local function draw_corner(age)
    if age < NAME_TICKS then
        local w = ct.measure(world.room.name)
        hud.label(158 - w // 2, 89, colours.ICE, world.room.name)
    elseif progress.journey.snowdrops > 0 then
        ct.rect(132, 84, 28, 12, colours.INK)
        ct.sprite(SPR_SNOWDROP, 0, 133, 84)
        ct.text(146, 88, colours.WHITE, "%d/%d", progress.journey.snowdrops, progress.SNOWDROPS)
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
    ct.rect(0, 0, progress.most_hearts() * 10 + 2, 8, colours.INK)
    for heart = 1, progress.most_hearts() do
        ct.sprite(SPR_HEART, heart <= hero.hearts and 0 or 1, heart * 10 - 8, 0)
    end
    if talk.is_on() then
        talk.draw()
        return
    end
    draw_corner(age)
    local listener = hero:listener()
    if listener then
        hud.label(70, 89, colours.GOLD, ct.button_name(0, ct.A) .. ": " .. (listener.verb or "talk"))
    end
end

return hud
