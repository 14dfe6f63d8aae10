-- The computer's players. They have a person's controls, and like a person they think only now and then.

local ducklings = require "ducklings"
local ducks = require "ducks"
local pond = require "pond"

local THINK_TICKS = 18
local GREED = { 5, 7, 4, 6 } -- For each seat, the row with which it turns for home.

local computer = {}

---@param a Point
---@param b Point
---@return number
local function way(a, b)
    return math.abs(a.x - b.x) + math.abs(a.y - b.y)
end

--- Returns the duckling that a duck could most easily add to its row, if there is one.
---@param duck Duck
---@return Duckling?
local function best_duckling(duck)
    local best, least = nil, math.huge
    for _, duckling in ipairs(ducklings.all) do
        local is_rivals = duckling.state == "following" and duckling.duck ~= duck
        if is_rivals or duckling.state == "stray" then
            local effort = way(duck, duckling) + (is_rivals and 25 or 0) - (duckling.is_ugly and 25 or 0)
            if effort < least then
                best, least = duckling, effort
            end
        end
    end
    return best
end

---@param duck Duck
---@param ticks_left integer In the round.
function computer.steer(duck, ticks_left)
    local player = duck.seat.player
    if (ticks_left + 4 * player) % THINK_TICKS ~= 0 or ct.chance(0.3) then
        return
    end
    local is_late = #duck.row > 0 and ticks_left < 1.5 * way(duck, duck.nest) + 60
    local goal = (is_late or #duck.row >= GREED[player + 1]) and duck.nest or best_duckling(duck) or duck.nest
    local x, y = goal.x - duck.x, goal.y - duck.y
    if math.abs(x) > math.abs(y) then
        ducks.turn(duck, x < 0 and -1 or 1, 0)
    else
        ducks.turn(duck, 0, y < 0 and -1 or 1)
    end
    if not pond.are_within(duck, goal, 30) and ct.chance(0.12) then
        ducks.dash(duck)
    end
end

return computer
