-- What is said of a wrong name. A game that makes no mistake never loads this.
local ct, native, kit = ...

local mistakes = {}

--- The edits that turn one into the other. Swapping two neighbours is one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
    local before, last = {}, {}
    for j = 0, #b do
        last[j] = j
    end
    for i = 1, #a do
        local row = { [0] = i }
        for j = 1, #b do
            row[j] = math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
            if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
                row[j] = math.min(row[j], before[j - 2] + 1)
            end
        end
        before, last = last, row
    end
    return last[#b]
end

---@param word string
---@param names table<any, any>
---@param limit integer
---@return string?
local function nearest(word, names, limit)
    local best, least = nil, limit + 1
    for name in next, #word <= 80 and names or {} do
        if type(name) == "string" and math.abs(#name - #word) <= limit then
            -- Of ct.map and ct.MAP, the one in the same case wins.
            local edits = distance(word:lower(), name:lower()) + (word:find("^%u") == name:find("^%u") and 0 or 0.5)
            if edits < least or edits == least and best and name < best then
                best, least = name, edits
            end
        end
    end
    return best
end

---@param word string
---@param names table<any, any>
---@param prefix string
---@return string
function mistakes.suggestion(word, names, prefix)
    local name = nearest(word, names, math.min(#word // 4 + 1, 3))
    return name and (" Did you mean %s%s?"):format(prefix, name) or ""
end

--- A global such as MAP_WIDTH may be the game's own and not yet set, so such a name is a mistake
--- only when it is near an asset's.
---@param name string
function mistakes.check_asset(name)
    local hint = mistakes.suggestion(name, kit.assets, "")
    if name:find("^MAP_") and not nearest(name, kit.assets, 2) then
        return
    end
    native.raise(("there is no asset %s.%s"):format(name, hint ~= "" and hint or " Put its file in assets/."))
end

-- What the constants that an argument takes start with.
local PREFIXES = { key = "KEY_", easing = "EASE_", align = "ALIGN_", style = "BOX_" }

---@param value any A string, or `ct` itself.
---@param site string
---@param wanted string
---@return string
function mistakes.hint(value, site, wanted)
    if value == ct then
        return " Call it with a dot, not a colon."
    elseif value:find("%.lua$") and not wanted:find("asset") then
        return " `require` also returns the file's name, so put its call in parentheses."
    elseif wanted:find("asset") then
        local stem = value:gsub("^assets/", ""):gsub("%.%w+$", ""):gsub("%W", "_"):upper()
        for _, prefix in ipairs { "", "SPR_", "SND_", "MAP_", "FNT_", "DAT_" } do
            if kit.assets[prefix .. stem] then
                return (" Did you mean %s%s, without quotes?"):format(prefix, stem)
            end
        end
    elseif wanted:find("^a number") then
        local argument = site:match("[%w_]*$")
        local prefix = PREFIXES[argument] or site:find("^mouse") and "MOUSE_" or ""
        if argument == "key" and value:lower() == "space" then
            return ' Did you mean " "?'
        elseif math.type(rawget(ct, prefix .. value:upper())) then
            return (" Did you mean ct.%s%s?"):format(prefix, value:upper())
        end
    end
    return ""
end

-- Globals of other consoles, by the call that does their job.
local CALLS_ELSEWHERE = {
    btn = "ct.down", btnp = "ct.pressed", circ = "ct.circle_outline", circfill = "ct.circle", cls = "ct.clear",
    flr = "math.floor", mget = "ct.tile", mset = "ct.tile_set", pset = "ct.point", rectfill = "ct.rect",
    rnd = "math.random", sfx = "ct.play", spr = "ct.sprite", sspr = "ct.sprite_part", add = "table.insert",
    all = "ipairs", mid = "ct.clamp", loadstring = "load", unpack = "table.unpack",
}

---@param name string
---@return string?
local function meant_by(name)
    local bare = name:gsub("^[cC][tT]_", "")
    return CALLS_ELSEWHERE[name] or rawget(ct, bare) and "ct." .. bare or math[name] and "math." .. name
        or nearest(name, _G, math.min(#name // 4, 2))
end

---@param message string
---@return string
function mistakes.advice(message)
    local global = message:match("a nil value %(global '([%w_]+)'%)")
    local meant = global and meant_by(global)
    if global == "love" then
        return "A game here defines cart_tick and cart_draw, and its API is the table `ct`.\n"
    elseif meant then
        return ("Did you mean %s?\n"):format(meant)
    elseif message:find("cannot change a protected metatable", 1, true) then
        return "An entity takes its methods from a field instead: `entity.class = Class`.\n"
    elseif message:find("has no integer representation", 1, true) then
        return "Round the number with math.floor, or in a format write %.0f for %d.\n"
    end
    return ""
end

local OF_OTHER_CONSOLES = {
    _init = "cart_init", _update = "cart_tick", _update60 = "cart_tick", _draw = "cart_draw", TIC = "cart_tick",
    cart_update = "cart_tick",
}

---@param name string
---@param callbacks table<string, boolean>
function mistakes.check_callback(name, callbacks)
    local meant = OF_OTHER_CONSOLES[name] or nearest(name, callbacks, 2)
    if meant and not rawget(_G, meant) then
        ct.warn(("the console never calls %s. Did you mean %s?"):format(name, meant))
    end
end

local NO_CLOCK = "a cart has no clock. Use ct.ticks() for time; math.random is seeded already"
local NO_INPUT = "a cart has no standard input. Use ct.pressed or ct.next_event"
local REMEDIES = {
    io = "a cart has no files. Put the file in assets/ and use ct.read, or keep a table with ct.save",
    os = "a cart has no operating system. Use ct.read for its files, and ct.save for what it keeps",
    ["io.read"] = NO_INPUT,
    ["io.stdin"] = NO_INPUT,
    ["io.write"] = "use print, or ct.write",
    ["io.stdout"] = "use print, or ct.write",
    ["io.stderr"] = "use print, or ct.warn",
    ["os.clock"] = NO_CLOCK,
    ["os.date"] = NO_CLOCK,
    ["os.difftime"] = NO_CLOCK,
    ["os.time"] = NO_CLOCK,
    ["os.exit"] = "use ct.quit, or error to fail",
    ["os.getenv"] = "a cart has no environment. Put the value in assets/, and use ct.read",
}

---@param library string
---@param name string
function mistakes.refuse_system(library, name)
    native.raise(("there is no %s.%s: %s."):format(library, name, REMEDIES[library .. "." .. name] or REMEDIES[library]))
end

return mistakes
