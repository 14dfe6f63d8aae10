-- Brings edited scripts into the running game, by a three-way merge. The old scripts and the new are
-- each rehearsed. What differs between those two runs is the author's edit, and is copied into the
-- game; whatever else the game holds stays. Then every closure takes its function's new code.
local _, native, kit = ...
local heap, matching, rehearse = kit.use("heap"), kit.use("matching"), kit.use("rehearsal")

local getupvalue, upvaluejoin, next, type = debug.getupvalue, debug.upvaluejoin, next, type

---@class Reload
---@field scripts table<string, Script> The new ones.
---@field prototypes table<lightuserdata, Prototype> Old and new.
---@field successors table<lightuserdata, lightuserdata>
---@field family Family
---@field real table<any, any> What takes each object's place in the end.
---@field live World
---@field old World
---@field new World
---@field old_of table<table, table> For a new table.
---@field live_of table<table, table> For an old one.
---@field news string[] For the author.

--- Returns whether any differs.
---@param r Reload
---@return boolean
local function compile_edits(r)
    local has_edits = false
    for name, old in pairs(kit.scripts) do
        local text = native.read_script(name)
        local old_top = heap.read_script(r.prototypes, name, old)
        r.scripts[name] = text == old.text and old or kit.compile(name)
        if text and text ~= old.text then
            local new_top = heap.read_script(r.prototypes, name, r.scripts[name])
            matching.functions(r.successors, old_top, old.text, new_top, text)
        end
        has_edits = has_edits or text ~= old.text
    end
    return has_edits
end

---@param r Reload
---@param globals table
---@param graph Graph
---@return World
local function world_of(r, globals, graph)
    local locals = heap.find_locals(graph, r.prototypes)
    return { objects = graph.objects, references = graph.references, globals = globals, locals = locals }
end

---@param r Reload
---@param new any
---@param old any
---@param depth? integer Within an object or a closure, where tables are compared by what they hold.
---@return boolean
local function is_same(r, new, old, depth)
    if type(new) ~= type(old) or rawequal(new, old) then
        return type(new) == type(old) and math.type(new) == math.type(old)
    elseif type(new) == "table" and (r.old_of[new] or not depth) then
        return rawequal(r.old_of[new], old)
    elseif type(new) == "function" then
        local prototype = r.prototypes[native.prototype_of(new) or false]
        local same = r.family(new) == r.family(old) or not r.real[new] and not native.prototype_of(new)
            and r.new.references[new] ~= nil
        -- What a maker of functions was given is a part of them.
        for i, name in ipairs(same and not depth and prototype and prototype.names or {}) do
            local old_name, old_value = getupvalue(old, i)
            same = same and (prototype.is_top[i] or name ~= old_name
                or is_same(r, select(2, getupvalue(new, i)), old_value, 1))
        end
        return same
    elseif (type(new) == "table" or type(new) == "userdata") and (depth or 0) < 3
        and debug.getmetatable(new) == debug.getmetatable(old) then
        local theirs = {}
        for key, value in pairs(old) do
            theirs[key] = value
        end
        for key, value in pairs(new) do
            if not is_same(r, value, theirs[key], (depth or 0) + 1) then
                return false
            end
            theirs[key] = nil
        end
        return next(theirs) == nil
    end
    return type(new) == "thread" or type(new) == "table" or new ~= new and old ~= old
end

---@param r Reload
---@param new table
---@param old table
---@param live table
local function merge_table(r, new, old, live)
    for key, value in next, new do
        local old_key = r.old_of[key] or key
        if not is_same(r, value, rawget(old, old_key)) then
            rawset(live, r.live_of[old_key] or key, value)
        end
    end
    for key in next, old do
        if not r.old.references[key] and rawget(new, key) == nil then
            rawset(live, key, nil)
        end
    end
    if not is_same(r, debug.getmetatable(new), debug.getmetatable(old)) then
        debug.setmetatable(live, debug.getmetatable(new))
    end
end

---@param r Reload
local function merge(r)
    for new, old in next, r.old_of do
        if r.live_of[old] then
            merge_table(r, new, old, r.live_of[old])
            r.real[new] = r.live_of[old]
        end
    end
    for key, cell in pairs(r.new.locals) do
        local old, live = r.old.locals[key], r.live.locals[key]
        if cell and old and live and not is_same(r, heap.get(cell), heap.get(old)) then
            heap.set(live, heap.get(cell))
        end
    end
    for _, object in ipairs(r.new.objects) do
        local prototype = type(object) == "function" and r.prototypes[native.prototype_of(object) or false]
        for i, name in ipairs(prototype and prototype.first > 0 and prototype.names or {}) do
            local key = prototype.is_top[i] and prototype.script .. " " .. name
            if r.new.locals[key] and r.live.locals[key] then
                upvaluejoin(object, i, r.live.locals[key].closure, r.live.locals[key].index)
            end
        end
    end
