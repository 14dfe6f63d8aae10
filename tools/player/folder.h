// tools/player/folder.h: where one cart's save, high scores and states are kept.
#ifndef TOOLS_PLAYER_FOLDER_H
#define TOOLS_PLAYER_FOLDER_H

#include <limits.h>

#include "kernel/cart/cart.h"

typedef struct {
    char text[PATH_MAX];
} Path;

// Zeroed, there is none: it holds nothing, and cannot be made.
typedef struct {
    Path path;
} Folder;

// $XDG_DATA_HOME/cartty/ID. Removes what killed players left half written there, which uses the
// heap: call it before the first frame.
void folder_find(Folder *folder, const Cart *cart);

// Goes on to guests/NAME within it, where any byte that could mean something in a path is spelt
// out.
enum { FOLDER_MAX_GUEST_BYTES = 64 };
void folder_enter_guest(Folder *folder, const char *guest);

// Harmless when it exists.
bool folder_make(const Folder *folder, Error *err);

Path folder_file(const Folder *folder, const char *name);

// False when the file is not there. `age_seconds` may be NULL.
bool folder_has(const Folder *folder, const char *name, int64_t *age_seconds);

#endif
