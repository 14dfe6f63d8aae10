-- The first script to run. It completes `ct` and the globals, and then starts the game.
local ct, native, kit = ...

---@param original table
---@return table
function kit.copy(original)
    local new = {}
    for key, value in kit.next, original do
        new[key] = value
    end
    return new
end

-- Our scripts have globals and libraries of their own, since a game may set `debug` to anything.
debug.debug, kit.next, kit.format = nil, next, string.format -- luacheck: ignore 122
local ours = kit.copy(_G)
for _, name in ipairs { "coroutine", "debug", "math", "string", "table", "utf8" } do
    ours[name] = kit.copy(ours[name])
end
local _ENV = ours -- luacheck: ignore 211
kit.libraries = ours

local loaded = {} ---@type table<string, any>

--- Runs another of our scripts, once.
---@param name string
---@return any
function kit.use(name)
    if not loaded[name] then
        local script = native.load_ours(name)
        debug.setupvalue(script, 1, ours)
        loaded[name] = script(ct, native, kit) or true
    end
    return loaded[name]
end

---@param word string
---@param names table<any, any> Its keys are the choices.
---@param prefix? string
---@return string
function kit.suggestion(word, names, prefix)
    return kit.use("mistakes").suggestion(word, names, prefix or "")
end

--- A sentence to follow the refusal of an argument, or "".
---@param value any
---@param site string
---@param wanted string
---@return string
function kit.hint(value, site, wanted)
    return (type(value) == "string" or value == ct) and kit.use("mistakes").hint(value, site, wanted) or ""
end

--- A line to follow one of Lua's own errors that has stopped the game, or "".
---@param message string
---@return string
function kit.advice(message)
    return kit.use("mistakes").advice(message)
end

--- Refuses an argument of the wrong type. `site` is the call and the argument, as "after seconds".
---@generic T
---@param value T
---@param wanted type
---@param site string
---@return T
function kit.expect(value, wanted, site)
    if type(value) ~= wanted then
        native.refuse(value, site, "a " .. wanted)
    end
    return value
end

--- Defines the assets' constants and the named colours, as the packer gave them.
function kit.take_constants()
    local assets, colours = native.load_ours("constants")()
    for name in pairs(kit.assets or {}) do
        rawset(_G, name, nil)
    end
    for name, id in pairs(assets) do
        rawset(_G, name, id)
    end
    for name, index in pairs(colours) do
        ct[name] = index
    end
    ct.GRAY, kit.assets = ct.GREY, assets
end

--- For the author's tools.
---@param request string
---@return string
function kit.answer(request)
    local verb, rest = request:match("^(%a+)\n?(.*)")
    return verb == "reload" and kit.use("reload")() or kit.use("inspector")[verb](rest)
end

local CALLBACKS = { cart_init = true, cart_tick = true, cart_draw = true, cart_stop = true }
local PREFIXES = { SPR_ = true, MAP_ = true, SND_ = true, FNT_ = true, DAT_ = true }

kit.guard_of_globals = {
    __index = function(_, name)
        if type(name) == "string" and PREFIXES[name:sub(1, 4)] then
            kit.use("mistakes").check_asset(name)
        end
    end,
}

---@param library string
---@return table
local function absent(library)
    return setmetatable({}, {
        __index = function(_, name)
            return tostring(name):find("^std") and absent(library .. "." .. name) or function()
                kit.use("mistakes").refuse_system(library, tostring(name))
            end
        end,
    })
end

_G.io, _G.os = absent("io"), absent("os") -- luacheck: ignore 122
_G.ct, ct.PI = ct, math.pi -- luacheck: ignore 122
kit.take_constants()
for _, name in ipairs { "scripts", "calls", "timers", "scenes", "actions" } do
    kit.use(name)
end
setmetatable(_G, kit.guard_of_globals)
setmetatable(ct, {
    __index = function(_, name)
        native.raise(("there is no ct.%s.%s"):format(name, kit.suggestion(tostring(name), ct, "ct.")))
    end,
})

kit.first_globals = {}
for name, value in pairs(_G) do
    kit.first_globals[name] = kit.assets[name] == nil and value or nil
end
collectgarbage("restart")
kit.run_script("main.lua", _G)
for name, value in next, _G do
    local is_suspect = type(value) == "function" and type(name) == "string" and not CALLBACKS[name]
    if is_suspect and (name:find("^cart_") or name:find("^_%l") or name == "TIC") then
        kit.use("mistakes").check_callback(name, CALLBACKS)
    end
end
if rawget(_G, "cart_init") then
    _G.cart_init()
end
