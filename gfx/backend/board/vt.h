// gfx/backend/board/vt.h: the kernel's text console, which shares the screen and the keyboard.
// Signals are process-wide, so there is only one.
#ifndef GFX_BACKEND_BOARD_VT_H
#define GFX_BACKEND_BOARD_VT_H

#include "kernel/base/error.h"
#include "kernel/input/input.h"

// The standard descriptor that is such a console, or -1.
int vt_own(void);

// Stops the console from drawing and echoing until vt_leave or a crash. Having none is no error.
// After a failure the console goes on drawing, and vt_leave is still due.
bool vt_enter(Error *err);
void vt_leave(void);

// Passes on what was typed at our own console, in its layout.
void vt_read_text(InputQueue *queue);

typedef enum { VT_STAYED, VT_LEFT, VT_RETURNED } VtSwitch;

// Lets the player go to another console, and come back. Draw nothing in between.
VtSwitch vt_take_switch(void);

// Until it is left, Ctrl-C is a key like any other.
void vt_ignore_interrupt_key(void);

#endif
