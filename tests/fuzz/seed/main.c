// A small cart that uses every kind of asset, for the fuzzers to start from.
#include <cartty.h>

#include "assets.h"

void cart_tick(void) {
    static uint8_t bytes[16];
    CtEvent event;
    ct_read(DAT_NOTE, 1, bytes, sizeof bytes);
    ct_smooth(bytes, (float)ct_ticks(), 3);
    ct_map(MAP_ROOM, -1, 2);
    ct_map(MAP_YARD, 0, -1);
    ct_remap(1, 2);
    ct_sprite(SPR_TILES, (int)ct_ticks(), 5, 5, CT_FLIP_X);
    ct_sprite(SPR_SIGN, 0, 2, 1, CT_FLIP_X);
    ct_sprite_scaled(SPR_TILES, 1, 0, 0, 9, 9, 0);
    ct_triangle(0, 0, 9, 3, 2, 8, ct_tile(MAP_ROOM, 0, 0));
    ct_font(FNT_TINY);
    ct_print((const char *)bytes, 9, 0, 0, CT_WHITE, CT_ALIGN_CENTRE, 5);
    ct_pixels(bytes, 4, 4, 1, 1);
    ct_play(SND_CLICK);
    ct_music(SND_ZAP);
    while (ct_next_event(&event)) {
        ct_circle(3, 3, 9.0F / (float)event.x, 9 / (1 - (int)ct_ticks()));
    }
}
