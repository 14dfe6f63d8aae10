-- The pike of the last pond. It goes for the longest row and scatters it, which gives the others a chance to catch up.

local ducklings = require "ducklings"
local ducks = require "ducks"
local pond = require "pond"
local views = require "views"

local HUNT_SPEED, IDLE_SPEED, TEMPTING_ROW = 0.95, 0.4, 3
local FULL_TICKS, BITE_TICKS = 240, 30

local pike = { x = 0, y = 0, vx = 0, vy = 0, full_ticks = 0 }
local haunt = { x = 0, y = 0 } -- Where it swims to while it is not hunting.

function pike.release()
    pike.x, pike.y, pike.vx, pike.vy = pond.WIDTH / 2, pond.HEIGHT / 2, 0, 0
    pike.full_ticks = FULL_TICKS - BITE_TICKS
    pond.place(haunt)
end

---@return Duck?
local function choose_prey()
    local prey, longest = nil, TEMPTING_ROW - 1
    for _, duck in ipairs(ducks.all) do
        if #duck.row > longest then
            prey, longest = duck, #duck.row
        end
    end
    return prey
end

function pike.tick()
    pike.full_ticks = math.max(pike.full_ticks - 1, 0)
    local prey = pike.full_ticks == 0 and choose_prey()
    local middle = prey and (#prey.row + 1) // 2
    local goal = prey and prey.row[middle] or haunt
    local x, y = ct.vec_with_length(goal.x - pike.x, goal.y - pike.y, prey and HUNT_SPEED or IDLE_SPEED)
    pike.vx, pike.vy = ct.lerp(pike.vx, x, 0.05), ct.lerp(pike.vy, y, 0.05)
    pond.float(pike, pike.vx, pike.vy)
    if not pond.are_within(pike, goal, 14) then
        return
    end
    if prey then
        pike.full_ticks = FULL_TICKS
        pond.splash(goal, 24)
        views.play(prey.seat, SND_SPLASH)
        ducklings.scatter(prey, middle)
    end
    pond.place(haunt)
end

function pike.draw()
    local frame = pike.full_ticks > FULL_TICKS - BITE_TICKS and 1 or pike.full_ticks == 0 and ct.ticks() // 12 % 2 or 0
    ct.smooth(pike, pike.x, pike.y)
    ct.sprite_rotated(SPR_PIKE, frame, pike.x, pike.y, math.atan(pike.vy, pike.vx), 1, pike.vx < 0 and ct.FLIP_Y or 0)
    ct.light(pike.x, pike.y, 26)
end

return pike
