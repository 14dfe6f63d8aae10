-- The four ducks. A duck always swims, and a press turns it, so no key is ever held.
-- That makes a plain terminal, which cannot tell when a key is let go, as good as a pad.

local paint = require "paint"
local pond = require "pond"
local seats = require "seats"
local views = require "views"

local SPEED, DASH_SPEED, GRIP = 0.85, 2.4, 0.16 -- In pixels a tick, and the part of a turn that one tick makes.
local DASH_TICKS, REST_TICKS, DAZE_TICKS = 18, 100, 40

---@class Duck: Point
---@field seat Seat
---@field nest Point
---@field row Duckling[] Those that follow it, from the front.
---@field vx number
---@field vy number
---@field heading_x integer One of the two is 0, and the other is 1 or -1.
---@field heading_y integer
---@field lead_x number How far ahead of it its camera looks.
---@field lead_y number
---@field dash_ticks integer
---@field rest_ticks integer Until it can dash again.
---@field daze_ticks integer
---@field gain integer The points that it last brought home, which show for gain_ticks.
---@field gain_ticks integer

local ducks = {
    REST_TICKS = REST_TICKS,
    all = {}, ---@type Duck[] In the order of the seats.
}

function ducks.launch()
    for i, seat in ipairs(seats.all) do
        local nest = pond.nests[i]
        local inward = nest.x < pond.WIDTH / 2 and 1 or -1
        ducks.all[i] = {
            seat = seat, nest = nest, row = {}, x = nest.x + 24 * inward, y = nest.y, vx = 0, vy = 0,
            heading_x = inward, heading_y = 0, lead_x = 0, lead_y = 0,
            dash_ticks = 0, rest_ticks = 0, daze_ticks = 0, gain = 0, gain_ticks = 0,
        }
    end
end

---@param duck Duck
---@param x integer
---@param y integer
function ducks.turn(duck, x, y)
    duck.heading_x, duck.heading_y = x, y
end

---@param duck Duck
function ducks.dash(duck)
    if duck.rest_ticks == 0 and duck.daze_ticks == 0 then
        duck.dash_ticks, duck.rest_ticks = DASH_TICKS, REST_TICKS
        views.play(duck.seat, SND_QUACK, 1 + duck.seat.player * 0.12)
        pond.splash(duck, 6)
    end
end

--- Turns a duck as its player says.
---@param duck Duck
function ducks.steer(duck)
    local player = duck.seat.player
    if ct.pressed(player, ct.LEFT) then
        ducks.turn(duck, -1, 0)
    elseif ct.pressed(player, ct.RIGHT) then
        ducks.turn(duck, 1, 0)
    elseif ct.pressed(player, ct.UP) then
        ducks.turn(duck, 0, -1)
    elseif ct.pressed(player, ct.DOWN) then
        ducks.turn(duck, 0, 1)
    end
end

---@param duck Duck
function ducks.swim(duck)
    local speed = duck.daze_ticks > 0 and 0 or duck.dash_ticks > 0 and DASH_SPEED or SPEED
    duck.vx = duck.vx + (duck.heading_x * speed - duck.vx) * GRIP
    duck.vy = duck.vy + (duck.heading_y * speed - duck.vy) * GRIP
    pond.float(duck, duck.vx, duck.vy)
    duck.lead_x = duck.lead_x + (duck.heading_x * 16 - duck.lead_x) * 0.03
    duck.lead_y = duck.lead_y + (duck.heading_y * 12 - duck.lead_y) * 0.03
    duck.dash_ticks = math.max(duck.dash_ticks - 1, 0)
    duck.rest_ticks = math.max(duck.rest_ticks - 1, 0)
    duck.daze_ticks = math.max(duck.daze_ticks - 1, 0)
    duck.gain_ticks = math.max(duck.gain_ticks - 1, 0)
end

--- Knocks a duck away from another that it touches. Returns true if that one was dashing, which dazes it.
---@param duck Duck
---@param other Duck
---@return boolean
function ducks.bounce(duck, other)
    local is_rammed = other.dash_ticks > 0 and duck.daze_ticks == 0
    local away_x, away_y = ct.vec_with_length(duck.x - other.x, duck.y - other.y, is_rammed and 3 or 1.4)
    if duck.vx * away_x + duck.vy * away_y < 0 then
        views.play(duck.seat, SND_BUMP)
    end
    duck.vx, duck.vy = away_x, away_y
    if is_rammed then
        duck.daze_ticks = DAZE_TICKS
        views.play(duck.seat, SND_SPLASH)
        views.play(other.seat, SND_SPLASH)
        pond.splash(duck, 16)
    end
    return is_rammed
end

---@param duck Duck
---@return integer
local function frame_of(duck)
    if duck.daze_ticks > 0 then
        return duck.daze_ticks // 5 % 3 -- It spins.
    elseif duck.heading_y ~= 0 then
        return duck.heading_y > 0 and paint.FRONT or paint.BACK
    end
    return duck.dash_ticks > 0 and paint.QUACKING or paint.SIDE
end

---@param duck Duck
function ducks.draw(duck)
    local x, y, flip = duck.x, duck.y, duck.heading_x < 0 and ct.FLIP_X or 0
    ct.smooth(duck, x, y)
    paint.dye(duck.seat)
    if seats.share_a_screen then
        -- Doubled here and halved by the zoom, the small sprite keeps every pixel.
        ct.sprite_scaled(SPR_FAR_DUCK, frame_of(duck), x - 10, y - 11, 20, 18, flip)
    else
        ct.ellipse(x - 9 - duck.vx * 5, y + 1 - duck.vy * 5, 18, 8, paint.SHALLOWS)
        ct.ellipse_outline(x - 9, y, 18, 8, paint.FOAM)
        ct.sprite(SPR_DUCK, frame_of(duck), x - 8, y - 10 + paint.bob(duck.seat.player), flip)
    end
    ct.remap_reset()
end

return ducks
