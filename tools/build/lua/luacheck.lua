-- The settings of luacheck, for `make lint`.
-- luacheck: allow defined top, ignore 131, globals files
std = "lua54"
max_line_length = 130
color = false

local api = {}
for line in io.lines(os.getenv("LUA_API")) do
    api[#api + 1] = line:match("^%a+\tct%.([%w_]+)")
end

local game = {
    globals = { "cart_init", "cart_tick", "cart_draw", "cart_stop" },
    read_globals = { ct = { fields = api }, math = { fields = { "pow" } } },
    ignore = { "113/SPR_.*", "113/MAP_.*", "113/SND_.*", "113/FNT_.*", "113/DAT_.*" },
}
files["carts"], files["tests"] = game, game
