-- The game's screens. The files beside this one fill them in, so each can go to any other without
-- requiring it.

---@type table<string, CtScene>
return { title = {}, play = {}, pause = {}, options = {}, ending = {} }
