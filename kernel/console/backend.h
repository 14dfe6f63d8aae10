// kernel/console/backend.h: the one seam between the console and whatever shows it.
#ifndef KERNEL_CONSOLE_BACKEND_H
#define KERNEL_CONSOLE_BACKEND_H

#include "kernel/console/panel.h"
#include "kernel/draw/list.h"
#include "kernel/input/input.h"

// Zero fields mean defaults.
typedef struct {
    const Cart *cart;
    Arena *arena;        // For the backend's buffers.
    const void *options; // Of a type that the backend names.
} BackendDesc;

typedef struct DeskInput DeskInput;

// What a backend tells the loop.
typedef struct {
    InputQueue input;
    uint32_t frame_rate; // Set by `open`. Zero: no frames unless the user asks for them.
    bool vsync;          // `present` waits for the display.
    bool quit;
    bool dropped; // With `quit`: the player did not ask for that, but was cut off.
    bool redraw;  // The picture was lost, changed its size or is unfinished. The loop clears this.
    bool unseen;  // The game cannot be seen, so it pauses.
    bool hides_cursor; // Set by the loop, from the cart.
    bool congested;    // A frame now would only queue behind others.
    DeskInput *desk;   // NULL but in the workbench: see desk.h.
    bool has_typist;   // Set by the owner: a tool of its own takes the keys, as text.
    Error news; // Of a device, for the player, unless its message is empty. The owner clears that.
} Inbox;

typedef struct {
    const DrawList *list;
    int32_t alpha;       // From 0, the tick before, to ALPHA_ONE, the newest.
    const char *notice;  // The console's own printable lines, shown over the game; or NULL.
    const char *caption; // The same, but at the bottom, and out of the way.
    const Panel *panel;  // Beneath both of those; or NULL.
} Frame;

typedef struct {
    const char *name;

    // Returns the `self` of the other calls. On failure returns NULL, and leaves nothing to close.
    void *(*open)(const BackendDesc *desc, Inbox *inbox, Error *err);

    // Gathers input, waiting for some no longer than `wait_ns`.
    void (*poll)(void *self, Inbox *inbox, int64_t wait_ns);

    // Borrows the frame until it returns.
    bool (*present)(void *self, const Frame *frame, Error *err);

    // Undoes every change made to the terminal or display.
    void (*close)(void *self);
} Backend;

#endif
