-- The standings between rounds, which go on by themselves, and the podium at the end of a match.

local paint = require "paint"
local pond = require "pond"
local scenes = require "scenes"
local seats = require "seats"
local views = require "views"

local STANDINGS_TICKS, GROWING_TICKS = 5 * 60, 60
local DEAF_TICKS = 2 * 60 -- So that a late dash does not skip the podium.
local CONFETTI = { ct.YELLOW, ct.PINK, ct.WHITE, ct.ORANGE, ct.RED }

local standings, podium = scenes.standings, scenes.podium
local verdict = ""

function standings.enter()
    ct.music(SND_WALTZ, 1, 0.5)
end

function standings.tick()
    if ct.scene_ticks() == STANDINGS_TICKS then
        ct.scene_fade(scenes.round, ct.NAVY)
    end
end

function standings.leave()
    pond.number = pond.number + 1
end

function standings.draw()
    local grown, most = math.min(ct.scene_ticks() / GROWING_TICKS, 1), 1
    for _, seat in ipairs(seats.all) do
        most = math.max(most, seat.total)
    end
    views.reset()
    ct.clear(ct.NAVY)
    paint.headline(4, ct.YELLOW, "After round " .. pond.number)
    for i, seat in ipairs(seats.all) do
        local y, shown = 16 * i, seat.total - math.floor(seat.points * (1 - grown))
        local x = 46 + 72 * shown / most
        ct.rect(0, y + 1, 160, 15, i % 2 == 0 and paint.DEEP or paint.WATER)
        ct.text(3, y + 5, seat.colour, paint.shortened(seat.name, 10))
        ct.text_aligned(157, y + 5, ct.ALIGN_RIGHT, ct.WHITE, shown)
        paint.dye(seat)
        for behind = x - 11, 44, -11 do
            ct.sprite(SPR_DUCKLING, paint.DUCKLING, behind, y + 4 + paint.bob(behind // 11))
        end
        ct.sprite(SPR_DUCK, grown == 1 and seats.place_of(seat) == 1 and paint.QUACKING or paint.SIDE, x, y + 1)
        ct.remap_reset()
    end
    paint.line(85, ct.CYAN, "Next: %s", pond.STAGES[pond.number + 1].name)
end

function podium.enter()
    local winners = {}
    for _, seat in ipairs(seats.all) do
        winners[#winners + 1] = seats.place_of(seat) == 1 and seat or nil
    end
    verdict = #winners == 1 and winners[1].name .. " wins!" or "A tie!"
    print(("Finished with %d points: %s"):format(winners[1].total, verdict))
    pond.use_hues(pond.STAGES[1])
    ct.music(SND_FANFARE, 1, 0, false)
end

function podium.tick()
    if ct.scene_ticks() == 2 * DEAF_TICKS then
        ct.music(SND_WALTZ, 1, 1)
    end
    if ct.scene_ticks() > DEAF_TICKS and seats.anyone_confirms() then
        ct.scene_fade(scenes.lobby, ct.NAVY)
    end
end

---@param seat Seat
local function draw_step(seat)
    local x, place = 20 + 40 * seat.player, seats.place_of(seat)
    local top = 40 + 6 * place
    local hop = place == 1 and math.abs(math.sin(ct.ticks() * 0.1)) * 6 or 0
    ct.ellipse(x - 15, 65, 30, 8, paint.FOAM)
    ct.rect(x - 11, top, 22, 70 - top, ct.BROWN)
    ct.rect_outline(x - 12, top - 1, 24, 72 - top, ct.NAVY)
    ct.rect(x - 11, top, 22, 2, ct.PEACH)
    paint.dye(seat)
    ct.sprite(SPR_DUCK, place == 1 and paint.FRONT or paint.SIDE, x - 8, top - 15 - hop, x > 80 and ct.FLIP_X or 0)
    ct.remap_reset()
    if place == 1 then
        ct.sprite(SPR_CROWN, 0, x - 4, top - 20 - hop)
    end
    ct.text_aligned(x, 73, ct.ALIGN_CENTRE, seat.colour, paint.shortened(seat.name, 9))
    ct.text_aligned(x, 81, ct.ALIGN_CENTRE, ct.WHITE, seat.total)
end

---@param seat Seat
local function draw_prompt(seat)
    paint.line(89, paint.blink(), "Press %s to play again", ct.button_name(seat.player, ct.A))
end

function podium.draw()
    views.reset()
    paint.shore(56)
    for i = 1, 24 do
        local fallen = ct.scene_ticks() * (2 + i % 3) // 8 + i * 29
        ct.rect(i * 53 % 160 + 3 * math.sin(fallen / 5), fallen % 76 - 4, 2, 2, CONFETTI[i % #CONFETTI + 1])
    end
    ct.rect(0, 72, 160, 24, ct.NAVY)
    for _, seat in ipairs(seats.all) do
        draw_step(seat)
    end
    ct.rect(0, 0, 160, 16, ct.NAVY)
    if utf8.len(verdict) <= 20 then
        paint.headline(4, ct.YELLOW, verdict)
    else
        paint.line(5, ct.YELLOW, verdict)
    end
    if ct.scene_ticks() > DEAF_TICKS then
        views.each(draw_prompt)
    end
end