end

--- A closure of the new code over the variables of the old one. Nil if it needs a local of an outer
--- function that the old one did not keep.
---@param r Reload
---@param closure function
---@param old Prototype
---@param new Prototype
---@return function?
local function renew(r, closure, old, new)
    local renewed, kept = native.new_closure(new.id), {}
    for i, name in ipairs(old.names) do
        kept[name] = { closure = closure, index = i, is_top = old.is_top[i] }
    end
    for i, name in ipairs(new.names) do
        local key = new.is_top[i] and new.script .. " " .. name
        local cell = kept[name] and kept[name].is_top == new.is_top[i] and kept[name] or r.live.locals[key] or r.new.locals[key]
        if cell then
            upvaluejoin(renewed, i, cell.closure, cell.index)
        elseif name == "_ENV" then
            debug.setupvalue(renewed, i, _G)
        else
            r.news[("the function at %s:%d, which now needs `%s`"):format(r.scripts[new.script].path, new.first, name)] = true
            return nil
        end
    end
    return renewed
end

---@param r Reload
local function renew_closures(r)
    for _, object in ipairs(r.live.objects) do
        local id = type(object) == "function" and native.prototype_of(object)
        local old, new = r.prototypes[id], r.prototypes[r.successors[id]]
        if new then
            r.real[object] = renew(r, object, old, new)
            if object == rawget(_G, "cart_init")
                and not matching.has_same_text(kit.scripts[old.script].text, old, r.scripts[new.script].text, new) then
                r.news.cart_init = true
            end
        end
    end
end

---@param object table
---@param real table<any, any>
local function replace_in_table(object, real)
    local moved
    for key, value in next, object do
        if real[value] then
            rawset(object, key, real[value])
        end
        if real[key] then
            moved = moved or {}
            moved[#moved + 1] = key
        end
    end
    for i = 1, moved and #moved or 0 do
        rawset(object, real[moved[i]], rawget(object, moved[i]))
        rawset(object, moved[i], nil)
    end
    local metatable = real[debug.getmetatable(object) or false]
    if metatable then
        debug.setmetatable(object, metatable)
    end
end

---@param objects any[]
---@param real table<any, any>
local function replace_all(objects, real)
    for _, object in ipairs(objects) do
        if type(object) == "table" then
            replace_in_table(object, real)
        elseif type(object) == "thread" then
            heap.visit_stack(object, function(value) return real[value or false] end)
        elseif type(object) == "function" then
            for i = 1, debug.getinfo(object, "u").nups do
                local other = real[select(2, getupvalue(object, i)) or false]
                if other then
                    debug.setupvalue(object, i, other)
                end
            end
        end
    end
end

--- Returns a line for each thing that could not be carried over, and "cart_init" if that has changed.
---@return string
return function()
    local r = { scripts = {}, prototypes = {}, successors = {}, real = {}, news = {} } ---@type Reload
    kit.take_constants()
    if not compile_edits(r) then
        return ""
    end
    r.family = matching.family(r.successors, r.real)
    r.live = world_of(r, _G, heap.walk(debug.getregistry()))
    local before = rehearse(setmetatable({}, { __index = kit.scripts }), r.real)
    local after = rehearse(r.scripts, r.real, before)
    for name, problem in pairs(after.failed) do
        r.news[("the top level of %s (%s)"):format(name, problem:match("[^\n]*"))] = true
    end
    for name, script in pairs(r.scripts) do
        if not kit.scripts[name] then
            heap.read_script(r.prototypes, name, script)
        end
    end
    r.old = world_of(r, before.globals, heap.walk(before, r.live))
    r.new = world_of(r, after.globals, heap.walk(after, r.live))
    r.old_of = matching.tables(r.new, r.old, r.family, true)
    r.live_of = matching.tables(r.old, r.live, r.family, false)
    merge(r)
    renew_closures(r)
    replace_all(r.live.objects, r.real)
    replace_all(r.new.objects, r.real)
    kit.scripts = r.scripts
    local lines = {}
    for line in pairs(r.news) do
        lines[#lines + 1] = line .. "\n"
    end
    table.sort(lines)
    return table.concat(lines)
end
