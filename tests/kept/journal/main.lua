-- A turns a page and saves. A task and an entity are under way in every state.
local entry = require "lib.entry"
local page, blots = 0, 0

function cart_init()
    local saved = ct.load()
    print(entry.spell(saved))
    page = saved and saved.page or 0
    ct.animate(ct.spawn(4, 6, { sprite = SPR_QUILL, vx = 4 }), "blink")
    ct.task(function()
        while true do
            ct.wait(0.25)
            blots = blots + math.random(9)
            print("blots", blots)
        end
    end)
end

function cart_tick()
    if ct.pressed(0, ct.A) then
        page = page + 1
        ct.save(entry.of(page))
    end
end

function cart_draw()
    ct.text(1, 1, ct.WHITE, "page %d. blots %d", page, blots)
    ct.sprite(SPR_QUILL, 0, 30, 3, ct.FLIP_X)
end
