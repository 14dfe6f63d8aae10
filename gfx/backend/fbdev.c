#include "gfx/backend/fbdev.h"

#include <time.h>

#include "gfx/backend/board/evdev.h"
#include "gfx/backend/board/framebuffer.h"
#include "gfx/backend/board/mouse.h"
#include "gfx/backend/board/vt.h"
#include "gfx/planes.h"

enum { FRAME_RATE = 60 };

typedef struct {
    Framebuffer device;
    Scanout scanout;
    Planes planes;
    int scale;
    bool is_away;   // Another console has the screen.
    bool is_shared; // The text console may draw on it at any time.
    time_t repainted_at;
    Evdev input;
    Mouse mouse; // Of a desk.
} Fbdev;

bool fbdev_is_on_console(void) {
    return vt_own() >= 0;
}

static Fbdev *take(const BackendDesc *desc, const Framebuffer *device, Error *err) {
    const FbdevOptions *options = desc->options;
    Arena *arena = desc->arena;
    Fbdev *f = ARENA_ARRAY(arena, "screen", Fbdev, 1);
    if (f) {
        f->device = *device;
        f->scale = options->scale ? options->scale : SCANOUT_MAX_SIDE;
        f->scanout = scanout_take(arena, device->surface, options->turns);
        planes_init(&f->planes, arena, desc->cart);
    }
    return arena_check(arena, err) ? f : NULL;
}

static void *fbdev_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    Framebuffer device;
    if (!framebuffer_open(&device, err)) {
        return NULL;
    }
    Fbdev *f = take(desc, &device, err);
    if (!f || !evdev_open(&f->input, !fbdev_is_on_console(), err)) {
        framebuffer_close(&device);
        return NULL;
    }
    f->is_shared = !vt_enter(&inbox->news);
    framebuffer_wake(&device);
    inbox->frame_rate = FRAME_RATE;
    return f;
}

static void fbdev_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    Fbdev *f = self;
    evdev_poll(&f->input, f->is_away ? NULL : inbox, wait_ns);
    vt_read_text(&inbox->input);
    VtSwitch change = vt_take_switch();
    if (change != VT_STAYED) {
        evdev_release_all(&f->input, inbox);
        f->is_away = inbox->unseen = change == VT_LEFT;
        f->scanout.is_stale = inbox->redraw = true;
    }
    if (f->is_shared && time(NULL) != f->repainted_at) {
        f->repainted_at = time(NULL);
        f->scanout.is_stale = inbox->redraw = true;
    }
}

static bool fbdev_present(void *self, const Frame *frame, Error *err) {
    (void)err;
    Fbdev *f = self;
    if (f->is_away) {
        return true;
    }
    planes_draw(&f->planes, frame, scanout_room(&f->scanout), f->scale);
    scanout_show(&f->scanout, f->planes.items, f->planes.count);
    return true;
}

static void fbdev_close(void *self) {
    Fbdev *f = self;
    if (!f->is_away) {
        scanout_show(&f->scanout, NULL, 0); // A screen with no console would keep the last frame.
    }
    vt_leave();
    evdev_close(&f->input);
    mouse_close(&f->mouse);
    framebuffer_close(&f->device);
}

const Backend FBDEV_BACKEND = {"fbdev", fbdev_open, fbdev_poll, fbdev_present, fbdev_close};

static int scale_of_desk(const Fbdev *f) {
    return desk_scale(scanout_room(&f->scanout), f->scale == SCANOUT_MAX_SIDE ? 0 : f->scale);
}

static void desk_follow(void *self, Inbox *inbox) {
    Fbdev *f = self;
    if (!f->mouse.is_open) {
        mouse_open(&f->mouse);
    }
    vt_ignore_interrupt_key();
    inbox->redraw = true;
}

static DeskRoom desk_room(void *self) {
    const Fbdev *f = self;
    return (DeskRoom){desk_cells(scanout_room(&f->scanout), scale_of_desk(f)),
                      .lacks_pointer = true};
}

// The wait knows only of keyboards, so it is cut short for the mouse.
static void desk_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    Fbdev *f = self;
    fbdev_poll(f, inbox, f->mouse.is_open ? min_i64(wait_ns, 8 * NS_PER_MS) : wait_ns);
    keyboard_pass_text(inbox);
    Point cells = desk_room(f).cells;
    mouse_read(&f->mouse, (Point){cells.x * DESK_CELL_WIDTH, cells.y * DESK_CELL_HEIGHT},
               inbox->desk->has_keys && !f->is_away ? inbox->desk : NULL);
}

static bool desk_show(void *self, const DeskPicture *picture, Error *err) {
    (void)err;
    Fbdev *f = self;
    if (!f->is_away) {
        scanout_show_rgb(
            &f->scanout, picture->dots,
            (Point){picture->size.x * DESK_CELL_WIDTH, picture->size.y * DESK_CELL_HEIGHT},
            scale_of_desk(f));
    }
    return true;
}

static bool desk_change_cart(void *self, const Cart *cart, Arena *arena, Error *err) {
    ((Fbdev *)self)->planes.renderer = renderer_take(arena, cart);
    return arena_check(arena, err);
}

static void desk_lend(void *self, bool lends) {
    Fbdev *f = self;
    if (lends) {
        vt_leave();
        return;
    }
    vt_enter(&(Error){0}); // A failure was told at the start.
    vt_ignore_interrupt_key();
    evdev_poll(&f->input, NULL, 0); // Those keys were the other program's.
    f->scanout.is_stale = true;
}

const DeskBackend FBDEV_DESK = {desk_follow,      desk_poll, desk_room, desk_show,
                                desk_change_cart, NULL,      NULL,      desk_lend};
