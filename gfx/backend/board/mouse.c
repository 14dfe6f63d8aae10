#include "gfx/backend/board/mouse.h"

#include <fcntl.h>
#include <unistd.h>

void mouse_open(Mouse *mouse) {
    mouse->fd = open("/dev/input/mice", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    mouse->is_open = mouse->fd >= 0;
}

void mouse_close(Mouse *mouse) {
    if (mouse->is_open) {
        close(mouse->fd);
    }
}

// The kernel speaks PS/2 here: the buttons, in CtMouseButton's order, then right, then up.
void mouse_read(Mouse *mouse, Point room, DeskInput *input) {
    for (int8_t packet[3]; mouse->is_open && read(mouse->fd, packet, sizeof packet) == 3;) {
        if (!input) {
            continue;
        }
        mouse->at = (Point){clamp_int(mouse->at.x + packet[1], 0, room.x - 1),
                            clamp_int(mouse->at.y - packet[2], 0, room.y - 1)};
        desk_add(input, (DeskEvent){DESK_MOVE, .at = mouse->at});
        for (int button = 0; button < INPUT_MOUSE_BUTTONS; button++) {
            if ((packet[0] ^ mouse->buttons) >> button & 1) {
                desk_add(input, (DeskEvent){packet[0] >> button & 1 ? DESK_PRESS : DESK_RELEASE, 0,
                                            button, mouse->at});
            }
        }
        mouse->buttons = (uint8_t)packet[0];
    }
}
