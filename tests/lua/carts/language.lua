local check = require "check"
local same, fails = check.same, check.fails

check.run(function()
    same(_VERSION, "Lua 5.4")
    same(("%5.2f|%s|%d|%s"):format(math.pi, 1e100, math.mininteger, math.mininteger),
        " 3.14|1e+100|-9223372036854775808|-9223372036854775808")
    same(7 // 2 .. " " .. 7 / 2 .. " " .. 2 ^ 53 .. " " .. -15, "3 3.5 9.007199254741e+15 -15")
    same(utf8.len("añb€"), 4)
    same(math.pow(2, 3), 8)
    same(string.unpack("<i3", string.pack("<i3", -5)), -5)
    same(load("return ...", "text", "t")(4), 4)
    same(select(2, load(string.dump(function() end))), "attempt to load a binary chunk (mode is 't')")

    -- Errors and yields pass through C: sort, gsub, pcall, metamethods and closing variables.
    fails("in sort", table.sort, { 3, 2, 1 }, function() error("in sort") end)
    fails("in gsub", string.gsub, "a", ".", function() error("in gsub") end)
    same(select(2, pcall(error, { code = 7 })).code, 7)
    local closed
    local steps = coroutine.wrap(function()
        local _ <close> = setmetatable({}, { __close = function(_, problem) closed = problem end })
        local _, message = pcall(function()
            coroutine.yield(1)
            error("late", 0)
        end)
        coroutine.yield(message)
        error("last", 0)
    end)
    same(steps(), 1)
    same(steps(), "late")
    fails("last", steps)
    same(closed, "last")
    for _ = 1, 3000 do -- It would run out of stack if a throw left any behind.
        pcall(string.gsub, "a", ".", error)
    end
    local function nest() return string.gsub("a", ".", nest) end
    fails("stack overflow", nest)
    local function recurse() return 1 + recurse() end
    fails("stack overflow", recurse)
    fails("not enough memory", string.rep, "x", 1 << 28)

    debug, next, load = true, 1, nil -- luacheck: ignore 121
    same(require "lib.count", require "lib.count")
    same(require("lib.count").name, "lib.count")
    same(require "lib", "the folder's init")
    same(require "weather", "shared")
    same(require "twice", "the game's")
    same(dofile("lib/init.lua"), "the folder's init")
    package.preload.made = function() return 5 end
    same(require "made", 5)
    fails("Did you mean lib.count?", require, "lib.cuont")
    fails("Use ct.ticks()", os.time)
    fails("use print", function() io.stdout:write("x") end)
    fails("use ct.read", io.open, "notes.txt")
    same(rawget(_G, "MAP_WIDTH") or MAP_WIDTH, nil)
end)
