-- Conversations. Each is a plain function that runs as a task, so `say` and `ask` can wait for the
-- player, and a whole scene of the story reads from top to bottom.

local colours = require "colours"

local talk = {}

local dialogue = ct.dialogue { speed = 60 }
local task ---@type CtTimer?

--- The fox and her foes stand still while this is true.
---@return boolean
function talk.is_on()
    return task ~= nil and ct.pending(task)
end

---@param conversation function
---@param ... any Its arguments.
function talk.start(conversation, ...)
    task = ct.task(function(...)
        conversation(...)
        ct.wait() -- Or the press that ends it would also ring the bell.
    end, ...)
end

--- Words between asterisks are shown in gold.
---@param speaker string?
---@param text string
---@param ... string The answers to choose from.
---@return integer? answer
function talk.ask(speaker, text, ...)
    dialogue:ask(speaker, (text:gsub("%*(.-)%*", ct.ink(colours.GOLD, "%1"))), ...)
    ct.play(SND_BLIP)
    while dialogue:is_open() do
        ct.wait()
        dialogue:tick()
    end
    return dialogue:answer()
end

---@param speaker string?
---@param text string
function talk.say(speaker, text)
    talk.ask(speaker, text)
end

function talk.draw()
    if talk.is_on() then
        dialogue:draw(colours.PANEL)
    end
end

return talk
