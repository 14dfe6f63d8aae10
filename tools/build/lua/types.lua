-- How each C type passes to and from Lua: the C that does it, and what Lua's tools call it.
local rules = require "rules"

local types = {}

local WHOLE = {
    int = "FIELD_INT", int8_t = "FIELD_INT", int16_t = "FIELD_INT", int32_t = "FIELD_INT",
    uint8_t = "FIELD_UNSIGNED", uint16_t = "FIELD_UNSIGNED", uint32_t = "FIELD_UNSIGNED", size_t = "FIELD_UNSIGNED",
}

---@class Plain
---@field field string Its FieldType.
---@field take string The arg_ function that reads it.
---@field push string C that pushes a `%s`.
---@field lua string

---@type table<string, Plain>
local PLAIN = {
    bool = { field = "FIELD_BOOL", take = "bool", push = "lua_pushboolean(L, %s)", lua = "boolean" },
    float = { field = "FIELD_FLOAT", take = "float", push = "lua_pushnumber(L, %s)", lua = "number" },
    CtAsset = { field = "FIELD_ASSET", take = "asset", push = "push_asset(L, %s)", lua = "CtAsset" },
    CtEntity = { field = "FIELD_ENTITY", take = "entity", push = "entity_push(L, %s)", lua = "CtEntity" },
    CtTimer = { field = "FIELD_UNSIGNED", take = "handle", push = "lua_pushinteger(L, %s)", lua = "CtTimer" },
    CtVoice = { field = "FIELD_UNSIGNED", take = "handle", push = "lua_pushinteger(L, %s)", lua = "CtVoice" },
    ["const char *"] = { field = "FIELD_STRING", take = "string", push = "lua_pushstring(L, %s)", lua = "string" },
}

---@param headers Headers
---@param name string
---@return Plain?
function types.plain(headers, name)
    local field = WHOLE[name] or headers.enums[name] and "FIELD_INT"
    return PLAIN[name] or field and { field = field, take = "int", push = "lua_pushinteger(L, %s)", lua = "integer" }
end

---@param struct Struct
---@return boolean?
function types.is_object(struct)
    return struct.has_private or rules.objects[struct.name]
end

-- Nil for a field that Lua cannot reach, such as a pointer to a function.
---@param headers Headers
---@param struct Struct
---@param field Variable
---@return string? field_type, string? lua_type
function types.of_field(headers, struct, field)
    local plain = types.plain(headers, field.type)
    local list = field.is_array and "[]" or ""
    if field.type == "char" and field.is_array then
        return "FIELD_CHARS", "string"
    elseif plain then
        return rules.fields[struct.name .. "." .. field.name] or plain.field, plain.lua .. list
    elseif headers.structs[field.type] then
        return "FIELD_STRUCT", field.type .. list
    end
end

-- "CtTextStyle" is "text_style".
---@param name string
---@return string
function types.lua_name(name)
    return (name:gsub("^Ct", ""):gsub("(%l)(%u)", "%1_%2"):lower())
end

return types
