-- Scenes, systems and hooks: the game's functions that the kit calls at their points in a tick.
local ct, native, kit = ...
local expect = kit.expect

--- One screen of the game. Each function is optional, and is given the scene.
---@class CtScene
---@field [string] any
---@field enter? fun(scene: CtScene)
---@field tick? fun(scene: CtScene) Runs after cart_tick.
---@field draw? fun(scene: CtScene) Runs before cart_draw.
---@field leave? fun(scene: CtScene)
---@field is_overlay? boolean If set, pushing this scene does not pause the world.

--- When a system runs.
---@class CtSystem
---@field group? integer ct.PRE, ct.UPDATE (the default) or ct.POST.
---@field after? string The systems that must run first, separated by spaces or commas.
---@field every? number Seconds between runs.
---@field scene? CtScene If set, it runs only in that scene.
---@field while_paused? boolean If set, it also runs under a pushed scene or ct.pause_world.

local SLOTS = 64 -- As in time.c.

local lent = {} ---@type CtScene[] By slot.
local stack = {} ---@type integer[] The slots of those that have been entered.
local last_slot = 0

---@generic T
---@param list T[]
---@param wanted T
---@return integer?
local function find(list, wanted)
    for i = 1, #list do
        if rawequal(list[i], wanted) then
            return i
        end
    end
end

---@param how string
---@param scene CtScene
local function change(how, scene, ...)
    local slot = find(lent, expect(scene, "table", "scene_" .. how .. " scene"))
    if not slot and not scene.tick and type(scene.update) == "function" then
        ct.warn("the console never calls a scene's `update`. Did you mean `tick`?")
    end
    while not slot do
        last_slot = last_slot % SLOTS + 1
        slot = not find(stack, last_slot) and last_slot or nil
    end
    lent[slot] = scene
    native.change_scene(slot, scene.is_overlay, how, ...)
end

---@param event string
---@param scope integer
---@param top integer
function kit.scene(event, scope, top)
    stack[scope] = event == "enter" and top or stack[scope]
    local scene = lent[stack[scope]]
    if scene[event] then
        scene[event](scene)
    end
    stack[scope] = event ~= "leave" and stack[scope] or nil
end

--- Replaces all scenes with this one, between this tick and the next. It can restart the current one.
---@param scene CtScene
function ct.scene_go(scene)
    change("go", scene)
end

--- Puts a scene on top, which pauses the world and the scenes beneath. It starts drawing on layer 15.
---@param scene CtScene
function ct.scene_push(scene)
    change("push", scene)
end

--- Fades to a colour, calls ct.scene_go, and fades back.
---@param scene CtScene
---@param colour? integer By default, ct.BLACK.
---@param seconds? number By default, 0.5.
function ct.scene_fade(scene, colour, seconds)
    change("fade", scene, colour or ct.BLACK, seconds or 0.5)
end

