-- What the carts beside this share. Each prints "ok" when all of its checks have held.
local check = {}

function check.same(got, wanted)
    if got ~= wanted then
        error(("got %s, and wanted %s"):format(got, wanted), 2)
    end
end

function check.near(got, wanted)
    if math.abs(got - wanted) > 0.01 then
        error(("got %s, and wanted about %s"):format(got, wanted), 2)
    end
end

function check.fails(part, call, ...)
    local is_fine, message = pcall(call, ...)
    if is_fine or not tostring(message):find(part, 1, true) then
        error(("wanted an error with '%s', and got %s"):format(part, is_fine and "none" or message), 2)
    end
end

-- Runs the steps as a task, so that they can wait. A pushed scene would pause one of ct.task's.
function check.run(steps)
    local resume = coroutine.wrap(function()
        steps()
        print("ok")
        ct.quit()
    end)
    function cart_tick()
        resume()
    end
end

return check
