// tools/workbench/editors/shell/audition.h: plays the sound that is being edited. The mixer reads
// sounds from a cart, on the device's thread, so this keeps a cart of a few places, and writes each
// new sound into the one that was used longest ago.
#ifndef TOOLS_WORKBENCH_EDITORS_SHELL_AUDITION_H
#define TOOLS_WORKBENCH_EDITORS_SHELL_AUDITION_H

#include "tools/player/run/player.h"

enum { AUDITION_PLACES = 8, AUDITION_PLACE_BYTES = 8 * MIB };

// Zeroed, it is closed. It must not move.
typedef struct {
    Log *log;
    bool has_tried;
    AudioDevice device;
    Cart cart;
    uint8_t rows[AUDITION_PLACES][CART_ASSET_ROW_BYTES];
    uint32_t played;
    const char *silence; // Why nothing can be heard, or NULL.

    // The time is kept with no device too, so that a song can be followed.
    bool is_playing;
    bool loops;
    Sound sound;
    uint32_t first_frame;
    int64_t began_ns;
} Audition;

// It opens the device that the player's options call for.
void audition_play(Audition *audition, Player *player, Bytes sound, uint32_t frame, bool loops);
void audition_stop(Audition *audition);
void audition_close(
    Audition *audition); // A card may not take two streams, so the game has it then.

// The frame that is being heard, or -1.
int64_t audition_frame(const Audition *audition);

// Mono samples of the start of a sound, in the packer's heap.
int16_t *sound_render(Bytes sound, uint32_t frames);

#endif
