#include "gfx/backend/window.h"

#include <glob.h>
#include <time.h>

#include "gfx/backend/window_desk.h"
#include "gfx/backend/window_input.h"
#include "gfx/backend/window_pads.h"
#include "gfx/icon.h"
#include "gfx/notice.h"
#include "gfx/render.h"

enum { FALLBACK_FRAME_RATE = 60, NOTICE_ROOM_WIDTH = 480, NOTICE_ROOM_HEIGHT = 270 };

typedef struct {
    SDL_Window *window;
    SDL_Renderer *output;
    SDL_Texture *picture;
    SDL_Texture *notice_picture;
    Point notice_room; // Its size.
    Renderer renderer;
    Canvas notice;
    WindowPads pads;

    // Of a desk.
    bool (*take_for_desk)(void *self, DeskInput *input, const SDL_Event *event);
    int wanted_scale;
    SDL_Texture *desk_picture;
    Point desk_size;
    Point desk_mouse;
    char *pasted;
} Window;

static bool sdl_failed(Error *err) {
    return error_set(err, ERR_DEVICE,
                     "cannot show a window: %s. Check DISPLAY or WAYLAND_DISPLAY, or use "
                     "--backend term.",
                     sdl.GetError());
}

static void window_close(void *self) {
    Window *w = self;
    sdl.free(w->pasted);
    if (w->output) {
        sdl.DestroyRenderer(w->output);
    }
    if (w->window) {
        sdl.DestroyWindow(w->window);
    }
    sdl.Quit();
}

// GL in software takes a hundred megabytes, and is slower than SDL's own scaling.
static bool has_gpu(void) {
    const char *const devices[] = {"/dev/dri/renderD*", "/dev/nvidia[0-9]*", "/dev/mali*",
                                   "/dev/dxg"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(devices) && !found; i++) {
        glob_t paths;
        found = glob(devices[i], GLOB_NOSORT, NULL, &paths) == 0;
        globfree(&paths);
    }
    return found;
}

// Only under X, since SDL's other drivers need GL to show anything. The user's own hints win.
static void avoid_gl(void) {
    if (!strcmp(sdl.GetCurrentVideoDriver(), "x11") && !sdl.getenv("SDL_RENDER_DRIVER") &&
        !has_gpu()) {
        sdl.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        sdl.SetHint(SDL_HINT_RENDER_DRIVER, "software");
    }
}

