// tools/web/controls.h: what the scripts for keys, pads and sound call, in an exported page and in
// the workbench alike. Each of those two programs has its own WebPlayer.
#ifndef TOOLS_WEB_CONTROLS_H
#define TOOLS_WEB_CONTROLS_H

#include "kernel/input/input.h"

typedef struct WebPlayer WebPlayer;

#pragma GCC visibility push(default)

// These are each program's. The script calls the functions of kernel/input/input.h on the queue.
InputQueue *web_queue(WebPlayer *web);
bool web_hides_cursor(WebPlayer *web);
uint32_t web_ticks(WebPlayer *web);
const char *web_engine(WebPlayer *web);

// Mixes WEB_SOUND_FRAMES more of stereo sound, at MIXER_RATE.
enum { WEB_SOUND_FRAMES = 512 };
const int16_t *web_mix(WebPlayer *web);

// These two decide what the cart calls its buttons. `cap` is the character on that key.
void web_name_key(WebPlayer *web, int key, int cap);
void web_plug_pad(WebPlayer *web, int player, int vendor, bool is_standard);

#pragma GCC visibility pop

#endif
