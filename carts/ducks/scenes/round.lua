-- A round: a countdown, fifty seconds of play, and a whistle.

local computer = require "computer"
local ducklings = require "ducklings"
local ducks = require "ducks"
local hud = require "hud"
local paint = require "paint"
local pike = require "pike"
local pond = require "pond"
local scenes = require "scenes"
local seats = require "seats"
local views = require "views"

local START, LENGTH, PAUSE = 3 * 60, 50 * 60, 2 * 60 -- In ticks.
local BUMP_REACH = 12

local round = scenes.round

function round.enter()
    pond.fill()
    ducks.launch()
    ducklings.lay_all()
    pike.release()
    ct.music(nil, 1, 0.5)
    for _, seat in ipairs(seats.all) do
        seat.points = 0
    end
end

--- Is above LENGTH during the countdown, and below 0 after the whistle.
---@return integer
local function ticks_left()
    return START + LENGTH - ct.scene_ticks()
end

---@param duck Duck
local function meet_others(duck)
    for _, other in ipairs(ducks.all) do
        if other ~= duck then
            if pond.are_within(duck, other, BUMP_REACH) and ducks.bounce(duck, other) then
                ducklings.scatter(duck, 1)
            end
            ducklings.steal(duck, other)
        end
    end
end

---@param left integer
local function play(left)
    seats.expect_presses()
    for _, duck in ipairs(ducks.all) do
        if not duck.seat.is_person then
            computer.steer(duck, left)
        elseif ct.pressed(duck.seat.player, ct.A) then
            ducks.dash(duck)
        end
        ducks.swim(duck)
        ducklings.trail(duck)
    end
    -- The first duck wins any tie for a duckling, so they take turns at being first.
    for turn = left, left + 3 do
        local duck = ducks.all[turn % 4 + 1]
        ducklings.gather(duck)
        meet_others(duck)
        ducklings.deliver(duck)
    end
    if pond.stage().is_night then
        pike.tick()
    end
end

---@param left integer
local function keep_time(left)
    if left == LENGTH then
        ct.play(SND_COUNT, 1, 0, 2)
        ct.music(pond.stage().music)
    elseif left == 0 then
        ct.play(SND_WHISTLE)
        ct.music(nil, 1, 0.3)
    elseif left == -PAUSE then
        ct.scene_fade(pond.number < #pond.STAGES and scenes.standings or scenes.podium, ct.NAVY)
    elseif left % 60 == 0 and (left > LENGTH or left > 0 and left <= 5 * 60) then
        ct.play(SND_COUNT)
    end
end

function round.tick()
    local left = ticks_left()
    keep_time(left)
    ducklings.tick()
    if left <= 0 then
        return
    end
    for _, duck in ipairs(ducks.all) do
        ducks.steer(duck) -- Even in the countdown, to choose a way to set off.
    end
    if left <= LENGTH then
        play(left)
    end
end

local function draw_night()
    pike.draw()
    ct.darkness(ct.BLACK, 0.5)
    for _, duck in ipairs(ducks.all) do
        ct.smooth(duck, duck.x, duck.y)
        ct.light(duck.x, duck.y, 52)
        ct.smooth(nil)
        ct.light(duck.nest.x, duck.nest.y, 28)
    end
end

local function draw_pond()
    ct.layer(views.POND_LAYER)
    pond.draw(seats.share_a_screen)
    for _, duck in ipairs(ducks.all) do
        paint.dye(duck.seat)
        ct.sprite(SPR_NEST, 0, duck.nest.x - 16, duck.nest.y - 17)
    end
    ct.remap_reset()
    if pond.stage().is_night then
        draw_night()
    end
    ducklings.draw()
    for _, duck in ipairs(ducks.all) do
        ducks.draw(duck)
    end
end

function round.draw()
    local left = ticks_left()
    draw_pond()
    hud.draw(ct.clamp((left + 59) // 60, 0, LENGTH // 60), left > LENGTH - 60)
    if left > LENGTH then
        ct.rect(0, 80, 160, 16, ct.NAVY)
        paint.line(81, ct.YELLOW, "Round %d of %d: %s", pond.number, #pond.STAGES, pond.stage().name)
        paint.line(89, ct.WHITE, pond.stage().hint)
        ct.sprite(SPR_COUNT, (left - LENGTH - 1) // 60, 72, 24)
    elseif left > LENGTH - 40 then
        ct.sprite(SPR_CALL, 0, 44, 24)
    elseif left <= 0 then
        ct.sprite(SPR_CALL, 1, 44, 24)
    end
end

function round.leave()
    ct.clear_particles()
end
