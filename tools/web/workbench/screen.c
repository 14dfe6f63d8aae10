#include "tools/web/workbench/screen.h"

#include "tools/workbench/editors/documents/lasting.h"

// The browser sets the pace, so a frame is due whenever it asks for one.
enum { ANY_FRAME_RATE = 1000 };

static void *screen_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    Screen *screen = ARENA_ARRAY(desc->arena, "screen", Screen, 1);
    if (screen) {
        screen->size = (Point){1, 1};
        planes_init(&screen->planes, desc->arena, desc->cart);
    }
    inbox->frame_rate = ANY_FRAME_RATE;
    inbox->vsync = true;
    return arena_check(desc->arena, err) ? screen : NULL;
}

static void screen_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    (void)self, (void)inbox, (void)wait_ns;
}

static uint32_t *pixels_for(Screen *screen, Point size) {
    size_t count = (size_t)size.x * size.y;
    if (count > screen->pixel_count) {
        heap_free(screen->pixels);
        screen->pixels = LASTING(heap_take(count, sizeof *screen->pixels));
        screen->pixel_count = count;
    }
    return screen->pixels;
}

static uint32_t pixel_of(uint32_t rgb) {
    return 0xFF000000 | (rgb & 0xFF) << 16 | (rgb & 0xFF00) | (rgb >> 16 & 0xFF);
}

static void show_plane(Screen *screen, const Plane *plane) {
    uint32_t colours[256] = {0};
    for (int i = 0; i < plane->colour_count; i++) {
        colours[i] = pixel_of(plane->rgb[i]);
    }
    uint32_t *to = pixels_for(screen, plane->size);
    for (int y = 0; y < plane->size.y; y++) {
        const uint8_t *from = canvas_at(plane->canvas, 0, y);
        for (int x = 0; x < plane->size.x; x++) {
            *to++ = colours[from[x]];
        }
    }
    Point shown = zoomed(plane->size, plane->zoom);
    page_draw(screen->pixels, plane->size.x, plane->size.y, plane->at.x, plane->at.y, shown.x,
              shown.y);
}

static bool screen_present(void *self, const Frame *frame, Error *err) {
    (void)err;
    Screen *screen = self;
    planes_draw(&screen->planes, frame, screen->size, SCANOUT_MAX_SIDE);
    page_clear(0);
    for (int i = 0; i < screen->planes.count; i++) {
        const Plane *plane = &screen->planes.items[i];
        if (plane->size.x > 0 && plane->size.y > 0) {
            show_plane(screen, plane);
        }
    }
    screen->has_presented = true;
    return true;
}

static void screen_close(void *self) {
    (void)self;
}

const Backend SCREEN_BACKEND = {"page", screen_open, screen_poll, screen_present, screen_close};

static int scale_of_desk(const Screen *screen) {
    return desk_scale(screen->size, screen->density);
}

Point screen_point(const Screen *screen, Point at, bool is_in_game) {
    if (!is_in_game || !screen->planes.count) {
        return (Point){floor_div(at.x, scale_of_desk(screen)),
                       floor_div(at.y, scale_of_desk(screen))};
    }
    const Plane *game = &screen->planes.items[0];
    Point unit = screen->planes.renderer.unit;
    return (Point){floor_div((at.x - game->at.x) * game->zoom.skip, game->zoom.scale * unit.x),
                   floor_div((at.y - game->at.y) * game->zoom.skip, game->zoom.scale * unit.y)};
}

static void desk_follow(void *self, Inbox *inbox) {
    (void)self;
    inbox->input.text_input = inbox->desk->has_keys;
    inbox->redraw = true;
}

static DeskRoom desk_room(void *self) {
    const Screen *screen = self;
    return (DeskRoom){.cells = desk_cells(screen->size, scale_of_desk(screen))};
}

static bool desk_show(void *self, const DeskPicture *picture, Error *err) {
    (void)err;
    Screen *screen = self;
    Point size = {picture->size.x * DESK_CELL_WIDTH, picture->size.y * DESK_CELL_HEIGHT};
    uint32_t *to = pixels_for(screen, size);
    const uint32_t *from = picture->dots;
    for (size_t i = 0; i < (size_t)size.x * size.y; i++) {
        to[i] = pixel_of(from[i]);
    }
    int scale = scale_of_desk(screen);
    page_clear(picture->cells[picture->size.x * picture->size.y - 1].bg);
    page_draw(to, size.x, size.y, 0, 0, size.x * scale, size.y * scale);
    screen->shown = *picture;
    return true;
}

static bool desk_change_cart(void *self, const Cart *cart, Arena *arena, Error *err) {
    ((Screen *)self)->planes.renderer = renderer_take(arena, cart);
    return arena_check(arena, err);
}

static void desk_copy(void *self, const char *text) {
    lasting_set(&((Screen *)self)->clipboard, text);
    page_set_clipboard(text);
}

// A page may read the clipboard only as it is pasted, and the script has passed that on.
static const char *desk_paste(void *self) {
    return ((Screen *)self)->clipboard;
}

const DeskBackend SCREEN_DESK = {desk_follow,      screen_poll, desk_room,  desk_show,
                                 desk_change_cart, desk_copy,   desk_paste, NULL};
