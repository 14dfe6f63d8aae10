-- The least that shows a picture.
function cart_draw()
    ct.circle(80, 48, 9)
end
