-- The scenes lead to each other in a ring, so they are declared here, and the other files of this folder fill them in.

---@type table<string, CtScene>
return { title = {}, lobby = {}, round = {}, standings = {}, podium = {} }
