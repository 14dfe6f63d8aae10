local check = require "check"
local same, near, fails = check.same, check.near, check.fails

local function count(...)
    local total = 0
    for _ in ... do
        total = total + 1
    end
    return total
end

check.run(function()
    local Bat = { noise = function(self) return self.name .. "!" end }
    local bat = ct.spawn(10, 20, { vx = 60, name = "Bo", class = Bat, sprite = SPR_DOT, collider = { radius = 4, layers = 2 } })
    same(bat:noise(), "Bo!")
    same(bat.body, bat.body)
    same(bat.sprite.asset, SPR_DOT)
    same(bat.mover, nil)
    local body = bat.body
    local first = ct.spawn(0, 0)
    ct.wait()
    near(bat.x, 11)
    bat.body.vx, bat.y = 0, 30
    same(body.y, 30)
    bat.body = { gravity = 0 }
    near(bat.x, 11)
    fails("Did you mean flip_x?", function() bat.sprite.flipx = true end)
    fails("`body.x` needs a number, but got the string", function() bat.x = "left" end)
    fails("Did you mean radius?", ct.spawn, 0, 0, { collider = { raduis = 1 } })
    fails("protected metatable", setmetatable, bat, Bat)

    local hatched = ct.create(setmetatable({ name = "Al" }, { __index = Bat }))
    same(hatched:noise(), "Al!")
    hatched.class = "wizard"
    same(hatched.len, nil)
    hatched.class = 2
    same(hatched.name .. tostring(hatched.mana), "Alnil")
    ct.destroy(hatched)
    same(ct.random_int(1, math.maxinteger) > 0, true)

    local plain = ct.create { x = "own" }
    same(plain.x, "own")
    local wall = ct.spawn(12, 30, { collider = { w = 2, h = 2 }, name = "wall" })
    same(ct.touching(wall), bat)
    same(ct.touching(wall, 1), nil)
    same(count(ct.each_in_rect(0, 0, 50, 50)), 2)
    same(count(ct.each_in_circle(12, 30, 1, 2)), 1)
    same(count(ct.each_touching(bat)), 1)
    for a, b in ct.each_pair(2, 1) do
        same(a.name .. b.name, "Bowall")
    end
    same(count(ct.each_pair(2, 1)), 1)
    local struck, hit = ct.raycast(0, 30, 50, 30)
    same(struck, bat)
    near(hit.at.x, 7)
    for entity, name, sprite in ct.each("name", "sprite") do
        same(entity, bat)
        same(name .. sprite.asset, "Bo" .. SPR_DOT)
    end
    same(ct.count("name"), 2)
    bat.sprite = nil
    same(ct.count("sprite"), 0)

    -- An object follows its component when those before it go.
    local last = ct.spawn(77, 0).body
    ct.destroy(first)
    same(ct.set_parent(wall, bat), true)
    same(ct.parent(wall), bat)
    ct.wait()
    same(last.x, 77)

    local events = {}
    local function note(word) return function() events[#events + 1] = word end end
    ct.hooks("door", { attach = note "attach", begin = note "begin", detach = note "detach" })
    wall.door = true
    ct.wait()
    bat.lifetime = 0.01
    local watched = setmetatable({ ct.spawn(0, 0, { lifetime = 0.01 }) }, { __mode = "v" })
    ct.wait()
    same(table.concat(events, " "), "attach begin detach")
    same(ct.alive(wall), false)
    wall.body.x, wall.x = 1, 2
    same(wall.x .. wall.name, "0.0wall")
    collectgarbage()
    same(watched[1], nil)

    local place = ct.each_object(MAP_ROOM, "hero")()
    local x, y = ct.object_middle(place)
    local hero = ct.spawn(x, y, { gravity = 400, collider = { w = 6, h = 6 }, mover = MAP_ROOM })
    ct.wait(function() return hero.mover.on_floor end)
    near(hero.y, 37)
end)
