-- Reads the SDK's headers, as clang-format lays them out: all that a C game may name.

---@class Variable A parameter, or a field of a struct.
---@field type string Such as "int" or "const char *".
---@field name string
---@field is_array? boolean
---@field help? string

---@class Call
---@field name string
---@field help string
---@field group string
---@field result? string A macro has none.
---@field params? Variable[]

---@class Struct
---@field name string
---@field help string
---@field fields Variable[]
---@field has_private? boolean

---@class Headers
---@field calls Call[]
---@field constants {name: string, help: string}[]
---@field structs table<string, Struct>
---@field enums table<string, boolean>
---@field components string[]

---@param text string
---@return string
local function trim(text)
    return text:match("^%s*(.-)%s*$")
end

---@param line string
---@return string code, string note
local function split(line)
    local code, note = line:match("^(.-)//(.*)$")
    return trim(((code or line):gsub("\\$", ""))), trim(note or "")
end

---@param text string Such as "const char *name[4]".
---@return Variable
local function variable(text)
    local declared, count = text:gsub("%b[]", "")
    local kind, name = declared:match("^%s*(.-)%s*([%a_][%w_]*)%s*$")
    return { type = kind or trim(text), name = name or text:match("%(%*([%w_]+)%)") or "", is_array = count > 0 }
end

---@param text string
---@return Variable[]
local function parameters(text)
    local list = {}
    for part in text:gsub("%)%b()", ")"):gmatch("[^,]+") do
        list[#list + 1] = trim(part) ~= "void" and variable(part) or nil
    end
    return list
end

---@param struct Struct
---@param lines string[]
local function read_fields(struct, lines)
    local above = ""
    for i = 2, #lines - 1 do
        local code, note = split(lines[i])
        if note:find("^The rest is the SDK's") then
            struct.has_private = true
            return
        end
        above = trim(above .. " " .. note)
        local kind
        for part in code:gsub("%)%b()", ")"):gmatch("[^,;]+") do
            local field = variable(part)
            kind = kind or field.type
            field.type, field.help = kind, above
            table.insert(struct.fields, field)
        end
        above = kind and "" or above
    end
end

---@param found Headers
---@param lines string[]
---@param help string
local function read_enum(found, lines, help)
    for _, line in ipairs(lines) do
        local code, note = split(line)
        for part in code:gsub(".*{", ""):gsub("}.*", ""):gmatch("[^,]+") do
            local name = part:match("^%s*(CT_[%w_]*%w)%f[^%w_]")
            found.constants[#found.constants + 1] = name and { name = name, help = note ~= "" and note or help }
        end
    end
end

---@param found Headers
---@param code string
---@param entry Call
local function read_macro(found, code, entry)
    local name, rest = code:match("^#define%s+([%w_]+)(.*)")
    if name:find("_$") or name:find("^CARTTY_") then
        return
    end
    entry.name = name
    table.insert(rest:find("^%s+%-?[%w_.]+$") and found.constants or found.calls, entry)
end

---@param found Headers
---@param code string
---@param lines string[]
---@param entry Call
local function read_statement(found, code, lines, entry)
    local type_name = code:match("} *([%w_]+);$")
    if code:find("^#define") then
        read_macro(found, code, entry)
    elseif code:find("^typedef enum") or code:find("^enum") then
        found.enums[type_name or ""] = true
        read_enum(found, lines, entry.help)
    elseif code:find("^typedef struct[^;]*{") then
        found.structs[type_name] = { name = type_name, help = entry.help, fields = {} }
        read_fields(found.structs[type_name], lines)
    elseif code:find("^extern CtKind") then
        for name in code:gmatch("ct_kind_([%w_]+)") do
            table.insert(found.components, name)
        end
    elseif not code:find("^typedef") and not code:find("^extern") and not code:find("^#") then
        local result, name, list = code:gsub("^static inline ", ""):match("^([%w_ *]-)%s*(ct_[%w_]*%w)(%b())")
        if name then
            entry.name, entry.result, entry.params = name, result, parameters(list:sub(2, -2))
            table.insert(found.calls, entry)
        end
    end
end

---@param code string
---@param last string
---@return boolean
local function is_whole(code, last)
    if code:find("^#") then
        return not last:find("\\$")
    end
    return code:find("[;}]$") ~= nil and select(2, code:gsub("{", "")) == select(2, code:gsub("}", ""))
end

---@param found Headers
---@param path string
local function read_header(found, path)
    local comment, group, code, lines, is_used, is_private = "", "", "", {}, false, false
    for line in io.lines(path) do
        if line:find("Nothing here is for a cart") then
            return
        elseif line:find("^// %-%-%-%- ") then
            group, is_private = line:sub(9), false
        elseif is_private or line:find("^// For the macros above") then
            is_private = true
        elseif #lines == 0 and line == "" then
            comment = ""
        elseif #lines == 0 and line:find("^//") then
            -- A sample of C is no help in Lua.
            comment = trim((is_used and "" or comment) .. (line:find("^//     ") and "" or line:sub(3)))
            is_used = false
        else
            lines[#lines + 1] = line
            code = trim(code .. " " .. split(line))
            if is_whole(code, line) then
                local note = select(2, split(lines[code:find("}$") and 1 or #lines])):gsub("^Costs .*", "")
                read_statement(found, code, lines, { help = trim(comment .. " " .. note), group = group })
                code, lines, is_used = "", {}, true
            end
        end
    end
end

---@param paths string[]
---@return Headers
return function(paths)
    local found = { calls = {}, constants = {}, structs = {}, enums = {}, components = {} }
    for _, path in ipairs(paths) do
        read_header(found, path)
    end
    return found
end
