// tools/workbench/editors/shell/listener.h: plays the sound that is being edited. The mixer reads
// sounds from a cart, on the device's thread, so this keeps a cart of a few places, and writes each
// new sound into the one that was used longest ago.
#ifndef TOOLS_WORKBENCH_EDITORS_SHELL_LISTENER_H
#define TOOLS_WORKBENCH_EDITORS_SHELL_LISTENER_H

#include "tools/player/run/player.h"

enum { LISTENER_PLACES = 8, LISTENER_PLACE_BYTES = 8 * MIB };

// Zeroed, it is closed. It must not move.
typedef struct {
    Log *log;
    bool has_tried;
    AudioDevice device;
    Cart cart;
    uint8_t rows[LISTENER_PLACES][CART_ASSET_ROW_BYTES];
    uint32_t played;
    const char *silence; // Why nothing can be heard, or NULL.

    // The time is kept with no device too, so that a song can be followed.
    bool is_playing;
    bool loops;
    Sound sound;
    uint32_t first_frame;
    int64_t began_ns;
} Listener;

// It opens the device that the player's options call for.
void listener_play(Listener *listener, Player *player, Bytes sound, uint32_t frame, bool loops);
void listener_stop(Listener *listener);
void listener_close(
    Listener *listener); // A card may not take two streams, so the game has it then.

// The frame that is being heard, or -1.
int64_t listener_frame(const Listener *listener);

// Mono samples of the start of a sound, in the packer's heap.
int16_t *sound_render(Bytes sound, uint32_t frames);

#endif
