-- For a reload: which function of an edited script is which of the old one, and which table of one
-- run of the scripts is which of another.
local _, native, kit = ...
local heap = kit.use("heap")

local matching = {}

---@param text string
---@return string[]
local function lines_of(text)
    local lines = {}
    for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch("[ \t]*([^\n]*)\n") do
        lines[#lines + 1] = line
    end
    return lines
end

-- Ways to know a function, from the surest: all of its text, what stands before its parameters, and
-- last its place among those without a name.
---@type (fun(lines: string[], prototype: Prototype): string?)[]
local MARKS = {
    function(lines, prototype)
        return table.concat(lines, "\n", prototype.first, math.min(prototype.last, #lines))
    end,
    function(lines, prototype)
        return (lines[prototype.first] or ""):match("^(.-function[^(]*)")
    end,
    function(lines, prototype)
        return (lines[prototype.first] or ""):match("[(,]%s*function%s*%(") and ""
    end,
}

---@param prototypes Prototype[]
---@param lines string[]
---@param mark function
---@param taken table<lightuserdata, any>
---@return table<string, Prototype[]>
local function group(prototypes, lines, mark, taken)
    local groups = {}
    for _, prototype in ipairs(prototypes) do
        local key = not taken[prototype.id] and mark(lines, prototype)
        if key then
            groups[key] = groups[key] or {}
            table.insert(groups[key], prototype)
        end
    end
    return groups
end

--- Adds to `successors` the new prototype for each old one that has one.
---@param successors table<lightuserdata, lightuserdata>
---@param old_top Prototype
---@param old_text string
---@param new_top Prototype
---@param new_text string
function matching.functions(successors, old_top, old_text, new_top, new_text)
    local old_lines, new_lines, taken = lines_of(old_text), lines_of(new_text), {}
    local function match(old, new)
        for way, mark in ipairs(MARKS) do
            local candidates = group(new.inner, new_lines, mark, taken)
            for key, olds in pairs(group(old.inner, old_lines, mark, successors)) do
                local news = candidates[key] or {}
                -- Where one of several alike has come or gone, there is no telling which.
                for i = 1, (way == 1 or #olds == #news) and math.min(#olds, #news) or 0 do
                    successors[olds[i].id], taken[news[i].id] = news[i].id, true
                    match(olds[i], news[i])
                end
            end
        end
    end
    match(old_top, new_top)
end

---@param old_text string
---@param old Prototype
---@param new_text string
---@param new Prototype
---@return boolean
function matching.has_same_text(old_text, old, new_text, new)
    return MARKS[1](lines_of(old_text), old) == MARKS[1](lines_of(new_text), new)
end

--- One run of the scripts, or the game itself.
---@class World: Graph
---@field globals table
---@field locals table<string, Cell|false>

---@alias Family fun(value: any): any Gives all versions of a function one identity.

--- From 0 to 1. Nil if `a` has functions and `b` has none of them, since it is then something else.
---@param a table
---@param b table
---@param family Family
---@param depth integer
---@return number?
local function likeness(a, b, family, depth)
    local count, sum, functions, shared = 0, 0, 0, 0
    for key, value in next, a do
        local other = rawget(b, key)
        count = count + 1
        if type(value) == "function" then
            local is_shared = family(value) == family(other)
            -- What `load` has made is new in every run, so it proves nothing.
            if is_shared or debug.getinfo(value, "S").source:find("^[@=]") then
                functions, shared = functions + 1, shared + (is_shared and 1 or 0)
            end
        elseif type(value) == "table" and type(other) == "table" then
            sum = sum + (depth > 0 and likeness(value, other, family, depth - 1) or 0.5)
        elseif rawequal(value, other) then
            sum = sum + 1
        end
        if count == 64 then
            break
        end
    end
    return (functions == 0 or shared > 0) and (count > 0 and (sum + shared) / count or 0.5) or nil
end

--- For each function that only one table holds, that table.
---@param world World
---@param family Family
---@return table<any, table|false>
local function holders(world, family)
    local found = {}
    for _, object in ipairs(world.objects) do
        for _, value in next, type(object) == "table" and object or {} do
            if type(value) == "function" then
                local key = family(value)
                found[key] = (found[key] == nil or rawequal(found[key], object)) and object
            end
        end
    end
    return found
end

--- For each table of `from`, the one of `to` that the same names lead to. A variable may have been
--- pointed at another table since, so where several ways lead to one, the most alike wins.
---@param from World
---@param to World
---@param family Family
---@param is_edit boolean Functions may have been renamed, so having none in common proves nothing.
---@return table<table, table>
function matching.tables(from, to, family, is_edit)
    local found, taken, sure, unsure = {}, {}, {}, {}
    local function offer(a, b)
        if type(a) ~= "table" or type(b) ~= "table" or found[a] or taken[b] then
            return
        end
        local ways_in, ways_out = from.references[a], to.references[b]
        local score = ways_in and ways_out and (likeness(a, b, family, 1) or is_edit and 0)
        if score then
            local list = ways_in == 1 and ways_out == 1 and sure or unsure
            list[#list + 1] = { a, b, score, #list }
        end
    end
    local function accept(a, b)
        if not found[a] and not taken[b] then
            found[a], taken[b] = b, true
            for key, value in next, a do
                offer(value, rawget(b, found[key] or key))
            end
            offer(debug.getmetatable(a), debug.getmetatable(b))
        end
    end
    local function accept_the_sure()
        while #sure > 0 do
            accept(table.unpack(table.remove(sure)))
        end
    end
    for key, cell in pairs(from.locals) do
        offer(cell and heap.get(cell), to.locals[key] and heap.get(to.locals[key]))
    end
    local theirs = holders(to, family)
    for key, holder in next, holders(from, family) do
        offer(holder, type(key) == "userdata" and theirs[key])
    end
    accept(from.globals, to.globals)
    accept_the_sure()
    while #unsure > 0 do
        local round = unsure
        unsure = {}
        table.sort(round, function(x, y) return x[3] > y[3] or x[3] == y[3] and x[4] < y[4] end)
        for _, pair in ipairs(round) do
            accept(pair[1], pair[2])
            accept_the_sure()
        end
    end
    return found
end

---@param successors table<lightuserdata, lightuserdata>
---@param real table<any, any> What a rehearsal's stand-ins stand for.
---@return Family
function matching.family(successors, real)
    return function(value)
        value = real[value or false] or value
        local id = native.prototype_of(value)
        return successors[id or false] or id or value
    end
end

return matching
