-- 5,000 tables that move and are drawn. In each tick a twentieth of them are replaced, and each makes
-- a short-lived vector.
local COUNT, WIDTH, HEIGHT = 5000, 320, 180

local function vector(x, y)
    return { x = x, y = y }
end

local Mote = {}
Mote.__index = Mote

local function new_mote()
    return setmetatable({
        at = vector(math.random() * WIDTH, math.random() * HEIGHT),
        vx = math.random() * 4 - 2,
        vy = math.random() * 4 - 2,
        frame = math.random(0, 1),
    }, Mote)
end

function Mote:move()
    local at = vector(self.at.x + self.vx, self.at.y + self.vy)
    if at.x < 0 or at.x > WIDTH then
        self.vx = -self.vx
    end
    if at.y < 0 or at.y > HEIGHT then
        self.vy = -self.vy
    end
    self.at.x, self.at.y = at.x, at.y
end

local motes = {}
for i = 1, COUNT do
    motes[i] = new_mote()
end

function cart_tick()
    for _ = 1, COUNT // 20 do
        motes[math.random(COUNT)] = new_mote()
    end
    for _, mote in ipairs(motes) do
        mote:move()
    end
end

function cart_draw()
    for _, mote in ipairs(motes) do
        ct.sprite(SPR_MOTE, mote.frame, mote.at.x, mote.at.y)
    end
end
