-- The title, with a parade.

local paint = require "paint"
local scenes = require "scenes"
local seats = require "seats"
local views = require "views"

local FAMILY = 76 -- The pixels from one duck of the parade to the next.

local title = scenes.title

function title.enter()
    ct.music(SND_WALTZ)
end

function title.tick()
    if seats.anyone_confirms() then
        ct.play(SND_QUACK)
        ct.scene_go(scenes.lobby)
    end
end

local function draw_parade()
    for i, seat in ipairs(seats.all) do
        local x = (ct.ticks() // 3 + 130 - (i - 1) * FAMILY) % (4 * FAMILY) - 20
        paint.dye(seat)
        ct.ellipse_outline(x - 1, 68, 18, 7, paint.FOAM)
        ct.sprite(SPR_DUCK, (ct.ticks() + 50 * i) % 200 < 20 and paint.QUACKING or paint.SIDE, x, 57 + paint.bob(i))
        paint.dye(nil)
        for place = 1, 4 do
            ct.sprite(SPR_DUCKLING, paint.DUCKLING, x - 12 * place, 63 + paint.bob(i + place))
        end
    end
    ct.remap_reset()
end

---@param seat Seat
local function draw_keys(seat)
    local dash = ct.button_name(seat.player, ct.A)
    paint.line(81, ct.WHITE, "%s turn, %s dashes", ct.directions_name(seat.player), dash)
    paint.line(89, paint.blink(), "Press %s to start", dash)
end

function title.draw()
    local drop = ct.ease(ct.EASE_BOUNCE | ct.EASE_OUT, math.min(ct.scene_ticks() / 50, 1))
    paint.shore(56)
    ct.sprite(SPR_LOGO, 0, 35, ct.lerp(-40, 4, drop))
    draw_parade()
    ct.rect(0, 78, 160, 18, ct.NAVY)
    views.each(draw_keys)
end
