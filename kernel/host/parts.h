// kernel/host/parts.h: the parts of the console whose time is measured apart. The core reads no
// clock: it only says which part it enters, and whoever listens does the timing.
#ifndef KERNEL_HOST_PARTS_H
#define KERNEL_HOST_PARTS_H

typedef enum {
    PART_CART, // Its code, and host calls but for those of the next.
    PART_COLLISION,
    PART_WORLD,   // Bodies, lifetimes, children, animations and particles, and listing their draws.
    PART_HISTORY, // Snapshots, the journal and hashes.
    PART_SOUND,
    PART_FRAME, // Rendering and presenting.
    PART_COUNT,
    PART_NONE = PART_COUNT,
} Part;

#endif
