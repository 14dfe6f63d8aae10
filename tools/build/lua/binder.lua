-- Makes a call's Lua form from its C declaration, where the types allow.
local rules = require "rules"
local types = require "types"

---@class Argument
---@field name string
---@field type string
---@field default? string

---@class Form
---@field name string Without "ct.".
---@field help string
---@field params Argument[]
---@field results Argument[]
---@field covers string[] The C names that it stands for.
---@field code? string The C of a form that was made here.
---@field is_in_c? boolean It is written by hand, as form_NAME.

---@class Binding
---@field headers Headers
---@field form Form
---@field is_quick boolean It may be called thousands of times in a tick.
---@field lines string[]
---@field passed string[]
---@field written {name: string, type: string}[]
---@field has_object? integer The place of an object, which keeps the strings that follow.

---@param b Binding
---@param name string
---@param lua_type string
---@param default? string[]
---@return string where The arguments of an arg_ function.
local function add_param(b, name, lua_type, default)
    table.insert(b.form.params, { name = name, type = lua_type, default = default and default[2] })
    return ('L, %d, "%s %s"'):format(#b.form.params, b.form.name, name)
end

---@param b Binding
---@param param Variable
---@param default? string[]
---@param value string
local function declare(b, param, default, value)
    local test = param.type == "bool" and "lua_isnone" or "arg_is_absent"
    local otherwise = default and ("%s(L, %d) ? %s : "):format(test, #b.form.params, default[1]) or ""
    table.insert(b.lines, ("%s a_%s = %s%s;"):format(param.type, param.name, otherwise, value))
end

---@param b Binding
---@param param Variable
---@param default? string[]
local function take_plain(b, param, default)
    local plain = assert(types.plain(b.headers, param.type))
    local take, lua_type = plain.take, plain.lua
    if take == "int" and rules.characters[param.name] then
        take, lua_type = param.name == "key" and "key" or "character", "integer|string"
    elseif take == "int" and param.name == "player" then
        take = "player"
    elseif b.is_quick and (take == "int" or take == "float" or take == "asset") then
        take = take .. "_inline"
    elseif rules.may_be_nil[param.name] or rules.may_be_nil[b.form.name .. "." .. param.name] then
        take, lua_type = take .. "_or_nil", lua_type .. "?"
    end
    declare(b, param, default, ("arg_%s(%s)"):format(take, add_param(b, param.name, lua_type, default)))
    if plain.take == "string" and b.has_object then
        table.insert(b.lines, ('object_keep(L, %d, "(%s)", %d);'):format(b.has_object, param.name, #b.form.params))
    end
end

---@param b Binding
---@param name string
---@param struct Struct
---@param is_alone boolean
local function take_flat(b, name, struct, is_alone)
    table.insert(b.lines, ("%s a_%s;"):format(struct.name, name))
    for _, field in ipairs(struct.fields) do
        local plain = assert(types.plain(b.headers, field.type))
        local where = add_param(b, (is_alone and "" or name .. "_") .. field.name, plain.lua)
        table.insert(b.lines, ("a_%s.%s = arg_%s(%s);"):format(name, field.name, plain.take, where))
    end
end

---@param b Binding
---@param param Variable
---@param struct Struct
---@param default? string[]
---@param is_alone boolean
local function take_struct(b, param, struct, default, is_alone)
    local is_pointer = param.type:find("%*$") ~= nil
    local is_written = is_pointer and not param.type:find("^const ")
    local name = "a_" .. param.name
    if types.is_object(struct) then
        local where = add_param(b, param.name, struct.name, default)
        declare(b, param, default, ("arg_object(%s, &SHAPE_%s)"):format(where, struct.name))
        b.has_object = #b.form.params
        return table.insert(b.passed, name)
    elseif is_written and not rules.changed[b.form.name .. "." .. param.name] then
        table.insert(b.lines, ("%s %s = {0};"):format(struct.name, name))
    elseif rules.flat[struct.name] then
        take_flat(b, param.name, struct, is_alone)
    else
        local where = add_param(b, param.name, struct.name, default)
        table.insert(b.lines, ("%s %s = %s;"):format(struct.name, name, default and default[1] or "{0}"))
        table.insert(b.lines, ("%sarg_table(%s, &SHAPE_%s, &%s);"):format(
            default and ("if (!arg_is_absent(L, %d)) "):format(#b.form.params) or "", where, struct.name, name))
    end
    b.written[#b.written + 1] = is_written and { name = param.name, type = struct.name } or nil
    table.insert(b.passed, (is_pointer and "&" or "") .. name)
end

---@param b Binding
---@param param Variable
---@return Struct?
local function struct_of(b, param)
    return b.headers.structs[param.type:gsub("^const ", ""):gsub(" %*$", "")]
end

---@param b Binding
---@param params Variable[]
---@return table<Variable, string[]>
local function trailing_defaults(b, params)
    local found = {}
    for i = #params, 1, -1 do
        local param = params[i]
        local default = rules.defaults[b.form.name .. "." .. param.name] or rules.defaults[param.name]
            or rules.defaults[param.type]
        local struct = struct_of(b, param)
        local is_result = struct and not types.is_object(struct) and param.type:find("^Ct.*%*$")
            and not rules.changed[b.form.name .. "." .. param.name]
        if not default and not is_result then
            break
        end
        found[param] = type(default) == "string" and { default, default } or default
    end
    return found
end

-- Returns how many of C's parameters it took, or nothing if it has no way to.
---@param b Binding
---@param params Variable[]
---@param i integer
---@param default? string[]
---@return integer?
local function take(b, params, i, default)
    local param, after, struct = params[i], params[i + 1] or {}, struct_of(b, params[i])
    local name = "a_" .. param.name
    if param.type == "const char *" and after.type == "..." then
        declare(b, param, nil, ("arg_formatted(%s)"):format(add_param(b, "text", "any")))
        add_param(b, "...", "any")
        table.insert(b.passed, '"%s", ' .. name)
        return 2
    elseif param.type == "const char *" and after.name == "size" then
        take_plain(b, param)
        table.insert(b.passed, ("%s, (uint32_t)lua_rawlen(L, %d)"):format(name, #b.form.params))
        return 2
    elseif param.type == "const void *" and param.name == "key" then
        declare(b, param, nil, ("arg_identity(%s)"):format(add_param(b, "key", "any")))
    elseif types.plain(b.headers, param.type) and not param.is_array then
        take_plain(b, param, default)
    elseif struct and not param.is_array and after.name ~= "capacity" then
        local is_alone = true
        for _, other in ipairs(params) do
            local its = struct_of(b, other)
            is_alone = is_alone and (other == param or not (its and rules.flat[its.name] or other.name == "x"))
        end
        take_struct(b, param, struct, default, is_alone)
        return 1
    else
        return nil
    end
    table.insert(b.passed, name)
    return 1
end

---@param b Binding
---@param c_type string
---@param value string
---@param name string
---@return boolean
local function give(b, c_type, value, name)
    local plain, struct = types.plain(b.headers, c_type), b.headers.structs[c_type]
    if plain then
        table.insert(b.lines, plain.push:format(value) .. ";")
        local may_be_nil = c_type == "CtEntity" or c_type == "CtAsset"
        table.insert(b.form.results, { name = name, type = plain.lua .. (may_be_nil and "?" or "") })
    elseif struct and rules.flat[c_type] then
        for _, field in ipairs(struct.fields) do
            give(b, field.type, value .. "." .. field.name, field.name)
        end
    elseif struct then
        table.insert(b.lines, ("shape_push(L, &SHAPE_%s, &%s);"):format(c_type, value))
        table.insert(b.form.results, { name = name, type = c_type })
    end
    return (plain or struct) ~= nil
end

-- A call that says whether it wrote anything returns what it wrote, or nil.
---@param b Binding
---@param call Call
---@return boolean
local function finish(b, call)
    local has_result = call.result ~= "void"
    local is_verdict = call.result == "bool" and #b.written > 0
    table.insert(b.lines, ("%s%s(%s);"):format(has_result and call.result .. " result = " or "", call.name,
        table.concat(b.passed, ", ")))
    if is_verdict then
        table.insert(b.lines, "if (!result) return lua_pushnil(L), 1;")
    elseif has_result and not give(b, call.result, "result", "") then
        return false
    end
    for _, written in ipairs(b.written) do
        give(b, written.type, "a_" .. written.name, written.name)
    end
    for _, result in ipairs(is_verdict and b.form.results or {}) do
        result.type = result.type .. "?"
    end
    return true
end

---@param headers Headers
---@param name string
---@param call Call
---@return Form?
return function(headers, name, call)
    local form = { name = name, help = call.help, params = {}, results = {}, covers = { "ct_" .. name } }
    local is_quick = call.group == "Shapes" or name == "sprite" or name == "cell"
    local b = { headers = headers, form = form, is_quick = is_quick, lines = {}, passed = {}, written = {} }
    local params = call.params
    local defaults, i = trailing_defaults(b, params or {}), 1
    while params and params[i] do
        local taken = take(b, params, i, defaults[params[i]])
        if not taken then
            return nil
        end
        i = i + taken
    end
    if not params or not finish(b, call) then
        return nil
    end
    form.code = ("static int form_%s(__attribute__((unused)) lua_State *L) {\n    %s\n    return %d;\n}\n"):format(
        name, table.concat(b.lines, "\n    "), #form.results)
    return form
end
