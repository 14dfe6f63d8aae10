// gfx/backend/board/evdev.h: the keyboards and pads in /dev/input. With no display server to do it,
// this watches the folder for devices that come and go, and gives each pad to a player.
#ifndef GFX_BACKEND_BOARD_EVDEV_H
#define GFX_BACKEND_BOARD_EVDEV_H

#include "gfx/backend/board/device.h"

enum { EVDEV_MAX_DEVICES = 16 }; // More are ignored.

typedef struct {
    Device devices[EVDEV_MAX_DEVICES];
    struct {
        bool is_taken;
        bool was_taken;
        struct input_id model; // A pad that comes back gets its seat again.
    } seats[INPUT_PLAYERS];
    bool grabs;
    int notices; // From inotify.
    int watch;   // -1 while there is no /dev/input.
    int refused; // The number of a device that we may not read, or -1.
} Evdev;

// With `grabs`, keys reach nobody else, and type as on a US keyboard. Having no device yet is no
// error, but being allowed none of them is.
bool evdev_open(Evdev *evdev, bool grabs, Error *err);

// Waits no longer than `wait_ns`. Without an inbox, events are thrown away.
void evdev_poll(Evdev *evdev, Inbox *inbox, int64_t wait_ns);

void evdev_release_all(Evdev *evdev, Inbox *inbox);
void evdev_close(Evdev *evdev);

#endif
