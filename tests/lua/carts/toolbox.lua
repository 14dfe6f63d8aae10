local check = require "check"
local same, near, fails = check.same, check.near, check.fails

local jump, run = ct.action("jump"), ct.action("run", ct.ACTION_1D)
ct.context_push(ct.context("playing", { { jump, key = " " }, { run, directions = true, scale = 60 } }))

local function maps()
    same(ct.tile(MAP_ROOM, 0.5, 1), ("#"):byte())
    ct.tile_set(MAP_ROOM, 0, 1, 0, "#")
    same(ct.tile_flags(MAP_ROOM, 1, 0), ct.SOLID)
    local door = ct.each_object(MAP_ROOM, "door")()
    same(ct.property(MAP_ROOM, ct.OF_OBJECT, door.index, "speed"), 2.5)
    same(ct.property(MAP_ROOM, ct.OF_OBJECT, door.index, "locked"), 1)
    same(ct.property_text(MAP_ROOM, ct.OF_OBJECT, door.index, "to"), "cellar")
    same(ct.property_text(MAP_ROOM, ct.OF_OBJECT, door.index, "from", false), false)
    local _, y, hits = ct.move_and_slide(MAP_ROOM, 10, 10, 4, 4, 0, 99)
    same(y .. " " .. hits, "36.0 " .. ct.HIT_FLOOR)
    near(ct.map_raycast(MAP_ROOM, ct.SOLID, 20, 12, 0, 12).at.x, 8)
    same(ct.map_raycast(MAP_ROOM, ct.SOLID, 20, 12, 22, 12), nil)

    same(#ct.find_path(MAP_ROOM, 1, 1, 4, 1), 3)
    same(ct.find_path(MAP_ROOM, 1, 1, 9, 0), nil)
    local field = { columns = 1500, rows = 1, cost = function(x) return x ~= 1400 end }
    same(ct.find_path(field, 0, 0, 1300, 0)[1300].x, 1300)
    same(#ct.find_nearest(field, 0, 0, function(x) return x == 2 and #ct.find_path(MAP_ROOM, 1, 1, 2, 1) == 1 end), 2)
    local cost_at = ct.find_costs({ map = MAP_ROOM }, 1, 1)
    same(cost_at(3, 1), 20)
    same(cost_at(0, 0), nil)
    local farthest = 0
    ct.field_of_view(field, 1395, 0, 9, function(x) farthest = math.max(farthest, x) end)
    same(farthest, 1400)
    fails("no way", ct.find_path, { columns = 3, rows = 1, cost = function() error("no way") end }, 0, 0, 2, 0)
end

local function saves()
    same(ct.load(), nil)
    same(ct.save { 1, 2.0, "x", best = 70000, [0] = false, deep = { { name = ("é"):rep(200) } } }, true)
    local data = ct.load()
    same(table.concat(data, " ") .. data.best .. tostring(data[0]) .. #data.deep[1].name, "1 2.0 x70000false400")
    fails("`data.hero.jump` is a function", ct.save, { hero = { jump = print } })
    fails("`data[1]` is an entity", ct.save, { ct.create() })
    data.deep.back = data
    fails("holds itself", ct.save, data)
    same(ct.load().best, 70000)
end

check.run(function()
    maps()
    saves()
    local canvas = ct.canvas(8, 4)
    canvas:line(0, 0, 7, 0, ct.RED)
    same(canvas:get(7, 0), ct.RED)
    fails("cannot be changed", function() canvas.w = 999 end)
    fails("4 colours", ct.pixels, { 1, 2, 3 }, 2, 2)
    ct.pixels("\1\2\3\4", 2, 2)
    ct.pixels_warp(canvas, 8, 4, 0, 0, { across_x = 2, down_y = 2 })
    same(ct.shade_table(ct.BLACK, 1)[ct.RED], ct.BLACK)
    ct.darkness_tables { ct.shade_table(ct.BLACK, 0.5), {} }
    same(#ct.map_sides(MAP_ROOM, 0, 0, 80, 80), 0)
    same(ct.measure("a " .. ct.ink(ct.RED, 12)), ct.measure("a 12"))
    ct.remap_table { [ct.RED] = ct.BLUE }
    same(select(2, ct.vec_with_length(0, 2, 5)), 5)
    same(ct.text_size(0, "%d", 12), ct.measure("12"))
    same(ct.approach(0, 10, 3) .. ct.clamp(7, 0, 5), "35")

    -- Its strings must last, though nothing else holds them.
    local menu = ct.menu { title = ("Title"):rep(9), items = { "One", ("Two"):rep(20) } }
    local dialogue = ct.dialogue { lines = 1 }
    dialogue:open(nil, ("word "):rep(9))
    menu.items[3] = "Three"
    collectgarbage()
    same(menu.items[2] .. #menu.items .. menu.selected, ("Two"):rep(20) .. "31")
    local choices = {}
    for _ = 1, 12 do
        choices[#choices + 1] = menu:tick()
        dialogue:tick()
        menu:draw(80, 48)
        dialogue:draw { text = ct.RED }
        ct.wait()
    end
    same(table.concat(choices, " "), "2 back")
    same(dialogue:tick(), true)

    local settings = { music = 0.2 }
    local options = ct.menu { items = { "Music", "Shake" }, values = settings, sliders = { "music" } }
    options.toggles = { [2] = "shakes" }
    dialogue:ask("Bo", "?", ("Yes"):rep(1, ""), 2)
    collectgarbage()
    ct.wait(function()
        options:tick()
        options:draw(80, 48)
        return dialogue:tick() and dialogue:answer()
    end)
    same(dialogue:answer() .. settings.music .. tostring(settings.shakes), "20.3true")

    ct.wait(function() return ct.action_pressed(0, jump) end)
    same(ct.action_value(0, run), -60)
    local kinds = {}
    for event in ct.next_event do
        kinds[event.kind] = event.code
    end
    same(kinds[ct.EVENT_KEY], 32)
    same(ct.key_down(" "), true)
end)
