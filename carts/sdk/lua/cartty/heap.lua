-- Finds what a game holds: every object that it can reach, and its scripts' top-level locals, which
-- Lua keeps only as the upvalues of their functions. A reload and the inspector both start here.
local _, native = ...

local heap = {}

local getupvalue, upvalueid, getmetatable, next, type = debug.getupvalue, debug.upvalueid, debug.getmetatable, next, type
local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }

---@class Prototype
---@field id lightuserdata
---@field script string
---@field first integer
---@field last integer
---@field inner Prototype[]
---@field names string[] Of its upvalues.
---@field is_top boolean[] For each of those, whether it is a local of the script's top level.

--- Adds all of a script's prototypes to `all`, and returns that of its top level.
---@param all table<lightuserdata, Prototype>
---@param name string
---@param script Script
---@return Prototype
function heap.read_script(all, name, script)
    local function read(id, outer, is_outermost)
        local first, last, inner, names, origins = native.read_prototype(id)
        local is_top = {}
        for i, origin in ipairs(origins) do
            is_top[i] = not outer or origin == 0 and is_outermost or origin > 0 and outer.is_top[origin]
        end
        all[id] = { id = id, script = name, first = first, last = last, inner = inner, names = names, is_top = is_top }
        for i = 1, #inner do
            inner[i] = read(inner[i], all[id], not outer)
        end
        return all[id]
    end
    return read(native.prototype_of(script.chunk))
end

--- Gives each value on a coroutine's stack to `visit`, which may return another for its place.
---@param thread thread
---@param visit fun(value: any): any
function heap.visit_stack(thread, visit)
    local level = 0
    local frame = thread ~= coroutine.running() and debug.getinfo(thread, 0, "f")
    while frame do
        visit(frame.func)
        for step = -1, 1, 2 do
            local index = step
            local name, value = debug.getlocal(thread, level, index)
            while name do
                local other = visit(value)
                if other then
                    debug.setlocal(thread, level, index, other)
                end
                index = index + step
                name, value = debug.getlocal(thread, level, index)
            end
        end
        level = level + 1
        frame = debug.getinfo(thread, level, "f")
    end
end

---@class Graph
---@field objects any[]
---@field references table<any, integer> How many lead to each object.

--- All that `root` leads to, short of what `known` has.
---@param root any
---@param known? Graph
---@return Graph
function heap.walk(root, known)
    local objects, references, count, cells = {}, {}, 0, {}
    local skipped = known and known.references or {}
    local function reach(value)
        if IS_OBJECT[type(value)] and not skipped[value] then
            local before = references[value]
            references[value] = (before or 0) + 1
            if not before then
                count = count + 1
                objects[count] = value
            end
        end
    end
    reach(root)
    for _, object in ipairs(objects) do
        local kind = type(object)
        if kind == "table" then
            for key, value in next, object do
                if IS_OBJECT[type(value)] or IS_OBJECT[type(key)] then
                    reach(key)
                    reach(value)
                end
            end
            reach(getmetatable(object))
        elseif kind == "function" then
            for i = 1, 255 do
                local name, value = getupvalue(object, i)
                if not name then
                    break
                elseif not cells[upvalueid(object, i)] then
                    cells[upvalueid(object, i)] = true
                    reach(value)
                end
            end
        elseif kind == "thread" then
            heap.visit_stack(object, reach)
        else
            reach((debug.getuservalue(object, 1)))
        end
    end
    return { objects = objects, references = references }
end

--- A variable, by one of the closures that share it.
---@class Cell
---@field closure function
---@field index integer
---@field script string
---@field name string

--- The top-level locals, by "script name". A name that stands for several is false.
---@param graph Graph
---@param prototypes table<lightuserdata, Prototype>
---@return table<string, Cell|false>
function heap.find_locals(graph, prototypes)
    local found = {}
    for _, object in ipairs(graph.objects) do
        local prototype = type(object) == "function" and prototypes[native.prototype_of(object) or false]
        -- The compiled script itself has never run.
        for i, name in ipairs(prototype and prototype.first > 0 and prototype.names or {}) do
            local key = prototype.is_top[i] and prototype.script .. " " .. name
            local cell = found[key]
            if key and cell == nil then
                found[key] = { closure = object, index = i, script = prototype.script, name = name }
            elseif cell and upvalueid(cell.closure, cell.index) ~= upvalueid(object, i) then
                found[key] = false
            end
        end
    end
    return found
end

---@param cell Cell
---@return any
function heap.get(cell)
    return (select(2, getupvalue(cell.closure, cell.index)))
end

---@param cell Cell
---@param value any
function heap.set(cell, value)
    debug.setupvalue(cell.closure, cell.index, value)
end

return heap
