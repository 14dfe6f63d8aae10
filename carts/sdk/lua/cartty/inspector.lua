-- Answers the inspector and the console. They ask a copy of the game, so looking changes nothing.
local ct, native, kit = ...
local heap = kit.use("heap")

local inspector = {}

local ROWS = 20 -- That the panel shows at once.

---@class Row
---@field name string
---@field value any
---@field set? fun(value: any)
---@field rows? Row[] For a heading.

---@return Cell[] locals Those of main.lua come first.
local function top_level_locals()
    local prototypes, list = {}, {}
    for name, script in pairs(kit.scripts) do
        heap.read_script(prototypes, name, script)
    end
    for _, cell in pairs(heap.find_locals(heap.walk(debug.getregistry()), prototypes)) do
        list[#list + 1] = cell and cell.name ~= "_ENV" and cell or nil
    end
    table.sort(list, function(a, b)
        if a.script == b.script then
            return a.name < b.name
        end
        return a.script == "main.lua" or b.script ~= "main.lua" and a.script < b.script
    end)
    return list
end

---@param value any
---@return string?
local function asset_name(value)
    for name, id in pairs(math.type(value) == "integer" and value > 255 and kit.assets or {}) do
        if id == value then
            return name
        end
    end
end

---@param value any
---@return boolean
local function is_entity(value)
    return type(value) == "table" and native.owner_of(value) ~= nil
end

---@param value any
---@return boolean
local function can_open(value)
    return type(value) == "table" or type(value) == "userdata" and (debug.getmetatable(value) or {}).__pairs ~= nil
end

local RANKS = { number = 1, string = 2 }

---@param object table|userdata
---@return any[]
local function keys_of(object)
    local keys, order = {}, {}
    local step, fields = next, object
    if type(object) ~= "table" or rawget(debug.getmetatable(object) or {}, "__pairs") then
        step, fields = pairs(object)
    end
    for key in step, fields do
        keys[#keys + 1], order[key] = key, #keys
    end
    table.sort(keys, function(a, b)
        local rank, other = RANKS[type(a)] or 3, RANKS[type(b)] or 3
        if rank ~= other or rank == 3 then
            return rank < other or rank == other and order[a] < order[b]
        end
        return a < b
    end)
    return keys
end

--- On one line, which may be longer than `room`.
---@param value any
---@param room integer
---@return string
local function describe(value, room)
    if type(value) == "string" then
        return (("%q"):format(value:sub(1, 400)):gsub("\\\n", "\\n"))
    elseif is_entity(value) then
        local sprite, body = ct.alive(value) and value.sprite, ct.alive(value) and value.body
        return (ct.alive(value) and "entity" or "destroyed entity")
            .. (sprite and " " .. (asset_name(sprite.asset) or "") or "")
            .. (body and (" at %.0f, %.0f"):format(body.x, body.y) or "")
    elseif type(value) == "function" then
        local info = debug.getinfo(value, "S")
        return info.what == "C" and "function" or ("function %s:%d"):format(info.short_src, info.linedefined)
    elseif not can_open(value) then
        return asset_name(value) or math.type(value) == "float" and ("%.7g"):format(value):gsub("^%-?%d+$", "%0.0")
            or type(value) == "thread" and "coroutine" or tostring(value)
    end
    local text = ""
    for i, key in ipairs(room > 0 and keys_of(value) or { 0 }) do
        text = text .. (i > 1 and ", " or "")
        if #text >= room then
            return "{" .. text .. "...}"
        end
        text = text .. (key == i and "" or (type(key) == "string" and key or "[" .. describe(key, 0) .. "]") .. " = ")
            .. describe(value[key], 0)
    end
    return "{" .. text .. "}"
end

---@param object table|userdata
---@param is_shown? fun(key: any): boolean
---@return Row[]
local function rows_of(object, is_shown)
    local rows, keys = {}, keys_of(object)
    for _, name in ipairs(is_entity(object) and ct.alive(object) and native.list_components() or {}) do
        keys[#keys + 1] = object[name] and name or nil
    end
    for _, key in ipairs(keys) do
        if (not is_shown or is_shown(key)) and not (key == "handle" and is_entity(object)) then
            rows[#rows + 1] = {
                name = type(key) == "string" and key or "[" .. describe(key, 0) .. "]",
                value = object[key],
                set = function(value) object[key] = value end,
            }
        end
    end
    return rows
end

--- The variables that hold data: each script's locals, and the globals. Then the entities.
---@return Row[]
local function first_rows()
    local rows, groups, entities = {}, {}, {}
    for _, cell in ipairs(top_level_locals()) do
        local value = heap.get(cell)
        if type(value) ~= "function" and not rawequal(value, ct) then
            if cell.script ~= "main.lua" and not groups[cell.script] then
                groups[cell.script] = {}
                groups[#groups + 1] = { name = cell.script, rows = groups[cell.script] }
            end
            table.insert(groups[cell.script] or rows,
                { name = cell.name, value = value, set = function(new) heap.set(cell, new) end })
        end
    end
    local globals = rows_of(_G, function(key)
        return not rawequal(kit.first_globals[key], _G[key]) and not kit.assets[key] and type(_G[key]) ~= "function"
    end)
    for entity in ct.each() do
        entities[#entities + 1] = { name = "[" .. #entities + 1 .. "]", value = entity }
    end
    groups[#groups + 1] = #entities > 0 and { name = "entities", rows = entities } or nil
    table.move(globals, 1, #globals, #rows + 1, rows)
    return table.move(groups, 1, #groups, #rows + 1, rows)
end

--- Follows rows' numbers, from 0. It stops where the game no longer has a table.
---@param path string
---@return Row[] rows, string title, integer depth
local function follow(path)
    local rows, title, depth = first_rows(), "", 0
    for number in path:gmatch("%d+") do
        local row = rows[tonumber(number) + 1]
        if not row or not row.rows and not can_open(row.value) then
            break
        end
        rows, depth = row.rows or rows_of(row.value), depth + 1
        title = title .. ((depth == 1 or row.name:find("^%[")) and "" or ".") .. row.name
    end
    return rows, title, depth
end

---@param text string
---@return string
local function cell(text)
    return (text:sub(1, 120):gsub("%c", "?"))
end

--- kernel/console/scripts.h gives the form of these three requests, and of their answers.
---@param request string
---@return string
function inspector.list(request)
    local path, chosen = request:match("^([%d ]*)\n(%d+)")
    local rows, title, depth = follow(path)
    local row = math.max(math.min(tonumber(chosen), #rows - 1), 0)
    local first = math.max(math.min(row - ROWS // 2, #rows - ROWS), 0)
    local value = rows[row + 1] and rows[row + 1].value
    local lines = { ("%d %d %d %d"):format(depth, row, first, is_entity(value) and value.handle or 0), cell(title) }
    for i = first + 1, math.min(first + ROWS, #rows) do
        local shown = rows[i].rows and ("(%d)"):format(#rows[i].rows) or describe(rows[i].value, 30)
        lines[#lines + 1] = ("%s%s\t%s"):format((rows[i].rows or can_open(rows[i].value)) and "+" or " ",
            cell(rows[i].name), cell(shown))
    end
    return table.concat(lines, "\n") .. "\n"
end

--- The globals, and over them the scripts' top-level locals.
---@return table
local function scope()
    local cells = {}
    for _, found in ipairs(top_level_locals()) do
        cells[found.name] = cells[found.name] or found
    end
    return setmetatable({}, {
        __index = function(_, name)
            if cells[name] then
                return heap.get(cells[name])
            end
            return _G[name]
        end,
        __newindex = function(_, name, value)
            if cells[name] then
                heap.set(cells[name], value)
            else
                _G[name] = value
            end
        end,
    })
end

---@param problem any
---@return string
local function complaint(problem)
    return "!" .. tostring(problem):gsub("^console:1: ", "")
end

---@param request string
---@return string
function inspector.set(request)
    local path, chosen, text = request:match("^([%d ]*)\n(%d+)\n(.*)")
    local row = follow(path)[tonumber(chosen) + 1]
    if not row or not row.set then
        return "!That cannot be changed."
    elseif text == "+" or text == "-" then
        if type(row.value) ~= "number" and type(row.value) ~= "boolean" then
            return "="
        end
        text = type(row.value) == "boolean" and "not ..." or "... " .. text .. " 1"
    end
    local chunk, problem = load("return " .. text, "=console", "t", scope())
    local is_fine = false
    if chunk then
        is_fine, problem = pcall(function() row.set((chunk(row.value))) end)
    end
    return is_fine and "*" or complaint(problem)
end

---@param text string
---@return string
function inspector.evaluate(text)
    local names = scope()
    local expression = load("return " .. text, "=console", "t", names)
    local chunk, problem = expression, nil
    if not chunk then
        chunk, problem = load(text, "=console", "t", names)
    end
    local results = chunk and table.pack(pcall(chunk)) or { false, problem }
    if not results[1] then
        return complaint(results[2])
    end
    for i = 2, results.n do
        results[i] = describe(results[i], 120)
    end
    -- What calls nothing changes nothing, and need not cost the game its past.
    return ((expression and not text:find("[({\"']") and not text:find("%[[[=]")) and "=" or "*")
        .. table.concat(results, ", ", 2, results.n)
end

return inspector
