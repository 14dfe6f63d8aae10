-- Every kind of thing, by the type that its objects have in a map.

local kinds = {} ---@type table<string, Kind>

for _, group in ipairs { "scenery", "puzzles", "foes", "frost" } do
    for name, kind in pairs((require("things." .. group))) do
        kinds[name] = kind
    end
end

return kinds
