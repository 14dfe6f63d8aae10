#include "tools/web/controls.h"

void web_name_key(WebPlayer *web, int key, int cap) {
    if (key > ' ' && key <= '~') {
        web_queue(web)->keycaps[key] = cap > ' ' && cap <= '~' ? (uint8_t)cap : 0;
    }
}

void web_plug_pad(WebPlayer *web, int player, int vendor, bool is_standard) {
    input_plug_pad(web_queue(web), player,
                   is_standard ? pad_make_of_vendor(vendor) : PAD_OF_NUMBERS);
}
