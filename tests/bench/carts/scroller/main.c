// A world that scrolls up and across, with the number of the tick in binary along the top.
#include <cartty.h>

void cart_tick(void) {
    int t = (int)ct_ticks();
    if (t == 0) {
        ct_log("started");
    }
    ct_camera((float)t, (float)t);
    for (int y = t / 16; y <= t / 16 + 6; y++) {
        for (int x = t / 16; x <= t / 16 + 10; x++) {
            uint32_t kind = (uint32_t)(x * 7919 + y * 104729) * 0x9E3779B1U >> 24;
            ct_rect((float)x * 16, (float)y * 16, 16, 16, kind % 3 ? CT_FOREST : CT_NAVY);
            if (kind % 2) {
                ct_circle((float)x * 16 + 8, (float)y * 16 + 8, 5, 4 + (int)kind / 2 % 12);
            }
        }
    }
    ct_layer(1);
    for (int bit = 0; bit < 16; bit++) {
        ct_rect((float)bit * 2, 0, 2, 2, t >> bit & 1 ? CT_WHITE : CT_BLACK);
    }
}
