-- Prints one of the files that are made from the SDK's headers and the hand-written Lua forms.
-- Usage: make.lua bindings|definitions|table HEADER.h... SCRIPT.lua...
package.path = arg[0]:gsub("make%.lua$", "?.lua")
local rules = require "rules"
local types = require "types"

local paths = { h = {}, lua = {} }
for i = 2, #arg do
    table.insert(paths[arg[i]:match("%w+$")], arg[i])
end
local headers = require "headers" (paths.h)
local api = require "forms" (headers, paths.lua)

---@param format string
local function say(format, ...)
    print(format:format(...))
end

---@generic T
---@param set table<string, T>
---@return fun(): string, T
local function sorted(set)
    local keys, i = {}, 0
    for key in pairs(set) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return function()
        i = i + 1
        return keys[i], set[keys[i]]
    end
end

-- Spells C's names as Lua has them.
---@param help string
---@return string
local function in_lua(help)
    help = help:gsub("%f[%w]CT_(%d%w*)_([%w_]+)", "CT_%2_%1") -- A name cannot start with a digit.
    return (help:gsub("%f[%w]ct_", "ct."):gsub("%f[%w]CT_", "ct."):gsub("NULL", "nil"))
end

local write = {}

---@param struct Struct
local function write_shape(struct)
    say('const Shape SHAPE_%s = {"%s", sizeof(%s), (const Field[]){', struct.name, types.lua_name(struct.name),
        struct.name)
    for _, field in ipairs(struct.fields) do
        local kind = types.of_field(headers, struct, field)
        if kind then
            say("    %s(%s, %s, %s, %s),", field.is_array and kind ~= "FIELD_CHARS" and "ARRAY_OF" or "FIELD_OF",
                struct.name, field.name, kind, kind == "FIELD_STRUCT" and "&SHAPE_" .. field.type or "NULL")
        end
    end
    for _, field in ipairs(rules.own_fields[struct.name] or {}) do
        say('    {"%s", FIELD_OWN},', field.name)
    end
    print("    {0}}};")
end

---@param name string
---@param forms Form[]
local function write_library(name, forms)
    for _, form in ipairs(forms) do
        print(form.code or form.is_in_c and ("int form_%s(lua_State *L);"):format(form.name) or "")
    end
    say("const luaL_Reg %s[] = {", name)
    for _, form in ipairs(forms) do
        if form.code or form.is_in_c then
            say('    {"%s", form_%s},', form.name, form.name)
        end
    end
    print("    {0}};")
end

function write.bindings()
    print('// Made by tools/build/lua/make.lua.\n#include "runtime.h"\n')
    for _, path in ipairs(paths.h) do
        say("#include <%s>", path:match("include/(.*)"))
    end
    for name in sorted(headers.structs) do
        say("extern const Shape SHAPE_%s;", name)
    end
    for _, struct in sorted(headers.structs) do
        write_shape(struct)
    end
    write_library("FORMS", api.forms)
    write_library("HELPERS", api.helpers)
    print("const Component COMPONENTS[] = {")
    for _, name in ipairs(headers.components) do
        say("    {&ct_kind_%s, &SHAPE_%s},", name, name)
    end
    print("    {0}};\nconst Constant CONSTANTS[] = {")
    for _, constant in ipairs(headers.constants) do
        say('    {"%s", %s},', in_lua(constant.name):sub(4), constant.name)
    end
    local acts = table.concat(rules.acts, " ")
    for _, form in ipairs(api.forms) do
        acts = #form.results == 0 and acts .. " " .. form.name or acts
    end
    say('    {0}};\nconst char ACTS[] = "%s";', acts)
end

---@param struct Struct
local function define_class(struct)
    local name = types.lua_name(struct.name)
    say("\n--- %s\n---@class %s", in_lua(struct.help), struct.name)
    for _, field in ipairs(struct.fields) do
        local _, lua_type = types.of_field(headers, struct, field)
        if lua_type then
            say("---@field %s? %s %s", field.name, lua_type, in_lua(field.help))
        end
    end
    for _, field in ipairs(rules.own_fields[struct.name] or {}) do
        say("---@field %s? %s %s", field.name, field.type, field.help)
    end
    for _, form in ipairs(types.is_object(struct) and api.forms or {}) do
        local method = form.params[1] and form.params[1].type == struct.name and form.name:match("^" .. name .. "_(.*)")
        if method then
            say("---@field %s? function As ct.%s.", method, form.name)
        end
    end
end

---@param form Form
local function define_form(form)
    local names = {}
    say("\n--- %s", in_lua(form.help))
    for i, param in ipairs(form.params) do
        names[i] = param.name
        say("---@param %s%s %s%s", param.name, param.default and "?" or "", param.type,
            param.default and param.default ~= "nil" and " By default, " .. param.default .. "." or "")
    end
    for _, result in ipairs(form.results) do
        say("---@return %s %s", result.type, result.name)
    end
    say("function ct.%s(%s) end", form.name, table.concat(names, ", "))
end

function write.definitions()
    print("---@meta\n-- Cartty's API, for the Lua language server. `cartty pack` keeps this file current.\n\nct = {}")
    for _, class in ipairs(api.classes) do
        io.write("\n", class)
        for _, name in ipairs(class:find("@class CtEntity\n") and headers.components or {}) do
            say("---@field %s %s", types.lua_name(name), name)
        end
    end
    for name, struct in sorted(headers.structs) do
        if not table.concat(api.classes):find("@class " .. name .. "\n") then
            define_class(struct)
        end
    end
    for _, constant in ipairs(headers.constants) do
        say("\n--- %s\n---@type %s\nct.%s = nil", in_lua(constant.help),
            constant.name == "CT_PI" and "number" or "integer", in_lua(constant.name):sub(4))
    end
    for _, form in ipairs(api.forms) do
        define_form(form)
    end
end

-- Such as "ct.tile(map, column, row) -> integer". What may be left out is in brackets.
---@param form Form
---@return string
local function signature(form)
    local params, results, ending = "", {}, ""
    for i, param in ipairs(form.params) do
        local opens = param.default and ending == ""
        local default = param.default and param.default:find("^[%w._]+$") and param.default ~= "nil"
        params = params .. (opens and (i > 1 and " [" or "[") or "") .. (i > 1 and ", " or "") .. param.name
            .. (default and " = " .. param.default or "")
        ending = opens and "]" or ending
    end
    for i, result in ipairs(form.results) do
        results[i] = result.name ~= "" and result.name .. (result.type:match("%?$") or "") or result.type
    end
    return ("ct.%s(%s%s)%s"):format(form.name, params, ending, #results > 0 and " -> " .. table.concat(results, ", ") or "")
end

-- A row is the kind, the Lua name, how it is written, the C names that it stands for, and its help.
function write.table()
    for _, form in ipairs(api.forms) do
        say("%s\tct.%s\t%s\t%s\t%s", form.code and form.covers[1]:find("^ct_") and "call" or "form", form.name,
            signature(form), table.concat(form.covers, " "), in_lua(form.help))
    end
    for _, constant in ipairs(headers.constants) do
        local name = in_lua(constant.name)
        say("constant\t%s\t%s\t%s\t%s", name, name, constant.name, in_lua(constant.help))
    end
    for name, text in sorted(api.instead) do
        say("instead\t\t%s\t%s\t", text, name)
    end
    for _, name in ipairs(api.missing) do
        say("missing\t\t\t%s\t", name)
    end
end

write[arg[1]]()
