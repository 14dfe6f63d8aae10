-- Gives the linked Lua module its exceptions, since WebAssembly 2.0 has no longjmp. A throw sets a
-- global; each call that can reach a throw is followed by "if it is set, return"; and the try
-- function clears it and puts the stack pointer back.
-- Reads wasm2wat's text on standard input, and writes the new text.

local BODIES = {
    jump_throw = "i32.const 1 global.set $thrown",
    jump_try = [[(local i32) global.get $__stack_pointer local.set 3
        local.get 1 local.get 2 local.get 0 call_indirect (param i32 i32)
        i32.const 0 global.set $thrown local.get 3 global.set $__stack_pointer]],
}

---@class WatFunction
---@field name string
---@field head string
---@field type string
---@field lines string[]

local items = {} ---@type (string|WatFunction)[]
local functions = {} ---@type table<string, WatFunction>
local in_table = {} ---@type table<string, boolean>
for line in io.lines() do
    local name, signature = line:match("^  %(func %$(%S+) %(type (%d+)%)")
    if name then
        functions[name] = { name = name, head = line, type = signature, lines = {} }
        items[#items + 1] = functions[name]
    elseif line:find("^    ") then
        table.insert(items[#items].lines, line)
    else
        items[#items + 1] = line
        for entry in (line:match("^  %(elem .*") or ""):gmatch("%$([^%s)]+)") do
            in_table[entry] = true
        end
    end
end
assert(functions.jump_throw and functions.jump_try, "the module has no jump_throw or no jump_try")

local throws = { jump_throw = true } ---@type table<string, boolean>
local type_throws = {} ---@type table<string, boolean>

---@param line string
---@return boolean?
local function may_throw(line)
    return throws[line:match("^%s*call %$([^%s)]+)")] or type_throws[line:match("^%s*call_indirect .*%(type (%d+)%)")]
end

local calls = {} ---@type table<WatFunction, string[]>
for _, f in pairs(functions) do
    calls[f] = {}
    for _, line in ipairs(f.lines) do
        calls[f][#calls[f] + 1] = line:match("^%s*(call.*)")
    end
end
repeat
    local has_grown = false
    for name, f in pairs(functions) do
        for _, line in ipairs(throws[name] and {} or calls[f]) do
            if not BODIES[name] and may_throw(line) then
                throws[name], has_grown = true, true
                type_throws[f.type] = type_throws[f.type] or in_table[name]
            end
        end
    end
until not has_grown

-- The inner block stands in for the function, as the target of the body's outermost branches.
---@param f WatFunction
local function write_throwing(f)
    local result = f.head:match("%(result (%w+)%)")
    local first = f.lines[1]:find("^%s*%(local ") and 2 or 1
    f.lines[#f.lines] = f.lines[#f.lines]:sub(1, -2)
    print(f.head, first == 2 and f.lines[1] or "", "block $unwind block", result and "(result " .. result .. ")" or "")
    for i = first, #f.lines do
        local line = f.lines[i]
        print(line)
        if may_throw(line) then
            print("global.get $thrown br_if $unwind")
        end
    end
    print("end return end", result and result .. ".const 0" or "", ")")
end

for i, item in ipairs(items) do
    if type(item) == "string" then
        print(item)
        -- Last, so that the stack pointer stays global 0, and the exported ones keep their numbers.
        if item:find("^  %(global ") and not items[i + 1]:find("^  %(global ") then
            print("  (global $thrown (mut i32) (i32.const 0))")
        end
    elseif BODIES[item.name] then
        print(item.head, BODIES[item.name], ")")
    elseif throws[item.name] then
        write_throwing(item)
    else
        print(item.head)
        print(table.concat(item.lines, "\n"))
    end
end
