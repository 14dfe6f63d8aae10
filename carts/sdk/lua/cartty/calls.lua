-- Small forms that differ from their C calls, and what C asks of Lua for its objects.
local ct, native, kit = ...
local expect = kit.expect

--- `menu:tick()` is `ct.menu_tick(menu)`.
---@param key any
---@param kind string
---@return function?
function kit.method(key, kind)
    return rawget(ct, kind .. "_" .. tostring(key))
end

--- Stands for a list or a struct within an object, so that `menu.items[2] = "Quit"` has its effect.
---@param key string
---@param object userdata
---@param copy table
---@return table
function kit.write_through(key, object, copy)
    return setmetatable({}, {
        fields = copy,
        __index = copy,
        __len = function() return #copy end,
        __pairs = function() return next, copy end,
        __newindex = function(_, inner, value)
            copy[inner] = value
            object[key] = copy
        end,
    })
end

--- Returns `value`, limited to the range from `low` to `high`.
---@param value number
---@param low number
---@param high number
---@return number
function ct.clamp(value, low, high)
    if expect(value, "number", "clamp value") < expect(low, "number", "clamp low") then
        return low
    end
    return value > expect(high, "number", "clamp high") and high or value
end

--- Interpolates linearly: returns `from` when `fraction` is 0, and `to` when it is 1.
---@param from number
---@param to number
---@param fraction number
---@return number
function ct.lerp(from, to, fraction)
    expect(from, "number", "lerp from")
    return from + (expect(to, "number", "lerp to") - from) * expect(fraction, "number", "lerp fraction")
end

--- Returns `value` moved toward `target` by at most `step`.
---@param value number
---@param target number
---@param step number
---@return number
function ct.approach(value, target, step)
    expect(value, "number", "approach value")
    expect(step, "number", "approach step")
    return math.max(value - step, math.min(expect(target, "number", "approach target"), value + step))
end

--- Returns the length of a tick in seconds.
---@return number
function ct.dt()
    return 1 / ct.tick_rate()
end

--- Returns the text marked so that it is drawn in that colour: `"the " .. ct.ink(ct.RED, "red") .. " key"`.
--- In C: CT_INK CT_INK_END
---@param colour integer
---@param text any
---@return string
function ct.ink(colour, text)
    return ("\v[%d]%s\v[]"):format(expect(colour, "number", "ink colour") // 1, text or expect(text, "string", "ink text"))
end

--- Puts a list in a random order, and returns it.
---@param list any[]
---@return any[] list
function ct.shuffle(list)
    for i = #expect(list, "table", "shuffle list"), 2, -1 do
        local other = ct.random_int(1, i)
        list[i], list[other] = list[other], list[i]
    end
    return list
end

--- Returns how many entities have all of those fields or components.
--- In C: ct_component_count ct_all_count
---@param ... string
---@return integer
function ct.count(...)
    local count = 0
    for _ in ct.each(...) do
        count = count + 1
    end
    return count
end

--- Loops over a map's objects of one type, or over all of them.
--- In C: CT_EACH_OBJECT
---@param map CtAsset
---@param type? string
---@return fun(): CtObject iterator
function ct.each_object(map, type)
    local index = -1
    if math.type(map) ~= "integer" then
        native.refuse(map, "each_object map", "an asset's constant")
    end
    return function()
        local object
        repeat
            index = index + 1
            object = ct.map_object(map, index)
        until not object or not type or object.type == type
        return object
    end
end

--- Returns the position of an object's centre.
---@param object CtObject
---@return number x
---@return number y
function ct.object_middle(object)
    local o = expect(object, "table", "object_middle object")
    return native.object_middle { x = o.x, y = o.y, w = o.w, h = o.h, degrees = o.degrees }
end

--- Returns a property that was set in the map editor as a number, or `otherwise` if there is none.
--- `true` is 1.
--- In C: ct_map_property ct_map_find_property
---@param map CtAsset
---@param owner integer
---@param index integer
---@param name string
---@param otherwise? any
---@return any number
function ct.property(map, owner, index, name, otherwise)
    local property = native.map_find_property(map, owner, index, name)
    if property < 0 then
        return otherwise
    end
    local number, text = native.read_property(map, property)
    return tonumber(text) or math.tointeger(number) or number
end

--- Returns a property as a string, or `otherwise` if there is none.
---@param map CtAsset
---@param owner integer
---@param index integer
---@param name string
---@param otherwise? any
---@return any text
function ct.property_text(map, owner, index, name, otherwise)
    local property = native.map_find_property(map, owner, index, name)
    return property >= 0 and select(2, native.read_property(map, property)) or otherwise
end

--- Moves a box by dx, dy, sliding along solid tiles. Returns its new corner, and the ct.HIT_ bits of
--- the sides on which it was stopped.
---@param map CtAsset
---@param x number
---@param y number
---@param w number
---@param h number
---@param dx number
---@param dy number
---@param options? integer By default, 0.
---@return number x
---@return number y
---@return integer hits
function ct.move_and_slide(map, x, y, w, h, dx, dy, options)
    local hits, new_x, new_y = native.move_and_slide(map, x, y, w, h, dx, dy, options)
    return new_x, new_y, hits
end

--- In the tick in which the dialogue has taken an answer and closed, returns that answer's number,
--- counted from 1. Otherwise returns nil.
---@param dialogue CtDialogue
---@return integer? answer
function ct.dialogue_answer(dialogue)
    local answer = native.dialogue_answer(dialogue)
    return answer >= 0 and answer + 1 or nil
end

--- Replaces the cart's save with a table of strings, numbers, booleans and such tables. Returns false
--- only if that takes over 64 KiB, which also gives a warning.
--- In C: ct_save_fields
---@param data table
---@return boolean
function ct.save(data)
    local is_saved = native.save_bytes(kit.use("saves").write(expect(data, "table", "save data")))
    if not is_saved then
        ct.warn("ct.save was given over 64 KiB, so the earlier save stays. Save less, or pack it with string.pack.")
    end
    return is_saved
end

--- Returns a copy of the table that was last saved, or nil.
--- In C: ct_load_fields
---@return table? data
function ct.load()
    return kit.use("saves").read(native.load_bytes())
end
