// tools/player/capture.h: pictures of a run: --shot, --gif, and the keys for a screenshot and a
// clip.
#ifndef TOOLS_PLAYER_CAPTURE_H
#define TOOLS_PLAYER_CAPTURE_H

#include "gfx/gif.h"
#include "gfx/render.h"
#include "kernel/travel/rewind.h"
#include "tools/player/child.h"
#include "tools/player/files.h"

enum { CLIP_SECONDS = 10 };

bool capture_png(const char *path, const Console *console, int scale, Arena *arena, Error *err);

// A GIF with a picture for each tick. It must not move while it is open. Zeroed, it takes nothing.
typedef struct {
    bool is_open;
    NewFile file;
    bool has_ended;
    Settings settings;
    Renderer renderer;
    Gif gif;
} Film;

bool film_open(Film *film, const char *path, const Cart *cart, int scale, Arena *arena, Error *err);
void film_add_tick(Film *film, const Console *console);
bool film_finish(Film *film, Error *err);

// True if it takes no more ticks, since a new build has another screen or tick rate.
bool film_end_for(Film *film, const Cart *next);

// The keys write to the current folder, under a new name, at a size that suits sharing. Zeroed, no
// clip is being made.
typedef struct {
    char name[CART_MAX_ID_BYTES + 32];
    char clip_name[CART_MAX_ID_BYTES + 32];
    Child clipper;
    Error outcome; // Of its work.
} Camera;

bool camera_shoot(Camera *camera, const Console *console, Arena *arena, Error *err);

// The last CLIP_SECONDS are played again in a child process, so the game goes on undisturbed.
bool camera_begin_clip(Camera *camera, Console *console, const Rewind *rewind, Arena *arena,
                       Error *err);

// True, once, when the clip has been written or has failed, which `err` tells apart.
bool camera_clip_is_over(Camera *camera, bool waits, Error *err);

#endif
