-- The rooms. A map says where things are and where its exits lead, and this says the rest.

local colours = require "colours"

---@class Room
---@field key string Its key in this table, by which maps and the save know it.
---@field name string
---@field map CtAsset
---@field music? CtAsset
---@field darkness number
---@field gloom? integer The colour of its darkness, if not that of night.
---@field is_outdoors? boolean
---@field refreezes? boolean A fall into its water starts it again.
---@field sign? string What its signpost says.
---@field goal? fun(room: Room): boolean Its gate opens when this is true.

---@return boolean
local function plates_are_pressed()
    for plate in ct.each "is_plate" do
        if not plate:is_pressed() then
            return false
        end
    end
    return true
end

---@return boolean
local function chimes_sing()
    return ct.count "is_silent" == 0
end

---@param room Room
---@return boolean
local function ice_is_cracked(room)
    local size = ct.map_info(room.map)
    for row = 0, size.rows - 1 do
        for column = 0, size.columns - 1 do
            if ct.tile(room.map, column, row) == string.byte "%" then
                return false
            end
        end
    end
    return true
end

---@type table<string, Room>
local rooms = {
    village = {
        name = "Burrowdale", map = MAP_VILLAGE, music = SND_WINTER, darkness = 0.56, is_outdoors = true,
        sign = "East: the mill pond.\nNorth: the woods and the mountain.",
    },
    pond = {
        name = "The Mill Pond", map = MAP_POND, music = SND_TREK, darkness = 0.42, is_outdoors = true,
        sign = "No stopping on the ice.\n(Not a rule. Just a fact.)",
    },
    woods = {
        name = "Shiver Woods", map = MAP_WOODS, music = SND_TREK, darkness = 0.56, is_outdoors = true,
        sign = "Imps cannot bear a bell. Snowballs have no ears, so keep out of their way.",
    },
    larder = {
        name = "The Larder", map = MAP_LARDER, music = SND_CAVES, darkness = 0.42, goal = plates_are_pressed,
        sign = "Crates go on the red plates. If one gets stuck, the menu restarts the room.",
    },
    rink = {
        name = "The Skating Hall", map = MAP_RINK, music = SND_CAVES, darkness = 0.42, goal = plates_are_pressed,
        sign = "A crate skates no better than a fox. Give it something to run into.",
    },
    hollow = {
        name = "The Hollow Dark", map = MAP_HOLLOW, music = SND_CAVES, darkness = 0.92, goal = chimes_sing,
        gloom = colours.INK,
        sign = "Three crystals sleep in here. Ring beside them, and ring to see your way.",
    },
    river = {
        name = "Black Water", map = MAP_RIVER, music = SND_CAVES, darkness = 0.42,
        goal = function() return true end,
        sign = "The bridge is out.\nCrates float. Foxes do not.",
    },
    choir = {
        name = "The Choir", map = MAP_CHOIR, music = SND_CAVES, darkness = 0.72, goal = chimes_sing,
        sign = "A bell wakes the silent and hushes the singing. All seven must sing.",
    },
    crust = {
        name = "Thin Ice", map = MAP_CRUST, music = SND_CAVES, darkness = 0.42, goal = ice_is_cracked,
        refreezes = true,
        sign = "Crack every pane of the ice. None will bear you twice.",
    },
    throne = { name = "The Cold Throne", map = MAP_THRONE, darkness = 0.56 },
    den = { name = "The Den", map = MAP_DEN, music = SND_WINTER, darkness = 0.72 },
}

for key, room in pairs(rooms) do
    room.key = key
end

return rooms
