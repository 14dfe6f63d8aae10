-- A garden at night, seen from above: talk to the keeper, push the crate aside, fetch the key and
-- open the gate. Mind the slimes. Play it with `cartty run . --watch`, and change it while it runs.

local HERO, SOLIDS, KEEPERS, GATES, KEYS, SLIMES = 1, 2, 4, 8, 16, 32 -- Colliders' layers.
local WALK_SPEED, SLIME_SPEED = 48, 18

-- What each object of the map becomes. `glow` and `sight` are fields of this game's own.
local KINDS = {
    hero = { sprite = SPR_HERO, layers = HERO, size = 6, glow = 36, mover = { fenced = true } },
    crate = { sprite = SPR_CRATE, layers = SOLIDS, size = 8, mover = { pushed_by = HERO } },
    slime = { sprite = SPR_SLIME, layers = SLIMES, size = 5, sight = 40, mover = {} },
    keeper = { sprite = SPR_KEEPER, layers = SOLIDS | KEEPERS, size = 6 },
    gate = { sprite = SPR_GATE, layers = SOLIDS | GATES, size = 8 },
    lamp = { sprite = SPR_LAMP, layers = SOLIDS, size = 4, glow = 32 },
    key = { sprite = SPR_KEY, layers = KEYS, size = 6, glow = 14 },
}

local garden, talk, options = {}, {}, {} ---@type CtScene, CtScene, CtScene
local hero ---@type CtEntity

local settings = ct.load() or { music = 0.6, effects = 1, shakes = true }
local dialogue = ct.dialogue()
local menu = ct.menu {
    title = "Options",
    items = { "Music", "Effects", "Shake", "Back" },
    values = settings,
    sliders = { "music", "effects" },
    toggles = { [3] = "shakes" },
}

---@param place CtObject
---@return CtEntity
local function spawn(place)
    local kind, x, y = KINDS[place.type], ct.object_middle(place)
    local entity = ct.spawn(x, y, {
        sprite = { asset = kind.sprite, by_y = true },
        collider = { w = kind.size, h = kind.size, layers = kind.layers },
        mover = kind.mover,
        glow = kind.glow,
        sight = kind.sight,
    })
    if entity.mover then
        entity.mover.map, entity.mover.blocked_by = MAP_GARDEN, SOLIDS
    end
    ct.animate(entity, "")
    return entity
end

function garden.enter()
    for place in ct.each_object(MAP_GARDEN) do
        local entity = spawn(place)
        hero = place.type == "hero" and entity or hero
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
    for _ in ct.each_in_circle(hero.x, hero.y, 12, KEEPERS) do
        if ct.pressed(0, ct.A) and not hero.has_key then
            local plea = "¡Buenas noches! I left the gate's %s by the pond. Will you fetch it, señor?"
            dialogue:ask("Doña Inés", plea:format(ct.ink(ct.YELLOW, "key")), "Sí, señora", "Mañana")
            ct.scene_push(talk)
        end
    end
    for gate in ct.each_in_circle(hero.x, hero.y, 12, GATES) do
        if hero.has_key then
            ct.burst(hero.x, hero.y - 8, { count = 20, speed = 40, colours = { ct.WHITE, ct.YELLOW } })
            ct.play(SND_FIND)
            ct.destroy(gate)
        end
    end
    if hero.y < 6 then
        dialogue:open(nil, "You are out! What lies beyond is yours to make.")
        ct.scene_go(garden)
        ct.scene_push(talk)
    end
end

---@param slime CtEntity
local function move_slime(slime)
    local x, y = hero.x - slime.x, hero.y - slime.y
    local chases = not slime.is_resting and ct.vec_length(x, y) < slime.sight
    slime.vx, slime.vy = ct.vec_with_length(x, y, chases and SLIME_SPEED or 0)
    if chases and ct.touching(slime, HERO) then
        -- It rests, or it could pin a hero who moves by taps in a corner.
        slime.is_resting, hero.is_dazed = true, true
        ct.entity_after(slime, 1.5, function() slime.is_resting = false end)
        ct.after(0.2, function() hero.is_dazed = false end)
        hero.vx, hero.vy = ct.vec_with_length(x, y, 2 * WALK_SPEED)
        ct.camera_shake(settings.shakes and 2 or 0, 0.2)
    end
end

function garden.tick()
    if not hero.is_dazed then
        walk()
    end
    meet_things()
    for slime in ct.each("sight") do
        move_slime(slime)
    end
    if ct.menu_item("Options") or ct.pressed(0, ct.START) then
        ct.scene_push(options)
    end
end

function garden.draw()
    ct.clear(ct.FOREST)
    ct.map(MAP_GARDEN)
    ct.darkness(ct.BLACK, 0.6)
    for entity, radius in ct.each("glow") do
        ct.smooth_entity(entity)
        ct.light(entity.x, entity.y, radius)
    end
    ct.layer(1)
    if hero.has_key then
        ct.sprite(SPR_KEY, 0, 2, 2)
    elseif ct.scene() == garden then
        ct.text_style(ct.BLACK)
        ct.text(2, 89, ct.WHITE, "%s: talk  %s: options", ct.button_name(0, ct.A), ct.button_name(0, ct.START))
    end
end

function talk.tick()
    if not dialogue:tick() then
        ct.scene_pop()
    elseif dialogue:answer() == 1 then
        dialogue:open("Doña Inés", "¡Gracias! Push that crate out of your way.")
    end
end

function talk.draw()
    dialogue:draw()
end

function options.tick()
    local choice = menu:tick()
    if choice == 4 or choice == "back" then
        ct.scene_pop()
    elseif choice then
        ct.volumes(settings.music, settings.effects)
        ct.play(SND_FIND)
        ct.save(settings)
    end
end

function options.draw()
    menu:draw(80, 48)
end

function cart_init()
    ct.volumes(settings.music, settings.effects)
    ct.music(SND_NIGHT)
    ct.scene_go(garden)
end
