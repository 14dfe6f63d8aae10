-- Drawing that several scenes share.

local REEDS = { -3, 7, 137, 148 } -- Where they stand on the shore.

local paint = {
    -- The colours of palette.hex that each pond gives its own hues.
    DEEP = 16, WATER = 17, SHALLOWS = 18, FOAM = 19, HEDGE = 20, GRASS = 21,
    -- The frames of the duck's sprites, and of the duckling's.
    SIDE = 0, FRONT = 1, BACK = 2, QUACKING = 3,
    DUCKLING = 0, UGLY = 1, EGG = 2,
}

--- Gives a seat's colours to the sprites that follow, or a stray's for nil. ct.remap_reset ends that.
---@param seat Seat?
function paint.dye(seat)
    ct.remap(ct.WHITE, seat and seat.colour or ct.YELLOW)
    ct.remap(ct.GREY, seat and seat.shade or ct.ORANGE)
end

--- Draws a line of text in the middle of the screen.
---@param y number
---@param colour integer
---@param text string
---@param ... any As for string.format.
function paint.line(y, colour, text, ...)
    ct.text_aligned(80, y, ct.ALIGN_CENTRE, colour, text, ...)
end

---@param y number
---@param colour integer
---@param text string
function paint.headline(y, colour, text)
    ct.font(ct.FONT_LARGE)
    ct.text_style(ct.NAVY)
    paint.line(y, colour, text)
    ct.text_style()
    ct.font(ct.FONT_SMALL)
end

--- Returns the colour of a prompt, which blinks.
---@return integer
function paint.blink()
    return ct.ticks() // 30 % 2 == 0 and ct.YELLOW or ct.WHITE
end

--- Returns 0 or 1, for something that floats. Things of different phases bob out of step.
---@param phase integer
---@return integer
function paint.bob(phase)
    return (ct.ticks() + 7 * phase) // 16 % 2
end

--- Cuts a name to a number of characters, which may have several bytes each.
---@param name string
---@param most integer
---@return string
function paint.shortened(name, most)
    return utf8.len(name) > most and name:sub(1, utf8.offset(name, most) - 1) .. "…" or name
end

--- Draws the view from the bank that lies behind the title and the tables.
---@param horizon integer Where the water starts.
function paint.shore(horizon)
    local ticks = ct.ticks()
    ct.clear(ct.CYAN)
    ct.rect(0, horizon - 24, 160, 24, paint.FOAM)
    ct.circle(143, horizon - 33, 9, ct.YELLOW)
    for cloud = 0, 2 do
        local x, y = (cloud * 73 + ticks // 24) % 220 - 40, horizon - 46 + cloud * 17 % 24
        ct.ellipse(x, y, 34, 8, ct.WHITE)
        ct.ellipse(x + 8, y - 5, 16, 11, ct.WHITE)
    end
    for tree = 0, 12 do
        ct.circle(tree * 14 - 4, horizon - 3 - tree * 5 % 7, 9, paint.HEDGE)
    end
    for bush = 0, 15 do
        ct.circle(bush * 11, horizon + bush * 3 % 4, 7, paint.GRASS)
    end
    ct.rect(0, horizon, 160, 96 - horizon, paint.WATER)
    ct.rect(0, horizon, 160, 3, paint.DEEP)
    for ripple = 0, 17 do
        local y = horizon + 5 + ripple * 13 % (92 - horizon)
        ct.rect((ripple * 47 + ticks // 20) % 170 - 10, y, 4 + ripple % 3 * 2, 1, paint.SHALLOWS)
    end
    for _, x in ipairs(REEDS) do
        ct.sprite(SPR_TILES, 5, x, horizon - 11 + x % 3)
    end
end

return paint
