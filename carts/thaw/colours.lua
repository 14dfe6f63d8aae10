-- Names for the colours of winter.gpl, and the two things that the game does to its palette.

local colours = {
    INK = 0, WHITE = 1, GOLD = 2, ORANGE = 3, RED = 4, NIGHT = 5, ICE = 6,
    BLUE = 7, DEEP = 8, VIOLET = 9, PINK = 10, GREEN = 11, ASH = 12, SLATE = 13,
}

---@type CtStyle
colours.PANEL = { text = colours.WHITE, background = colours.INK, accent = colours.GOLD }

-- The art has separate whites for the ground, the trees and the roofs. So a change of palette alone
-- turns them into grass, blossom and thatch.
local IN_SPRING = {
    [14] = 0x88cc5c, [15] = 0x5cac50, [16] = 0xe0c080, [17] = 0xffd0e0,
    [18] = 0xf090b8, [19] = 0xecbc5c, [20] = 0xc08c40,
}
local in_winter = {} ---@type table<integer, integer>

--- ct.darkness can only use colours that the palette has, so this adds darker copies of each.
function colours.mix_shades()
    local count, night = ct.colours(), ct.palette_get(colours.NIGHT)
    for row, amount in ipairs { 0.14, 0.28, 0.42, 0.56, 0.72, 0.88 } do
        for colour = 0, count - 1 do
            ct.palette_set(row * count + colour, ct.lerp_rgb(ct.palette_get(colour), night, amount))
        end
    end
end

---@param amount number From 0 for winter to 1 for spring.
function colours.thaw(amount)
    for colour, rgb in pairs(IN_SPRING) do
        in_winter[colour] = in_winter[colour] or ct.palette_get(colour)
        ct.palette_set(colour, ct.lerp_rgb(in_winter[colour], rgb, amount))
    end
end

return colours
