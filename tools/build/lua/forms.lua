-- Gathers the whole Lua API: the forms that are written by hand, from their annotations, and one
-- for each other C call that the binder can make.
local bind = require "binder"
local rules = require "rules"
local types = require "types"

---@class Api
---@field forms Form[]
---@field helpers Form[] Made from C, for the hand-written form of the same name to call.
---@field classes string[] Annotations of types, as they were written.
---@field instead table<string, string>
---@field missing string[] The C names that have no form.

---@param name string
---@param comment string
---@return Form
local function annotated(name, comment)
    local form = { name = name, help = "", params = {}, results = {}, covers = { "ct_" .. name } }
    for line in comment:gmatch("%-%-%-([^\n]*)") do
        local param, mark, rest = line:match("^@param ([%w_.]+)(%??) (.*)")
        if param then
            local kind, default = rest:match("^(.-) By default, (.*)%.$")
            table.insert(form.params, { name = param, type = kind or rest, default = default or mark == "?" and "nil" })
        elseif line:find("^@return ") then
            local kind, result = line:match("^@return (.-) ([%l_]+)$")
            table.insert(form.results, { name = result or "", type = kind or line:sub(9) })
        elseif line:find("^ In C: ") then
            for c_name in line:sub(8):gmatch("%S+") do
                table.insert(form.covers, c_name)
            end
        else
            form.help = (form.help .. line):gsub("^ ", "")
        end
    end
    return form
end

---@param api Api
---@param text string
---@return table<string, boolean> natives The names after "native." in it.
local function read_script(api, text)
    local comment, natives = "", {}
    for line in (text .. "\n"):gmatch("([^\n]*)\n") do
        local name = line:match("^function ct%.([%w_]+)%(")
        if name then
            table.insert(api.forms, annotated(name, comment))
            api.forms[#api.forms].is_in_c = text:find("^%-%-%-@meta") ~= nil
        elseif line == "" and (comment:find("%-%-%-@class Ct") or comment:find("%-%-%-@alias Ct")) then
            table.insert(api.classes, comment)
        end
        comment = line:find("^%-%-%-") and comment .. line .. "\n" or ""
        for native in line:gmatch("native%.([%w_]+)") do
            natives[native] = true
        end
    end
    return natives
end

---@param struct Struct
---@return Form
local function constructor(struct)
    local name = types.lua_name(struct.name)
    return {
        name = name,
        help = ("Makes a %s from a table of its fields. `ct.%s_tick(it)` may be written `it:tick()`, and so on.")
            :format(name, name),
        params = { { name = "fields", type = struct.name .. "|table", default = "nil" } },
        results = { { name = "", type = struct.name } },
        covers = { struct.name },
        code = ('static int form_%s(lua_State *L) {\n    return object_make(L, "%s fields", &SHAPE_%s);\n}\n')
            :format(name, name, struct.name),
    }
end

---@param api Api
---@param headers Headers
---@param covered table<string, boolean>
---@param natives table<string, boolean>
local function bind_the_rest(api, headers, covered, natives)
    local by_name, made = {}, {}
    for _, call in ipairs(headers.calls) do
        by_name[call.name] = call
    end
    for _, call in ipairs(headers.calls) do
        local name = call.name:gsub("^ct_", "")
        local form = bind(headers, name, by_name["ct_" .. (rules.same_as[name] or name)] or call)
        if covered[call.name] then
            api.helpers[#api.helpers + 1] = natives[name] and form or nil
        elseif form then
            table.insert(api.forms, form)
        else
            table.insert(api.missing, call.name)
        end
        for _, param in ipairs(call.params or {}) do
            local struct = headers.structs[param.type:match("(Ct%w+) %*$")]
            local maker = struct and types.is_object(struct) and "ct_" .. types.lua_name(struct.name)
            if maker and not covered[maker] and not by_name[maker] and not made[maker] then
                made[maker] = true
                table.insert(api.forms, constructor(struct))
            end
        end
    end
end

---@param headers Headers
---@param scripts string[] Paths.
---@return Api
return function(headers, scripts)
    local api = { forms = {}, helpers = {}, classes = {}, instead = {}, missing = {} }
    local covered, natives = {}, {}
    for _, path in ipairs(scripts) do
        local file <close> = assert(io.open(path))
        for name in pairs(read_script(api, file:read("a"))) do
            natives[name] = true
        end
    end
    for _, form in ipairs(api.forms) do
        for _, name in ipairs(form.covers) do
            covered[name] = true
        end
    end
    for names, text in pairs(rules.instead) do
        for name in names:gmatch("%S+") do
            api.instead[name], covered[name] = text, true
        end
    end
    bind_the_rest(api, headers, covered, natives)
    return api
end
