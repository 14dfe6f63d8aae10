-- Timers, tweens and tasks. Each is one of the SDK's timers, and here is what it calls.
local ct, native, kit = ...
local expect = kit.expect

local ONCE, EVERY, TWEEN, TASK = 0, 1, 2, 3

local calls = {} ---@type table<CtTimer, fun(fraction: number)>
local room = 64 -- Until those that have ended are next swept out.

---@param timer CtTimer
---@param fraction number
function kit.timer(timer, fraction)
    local call = calls[timer]
    calls[timer] = ct.pending(timer) and call or nil
    call(fraction)
end

---@param manner integer
---@param seconds number
---@param entity? CtEntity
---@param call fun(fraction: number)
---@return CtTimer
local function start(manner, seconds, entity, call)
    room = room - 1
    if room < 0 then
        room = 64
        for timer in pairs(calls) do
            calls[timer] = ct.pending(timer) and calls[timer] or nil
            room = room + (calls[timer] and 1 or 0)
        end
    end
    local timer = native.start_timer(manner, seconds, entity)
    calls[timer] = call
    return timer
end

---@param name string
---@param entity any
---@return CtEntity
local function expect_entity(name, entity)
    return entity ~= nil and native.owner_of(entity) == entity and entity
        or native.refuse(entity, name .. " entity", "an entity")
end

---@param name string
---@param manner integer
---@param entity? CtEntity
---@param seconds number
---@param call function
---@return CtTimer
local function start_call(name, manner, entity, seconds, call)
    expect(seconds, "number", name .. " seconds")
    expect(call, "function", name .. " call")
    return start(manner, seconds, entity, entity and function() call(entity) end or function() call() end)
end

--- Calls a function once, after a delay.
---@param seconds number
---@param call fun()
---@return CtTimer timer
function ct.after(seconds, call)
    return start_call("after", ONCE, nil, seconds, call)
end

--- Calls a function repeatedly.
---@param seconds number
---@param call fun()
---@return CtTimer timer
function ct.every(seconds, call)
    return start_call("every", EVERY, nil, seconds, call)
end

--- Calls a function with the entity once, after a delay, unless the entity is destroyed first.
---@param entity CtEntity
---@param seconds number
---@param call fun(entity: CtEntity)
---@return CtTimer timer
function ct.entity_after(entity, seconds, call)
    return start_call("entity_after", ONCE, expect_entity("entity_after", entity), seconds, call)
end

--- Calls a function with the entity repeatedly, until the entity is destroyed.
---@param entity CtEntity
---@param seconds number
---@param call fun(entity: CtEntity)
---@return CtTimer timer
function ct.entity_every(entity, seconds, call)
    return start_call("entity_every", EVERY, expect_entity("entity_every", entity), seconds, call)
end

-- For each object and key, the starting values of the tween that last took it.
local newest = setmetatable({}, { __mode = "k" }) ---@type table<any, table<any, table>>

--- Animates numbers of a table, an entity or a component toward those of `to`, in place of any tween
--- that they already have, and then calls `done`: `ct.tween(door.body, {y = 8}, 0.5, ct.EASE_QUAD)`.
---@param object table|userdata
---@param to table<any, number>
---@param seconds number
---@param easing? integer By default, ct.EASE_LINEAR.
---@param done? fun()
---@return CtTimer timer
function ct.tween(object, to, seconds, easing, done)
    expect(object, type(object) == "userdata" and "userdata" or "table", "tween object")
    expect(seconds, "number", "tween seconds")
    easing = expect(easing or ct.EASE_LINEAR, "number", "tween easing")
    expect(done or next, "function", "tween done")
    local from, goal, owners = {}, {}, newest[object] or {}
    newest[object] = owners
    for key, value in pairs(expect(to, "table", "tween to")) do
        goal[key] = expect(value, "number", "tween to." .. tostring(key))
        from[key], owners[key] = expect(object[key], "number", "tween object." .. tostring(key)), from
    end
    local timer
    timer = start(TWEEN, seconds, native.owner_of(object), function(fraction)
        local eased, has_any = ct.ease(easing, fraction), next(from) == nil
        for key, first in pairs(from) do
            if owners[key] == from then
                object[key], has_any = fraction < 1 and first + (goal[key] - first) * eased or goal[key], true
            end
        end
        if not has_any then
            ct.cancel(timer)
        elseif fraction >= 1 and done then
            done()
        end
    end)
    return timer
end

---@param entity? CtEntity
---@param task function
---@return CtTimer
local function start_task(entity, task, ...)
    local thread, timer = coroutine.create(task), nil
    local function resume(...)
        local is_fine, problem = coroutine.resume(thread, ...)
        if not is_fine then
            native.fail_task(thread, problem)
        elseif coroutine.status(thread) == "dead" then
            ct.cancel(timer)
        end
    end
    timer = start(TASK, 0, entity, function() resume() end)
    if timer ~= 0 then
        resume(...)
    end
    return timer
end

--- Starts a task, which is a function that may call ct.wait. It runs at once, with the further
--- arguments, until it first waits. Like a timer, it ends with its scene, and ct.cancel stops it.
---@param task function
---@param ... any
---@return CtTimer timer
function ct.task(task, ...)
    return start_task(nil, expect(task, "function", "task task"), ...)
end

--- Like ct.task, but the task gets the entity first, and ends when that is destroyed.
---@param entity CtEntity
---@param task fun(entity: CtEntity, ...)
---@param ... any
---@return CtTimer timer
function ct.entity_task(entity, task, ...)
    return start_task(expect_entity("entity_task", entity), expect(task, "function", "entity_task task"), entity, ...)
end

--- In a task, waits for that many seconds, or until a function returns true, or else for one tick.
---@param what? number|fun(): any
function ct.wait(what)
    if not coroutine.isyieldable() then
        native.raise("ct.wait needs a task to pause. Call it from a function that ct.task runs.")
    elseif type(what) == "function" then
        while not what() do
            coroutine.yield()
        end
        return
    elseif what ~= nil and type(what) ~= "number" then
        native.refuse(what, "wait what", "a number or a function")
    end
    local ticks = (what or 0) * ct.tick_rate()
    repeat
        coroutine.yield()
        ticks = ticks - 1
    until ticks < 0.5
end
