-- Play this with `cartty run . --watch`, and change it while it runs.
-- Each file in assets/ has a constant, such as SPR_FACE.

-- The game goes on when the code changes, so the face stays where it is.
local face = { x = 80, y = 48 }

function cart_tick()
    face.x = face.x + ct.input_x(0)
    face.y = face.y + ct.input_y(0)
    if ct.pressed(0, ct.A) then
        ct.play(SND_BEEP)
    end
end

function cart_draw()
    ct.clear(ct.NAVY)
    ct.text(4, 4, ct.WHITE, "%s move, %s beeps", ct.directions_name(0), ct.button_name(0, ct.A))
    ct.smooth(face, face.x, face.y)
    ct.sprite(SPR_FACE, 0, face.x - 4, face.y - 4)
end
