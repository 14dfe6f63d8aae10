local check = require "check"
local same, near, fails = check.same, check.near, check.fails

check.run(function()
    local start, at, beats = ct.ticks(), nil, 0
    ct.after(0.1, function() at = ct.ticks() - start end)
    local beat = ct.every(0.04, function() beats = beats + 1 end)
    ct.wait(1)
    same(at, 6)
    same(beats, 25)
    ct.cancel(beat)
    same(ct.pending(beat), false)
    for _ = 1, 3000 do -- More than the pool holds at once.
        ct.cancel(ct.after(9, error))
    end

    local box, is_done = { x = 0, y = 0 }, false
    ct.tween(box, { x = 10, y = 10 }, 0.1, ct.EASE_LINEAR, function() is_done = true end)
    ct.wait(0.05)
    near(box.x, 5)
    ct.tween(box, { y = -1 }, 0.2)
    ct.wait(0.2)
    same(box.x .. " " .. box.y, "10 -1")
    same(is_done, true)
    fails("`object.z`", ct.tween, box, { z = 1 }, 1)

    local bat, steps = ct.spawn(0, 0), {}
    local slide = ct.tween(bat.body, { x = 60 }, 1)
    ct.entity_task(bat, function(own, word)
        steps[1] = own == bat and word
        ct.wait(function() return own.x >= 10 end)
        steps[2] = own.x
        ct.wait(9)
        steps[3] = "never"
    end, "began")
    same(steps[1], "began")
    ct.wait(0.5)
    ct.destroy(bat)
    ct.wait()
    near(steps[2], 10)
    same(ct.pending(slide), false)

    local log, level, pause, made = {}, {}, {}, nil
    local function note(word) return function() log[#log + 1] = word end end
    function level:enter()
        made, self.ticks = ct.create(), 0
        ct.after(0.5, error)
    end
    function level:tick() self.ticks = self.ticks + 1 end
    level.leave, pause.enter, pause.leave = note "left", note "paused", note "resumed"
    local runs = {}
    ct.system("second", function() runs[#runs + 1] = "b" end, { after = "first", scene = level })
    ct.system("first", function() runs[#runs + 1] = "a" end, { every = 2 / 60, scene = level })
    ct.scene_go(level)
    ct.wait(3 / 60)
    same(ct.scene(), level)
    ct.scene_push(pause)
    ct.wait(1)
    same(ct.scene(), pause)
    same(level.ticks .. table.concat(runs), "3abbab")
    ct.scene_pop()
    ct.wait()
    for _ = 1, 100 do -- More scenes than there are slots for.
        ct.scene_go {}
        ct.wait()
    end
    same(table.concat(log, " "), "paused resumed left")
    same(ct.alive(made), false)
    ct.scene_fade(pause, ct.BLACK, 0.1)
    ct.wait(0.2)
    same(ct.scene(), pause)
end)
