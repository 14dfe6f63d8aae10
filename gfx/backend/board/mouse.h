// gfx/backend/board/mouse.h: all of a board's mice as one, for a desk. Games there have none.
#ifndef GFX_BACKEND_BOARD_MOUSE_H
#define GFX_BACKEND_BOARD_MOUSE_H

#include "kernel/console/desk.h"

// Zeroed, it is closed.
typedef struct {
    bool is_open;
    int fd;
    Point at;
    uint8_t buttons;
} Mouse;

void mouse_open(Mouse *mouse); // It stays closed where there is none to read.
void mouse_close(Mouse *mouse);

// Never waits. It stays within `room`. With `input` NULL, what has come is dropped.
void mouse_read(Mouse *mouse, Point room, DeskInput *input);

#endif
