-- What is written over a round: the scores, which are for everyone, and each player's own labels and pointers.

local ducklings = require "ducklings"
local ducks = require "ducks"
local paint = require "paint"
local seats = require "seats"
local views = require "views"

local SCORE_X = { 3, 35, 99, 131 }

local hud = {}

--- Draws the name over a duck, on the labels' layer.
---@param duck Duck
---@param scale number Of the pond on the screen.
local function draw_name(duck, scale)
    local x, y = duck.x * scale, duck.y * scale
    ct.smooth(duck.seat, x, y)
    ct.text_aligned(x, y - 10 * scale - 7, ct.ALIGN_CENTRE, duck.seat.colour, duck.seat.name)
end

---@param scale number
local function draw_gains(scale)
    ct.layer(views.LABEL_LAYER)
    for _, duck in ipairs(ducks.all) do
        if duck.gain_ticks > 0 then
            local y = (duck.nest.y - 20) * scale + duck.gain_ticks // 10
            ct.text_aligned(duck.nest.x * scale, y, ct.ALIGN_CENTRE, ct.YELLOW, "+%d", duck.gain)
        end
    end
end

--- Draws an arrow at the edge of the screen toward a place, unless that is in sight.
---@param x number On the screen.
---@param y number
---@param colour integer
local function point_at(x, y, colour)
    if x > 0 and x < 160 and y > 8 and y < 96 then
        return
    end
    local tip_x, tip_y = ct.clamp(x, 3, 156), ct.clamp(y, 11, 86)
    local back_x, back_y = ct.vec_with_length(tip_x - x, tip_y - y, 8 + paint.bob(0))
    local left_x, left_y = tip_x + back_x - back_y * 0.6, tip_y + back_y + back_x * 0.6
    local right_x, right_y = tip_x + back_x + back_y * 0.6, tip_y + back_y - back_x * 0.6
    ct.triangle(tip_x, tip_y, left_x, left_y, right_x, right_y, colour)
    ct.triangle_outline(tip_x, tip_y, left_x, left_y, right_x, right_y, ct.NAVY)
end

--- Underlines a duck's score with how ready it is to dash.
---@param duck Duck
local function draw_breath(duck)
    local width = 26 * (1 - duck.rest_ticks / ducks.REST_TICKS)
    ct.rect(SCORE_X[duck.seat.player + 1], 8, width, 2, duck.rest_ticks == 0 and duck.seat.colour or ct.GREY)
end

---@param seat Seat
local function draw_own_view(seat)
    local duck = ducks.all[seat.player + 1]
    local left, top = views.follow(duck)
    for _, other in ipairs(ducks.all) do
        if other ~= duck and other.seat.is_person then
            draw_name(other, 1)
        end
    end
    ct.layer(views.PANEL_LAYER)
    draw_breath(duck)
    if #duck.row > 0 then
        local is_long = #duck.row >= ducklings.LONG_ROW
        point_at(duck.nest.x - left, duck.nest.y - top, seat.colour)
        ct.text(2, 89, is_long and ct.YELLOW or ct.WHITE, is_long and "Double! Worth %d" or "Worth %d", ducklings.worth(duck.row))
    end
    if seat.is_present and not seat.is_person then
        paint.line(73, paint.blink(), "Press %s to wake up", ct.button_name(seat.player, ct.A))
    end
end

---@param seconds integer
local function draw_scores(seconds)
    ct.layer(views.PANEL_LAYER)
    ct.rect(0, 0, 160, 8, ct.NAVY)
    for i, seat in ipairs(seats.all) do
        paint.dye(seat)
        ct.sprite(SPR_FAR_DUCK, paint.SIDE, SCORE_X[i], -1)
        ct.remap_reset()
        ct.text(SCORE_X[i] + 12, 1, seat.colour, seat.total)
    end
    paint.line(1, seconds <= 10 and paint.blink() or ct.CYAN, "%d:%02d", seconds // 60, seconds % 60)
end

--- Sets every view's camera too.
---@param seconds integer Left in the round.
---@param is_starting boolean Whether people still have to find their ducks.
function hud.draw(seconds, is_starting)
    draw_scores(seconds)
    ct.text_style(ct.NAVY)
    if seats.share_a_screen then
        views.show_all()
        for _, duck in ipairs(ducks.all) do
            if duck.seat.is_person and (is_starting or seats.news_ticks > 0) then
                draw_name(duck, 0.5)
            end
        end
        draw_gains(0.5)
        ct.layer(views.PANEL_LAYER)
        for _, duck in ipairs(ducks.all) do
            draw_breath(duck)
        end
    else
        draw_gains(1)
        views.each(draw_own_view)
    end
    if seats.news_ticks > 0 then
        paint.line(13, ct.WHITE, seats.news)
    end
    ct.text_style()
end

return hud
