-- Actions and contexts. The SDK keeps pointers to both, so each lasts for the whole game, and is
-- found again by its name.
local ct, native, kit = ...
local expect = kit.expect

local actions = {} ---@type table<string, CtAction>
local contexts = {} ---@type table<string, CtContext>

--- Returns the action of that name, which is made if there is none.
--- In C: CT_ACTION
---@param name string
---@param kind? integer By default, ct.BUTTON_ACTION.
---@return CtAction action
function ct.action(name, kind)
    actions[name] = actions[expect(name, "string", "action name")] or native.new_action { name = name }
    actions[name].kind = expect(kind or actions[name].kind, "number", "action kind")
    return actions[name]
end

-- The keys that name a source. With a code here, the key's value is just `true`.
local SOURCES = {
    button = { ct.SOURCE_BUTTON },
    axis = { ct.SOURCE_AXIS },
    key = { ct.SOURCE_KEY },
    mouse_button = { ct.SOURCE_MOUSE_BUTTON },
    left_stick = { ct.SOURCE_STICK, ct.LEFT_STICK_X },
    right_stick = { ct.SOURCE_STICK, ct.RIGHT_STICK_X },
    directions = { ct.SOURCE_DIRECTIONS, 0 },
    mouse = { ct.SOURCE_MOUSE, 0 },
    mouse_motion = { ct.SOURCE_MOUSE_MOTION, 0 },
    mouse_wheel = { ct.SOURCE_MOUSE_WHEEL, 0 },
}

---@param written table
---@return CtBinding
local function binding_of(written)
    local binding, count = {}, 0
    for key, value in pairs(expect(written, "table", "context bindings")) do
        if SOURCES[key] then
            local is_character = type(value) == "string" and utf8.len(value) == 1
            binding.source, count = SOURCES[key][1], count + 1
            binding.code = SOURCES[key][2] or is_character and utf8.codepoint(value) or value
            expect(binding.code, "number", "context " .. key)
        elseif key ~= 1 then
            binding[key] = value
        end
    end
    if count ~= 1 then
        native.raise("each binding of ct.context needs one source, as in {jump, button = ct.A} or {run, directions = true}.")
    end
    return binding
end

--- Returns the context of that name, with these bindings in place of any that it had. A binding is an
--- action, one source and any fields of a CtBinding: `{jump, button = ct.A}`. The sources `button`,
--- `axis`, `key` and `mouse_button` take a code; `directions`, `left_stick`, `right_stick`, `mouse`,
--- `mouse_motion` and `mouse_wheel` take `true`. The list may also have `exclusive = true`.
--- In C: CT_CONTEXT CT_EXCLUSIVE_CONTEXT CT_FROM_BUTTON CT_FROM_AXIS CT_FROM_LEFT_STICK CT_FROM_RIGHT_STICK
--- In C: CT_FROM_DIRECTIONS CT_FROM_KEY CT_FROM_MOUSE_BUTTON CT_FROM_MOUSE CT_FROM_MOUSE_MOTION CT_FROM_MOUSE_WHEEL
---@param name string
---@param bindings table
---@return CtContext context
function ct.context(name, bindings)
    local context = contexts[expect(name, "string", "context name")] or native.new_context { name = name }
    local bound, sources = {}, {}
    for i, written in ipairs(expect(bindings, "table", "context bindings")) do
        sources[i], bound[i] = binding_of(written), written[1] or false
    end
    native.bind(context, bound, sources)
    contexts[name], context.exclusive = context, bindings.exclusive
    return context
end
