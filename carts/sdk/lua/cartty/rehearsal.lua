-- For a reload: runs the scripts' top level among globals of its own, where it cannot touch the game.
local ct, native, kit = ...

--- Its chances come out the same in every rehearsal, and leave the game's alone.
---@param random function
---@return table<string, function>
local function chances(random)
    return {
        random = function() return random(0, 0x7FFFFFFF) end,
        random_int = function(low, high) return random(math.floor(math.min(low, high)), math.floor(math.max(low, high))) end,
        random_float = function(low, high) return low + (high - low) * random() end,
        chance = function(probability) return random() < probability end,
        shuffle = function(list) return list end,
    }
end

-- These define things by name, so the new scripts may as well run them.
local DEFINES = { hooks = true, system = true }

---@param globals table
---@param given any[]
---@param is_new boolean
local function disarm(globals, given, is_new)
    local fresh = native.open_math()
    globals.math.random, globals.math.randomseed = fresh.random, fresh.randomseed
    for name, stand_in in pairs(chances(fresh.random)) do
        globals.ct[name] = stand_in
    end
    for name in native.acts:gmatch("%S+") do
        globals.ct[name] = is_new and DEFINES[name] and ct[name] or function(...)
            given[#given + 1] = { ... }
            return name ~= "next_event" and 0 or nil
        end
    end
    globals.print = function() return given and nil end
    globals.load = function(chunk, name, mode, environment)
        return load(chunk, name, mode, environment or globals)
    end
end

---@param real table<any, any>
---@param stand_ins table
---@param originals table
local function note_stand_ins(real, stand_ins, originals)
    for name, value in next, stand_ins do
        local original = rawget(originals, name)
        if type(value) == "function" and value ~= original then
            real[value] = original
        end
    end
end

---@class Rehearsal
---@field globals table
---@field given any[] What was passed to the calls that did nothing.
---@field failed table<string, string> The errors that scripts raised.

--- An error stops the reload, unless the `old` scripts raised one there too: they must then need
--- something that only the running game has.
---@param scripts table<string, Script>
---@param real table<any, any> Gets what each of its stand-ins stands for.
---@param old? Rehearsal
---@return Rehearsal
return function(scripts, real, old)
    local globals, given, failed = setmetatable(kit.copy(kit.assets), kit.guard_of_globals), {}, {}
    for name, value in pairs(kit.first_globals) do
        -- The game may have added to its libraries, and is about to do so again.
        globals[name] = type(value) == "table" and name ~= "_G"
            and setmetatable(kit.copy(kit.libraries[name] or value), debug.getmetatable(value)) or value
    end
    globals._G = globals
    kit.add_loaders(globals, scripts)
    disarm(globals, given, old ~= nil)
    note_stand_ins(real, globals, kit.first_globals)
    note_stand_ins(real, globals.ct, ct)
    note_stand_ins(real, globals.math, kit.first_globals.math)
    local require = globals.require
    local function run(name, action, ...)
        if old and not old.failed[name] then
            action(...)
        else
            local is_fine, problem = pcall(action, ...)
            failed[name] = not is_fine and tostring(problem) or nil
        end
    end
    local strings = debug.getmetatable("")
    local methods = strings.__index
    strings.__index = globals.string
    native.rehearse(true)
    run("main.lua", kit.run_script, "main.lua", globals, scripts)
    for _, name in ipairs(kit.required) do
        local file = name:gsub("%.", "/")
        if native.read_script(file .. ".lua") or native.read_script(file .. "/init.lua") then
            run(name, require, name)
        end
    end
    native.rehearse(false)
    strings.__index = methods
    return { globals = globals, given = given, failed = failed }
end
