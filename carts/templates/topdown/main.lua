-- A walk seen from above: talk to the keeper, find the key, open the gate, and mind the slimes.
-- Play it with `cartty run . --watch`, and change it while it runs.

local HERO, KEEPERS, KEYS, SLIMES = 1, 2, 4, 8 -- Layers of colliders.
local TILE, WALK_SPEED, SLIME_SPEED = 8, 48, 18
local GATE = ("G"):byte()

local garden, talk = {}, {} ---@type CtScene, CtScene
local dialogue = ct.dialogue()
local hero ---@type CtEntity

---@param speaker string?
---@param text string
local function say(speaker, text)
    dialogue:open(speaker, text)
    ct.scene_push(talk)
end

---@param place CtObject
---@param sprite CtAsset
---@param layer integer
---@return CtEntity
local function spawn(place, sprite, layer)
    local x, y = ct.object_middle(place)
    local entity = ct.spawn(x, y, {
        sprite = { asset = sprite, y = -2, by_y = true },
        collider = { w = 6, h = 4, layers = layer },
        mover = { map = MAP_GARDEN, fenced = true },
    })
    ct.animate(entity, "")
    return entity
end

function garden.enter()
    ct.map_reset(MAP_GARDEN)
    for place in ct.each_object(MAP_GARDEN) do
        if place.type == "hero" then
            hero = spawn(place, SPR_HERO, HERO)
        elseif place.type == "keeper" then
            spawn(place, SPR_KEEPER, KEEPERS)
        elseif place.type == "key" then
            spawn(place, SPR_KEY, KEYS)
        elseif place.type == "slime" then
            spawn(place, SPR_SLIME, SLIMES).sight = 40
        end
    end
    ct.camera_follow(hero, 0.2)
    ct.camera_limits(0, 0, ct.width(MAP_GARDEN), ct.height(MAP_GARDEN))
end

local function walk()
    local x, y = ct.input_x(0), ct.input_y(0)
    hero.vx, hero.vy = ct.vec_with_length(x, y, WALK_SPEED)
    ct.animate(hero, (x ~= 0 or y ~= 0) and "walk" or "stand")
    if x ~= 0 then
        hero.sprite.flip_x = x < 0
    end
end

local function meet_things()
    for key in ct.each_touching(hero, KEYS) do
        ct.destroy(key)
        ct.play(SND_FIND)
        hero.has_key = true
    end
    for slime in ct.each_touching(hero, SLIMES) do
        -- It rests after a bite, or it could pin a hero who moves by taps in a corner.
        if not slime.is_resting then
            hero.vx, hero.vy = ct.vec_with_length(hero.x - slime.x, hero.y - slime.y, 2 * WALK_SPEED)
            slime.is_resting, hero.is_dazed = true, true
            ct.entity_after(slime, 1.5, function() slime.is_resting = false end)
            ct.after(0.2, function() hero.is_dazed = false end)
            ct.camera_shake(2, 0.2)
        end
    end
    for _ in ct.each_in_circle(hero.x, hero.y, 12, KEEPERS) do
        if ct.pressed(0, ct.A) then
            say("Keeper", hero.has_key and "That is the one! The gate is to the north."
                or "I dropped the gate's key by the pond.\fThe slimes have been guarding it since.")
        end
    end
    local column, row = hero.x // TILE, hero.y // TILE
    if hero.has_key and ct.tile(MAP_GARDEN, column, row - 1) == GATE then
        for x = column - 1, column + 1 do -- Half a gate is hard to hit by taps.
            if ct.tile(MAP_GARDEN, x, row - 1) == GATE then
                ct.tile_set(MAP_GARDEN, 0, x, row - 1, ":")
            end
        end
        ct.burst(hero.x, hero.y - TILE, { count = 20, speed = 40, colours = { ct.WHITE, ct.YELLOW } })
        ct.play(SND_FIND)
    elseif row == 0 then
        ct.scene_go(garden)
        say(nil, "You are out! What lies beyond is yours to make.")
    end
end

function garden.tick()
    if not hero.is_dazed then
        walk()
    end
    meet_things()
    for slime, sight in ct.each("sight") do
        local x, y = hero.x - slime.x, hero.y - slime.y
        local chases = not slime.is_resting and ct.vec_length(x, y) < sight
        slime.vx, slime.vy = ct.vec_with_length(x, y, chases and SLIME_SPEED or 0)
    end
end

function garden.draw()
    ct.clear(ct.FOREST)
    ct.map(MAP_GARDEN)
    ct.layer(1)
    if hero.has_key then
        ct.sprite(SPR_KEY, 0, 2, 2)
    else
        ct.text(2, 2, ct.WHITE, "%s talks", ct.button_name(0, ct.A))
    end
end

function talk.tick()
    if not dialogue:tick() then
        ct.scene_pop()
    end
end

function talk.draw()
    dialogue:draw()
end

function cart_init()
    ct.scene_go(garden)
end
