// tools/player/capture/clip.h: a GIF of what has just happened. It is made in the background by a
// second console, which plays a copy of the latest history again, so the game itself goes on.
#ifndef TOOLS_PLAYER_CAPTURE_CLIP_H
#define TOOLS_PLAYER_CAPTURE_CLIP_H

#include "kernel/history/rewind.h"
#include "tools/os/thread.h"
#include "tools/player/capture/pictures.h"

enum { CLIP_SECONDS = 10 };

typedef enum { CLIP_NONE, CLIP_WANTED, CLIP_MADE } ClipStage;

// Zeroed, it can make none.
typedef struct {
    Background background;
    _Atomic ClipStage stage;
    PictureName name;

    // The background's while a clip is wanted.
    Arena block;
    const Cart *cart;
    const VmEngine *engine;
    int viewer;
    Excerpt excerpt;
    Error outcome;
} Clipper;

bool clipper_start(Clipper *clipper, Error *err);

// The console's cart must stay as it is until the clip is over.
bool clipper_begin(Clipper *clipper, const Console *console, const Rewind *history, Error *err);

// True once for each clip, when it has been written or has failed. The error is ERR_NONE if it has
// been written.
bool clipper_is_over(Clipper *clipper, bool waits, Error *err);

#endif
