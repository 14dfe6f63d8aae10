-- All that outlasts a run: the journey so far, and the options.

---@class Journey
---@field room string The key in rooms.lua of the room that she is in.
---@field from? string The room that she came from.
---@field done table<string, boolean> Deeds, such as "bell" or "snowdrop in pond".
---@field snowdrops integer
---@field ticks integer

local progress = {
    SNOWDROPS = 6,
    journey = nil, ---@type Journey?
    options = { music = 0.7, effects = 1, shakes = true, snows = true },
}

function progress.apply_options()
    ct.volumes(progress.options.music, progress.options.effects)
end

function progress.load()
    local saved = ct.load() or {}
    progress.journey = saved.journey
    -- Key by key, so that an option that is newer than the save keeps its default.
    for name, value in pairs(saved.options or {}) do
        progress.options[name] = value
    end
    progress.apply_options()
end

function progress.save()
    ct.save { journey = progress.journey, options = progress.options }
end

function progress.set_out()
    progress.journey = { room = "village", done = {}, snowdrops = 0, ticks = 0 }
end

---@param deed string
---@return boolean
function progress.has(deed)
    return progress.journey.done[deed] == true
end

---@param deed string
function progress.note(deed)
    progress.journey.done[deed] = true
    progress.save()
end

---@return integer
function progress.most_hearts()
    return progress.has "cocoa" and 4 or 3
end

return progress
