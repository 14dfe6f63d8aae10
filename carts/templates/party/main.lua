-- A race for coins, for up to four. Try it alone with `cartty run . --watch`, and share it with
-- `cartty run . --host 7777`. Every machine runs all of this, and shows its own player's view.

local COINS, WIDTH, HEIGHT, GOAL = 10, 320, 192, 15
local FIELD_LAYER, SCORE_LAYER = 0, 1
local COLOURS = { ct.RED, ct.BLUE, ct.GREEN, ct.WHITE }

---@class Runner
---@field player integer The console's number for its seat, from 0.
---@field colour integer
---@field x number
---@field y number
---@field heading_x integer
---@field heading_y integer
---@field points integer

local runners = {} ---@type Runner[]
local coins = {} ---@type { x: number, y: number }[]
local winner ---@type Runner?

---@return { x: number, y: number }
local function somewhere()
    return { x = math.random(8, WIDTH - 9), y = math.random(8, HEIGHT - 9) }
end

local function start_race()
    for i, colour in ipairs(COLOURS) do
        runners[i] = { player = i - 1, colour = colour, x = 110 + 20 * i, y = 96, heading_x = 0, heading_y = 0, points = 0 }
    end
    for i = 1, COINS do
        coins[i] = somewhere()
    end
    winner = nil
    ct.cut()
end

function cart_init()
    start_race()
end

--- A press turns, and nothing needs to be held. That is as fair in a plain terminal as on a pad.
---@param runner Runner
local function steer(runner)
    local player = runner.player
    local x = ct.pressed(player, ct.RIGHT) and 1 or ct.pressed(player, ct.LEFT) and -1 or 0
    local y = ct.pressed(player, ct.DOWN) and 1 or ct.pressed(player, ct.UP) and -1 or 0
    if x ~= 0 or y ~= 0 then
        runner.heading_x, runner.heading_y = x, x == 0 and y or 0
    end
end

--- The computer plays an empty seat, and thinks only now and then.
---@param runner Runner
local function steer_for(runner)
    local goal = coins[2 * runner.player + 1]
    local x, y = goal.x - runner.x, goal.y - runner.y
    if math.random(12) > 1 then
        return
    elseif math.abs(x) > math.abs(y) then
        runner.heading_x, runner.heading_y = x < 0 and -1 or 1, 0
    else
        runner.heading_x, runner.heading_y = 0, y < 0 and -1 or 1
    end
end

---@param runner Runner
local function move(runner)
    runner.x = ct.clamp(runner.x + runner.heading_x, 4, WIDTH - 5)
    runner.y = ct.clamp(runner.y + runner.heading_y, 4, HEIGHT - 5)
    for i, coin in ipairs(coins) do
        if ct.vec_distance(runner.x, runner.y, coin.x, coin.y) < 7 then
            coins[i] = somewhere()
            ct.view(ct.shared() and runner.player or ct.EVERYONE) -- Only its finder hears it.
            ct.play(SND_COIN)
            ct.view(ct.EVERYONE)
            runner.points = runner.points + 1
            if runner.points == GOAL then
                winner = runner
                ct.after(3, start_race)
            end
        end
    end
end

function cart_tick()
    for _, runner in ipairs(runners) do
        if winner then
            return
        elseif ct.present(runner.player) then
            steer(runner)
        else
            steer_for(runner)
        end
        move(runner)
    end
end

---@param runner Runner
---@return string
local function name_of(runner)
    return ct.present(runner.player) and ct.player_name(runner.player) or "Robot"
end

---@return boolean
local function shares_screen()
    return not ct.shared() and (ct.present(1) or ct.present(2) or ct.present(3))
end

local function draw_field()
    ct.layer(FIELD_LAYER)
    ct.clear(ct.NAVY)
    ct.rect_outline(0, 0, WIDTH, HEIGHT, ct.GREY)
    for y = 16, HEIGHT, 32 do
        for x = 16, WIDTH, 32 do
            ct.rect(x, y, 2, 2, ct.GREY)
        end
    end
    for _, coin in ipairs(coins) do
        ct.circle(coin.x, coin.y, 2, ct.YELLOW)
    end
    for _, runner in ipairs(runners) do
        ct.smooth(runner, runner.x, runner.y)
        ct.circle(runner.x, runner.y, 4, runner.colour)
        if not shares_screen() then -- Zoomed out, a name could not be read.
            ct.text_aligned(runner.x, runner.y - 12, ct.ALIGN_CENTRE, runner.colour, name_of(runner))
        end
    end
end

---@param runner Runner
local function draw_view_of(runner)
    local x, y = runner.x, runner.y
    if shares_screen() then
        x, y = WIDTH / 2, HEIGHT / 2
    end
    ct.view(runner.player)
    ct.layer(FIELD_LAYER)
    ct.camera(x - ct.screen_width() / 2, y - ct.screen_height() / 2)
    ct.zoom(shares_screen() and 0.5 or 1)
    ct.layer(SCORE_LAYER)
    ct.text(4, 4, runner.colour, "You: %d of %d", runner.points, GOAL)
    if winner then
        ct.text_aligned(80, 20, ct.ALIGN_CENTRE, ct.YELLOW, "%s won!", winner == runner and "You" or name_of(winner))
    elseif runner.points == 0 then
        ct.text(4, 88, ct.WHITE, "%s turn. Collect the coins!", ct.directions_name(runner.player))
    end
    ct.view(ct.EVERYONE)
end

function cart_draw()
    draw_field()
    for _, runner in ipairs(runners) do
        draw_view_of(runner)
    end
end
