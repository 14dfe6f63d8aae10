// Xlib is loaded when it is wanted, so that neither the build nor the player needs it.
#include <dlfcn.h>
#include <unistd.h>

#include "term/input/sight.h"

enum { X_FIRST_CODE = 8 };

static void *display;
static int (*query_keymap)(void *display, char keys[32]);
static unsigned long *(*get_mapping)(void *display, uint8_t first, int count, int *per_key);
static int (*x_free)(void *data);

// Xlib would call exit, and so the player's own handlers.
static int leave(void *lost) {
    (void)lost;
    _exit(0);
}

static bool x_open(int tty_fd) {
    (void)tty_fd;
    void *xlib = IS_STATIC ? NULL : dlopen("libX11.so.6", RTLD_NOW);
    if (!xlib) {
        return false;
    }
    void *(*open_display)(const char *name) = dlsym(xlib, "XOpenDisplay");
    void *(*on_loss)(int (*handler)(void *display)) = dlsym(xlib, "XSetIOErrorHandler");
    query_keymap = dlsym(xlib, "XQueryKeymap");
    get_mapping = dlsym(xlib, "XGetKeyboardMapping");
    x_free = dlsym(xlib, "XFree");
    on_loss(leave);
    display = open_display(NULL);
    return display != NULL;
}

static void x_look(bool is_down[SIGHT_CODES]) {
    char keys[32] = {0};
    query_keymap(display, keys);
    for (int code = 0; code < SIGHT_CODES; code++) {
        is_down[code] = keys[(code + X_FIRST_CODE) / 8] >> code % 8 & 1;
    }
}

// The keysyms of ASCII's characters are their codes.
static bool x_types(int code, int character) {
    int count = 0;
    unsigned long *keysyms = get_mapping(display, (uint8_t)(code + X_FIRST_CODE), 1, &count);
    bool has_it = false;
    for (int i = 0; keysyms && i < count; i++) {
        has_it |= keysyms[i] == (unsigned long)character;
    }
    x_free(keysyms);
    return has_it;
}

const Sight X_SIGHT = {x_open, x_look, x_types};
