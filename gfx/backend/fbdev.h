// gfx/backend/fbdev.h: Linux's framebuffer, with keyboards and gamepads through evdev. The device
// is the one that FRAMEBUFFER names, or /dev/fb0.
#ifndef GFX_BACKEND_FBDEV_H
#define GFX_BACKEND_FBDEV_H

#include "kernel/console/desk.h"

// The BackendDesc's options.
typedef struct {
    int scale; // The most; zero for as large as fits.
    int turns; // Quarters, clockwise.
} FbdevOptions;

extern const Backend FBDEV_BACKEND;
extern const DeskBackend FBDEV_DESK;

// Whether this process was started on one of the kernel's own consoles.
bool fbdev_is_on_console(void);

#endif
