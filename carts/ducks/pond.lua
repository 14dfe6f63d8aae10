-- The three ponds of a match, and how the water moves whatever floats on it.

local paint = require "paint"

local LEFT, TOP, RIGHT, BOTTOM = 15, 14, 305, 162 -- Of the open water.
local ROCK_RADIUS, WHIRL_RADIUS = 15, 62

---@class Point
---@field x number
---@field y number

---@class Stage
---@field name string
---@field hint string
---@field map CtAsset
---@field music CtAsset
---@field hues integer[] For the palette's colours from paint.DEEP on.
---@field is_night? boolean

local pond = {
    WIDTH = 320,
    HEIGHT = 176,
    ---@type Stage[]
    STAGES = {
        {
            name = "Lily Pond", hint = "The ugly duckling is worth three", map = MAP_MORNING, music = SND_POLKA,
            hues = { 0x1d6491, 0x2679a6, 0x3f9bbd, 0xa5e2e8, 0x2f7d46, 0x4fa34a, 0x8fd05a },
        },
        {
            name = "Mill Pool", hint = "Ride the whirlpool", map = MAP_SUNSET, music = SND_POLKA,
            hues = { 0x46346e, 0x5a4080, 0x8a5590, 0xf5b48c, 0x4d6338, 0x7d8a3c, 0xc4b552 },
        },
        {
            name = "Pike Marsh", hint = "The pike hunts the longest row", map = MAP_NIGHT, music = SND_PROWL,
            hues = { 0x1c3f66, 0x24527a, 0x366f94, 0x86b8d0, 0x1f5a48, 0x337a50, 0x5fa562 }, is_night = true,
        },
    },
    number = 1, -- Of the stage, and so of the round.
    nests = {}, ---@type Point[] In the order of the seats.
}

local rocks = {} ---@type { x: number, y: number, frame: integer }[]
local whirlpool ---@type Point?

---@return Stage
function pond.stage()
    return pond.STAGES[pond.number]
end

---@param stage Stage
function pond.use_hues(stage)
    for i, rgb in ipairs(stage.hues) do
        ct.palette_set(paint.DEEP + i - 1, rgb)
    end
end

--- Sets up the stage that pond.number names.
function pond.fill()
    pond.nests, rocks, whirlpool = {}, {}, nil
    pond.use_hues(pond.stage())
    for object in ct.each_object(pond.stage().map) do
        local x, y = ct.object_middle(object)
        if object.type == "nest" then
            table.insert(pond.nests, { x = x, y = y })
        elseif object.type == "whirlpool" then
            whirlpool = { x = pond.WIDTH / 2, y = y } -- No tile is in the very middle, where it favours nobody.
        else
            table.insert(rocks, { x = x, y = y, frame = object.type == "stump" and 1 or 0 })
        end
    end
end

---@param a Point
---@param b Point
---@param distance number
---@return boolean
function pond.are_within(a, b, distance)
    local x, y = a.x - b.x, a.y - b.y
    return x * x + y * y < distance * distance
end

--- Moves something by a step and by the current. It slides around rocks, and along the bank.
---@param thing Point
---@param step_x number
---@param step_y number
function pond.float(thing, step_x, step_y)
    local x, y = thing.x + step_x, thing.y + step_y
    if whirlpool and pond.are_within(thing, whirlpool, WHIRL_RADIUS) then
        x, y = x - (y - whirlpool.y) * 0.012, y + (x - whirlpool.x) * 0.012
    end
    for i = 1, #rocks do
        local rock = rocks[i]
        local away_x, away_y = x - rock.x, y - rock.y
        if away_x * away_x + away_y * away_y < ROCK_RADIUS * ROCK_RADIUS then
            -- The nudge sideways gets a duck past a rock that it meets head on.
            away_x, away_y = ct.vec_with_length(away_x - away_y * 0.02, away_y + away_x * 0.02, ROCK_RADIUS)
            x, y = rock.x + away_x, rock.y + away_y
        end
    end
    thing.x = x < LEFT and LEFT or x > RIGHT and RIGHT or x
    thing.y = y < TOP and TOP or y > BOTTOM and BOTTOM or y
end

--- Puts something at a random place in the water, away from the nests.
---@param thing Point
function pond.place(thing)
    thing.x, thing.y = math.random(LEFT + 55, RIGHT - 55), math.random(TOP + 6, BOTTOM - 6)
    pond.float(thing, 0, 0)
end

---@param at Point
---@param count integer
function pond.splash(at, count)
    ct.burst(at.x, at.y, { count = count, speed = 45, colours = { ct.WHITE, paint.FOAM, paint.SHALLOWS } })
end

---@param at Point
local function draw_whirlpool(at)
    ct.circle(at.x, at.y, WHIRL_RADIUS - 8, paint.DEEP)
    ct.circle(at.x, at.y, 9, ct.NAVY)
    for arm = 1, 4 do
        local angle = ct.ticks() * 0.012 + arm * math.pi / 2
        local x, y = at.x, at.y
        for radius = 4, WHIRL_RADIUS, 4 do
            local to_x, to_y = at.x + radius * math.cos(angle), at.y + radius * math.sin(angle)
            ct.line(x, y, to_x, to_y, radius < 20 and paint.FOAM or paint.SHALLOWS)
            x, y, angle = to_x, to_y, angle - 0.26
        end
    end
end

---@param is_far boolean From afar, reeds and flowers look like ducklings, so they are left out.
function pond.draw(is_far)
    ct.clear(paint.WATER)
    if whirlpool then
        draw_whirlpool(whirlpool)
    end
    ct.map_layer(pond.stage().map, 0)
    if not is_far then
        ct.map_layer(pond.stage().map, 1)
    end
    for _, rock in ipairs(rocks) do
        ct.sprite(SPR_ROCK, rock.frame, rock.x - 14, rock.y - 13)
    end
end

return pond
