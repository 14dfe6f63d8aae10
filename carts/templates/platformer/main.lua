-- A platformer: take every coin, tread on the beetles, and keep off the spikes.
-- Play it with `cartty run . --watch`, and change it while it runs.

local HERO, BEETLES, COINS = 1, 2, 4 -- Layers of colliders.
local RUN_SPEED, JUMP_SPEED, GRAVITY = 60, 165, 460

local run = ct.action("run", ct.ACTION_1D)
local jump = ct.action("jump")
local controls = ct.context("controls", {
    { run, directions = true },
    { jump, button = ct.A },
    { jump, key = " " },
})

local title, level, pause = {}, {}, {} ---@type CtScene, CtScene, CtScene
local hero ---@type CtEntity
local is_won = false

---@param place CtObject
---@param sprite CtAsset
---@param layer integer
---@return CtEntity
local function spawn(place, sprite, layer)
    local x, y = ct.object_middle(place)
    local entity = ct.spawn(x, y, {
        sprite = { asset = sprite, depth = layer == HERO and 1 or 0 },
        collider = { w = 6, h = 6, y = 1, layers = layer },
    })
    ct.animate(entity, "")
    if layer ~= COINS then
        entity.gravity = GRAVITY
        entity.mover = { map = MAP_LEVEL, max_fall = 200, fenced = true }
    end
    return entity
end

function level.enter()
    for place in ct.each_object(MAP_LEVEL) do
        if place.type == "hero" then
            hero = spawn(place, SPR_HERO, HERO)
            hero.leap = 0
        elseif place.type == "coin" then
            spawn(place, SPR_COIN, COINS).is_coin = true
        elseif place.type == "beetle" then
            spawn(place, SPR_BEETLE, BEETLES).pace = ct.property(MAP_LEVEL, ct.OF_OBJECT, place.index, "speed", 16)
        end
    end
    ct.camera_follow(hero, 0.15)
    ct.camera_limits(0, 0, ct.width(MAP_LEVEL), ct.height(MAP_LEVEL))
end

---@param entity CtEntity
---@param colour integer
---@param sound CtAsset
local function burst(entity, colour, sound)
    ct.burst(entity.x, entity.y, { count = 14, speed = 60, gravity = 150, colours = { ct.WHITE, colour, colour } })
    ct.play(sound)
    ct.destroy(entity)
end

local function start_again()
    ct.scene_go(level)
end

-- Many terminals never say that a key came up. There a tap in the air lasts until the landing,
-- unless it is against the motion, and the hero stops short of spikes.
---@param push number
---@return number
local function push_by_taps(push)
    if hero.mover.on_floor or ct.down(0, ct.DOWN) then
        hero.leap = 0
    elseif ct.pressed(0, ct.LEFT) or ct.pressed(0, ct.RIGHT) then
        hero.leap = push * hero.vx < 0 and 0 or push
    end
    if hero.mover.on_floor and ct.flags_at(MAP_LEVEL, hero.x + 3 * push, hero.y + 6) & ct.HAZARD ~= 0 then
        return 0
    end
    return push ~= 0 and push or hero.leap
end

local function steer_hero()
    local push = ct.action_value(0, run)
    push = ct.real_releases() and push or push_by_taps(push)
    hero.vx = ct.approach(hero.vx, push * RUN_SPEED, 10)
    hero.mover.drops = ct.down(0, ct.DOWN)
    if hero.mover.on_floor and ct.action_buffered(0, jump, 0.1) then
        hero.vy = -JUMP_SPEED
        ct.play(SND_JUMP)
    end
    if hero.vx ~= 0 then
        hero.sprite.flip_x = hero.vx < 0
    end
    ct.animate(hero, not hero.mover.on_floor and "jump" or hero.vx ~= 0 and "run" or "stand")
end

local function meet_things()
    for coin in ct.each_touching(hero, COINS) do
        burst(coin, ct.YELLOW, SND_COIN)
    end
    local beetle = ct.touching(hero, BEETLES)
    if beetle and hero.vy > 0 then
        burst(beetle, ct.RED, SND_SQUASH)
        hero.vy = -JUMP_SPEED * 0.7
    elseif beetle or hero.mover.touching & ct.HAZARD ~= 0 then
        burst(hero, ct.GREEN, SND_OUCH)
        ct.camera_shake(3, 0.3)
        ct.after(1, start_again)
    end
end

function level.tick()
    if ct.alive(hero) then
        steer_hero()
        meet_things()
    end
    for beetle, pace, mover in ct.each("pace", "mover") do
        local ahead = ct.flags_at(MAP_LEVEL, beetle.x + (pace < 0 and -4 or 4), beetle.y + 5)
        if mover.on_left or mover.on_right or mover.on_floor and ahead & (ct.SOLID | ct.ONE_WAY) == 0 then
            beetle.pace = -pace
        end
        beetle.vx = beetle.pace
        beetle.sprite.flip_x = beetle.pace < 0
    end
    if ct.count("is_coin") == 0 then
        is_won = true
        ct.scene_go(title)
    elseif ct.pressed(0, ct.START) then
        ct.scene_push(pause)
    end
end

function level.draw()
    ct.clear(ct.NAVY)
    ct.map(MAP_LEVEL)
    ct.layer(1)
    ct.text(3, 3, ct.YELLOW, "%d left", ct.count("is_coin"))
end

local menu = ct.menu { title = "Paused", items = { "Go on", "Start again" } }

function pause.tick()
    local choice = menu:tick()
    if choice == 2 then
        start_again()
    elseif choice then
        ct.scene_pop()
    end
end

function pause.draw()
    menu:draw(80, 48)
end

function title.tick()
    if ct.action_pressed(0, jump) or ct.pressed(0, ct.START) then
        ct.scene_go(level)
    end
end

function title.draw()
    local button = ct.button_name(0, ct.A)
    ct.clear(ct.NAVY)
    ct.sprite_scaled(SPR_HERO, 0, 68, 8, 24, 24)
    ct.text_aligned(80, 58, ct.ALIGN_CENTRE, ct.YELLOW, is_won and "You found them all!" or "Take every coin")
    ct.text_aligned(80, 72, ct.ALIGN_CENTRE, ct.GREY, "%s run, %s jumps\nPress %s", ct.directions_name(0), button, button)
    ct.font(ct.FONT_LARGE)
    ct.text_aligned(80, 40, ct.ALIGN_CENTRE, ct.WHITE, "HOPPER")
end

function cart_init()
    ct.context_push(controls)
    ct.scene_go(title)
end
