#include "gfx/backend/headless.h"

#include "gfx/render.h"

static void *headless_open(const BackendDesc *desc, Inbox *inbox, Error *err) {
    Renderer renderer = renderer_take(desc->arena, desc->cart);
    Renderer *self = ARENA_ARRAY(desc->arena, "canvas", Renderer, 1);
    if (!arena_check(desc->arena, err)) {
        return NULL;
    }
    *self = renderer;
    inbox->frame_rate = 0;
    return self;
}

static void headless_poll(void *self, Inbox *inbox, int64_t wait_ns) {
    (void)self;
    (void)inbox;
    (void)wait_ns;
}

static bool headless_present(void *self, const Frame *frame, Error *err) {
    (void)err;
    render(self, frame->list, frame->alpha);
    return true;
}

static void headless_close(void *self) {
    (void)self;
}

const Backend HEADLESS_BACKEND = {"headless", headless_open, headless_poll, headless_present,
                                  headless_close};
