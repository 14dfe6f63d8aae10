-- The ducklings. Each hatches, strays, follows one duck or another, goes into a nest, and starts again as an egg.

local paint = require "paint"
local pond = require "pond"
local seats = require "seats"
local views = require "views"

local COUNT, LONG_ROW, UGLY_WORTH = 22, 5, 3
local CALL_REACH, STEAL_REACH, NEST_REACH, GAP = 14, 8, 20, 9
local SHY_TICKS = 50 -- Without this, two ducks side by side would steal a row to and fro in every tick.

---@class Duckling: Point
---@field state "egg" | "stray" | "following" | "homing"
---@field duck Duck? The one that it follows, or whose nest it makes for.
---@field is_ugly boolean
---@field vx number
---@field vy number
---@field wait_ticks integer Until it hatches, may change ducks, or hops into the nest.
---@field pitch number Of its sound as it does that.

local ducklings = {
    LONG_ROW = LONG_ROW,
    all = {}, ---@type Duckling[]
}

---@param duckling Duckling
---@param ticks integer
local function lay(duckling, ticks)
    duckling.state, duckling.duck, duckling.wait_ticks = "egg", nil, ticks
    duckling.vx, duckling.vy = 0, 0
    pond.place(duckling)
    ct.snap(duckling)
end

function ducklings.lay_all()
    for i = 1, COUNT do
        ducklings.all[i] = { is_ugly = i == 1, pitch = 1 }
        lay(ducklings.all[i], i % 2 == 0 and i or 12 * i)
    end
end

--- Returns the points that a row would bring.
---@param row Duckling[]
---@return integer
function ducklings.worth(row)
    local points = 0
    for i = 1, #row do
        points = points + (row[i].is_ugly and UGLY_WORTH or 1)
    end
    return #row >= LONG_ROW and 2 * points or points
end

---@param duckling Duckling
---@param duck Duck
local function enlist(duckling, duck)
    duckling.state, duckling.duck, duckling.wait_ticks = "following", duck, SHY_TICKS
    table.insert(duck.row, duckling)
end

--- Sets loose a duck's row, from one place in it to the end.
---@param duck Duck
---@param first integer
function ducklings.scatter(duck, first)
    if duck.row[first] then
        views.play(duck.seat, SND_LOSS)
    end
    while duck.row[first] do
        local duckling = table.remove(duck.row)
        duckling.state, duckling.duck, duckling.wait_ticks = "stray", nil, SHY_TICKS
        duckling.vx, duckling.vy = ct.vec_from_angle(math.random() * 2 * math.pi, 1.6)
    end
end

--- If the thief is crossing the victim's row, it takes all from there to the end.
---@param thief Duck
---@param victim Duck
function ducklings.steal(thief, victim)
    local row = victim.row
    for i = 1, #row do
        if row[i].wait_ticks == 0 and pond.are_within(row[i], thief, STEAL_REACH) then
            pond.splash(row[i], 8)
            while row[i] do
                enlist(table.remove(row, i), thief)
            end
            views.play(thief.seat, SND_STEAL)
            views.play(victim.seat, SND_LOSS)
            return
        end
    end
end

--- Has the strays near a duck join its row.
---@param duck Duck
function ducklings.gather(duck)
    for i = 1, COUNT do
        local duckling = ducklings.all[i]
        if duckling.state == "stray" and duckling.wait_ticks == 0 and pond.are_within(duckling, duck, CALL_REACH) then
            enlist(duckling, duck)
            views.play(duck.seat, SND_PEEP, 0.8 + 0.05 * #duck.row)
        end
    end
end

--- Scores a duck's row if it is at its nest. The points count at once, and the hopping in is only for show.
---@param duck Duck
function ducklings.deliver(duck)
    if #duck.row == 0 or not pond.are_within(duck, duck.nest, NEST_REACH) then
        return
    end
    local seat, points = duck.seat, ducklings.worth(duck.row)
    seat.points, seat.total = seat.points + points, seat.total + points
    duck.gain, duck.gain_ticks = points, 70
    for i = #duck.row, 1, -1 do
        local duckling = table.remove(duck.row)
        duckling.state, duckling.wait_ticks, duckling.pitch = "homing", 10 + 5 * i, 2 ^ (i / 12)
    end
end

--- Draws each of a duck's row after the one before it, as if on a string.
---@param duck Duck
function ducklings.trail(duck)
    local ahead, gap = duck, GAP + 3 ---@type Point, number
    for _, duckling in ipairs(duck.row) do
        local x, y = ahead.x - duckling.x, ahead.y - duckling.y
        local distance = math.sqrt(x * x + y * y)
        local pull = distance > gap and math.min(distance - gap, 2.8) / distance or 0
        duckling.vx = x
        pond.float(duckling, x * pull, y * pull)
        ahead, gap = duckling, GAP
    end
end

---@param duckling Duckling
local function wander(duckling)
    if math.random(100) == 1 then
        duckling.vx, duckling.vy = ct.vec_from_angle(math.random() * 2 * math.pi, 0.5)
    end
    duckling.vx, duckling.vy = duckling.vx * 0.96, duckling.vy * 0.96
    pond.float(duckling, duckling.vx, duckling.vy)
end

---@param duckling Duckling
---@param duck Duck
local function go_home(duckling, duck)
    duckling.vx, duckling.vy = (duck.nest.x - duckling.x) * 0.1, (duck.nest.y - duckling.y) * 0.1
    duckling.x, duckling.y = duckling.x + duckling.vx, duckling.y + duckling.vy
    if duckling.wait_ticks == 0 then
        views.play(duck.seat, SND_HOME, duckling.pitch)
        ct.burst(duckling.x, duckling.y, { count = 5, speed = 50, colours = { ct.YELLOW, duck.seat.colour } })
        lay(duckling, math.random(60, 150))
    end
end

function ducklings.tick()
    for i = 1, COUNT do
        local duckling = ducklings.all[i]
        if duckling.wait_ticks > 0 then
            duckling.wait_ticks = duckling.wait_ticks - 1
        end
        if duckling.state == "stray" then
            wander(duckling)
        elseif duckling.state == "homing" then
            go_home(duckling, duckling.duck)
        elseif duckling.state == "egg" and duckling.wait_ticks == 0 then
            duckling.state = "stray"
            pond.splash(duckling, 4)
        end
    end
end

function ducklings.draw()
    for i = 1, COUNT do
        local duckling = ducklings.all[i]
        local x, y, flip = duckling.x, duckling.y, duckling.vx < 0 and ct.FLIP_X or 0
        local frame = duckling.is_ugly and paint.UGLY or paint.DUCKLING
        if duckling.state == "egg" then
            frame = paint.EGG + (duckling.wait_ticks < 50 and duckling.wait_ticks // 6 % 2 or 0)
        end
        if frame == paint.DUCKLING then
            paint.dye(duckling.duck and duckling.duck.seat)
        end
        ct.smooth(duckling, x, y)
        if seats.share_a_screen then
            ct.sprite_scaled(SPR_FAR_DUCKLING, frame, x - 7, y - 6, 14, 12, flip)
        else
            ct.sprite(SPR_DUCKLING, frame, x - 6, y - 6 + paint.bob(i), flip)
        end
        ct.remap_reset()
    end
end

return ducklings
