-- A game of turns, made of characters: take the gold in the dark, while the rats come for you.
-- Play it with `cartty run . --watch`, and change it while it runs.

local COLUMNS, ROWS, SIGHT = 80, 22, 9
local GOLD, WALL = ("$#"):byte(1, 2)
local STEPS = { [ct.LEFT] = { -1, 0 }, [ct.RIGHT] = { 1, 0 }, [ct.UP] = { 0, -1 }, [ct.DOWN] = { 0, 1 } }

local hero, rats
local known, seen ---@type table<integer, boolean>, table<integer, boolean> By y * COLUMNS + x.

local function look()
    seen = {}
    ct.field_of_view(MAP_CAVE, hero.x, hero.y, SIGHT, function(x, y)
        seen[y * COLUMNS + x], known[y * COLUMNS + x] = true, true
    end)
    for _, rat in ipairs(rats) do
        rat.is_awake = rat.is_awake or seen[rat.y * COLUMNS + rat.x]
    end
end

function cart_init()
    ct.map_reset(MAP_CAVE)
    rats, known = {}, {}
    for place in ct.each_object(MAP_CAVE) do
        local x, y = math.floor(place.x), math.floor(place.y)
        if place.type == "hero" then
            hero = { x = x, y = y, health = 5, gold = 0, turns = 0 }
        elseif place.type == "rat" then
            table.insert(rats, { x = x, y = y })
        end
    end
    look()
end

---@param x integer
---@param y integer
---@return integer? index
local function rat_at(x, y)
    for index, rat in ipairs(rats) do
        if rat.x == x and rat.y == y then
            return index
        end
    end
end

local function move_rats()
    for _, rat in ipairs(rats) do
        local path = rat.is_awake and ct.find_path(MAP_CAVE, rat.x, rat.y, hero.x, hero.y) or {}
        if #path == 1 then
            hero.health = hero.health - 1
            ct.tone(ct.NOISE, 400, 100, 0.1, 0.4)
        elseif #path > 1 and not rat_at(path[1].x, path[1].y) then
            rat.x, rat.y = path[1].x, path[1].y
        end
    end
end

---@param x integer
---@param y integer
local function take_turn(x, y)
    if rat_at(x, y) then
        table.remove(rats, rat_at(x, y))
    elseif ct.tile_flags(MAP_CAVE, x, y) & ct.SOLID ~= 0 then
        return
    else
        hero.x, hero.y = x, y
    end
    if ct.tile(MAP_CAVE, hero.x, hero.y) == GOLD then
        ct.tile_set(MAP_CAVE, 0, hero.x, hero.y, -1)
        ct.tone(ct.SQUARE, 900, 1400, 0.1, 0.3)
        hero.gold = hero.gold + 1
    end
    hero.turns = hero.turns + 1
    move_rats()
    look()
end

function cart_tick()
    if hero.health <= 0 and ct.pressed(0, ct.A) then
        cart_init()
    end
    for button, step in pairs(STEPS) do
        if hero.health > 0 and ct.repeated(0, button) then
            take_turn(hero.x + step[1], hero.y + step[2])
        end
    end
end

function cart_draw()
    for place in pairs(known) do
        local x, y = place % COLUMNS, place // COLUMNS
        local tile = ct.tile(MAP_CAVE, x, y)
        local lit = tile == GOLD and ct.YELLOW or tile == WALL and ct.PEACH or ct.GREY
        ct.cell(x, y, tile < 0 and "." or tile, seen[place] and lit or ct.NAVY, ct.BLACK)
    end
    for _, rat in ipairs(rats) do
        if seen[rat.y * COLUMNS + rat.x] then
            ct.cell(rat.x, rat.y, "r", ct.RED, ct.BLACK)
        end
    end
    ct.bold(true)
    ct.cell(hero.x, hero.y, "@", ct.WHITE, ct.BLACK)
    local hint = hero.health > 0 and ct.directions_name(0) .. " move and strike"
        or "The rats have won. " .. ct.button_name(0, ct.A) .. " starts again"
    ct.text(1, ROWS, ct.CYAN, "Health %d   Gold %d   Turn %d   %s", hero.health, hero.gold, hero.turns, hint)
end
