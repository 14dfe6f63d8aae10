-- The four seats. Each always has a duck and a score, and the computer plays it whenever no person does.
-- So people may come and go in any tick, and no other part of the game has to start or stop anything for them.

local DOZE_TICKS = 15 * 60 -- On one machine nobody ever leaves, so a person who presses nothing for this long counts as gone.
local NEWS_TICKS = 150
local BUTTONS = { ct.LEFT, ct.RIGHT, ct.UP, ct.DOWN, ct.A }
local CORAL, LIME, PLUM = 24, 25, 26 -- In palette.hex.

---@class Seat
---@field player integer The console's number for it, from 0.
---@field duck_name string What it is called while the computer plays.
---@field colour integer
---@field shade integer
---@field name string
---@field is_present boolean
---@field is_new boolean Whether its person came in this tick.
---@field is_person boolean Whether somebody is present and awake.
---@field idle_ticks integer
---@field points integer In this round.
---@field total integer In this match.

---@param player integer
---@param duck_name string
---@param colour integer
---@param shade integer
---@return Seat
local function new_seat(player, duck_name, colour, shade)
    return {
        player = player, duck_name = duck_name, colour = colour, shade = shade, name = duck_name,
        is_present = false, is_new = false, is_person = false, idle_ticks = 0, points = 0, total = 0,
    }
end

local seats = {
    all = {
        new_seat(0, "Snowy", ct.WHITE, ct.GREY),
        new_seat(1, "Pepper", CORAL, ct.RED),
        new_seat(2, "Pickle", LIME, ct.GREEN),
        new_seat(3, "Petal", ct.PINK, PLUM),
    },
    share_a_screen = false, -- Whether several people are at one machine.
    news = "", -- Who last came or went.
    news_ticks = 0,
}

---@param seat Seat
---@return boolean
local function presses_anything(seat)
    for _, button in ipairs(BUTTONS) do
        if ct.pressed(seat.player, button) then
            return true
        end
    end
    return false
end

---@param seat Seat
---@param format string Takes the person's name and then the duck's.
local function announce(seat, format)
    seats.news = format:format(ct.ink(seat.colour, seat.name), seat.duck_name)
    seats.news_ticks = NEWS_TICKS
end

---@param seat Seat
local function follow(seat)
    local is_present = ct.present(seat.player)
    seat.is_new = is_present and not seat.is_present
    if not is_present or seat.is_new or presses_anything(seat) then
        seat.idle_ticks = 0
    end
    local is_person = is_present and seat.idle_ticks < DOZE_TICKS
    if seat.is_person and not is_person then
        announce(seat, is_present and "%s dozed off" or "%s left")
    end
    seat.name = is_person and ct.player_name(seat.player) or seat.duck_name
    if is_person and not seat.is_person then
        announce(seat, "%s takes over from %s")
    end
    seat.is_present, seat.is_person = is_present, is_person
end

function seats.tick()
    seats.news_ticks = math.max(seats.news_ticks - 1, 0)
    for _, seat in ipairs(seats.all) do
        follow(seat)
    end
    seats.share_a_screen = not ct.shared() and (ct.present(1) or ct.present(2) or ct.present(3))
end

--- Counts a tick in which people are expected to steer.
function seats.expect_presses()
    for _, seat in ipairs(seats.all) do
        seat.idle_ticks = seat.idle_ticks + 1
    end
end

--- Returns whether anybody pressed A or Start, other than to join.
---@return boolean
function seats.anyone_confirms()
    for _, seat in ipairs(seats.all) do
        if seats.confirms(seat) then
            return true
        end
    end
    return false
end

---@param seat Seat
---@return boolean
function seats.confirms(seat)
    return not seat.is_new and (ct.pressed(seat.player, ct.A) or ct.pressed(seat.player, ct.START))
end

--- Returns a seat's place in the match, from 1. Equal totals share a place.
---@param seat Seat
---@return integer
function seats.place_of(seat)
    local place = 1
    for _, other in ipairs(seats.all) do
        place = place + (other.total > seat.total and 1 or 0)
    end
    return place
end

return seats
