-- A page of the journal, which has every kind of value that a save can hold.
local entry = {}

---@param page integer
---@return table
function entry.of(page)
    return {
        page = page,
        numbers = { -7, 3000, 1 << 40, page + 0.5 },
        [true] = false,
        [10] = true,
        words = { short = "café", long = ("ab"):rep(150), none = {} },
    }
end

---@param value any
---@return string
function entry.spell(value)
    if type(value) ~= "table" then
        return type(value) == "string" and ("%q"):format(value) or tostring(value)
    end
    local parts = {}
    for key, each in pairs(value) do
        parts[#parts + 1] = tostring(key) .. "=" .. entry.spell(each)
    end
    table.sort(parts)
    return "{" .. table.concat(parts, " ") .. "}"
end

return entry