static bool start_video(void) {
    sdl.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl.SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (sdl.Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    // With no display SDL falls back, silently, on a driver that shows nothing.
    const char *driver = sdl.GetCurrentVideoDriver();
    bool is_blind = !strcmp(driver, "offscreen") || !strcmp(driver, "dummy");
    if (is_blind && !sdl.getenv("SDL_VIDEODRIVER")) {
        sdl.SetError("there is no display");
        return false;
    }
    avoid_gl();
    window_pads_start();
    return true;
}

static int default_scale(const Canvas *canvas) {
    SDL_Rect display = {0, 0, 1280, 720};
    sdl.GetDisplayUsableBounds(0, &display);
    return max_int(1,
                   min_int(display.w * 3 / 4 / canvas->width, display.h * 3 / 4 / canvas->height));
}

static SDL_Texture *texture_for(const Window *w, Point size) {
    return sdl.CreateTexture(w->output, SDL_PIXELFORMAT_XRGB8888, SDL_TEXTUREACCESS_STREAMING,
                             size.x, size.y);
}

// The user's own choice wins.
static void name_program(const Cart *cart) {
    char id[CART_MAX_ID_BYTES + 1];
    Text text = TEXT_OVER(id);
    text_add_printable(&text, cart->id);
    sdl.setenv("SDL_VIDEO_X11_WMCLASS", id, false);
    sdl.setenv("SDL_VIDEO_WAYLAND_WMCLASS", id, false);
}

static void set_icon(SDL_Window *window, const Cart *cart) {
    Icon icon;
    icon_draw(&icon, cart);
    SDL_Surface *surface =
        sdl.CreateRGBSurfaceWithFormat(0, ICON_SIDE, ICON_SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
    for (int i = 0; surface && i < ICON_SIDE * ICON_SIDE; i++) {
        uint8_t colour = icon.pixels[i];
        ((uint32_t *)surface->pixels)[i] =
            colour == COLOUR_NONE ? 0 : 0xFF000000 | icon.rgb[colour];
    }
    sdl.SetWindowIcon(window, surface);
    sdl.FreeSurface(surface);
}

static bool create(Window *w, const Cart *cart, const WindowOptions *options) {
    const Canvas *canvas = &w->renderer.canvas;
    char title[CART_MAX_TITLE_BYTES + 1];
    Text text = TEXT_OVER(title);
    text_add_printable(&text, cart->title);
    int scale = options->scale ? options->scale : default_scale(canvas);
    Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                   (options->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    w->window = sdl.CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                 canvas->width * scale, canvas->height * scale, flags);
    if (!w->window) {
        return false;
    }
    if (cart->id.size) { // The editors' window has no cart yet.
        set_icon(w->window, cart);
    }
    sdl.SetWindowMinimumSize(w->window, canvas->width, canvas->height);
    // In software there is no display to wait for, and SDL would only pretend to.
    const char *driver = sdl.GetHint(SDL_HINT_RENDER_DRIVER);
    bool is_soft = driver && !strcmp(driver, "software");
    w->output = sdl.CreateRenderer(w->window, -1, is_soft ? 0 : SDL_RENDERER_PRESENTVSYNC);
    w->output = w->output ? w->output : sdl.CreateRenderer(w->window, -1, 0);
    if (!w->output) {
        return false;
    }
    w->picture = texture_for(w, box_size(canvas_box(canvas)));
    w->notice_picture = NULL;
    w->notice_room = (Point){0, 0};
    return w->picture;
}

static void *window_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    if (!window_load(err)) {
        return NULL;
    }
    Renderer renderer = renderer_take(desc->arena, desc->cart);
    Canvas notice = canvas_take(desc->arena, NOTICE_MAX_WIDTH, NOTICE_MAX_HEIGHT);
    Window *w = ARENA_ARRAY(desc->arena, "window", Window, 1);
    if (!arena_check(desc->arena, err)) {
        return NULL;
    }
    *w = (Window){.renderer = renderer, .notice = notice};
    const WindowOptions *options = desc->options;
    w->wanted_scale = options->scale;
    if (options->is_own_program) {
        name_program(desc->cart);
    }
    if (!start_video() || !create(w, desc->cart, options)) {
        sdl_failed(err);
        window_close(w);
        return NULL;
    }
    SDL_DisplayMode mode = {0};
    SDL_RendererInfo info = {0};
    sdl.GetCurrentDisplayMode(sdl.GetWindowDisplayIndex(w->window), &mode);
    sdl.GetRendererInfo(w->output, &info);
    inbox->frame_rate = mode.refresh_rate > 0 ? (uint32_t)mode.refresh_rate : FALLBACK_FRAME_RATE;
    window_read_layout(&inbox->input);
    inbox->vsync = info.flags & SDL_RENDERER_PRESENTVSYNC;
    return w;
}

static Point output_size(const Window *w) {
    Point size = {1, 1};
    sdl.GetRendererOutputSize(w->output, &size.x, &size.y);
    return size;
}

static int whole_scale(Point room, Point size) {
    return max_int(1, min_int(room.x / size.x, room.y / size.y));
}

static SDL_Rect centred(Point room, Point size, int scale) {
    return (SDL_Rect){(room.x - size.x * scale) / 2, (room.y - size.y * scale) / 2, size.x * scale,
                      size.y * scale};
}

static SDL_Rect picture_place(const Window *w) {
    Point room = output_size(w);
    Point size = {w->renderer.canvas.width, w->renderer.canvas.height};
    return centred(room, size, whole_scale(room, size));
}

// Events count in points, and on a dense display the output has more pixels than those.
static void move_mouse(const Window *w, InputQueue *queue, int x, int y) {
    Point points = {1, 1};
    sdl.GetWindowSize(w->window, &points.x, &points.y);
    Point pixels = output_size(w);
    SDL_Rect place = picture_place(w);
    int scale = place.w / w->renderer.canvas.width;
    input_mouse_move(queue,
                     floor_div(x * pixels.x / points.x - place.x, scale * w->renderer.unit.x),
                     floor_div(y * pixels.y / points.y - place.y, scale * w->renderer.unit.y));
}

static void window_changed(Inbox *inbox, int what) {
    if (what == SDL_WINDOWEVENT_FOCUS_LOST) {
        input_release_all(&inbox->input);
    } else if (what == SDL_WINDOWEVENT_MINIMIZED) {
        inbox->unseen = true;
    } else if (what == SDL_WINDOWEVENT_RESTORED || what == SDL_WINDOWEVENT_MAXIMIZED ||
               what == SDL_WINDOWEVENT_SHOWN) {
        inbox->unseen = false;
    }
    inbox->redraw = true;
}

// True when the key was the window's own.
static bool shortcut(Window *w, Inbox *inbox, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    if ((key.mod & KMOD_CTRL) && (key.sym == SDLK_c || key.scancode == SDL_SCANCODE_C)) {
        inbox->quit = true;
        return true;
    }
    bool toggles = key.sym == SDLK_F11 || (key.sym == SDLK_RETURN && (key.mod & KMOD_ALT));
    if (toggles && !event->repeat) {
        bool was_full = sdl.GetWindowFlags(w->window) & SDL_WINDOW_FULLSCREEN;
        sdl.SetWindowFullscreen(w->window, was_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return toggles;
}

static void window_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    Window *w = self;
    window_set_typing(inbox->input.text_input || inbox->has_typist);
    sdl.ShowCursor(inbox->hides_cursor ? SDL_DISABLE : SDL_ENABLE);
    // SDL's own wait counts whole milliseconds, and spins while a gamepad is open.
    if (wait_ns > 0) {
        nanosleep(&(struct timespec){wait_ns / NS_PER_SECOND, wait_ns % NS_PER_SECOND}, NULL);
    }
    for (SDL_Event event; sdl.PollEvent(&event);) {
        if (w->take_for_desk && w->take_for_desk(w, inbox->desk, &event)) {
            continue;
        }
        if (event.type == SDL_QUIT) {
            inbox->quit = true;
        } else if (event.type == SDL_WINDOWEVENT) {
            window_changed(inbox, event.window.event);
        } else if (event.type == SDL_MOUSEMOTION) {
            move_mouse(w, &inbox->input, event.motion.x, event.motion.y);
        } else if (event.type != SDL_KEYDOWN || !shortcut(w, inbox, &event.key)) {
            window_input_event(&event, &inbox->input);
            window_pads_event(&w->pads, &event, inbox);
        }
    }
}

static bool show(const Window *w, SDL_Texture *texture, const Canvas *canvas, Point size,
                 const uint32_t *rgb, SDL_Rect place) {
    SDL_Rect part = {0, 0, size.x, size.y};
    void *pixels = NULL;
    int pitch = 0;
    if (sdl.LockTexture(texture, &part, &pixels, &pitch) != 0) {
        return false;
    }
    for (int y = 0; y < size.y; y++) {
        uint32_t *to = (uint32_t *)((uint8_t *)pixels + (ptrdiff_t)y * pitch);
        const uint8_t *from = canvas_at(canvas, 0, y);
        for (int x = 0; x < size.x; x++) {
            to[x] = rgb[from[x]];
        }
    }
    sdl.UnlockTexture(texture);
    return sdl.RenderCopy(w->output, texture, &part, &place) == 0;
}

// Their texture grows with need, since the largest would take a megabyte.
static bool show_over(Window *w, Point size, const uint32_t *rgb, SDL_Rect place) {
    if (size.x > w->notice_room.x || size.y > w->notice_room.y) {
        w->notice_room =
            (Point){max_int(size.x, w->notice_room.x), max_int(size.y, w->notice_room.y)};
        sdl.DestroyTexture(w->notice_picture);
        w->notice_picture = texture_for(w, w->notice_room);
    }
    return size.x <= 0 || size.y <= 0 || show(w, w->notice_picture, &w->notice, size, rgb, place);
}

static bool show_notice(Window *w, const char *notice, bool is_caption) {
    Point room = output_size(w);
    int scale = whole_scale(room, (Point){NOTICE_ROOM_WIDTH, NOTICE_ROOM_HEIGHT});
    Point size = notice_draw(w->notice, notice, (Point){room.x / scale, room.y / scale});
    SDL_Rect place = centred(room, size, scale);
    place.y = is_caption ? room.y - place.h : place.y;
    return show_over(w, size, NOTICE_COLOURS, place);
}

// It takes up to half the window's width.
static bool show_panel(Window *w, const Panel *panel) {
    Point size = notice_draw_panel(w->notice, panel);
    int scale = whole_scale(output_size(w), (Point){2 * size.x, NOTICE_MAX_HEIGHT});
    return show_over(w, size, panel->rgb,
                     (SDL_Rect){panel->is_right ? max_int(output_size(w).x - size.x * scale, 0) : 0,
                                0, size.x * scale, size.y * scale});
}

static bool window_present(void *self, const Frame *frame, Error *err) {
    Window *w = self;
    uint32_t rgb[256];
    draw_list_colours(frame->list, rgb);
    render(&w->renderer, frame->list, frame->alpha);
    sdl.SetRenderDrawColor(w->output, 0, 0, 0, SDL_ALPHA_OPAQUE);
    sdl.RenderClear(w->output);
    if (!show(w, w->picture, &w->renderer.canvas, box_size(canvas_box(&w->renderer.canvas)), rgb,
              picture_place(w)) ||
        (frame->panel && !show_panel(w, frame->panel)) ||
        (frame->notice && !show_notice(w, frame->notice, false)) ||
        (frame->caption && !show_notice(w, frame->caption, true))) {
        return sdl_failed(err);
    }
    sdl.RenderPresent(w->output);
    return true;
}

const Backend WINDOW_BACKEND = {"window", window_open, window_poll, window_present, window_close};

static bool take_for_desk(void *self, DeskInput *input, const SDL_Event *event) {
    Window *w = self;
    if (event->type == SDL_MOUSEMOTION) {
        Point points = {1, 1};
        sdl.GetWindowSize(w->window, &points.x, &points.y);
        Point pixels = output_size(w);
        int scale = desk_scale(pixels, w->wanted_scale);
        w->desk_mouse = (Point){floor_div(event->motion.x * pixels.x / points.x, scale),
                                floor_div(event->motion.y * pixels.y / points.y, scale)};
    }
    return window_desk_event(input, event, w->desk_mouse);
}

static void desk_follow(void *self, Inbox *inbox) {
    Window *w = self;
    if (!w->take_for_desk && !w->wanted_scale) {
        SDL_Rect display = {0, 0, 1280, 720};
        sdl.GetDisplayUsableBounds(sdl.GetWindowDisplayIndex(w->window), &display);
        int scale = display.h >= 1400 ? 2 : 1;
        Point cells = desk_cells((Point){display.w * 15 / 16, display.h * 15 / 16}, scale);
        sdl.SetWindowSize(w->window, min_int(cells.x, 150) * DESK_CELL_WIDTH * scale,
                          min_int(cells.y, 45) * DESK_CELL_HEIGHT * scale);
        sdl.SetWindowPosition(w->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    }
    w->take_for_desk = take_for_desk;
    inbox->input.text_input = inbox->desk->has_keys;
    inbox->redraw = true;
}

static void desk_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    if (wait_ns > 0) {
        sdl.WaitEventTimeout(NULL, (int)((wait_ns + NS_PER_MS - 1) / NS_PER_MS));
    }
    window_poll(self, inbox, 0);
}

static DeskRoom desk_room(void *self) {
    const Window *w = self;
    return (DeskRoom){.cells =
                          desk_cells(output_size(w), desk_scale(output_size(w), w->wanted_scale))};
}

static bool desk_show(void *self, const DeskPicture *picture, Error *err) {
    Window *w = self;
    Point size = {picture->size.x * DESK_CELL_WIDTH, picture->size.y * DESK_CELL_HEIGHT};
    if (size.x != w->desk_size.x || size.y != w->desk_size.y) {
        sdl.DestroyTexture(w->desk_picture);
        w->desk_picture = texture_for(w, w->desk_size = size);
    }
    int scale = desk_scale(output_size(w), w->wanted_scale);
    uint32_t edge = picture->cells[picture->size.x * picture->size.y - 1].bg;
    sdl.SetRenderDrawColor(w->output, edge >> 16, edge >> 8 & 255, edge & 255, SDL_ALPHA_OPAQUE);
    sdl.RenderClear(w->output);
    if (sdl.UpdateTexture(w->desk_picture, NULL, picture->dots, size.x * 4) != 0 ||
        sdl.RenderCopy(w->output, w->desk_picture, NULL,
                       &(SDL_Rect){0, 0, size.x * scale, size.y * scale}) != 0) {
        return sdl_failed(err);
    }
    sdl.RenderPresent(w->output);
    return true;
}

static bool desk_change_cart(void *self, const Cart *cart, Arena *arena, Error *err) {
    Window *w = self;
    w->renderer = renderer_take(arena, cart);
    sdl.DestroyTexture(w->picture);
    w->picture = texture_for(w, box_size(canvas_box(&w->renderer.canvas)));
    return arena_check(arena, err) && (w->picture || sdl_failed(err));
}

static void desk_copy(void *self, const char *text) {
    (void)self;
    sdl.SetClipboardText(text);
}

static const char *desk_paste(void *self) {
    Window *w = self;
    sdl.free(w->pasted);
    return w->pasted = sdl.GetClipboardText();
}

const DeskBackend WINDOW_DESK = {desk_follow,      desk_poll, desk_room,  desk_show,
                                 desk_change_cart, desk_copy, desk_paste, NULL};

void window_describe(Text *text) {
    Error err;
    if (!window_load(&err)) {
        text_add(text, "none; %s", err.message);
        return;
    }
    SDL_DisplayMode mode = {0};
    if (start_video() && sdl.GetCurrentDisplayMode(0, &mode) == 0) {
        int pads = 0;
        for (int device = 0; device < sdl.NumJoysticks(); device++) {
            pads += sdl.IsGameController(device);
        }
        text_add(text, "%s, %dx%d at %d Hz; %d gamepads, %d joysticks of unknown layout",
                 sdl.GetCurrentVideoDriver(), mode.w, mode.h,
                 mode.refresh_rate > 0 ? mode.refresh_rate : FALLBACK_FRAME_RATE, pads,
                 sdl.NumJoysticks() - pads);
    } else {
        text_add(text, "none (%s)", sdl.GetError());
    }
    sdl.Quit();
}
