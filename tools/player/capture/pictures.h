// tools/player/capture/pictures.h: a game's picture as a PNG, and its ticks as a GIF. Both render
// the display list themselves, so they are the same on every backend, and with none.
#ifndef TOOLS_PLAYER_CAPTURE_PICTURES_H
#define TOOLS_PLAYER_CAPTURE_PICTURES_H

#include "gfx/gif.h"
#include "gfx/render.h"
#include "kernel/console/console.h"
#include "tools/os/new_file.h"

// The arena only lends room.
bool screenshot_write(const char *path, const Console *console, int scale, Arena *arena,
                      Error *err);

// It must not move while it is open. Zeroed, it takes nothing.
typedef struct {
    bool is_open;
    NewFile file;
    bool has_ended;
    Settings settings;
    Renderer renderer;
    Gif gif;
} GifRecorder;

bool gif_recorder_open(GifRecorder *recorder, const char *path, const Cart *cart, int scale,
                       Arena *arena, Error *err);
void gif_recorder_add_tick(GifRecorder *recorder, const Console *console);
bool gif_recorder_finish(GifRecorder *recorder, Error *err);

// True if it takes no more ticks, since a new build has another screen or tick rate.
bool gif_recorder_end_for(GifRecorder *recorder, const Cart *next);

// The console's keys write to the current folder under a new name, at a size that suits sharing.
typedef struct {
    char text[CART_MAX_ID_BYTES + 32];
} PictureName;

PictureName picture_new_name(const Cart *cart, const char *extension);
int picture_scale_for_sharing(const Cart *cart);

#endif
