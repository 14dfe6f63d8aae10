// Xlib is loaded when it is wanted, so that neither the build nor the player needs it.
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "term/input/sight.h"

enum { X_FIRST_CODE = 8 };

typedef struct {
    void *display;
    int (*query_keymap)(void *display, char keys[32]);
    unsigned long *(*get_mapping)(void *display, uint8_t first, int count, int *per_key);
    int (*release)(void *data);
} XServer;

// Xlib would call exit, and so the player's own handlers.
static int leave(void *lost) {
    (void)lost;
    _exit(0);
}

static void *x_open(int tty_fd) {
    (void)tty_fd;
    void *xlib = IS_STATIC ? NULL : dlopen("libX11.so.6", RTLD_NOW);
    if (!xlib) {
        return NULL;
    }
    void *(*open_display)(const char *name) = dlsym(xlib, "XOpenDisplay");
    void *(*on_loss)(int (*handler)(void *display)) = dlsym(xlib, "XSetIOErrorHandler");
    on_loss(leave);
    XServer found = {open_display(NULL), dlsym(xlib, "XQueryKeymap"),
                     dlsym(xlib, "XGetKeyboardMapping"), dlsym(xlib, "XFree")};
    XServer *kept = found.display ? malloc(sizeof *kept) : NULL;
    return kept ? memcpy(kept, &found, sizeof found) : NULL;
}

static void x_look(const void *self, bool is_down[SIGHT_CODES]) {
    const XServer *x = self;
    char keys[32] = {0};
    x->query_keymap(x->display, keys);
    for (int code = 0; code < SIGHT_CODES; code++) {
        is_down[code] = keys[(code + X_FIRST_CODE) / 8] >> code % 8 & 1;
    }
}

// The keysyms of ASCII's characters are their codes.
static bool x_types(const void *self, int code, int character) {
    const XServer *x = self;
    int count = 0;
    unsigned long *keysyms = x->get_mapping(x->display, (uint8_t)(code + X_FIRST_CODE), 1, &count);
    bool has_it = false;
    for (int i = 0; keysyms && i < count; i++) {
        has_it |= keysyms[i] == (unsigned long)character;
    }
    x->release(keysyms);
    return has_it;
}

const Sight X_SIGHT = {x_open, x_look, x_types};
