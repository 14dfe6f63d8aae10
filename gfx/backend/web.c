#include "gfx/backend/web.h"

#include "gfx/render.h"

// The browser sets the pace, so a frame is due whenever it asks for one.
enum { ANY_FRAME_RATE = 1000 };

typedef struct {
    Renderer renderer;
    uint32_t *pixels;
} Web;

static void *web_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    Web *web = ARENA_ARRAY(desc->arena, "canvas", Web, 1);
    Renderer renderer = renderer_take(desc->arena, desc->cart);
    uint32_t *pixels = ARENA_ARRAY(desc->arena, "canvas", uint32_t,
                                   (uint64_t)renderer.canvas.width * renderer.canvas.height);
    if (!arena_check(desc->arena, err)) {
        return NULL;
    }
    *web = (Web){renderer, pixels};
    inbox->frame_rate = ANY_FRAME_RATE;
    inbox->vsync = true;
    return web;
}

static void web_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    (void)self, (void)inbox, (void)wait_ns;
}

static bool web_present(void *self, const Frame *frame, Error *err) {
    (void)err;
    Web *web = self;
    const Canvas *canvas = &web->renderer.canvas;
    uint32_t colours[256];
    draw_list_colours(frame->list, colours);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        colours[i] = __builtin_bswap32(colours[i] << 8 | 0xFF);
    }
    render(&web->renderer, frame->list, frame->alpha);
    uint32_t *to = web->pixels;
    for (int y = 0; y < canvas->height; y++) {
        const uint8_t *from = canvas_at(canvas, 0, y);
        for (int x = 0; x < canvas->width; x++) {
            *to++ = colours[from[x]];
        }
    }
    page_show(web->pixels, canvas->width, canvas->height, frame->caption ? frame->caption : "");
    return true;
}

static void web_close(void *self) {
    (void)self;
}

const Backend WEB_BACKEND = {"web", web_open, web_poll, web_present, web_close};
