-- What each player sees and hears. The pond is drawn once, for everyone, and then each view gets a camera of its own.
-- Several people at one machine have only one screen, so that shows the whole pond at half the size.

local pond = require "pond"
local seats = require "seats"

local WIDTH, HEIGHT, BAR = 160, 96, 8

local views = {
    POND_LAYER = 0,
    LABEL_LAYER = 1, -- Scrolls with the pond, but is neither darkened nor zoomed.
    PANEL_LAYER = 2,
}

--- Calls `draw` for each seat, and shows what it draws to that player alone.
---@param draw fun(seat: Seat)
function views.each(draw)
    for _, seat in ipairs(seats.all) do
        ct.view(seat.player)
        draw(seat)
    end
    ct.view(ct.EVERYONE)
end

--- Plays a sound for one seat's player.
---@param seat Seat
---@param sound CtAsset
---@param pitch? number
function views.play(seat, sound, pitch)
    if seat.is_present or not seats.share_a_screen then
        ct.view(seats.share_a_screen and ct.EVERYONE or seat.player)
        ct.play(sound, 1, 0, pitch or 1)
        ct.view(ct.EVERYONE)
    end
end

---@param x number
---@param y number
---@param zoom number
local function set_pond_camera(x, y, zoom)
    ct.layer(views.POND_LAYER)
    ct.camera(x, y)
    ct.zoom(zoom)
end

--- Points the current view at a duck, and a little ahead of it. Returns the top left of what it shows.
---@param duck Duck
---@return number left, number top
function views.follow(duck)
    -- A lead of whole pixels keeps the duck from trembling on the screen.
    local left = ct.clamp(duck.x + duck.lead_x // 1 - WIDTH / 2, 0, pond.WIDTH - WIDTH)
    local top = ct.clamp(duck.y + duck.lead_y // 1 - (HEIGHT + BAR) / 2, -BAR, pond.HEIGHT - HEIGHT)
    set_pond_camera(left, top, 1)
    ct.layer(views.LABEL_LAYER)
    ct.camera(left, top)
    return left, top
end

--- Shows the whole pond. A label then belongs at half of its place in the pond.
function views.show_all()
    set_pond_camera((pond.WIDTH - WIDTH) / 2, (pond.HEIGHT - HEIGHT) / 2 - BAR, 0.5)
    ct.layer(views.LABEL_LAYER)
    ct.camera(0, -BAR)
end

--- Undoes the cameras, for a scene that does not scroll.
function views.reset()
    set_pond_camera(0, 0, 1)
end

return views