--- Returns the top scene, or nil.
---@return CtScene? scene
function ct.scene()
    return lent[stack[#stack]]
end

local systems = {} ---@type table[] In the order in which they were defined.
local sorted ---@type table[]?

local SYSTEM_KEYS = { group = "number", after = "string", every = "number", scene = "table", while_paused = "boolean" }
local HOOK_KEYS = { attach = "function", begin = "function", detach = "function" }

---@param options table
---@param keys table<string, type>
---@param call string
local function check_options(options, keys, call)
    for key, value in pairs(expect(options, "table", call .. " options")) do
        if not keys[key] then
            native.raise(("ct.%s has no option '%s'.%s"):format(call, key, kit.suggestion(tostring(key), keys)))
        end
        expect(value, keys[key], call .. " " .. key)
    end
end

--- Has a function called in every tick, or as `options` say. It replaces the system of that name.
--- In C: CT_SYSTEM
---@param name string
---@param run fun()
---@param options? CtSystem
function ct.system(name, run, options)
    check_options(options or {}, SYSTEM_KEYS, "system")
    local system = systems[expect(name, "string", "system name")] or { name = name, owed = 0 }
    system.run, system.options = expect(run, "function", "system run"), options or {}
    systems[#systems + 1] = not systems[name] and system or nil
    systems[name], sorted = system, nil
    native.watch_systems()
end

---@param system table
---@param placed table<table, boolean> False while it waits for others.
---@param list table[]
local function place(system, placed, list)
    if placed[system] == false then
        native.raise(("systems wait for each other in a cycle, through %s. Take one out of an `after`."):format(system.name))
    elseif not placed[system] then
        placed[system] = false
        for name in (system.options.after or ""):gmatch("[^ ,]+") do
            local first = systems[name]
            if not first or (first.options.group or 0) > (system.options.group or 0) then
                native.raise(("the system %s is to run after %s, %s."):format(system.name, name,
                    first and "which is in a later group" or "and there is no such system"))
            end
            place(first, placed, list)
        end
        placed[system], list[#list + 1] = true, system
    end
end

---@param options CtSystem
---@return boolean
local function is_awake(options)
    local slot = options.scene and find(lent, options.scene)
    return (options.while_paused or not ct.world_paused())
        and (not options.scene or slot ~= nil and native.scene_is_running(slot, options.while_paused))
end

local hooks = {} ---@type table<string, table>
local beginning = {} ---@type {entity: CtEntity, name: string}[]

---@param group integer
function kit.run_systems(group)
    while group == ct.PRE and #beginning > 0 do
        local batch = beginning
        beginning = {}
        for _, new in ipairs(batch) do
            if ct.alive(new.entity) and new.entity[new.name] and hooks[new.name].begin then
                hooks[new.name].begin(new.entity)
            end
        end
    end
    if not sorted then
        local list, placed = {}, {}
        for _, system in ipairs(systems) do
            place(system, placed, list)
        end
        sorted = list
    end
    for _, system in ipairs(sorted) do
        local options = system.options
        if (options.group or ct.UPDATE) == group and is_awake(options) then
            if system.owed < 0.5 then
                system.owed = system.owed + math.max((options.every or 0) * ct.tick_rate(), 1)
                system.run()
            end
            system.owed = system.owed - 1
        end
    end
end

--- Sets functions that are given an entity when a field of that name comes or goes: `attach` at once,
--- `begin` before the next cart_tick, and `detach` in ct.remove, or at the end of the tick in which
--- the entity is destroyed.
--- In C: CT_HOOKS ct_component_notice
---@param name string
---@param functions {attach: function?, begin: function?, detach: function?}
function ct.hooks(name, functions)
    check_options(functions, HOOK_KEYS, "hooks")
    hooks[expect(name, "string", "hooks name")] = functions
    native.watch_hooks()
    native.watch_systems()
end

local attached = setmetatable({}, { __mode = "k" }) ---@type table<CtEntity, table<string, boolean>>

---@param entity CtEntity
---@param name any
function kit.attached(entity, name)
    local hook = hooks[name]
    if hook and ct.alive(entity) then
        attached[entity] = attached[entity] or {}
        attached[entity][name] = rawget(entity, name) ~= nil and "own" or "component"
        beginning[#beginning + 1] = hook.begin and { entity = entity, name = name } or nil
        if hook.attach then
            hook.attach(entity)
        end
    end
end

---@param entity CtEntity
function kit.destroyed(entity)
    for name, hook in pairs(hooks) do
        local how = attached[entity] and attached[entity][name]
        if hook.detach and (rawget(entity, name) or how == "component") then
            hook.detach(entity)
        end
    end
end

--- Takes a field or a component from an entity. It is `entity[name] = nil`, after any `detach` hook.
--- In C: ct_component_remove
---@param entity CtEntity
---@param name string
function ct.remove(entity, name)
    local hook = hooks[expect(name, "string", "remove name")]
    if ct.alive(expect(entity, "table", "remove entity")) and entity[name] then
        if hook and hook.detach then
            hook.detach(entity)
        end
        entity[name], (attached[entity] or {})[name] = nil, nil
    end
end
