-- Plain data as the bytes of a save. docs/stored-files.md gives the format.
local _, native = ...

local MARK = "LUA1"
local MOST_BYTES = 64 * 1024
local DEEPEST = 100

local saves = {}

---@param value any
---@return string? bytes Nil for what is not a string, a number or a boolean.
local function plain(value)
    if type(value) == "boolean" then
        return value and "t" or "f"
    elseif type(value) == "string" then
        return #value < 256 and string.pack("<c1s1", "s", value) or string.pack("<c1s4", "S", value)
    elseif math.type(value) == "integer" then
        local size = value >= -128 and value < 128 and 1 or value >= -0x8000 and value < 0x8000 and 2 or 8
        return string.pack("<c1i" .. size, tostring(size), value)
    end
    return type(value) == "number" and string.pack("<c1d", "d", value) or nil
end

---@param keys any[]
---@param what string
local function refuse(keys, what)
    local path = "data"
    for _, key in ipairs(keys) do
        path = path .. (type(key) == "string" and "." .. key or "[" .. tostring(key) .. "]")
    end
    native.raise(("ct.save keeps only plain data, but `%s` %s."):format(path:sub(1, 120), what))
end

--- It stops soon after the limit, however much more there is.
---@param data table
---@return string
function saves.write(data)
    local parts, size, keys, open = { MARK }, #MARK, {}, {}
    local function add(bytes)
        parts[#parts + 1], size = bytes, size + #bytes
    end
    local function add_value(value)
        local bytes = plain(value)
        if bytes then
            return add(bytes)
        elseif type(value) ~= "table" or native.owner_of(value) then
            refuse(keys, type(value) == "table" and "is an entity" or "is a " .. type(value))
        elseif open[value] or #keys >= DEEPEST then
            refuse(keys, open[value] and "is a table that holds itself" or "is nested too deeply")
        end
        local count, depth = 0, #keys + 1
        open[value] = true
        add("{")
        while rawget(value, count + 1) ~= nil and size <= MOST_BYTES do
            count = count + 1
            keys[depth] = count
            add_value(rawget(value, count))
        end
        add(";")
        for key, inner in next, value do
            if size > MOST_BYTES then
                break
            elseif math.type(key) ~= "integer" or key < 1 or key > count then
                keys[depth] = nil
                add(plain(key) or refuse(keys, "has a " .. type(key) .. " as a key"))
                keys[depth] = key
                add_value(inner)
            end
        end
        add("}")
        open[value], keys[depth] = nil, nil
    end
    add_value(data)
    return table.concat(parts)
end

local FORMATS = { s = "<s1", S = "<s4", d = "<d", ["1"] = "<i1", ["2"] = "<i2", ["8"] = "<i8" }

--- Nil for a save that is not one of these, such as that of a game in C.
---@param bytes string
---@return table?
function saves.read(bytes)
    local at = #MARK + 1
    local function skip(mark)
        local is_there = bytes:sub(at, at) == mark
        at = is_there and at + 1 or at
        return is_there
    end
    local function take(depth)
        local tag, value = bytes:sub(at, at), {}
        at = at + 1
        if tag == "t" or tag == "f" then
            return tag == "t"
        elseif tag ~= "{" then
            value, at = string.unpack(FORMATS[tag], bytes, at)
            return value
        end
        assert(depth <= DEEPEST)
        while not skip(";") do
            value[#value + 1] = take(depth + 1)
        end
        while not skip("}") do
            local key = take(depth + 1)
            value[key] = take(depth + 1)
        end
        return value
    end
    if bytes:sub(1, at) ~= MARK .. "{" then
        return nil
    end
    local is_whole, data = pcall(take, 0)
    -- Taking it for no save would let the game write over it.
    if data == "not enough memory" then
        error(data, 0)
    end
    return is_whole and data or nil
end

return saves
