#include "hud.h"

#include "districts.h"
#include "hero.h"
#include "lamps.h"
#include "progress.h"

enum { ICON_HEART, ICON_NO_HEART, ICON_LAMP, ICON_NO_LAMP };

void hud_card(int y, int w, int h) {
    int x = (SCREEN_W - w) / 2;
    ct_rect(x + 1, y, w - 2, h, INK);
    ct_rect(x, y + 1, w, h - 2, INK);
    ct_rect_outline(x + 1, y + 1, w - 2, h - 2, WOOD);
}

void hud_line(int y, int colour, const char *text) {
    ct_text_aligned(SCREEN_W / 2.0F, y, CT_ALIGN_CENTRE, colour, "%s", text);
}

// It slides in from the top and out again, while play goes on.
static void draw_banner(const District *district) {
    float shown = fminf(scene_seconds() * 4, (2.7F - scene_seconds()) * 4);
    if (shown > 0) {
        int y = (int)ct_lerp(-26, 0, fminf(shown, 1));
        hud_card(y, SCREEN_W, 25);
        ct_font(CT_FONT_LARGE);
        hud_line(y + 5, GOLD, district->name);
        ct_font(CT_FONT_SMALL);
        hud_line(y + 16, MIST, district->hint);
    }
}

void hud_draw(void) {
    ct_layer(LAYER_HUD);
    for (int i = 0; i < HEARTS; i++) {
        ct_sprite(SPR_ICONS, i < hero.hearts ? ICON_HEART : ICON_NO_HEART, 2 + i * 8, 1, 0);
    }
    int lamps = ct_count(Lamp);
    int lit = lamps_lit();
    for (int i = 0; i < lamps; i++) {
        ct_sprite(SPR_ICONS, i < lit ? ICON_LAMP : ICON_NO_LAMP,
                  SCREEN_W / 2.0F + i * 8 - lamps * 4, 1, 0);
    }
    ct_rect(SCREEN_W - 24, 1, 22, 9, INK);
    ct_sprite(SPR_FIREFLY, 0, SCREEN_W - 23, 1, 0);
    ct_text_aligned(SCREEN_W - 4, 3, CT_ALIGN_RIGHT, LIME, "%d", visit.fireflies);
    draw_banner(&DISTRICTS[visit.district]);
}
