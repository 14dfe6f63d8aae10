-- What everybody says. Each function is a conversation; see talk.lua.

local colours = require "colours"
local progress = require "progress"
local scenes = require "scenes"
local talk = require "talk"
local world = require "world"

local say, ask = talk.say, talk.ask
local GRANNY, HARE, OWL, FROST, BEAR = "Granny Brock", "Sorrel", "Owl", "Old Frost", "The Great Bear"

local story = {}

---@param deed string
---@param text string
local function reward(deed, text)
    progress.note(deed)
    ct.play(SND_FIND)
    world.sparkle(world.hero.x, world.hero.y - 6, colours.WHITE, colours.GOLD)
    say(nil, text)
end

function story.opening()
    ct.wait(1.2)
    say("Tansy", "The first of May, and still it snows. *Granny Brock* will know why.")
    progress.note "woke"
end

function story.sign()
    say(nil, world.room.sign)
end

function story.door()
    say(nil, "A voice inside says, \"Is it spring? No? Then nobody is home.\"")
end

function story.snowman()
    say(nil, "He is the only one in Burrowdale who hopes that you fail.")
end

function story.badger()
    if progress.has "bell" then
        say(GRANNY, "North, dear, through the woods. And pick any *snowdrops* that you see.")
        return
    end
    say(GRANNY, "Spring comes when the *Great Bear* wakes, and this year she has overslept.")
    while ask(GRANNY, "Somebody must climb the mountain and rouse her.", "I'll go!", "Why me?") == 2 do
        say(GRANNY, "I am ninety, and the snowman has no legs.")
    end
    reward("bell", ("You have the *Morning Bell*!\nPress *%s* to ring it."):format(ct.button_name(0, ct.A)))
    say(GRANNY, "No ice can stand its voice. Try it on the road to the north.")
end

function story.hare()
    if progress.has "cocoa" then
        say(HARE, "Two warm paws! I shall never throw anything again.")
    elseif progress.has "mitten" then
        say(HARE, "My mitten! Here, have my cocoa. I have hardly licked it.")
        world.hero.hearts = world.hero.hearts + 1
        reward("cocoa", "It warms you right through.\nYou have *one more heart*!")
    else
        say(HARE, "I threw a snowball over the *pond*, and my mitten went with it.")
    end
end

function story.mitten()
    reward("mitten", "A small red *mitten*. Somebody in the village has a cold paw.")
end

function story.owl()
    if progress.has "gate of woods" then
        say(OWL, "In you go. Mind the draught.")
        return
    end
    say(OWL, "Whoo goes there? This gate opens for the wise, so here is a riddle.")
    local riddle = "I grow with my root in the air, and I weep when the sun is kind."
    if ask(OWL, riddle, "A carrot", "An icicle", "A bat") ~= 2 then
        say(OWL, "Hoo, no. Look under the eaves, and ask me again.")
    elseif ask(OWL, "Just so. But there is *no way back* until spring. Are you ready?", "Open up", "Not yet") == 1 then
        progress.note "gate of woods"
    end
end

function story.frost_threatens()
    say(FROST, "Hush that bell! While the Bear sleeps, the whole world is mine.")
    if ask(FROST, "Go home, cub, and I will make you a lovely snow day.", "Never!", "I've had 180") == 2 then
        say(FROST, "Ingrate! Every flake was different!")
    end
    say("Tansy", "He keeps well away from those *four crystals*. What if they all sang?")
    progress.note "met frost"
end

function story.frost_yields()
    say(FROST, "Enough! I am dripping. It is only that nobody is ever glad to see me.")
    if ask("Tansy", "He does look rather small now.", "Come next winter", "Good riddance") == 1 then
        progress.note "kind to frost"
        say(FROST, "An invitation? For me? Then I shall bring my very best snow.")
    else
        say(FROST, "Hmph. See if I ever freeze your pond again.")
    end
end

---@param bear CtEntity
function story.bear(bear)
    ct.wait(0.5)
    if bear.rings < 3 then
        say(BEAR, bear.rings == 1 and "Zzz... honey... zzz..." or "Mmf. Five more weeks.")
        return
    end
    ct.play(SND_ROAR)
    ct.animate(bear, "awake")
    world.shake(3)
    ct.wait(1)
    if ask(BEAR, "WHO RINGS? And what is the time?", "It's May!", "Breakfast time") == 1 then
        say(BEAR, "May? Oh, my buds and blossoms! Climb on my back, little fox.")
    else
        say(BEAR, "The best time there is. Climb on, little fox. We shall need flowers, for bees, for honey.")
    end
    world.is_leaving = true
    ct.scene_fade(scenes.ending, colours.WHITE, 2)
end

return story
