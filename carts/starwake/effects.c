// Fire, flashes and noise. Nothing here changes how the game goes.
#include <stdio.h>

#include "game.h"

enum { SHOCKWAVE_SPEED = 240 };

CT_COMPONENT_LIMITED(Shockwave, 32, (int, colour), (float, radius));
CT_COMPONENT_LIMITED(Label, 32, (char, text, 8));
CT_STATE(flash, (int, colour), (float, amount));

void effect_sound(CtAsset sound, CtVec at) {
    ct_priority(sound == SND_POWER ? 0 : -1); // The din of battle gives way to all else.
    ct_play_with(sound, 1, ct_clamp((at.x - MIDDLE_X) / WIDTH, -1, 1), 1);
    ct_priority(0);
}

void effect_explosion(CtVec at, float radius) {
    ct_burst(at.x, at.y, .count = radius * radius / 16, .seconds = 0.3F + radius / 50,
             .radius = radius - 4, .speed = radius * 3, .drag = 2, .sprite = SPR_BLAST,
             .layer = LAYER_BLASTS);
    ct_burst(at.x, at.y, .count = radius * 3, .seconds = 0.5F, .speed = 50 + radius * 6, .drag = 2,
             .colours = {CT_WHITE, CT_ORANGE, CT_RED, CT_BROWN}, .layer = LAYER_BLASTS);
    if (radius > 6) {
        ct_camera_shake(radius / 6, radius / 30);
    }
    effect_sound(radius > 8 ? SND_BOOM : SND_POP, at);
}

void effect_shockwave(CtVec at, int colour) {
    CtEntity wave = ct_spawn(at.x, at.y);
    ct_add(wave, Shockwave, .colour = colour);
    ct_add(wave, CtLifetime, .seconds = 0.8F);
}

void effect_label(CtVec at, const char *text) {
    CtEntity entity =
        ct_spawn(ct_clamp(at.x, 14, WIDTH - 14), fmaxf(at.y - 12, TOP + 10), .vy = -10);
    Label *label = ct_add(entity, Label);
    snprintf(label->text, sizeof label->text, "%s", text);
    ct_add(entity, CtLifetime, .seconds = 0.8F);
}

void effect_flash(int colour, float amount) {
    flash.colour = colour;
    flash.amount = amount;
}

void effects_draw(void) {
    ct_layer(LAYER_BLASTS);
    CT_EACH(entity, (Shockwave, wave), (CtBody, body)) {
        wave->radius += SHOCKWAVE_SPEED * ct_dt();
        for (int ring = 0; ring < 6; ring++) {
            ct_dither(1 - ring / 6.0F);
            ct_circle_outline(body->x, body->y, wave->radius - ring,
                              ring ? wave->colour : CT_WHITE);
        }
    }
    ct_dither(1);
    CT_EACH(entity, (Label, label), (CtBody, body)) {
        ct_text_aligned(body->x, body->y, CT_ALIGN_CENTRE, CT_WHITE, "%s", label->text);
    }
    if (flash.amount > 0) {
        ct_fade(flash.colour, flash.amount);
        flash.amount -= 3 * ct_dt();
    }
}
