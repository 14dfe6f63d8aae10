-- The rules, and who has which duck. A match starts when everybody is ready, or a while after the first is,
-- so that nobody can keep the others waiting.

local ducklings = require "ducklings"
local paint = require "paint"
local pond = require "pond"
local scenes = require "scenes"
local seats = require "seats"
local views = require "views"

local PATIENCE_TICKS = 10 * 60

local lobby = scenes.lobby
local is_ready = {} ---@type table<Seat, boolean>
local ticks_to_wait = PATIENCE_TICKS

function lobby.enter()
    is_ready, ticks_to_wait = {}, PATIENCE_TICKS
    pond.number = 1
    pond.use_hues(pond.stage())
    ct.music(SND_WALTZ, 1, 0.5)
    for _, seat in ipairs(seats.all) do
        seat.total = 0
    end
end

function lobby.tick()
    local ready, unready = 0, 0
    for _, seat in ipairs(seats.all) do
        if seat.is_new or seats.confirms(seat) then
            ct.play(SND_QUACK, 1, 0, 1 + seat.player * 0.12)
        end
        is_ready[seat] = seat.is_present and (is_ready[seat] or seats.confirms(seat))
        ready = ready + (is_ready[seat] and 1 or 0)
        unready = unready + (seat.is_present and not is_ready[seat] and 1 or 0)
    end
    ticks_to_wait = ready > 0 and math.max(ticks_to_wait - 1, 0) or PATIENCE_TICKS
    if ready > 0 and (unready == 0 or ticks_to_wait == 0) then
        ticks_to_wait = 0
        ct.scene_fade(scenes.round, ct.NAVY)
    end
end

--- Returns the two lines beneath a seat's name.
---@param seat Seat
---@return string, string
local function describe(seat)
    local key = ct.button_name(seat.player, ct.A)
    if is_ready[seat] then
        return "Ready!", ""
    elseif ct.shared() then
        return seat.is_present and "..." or "computer", ""
    elseif seat.is_present then
        return ct.directions_name(seat.player), "and " .. key
    end
    return "computer", key ~= "" and #key < 4 and key .. " joins" or ""
end

---@param seat Seat
local function draw_seat(seat)
    local x = 20 + 40 * seat.player
    local first, second = describe(seat)
    paint.dye(seat)
    ct.ellipse_outline(x - 9, 51, 18, 7, paint.FOAM)
    ct.sprite(SPR_DUCK, is_ready[seat] and paint.QUACKING or seat.is_present and paint.FRONT or paint.SIDE,
        x - 8, 40 + paint.bob(seat.player))
    ct.remap_reset()
    ct.text_aligned(x, 61, ct.ALIGN_CENTRE, seat.colour, paint.shortened(seat.name, 9))
    ct.text_aligned(x, 69, ct.ALIGN_CENTRE, is_ready[seat] and ct.YELLOW or ct.GREY, first)
    ct.text_aligned(x, 77, ct.ALIGN_CENTRE, ct.GREY, second)
end

---@param seat Seat
local function draw_prompt(seat)
    local player = seat.player
    if ticks_to_wait == 0 then
        paint.line(89, ct.YELLOW, "Off we go!")
    elseif is_ready[seat] then
        paint.line(89, ct.YELLOW, "Starting in %d", (ticks_to_wait + 59) // 60)
    elseif ct.shared() then
        paint.line(89, paint.blink(), "Press %s when ready", ct.button_name(player, ct.A))
    else
        paint.line(89, paint.blink(), "Press %s when all have joined", ct.button_name(player, ct.A))
    end
    if ct.shared() then
        ct.rect_outline(40 * player, 38, 40, 38, seat.colour)
        paint.line(81, ct.WHITE, "%s turn, %s dashes", ct.directions_name(player), ct.button_name(player, ct.A))
    end
end

function lobby.draw()
    ct.clear(ct.NAVY)
    ct.rect(0, 36, 160, 24, paint.WATER)
    ct.rect(0, 36, 160, 2, paint.SHALLOWS)
    paint.line(1, ct.WHITE, "Lead %s to your nest.", ct.ink(ct.YELLOW, "ducklings"))
    paint.line(9, ct.WHITE, "A row of %d or more counts %s.", ducklings.LONG_ROW, ct.ink(ct.ORANGE, "double"))
    paint.line(17, ct.WHITE, "Cross a rival's row to %s it.", ct.ink(ct.PINK, "steal"))
    paint.line(25, ct.WHITE, "Dash into a duck to %s its row.", ct.ink(ct.CYAN, "scatter"))
    for _, seat in ipairs(seats.all) do
        draw_seat(seat)
    end
    views.each(draw_prompt)
end
