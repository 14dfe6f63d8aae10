#include "tools/player/capture/clip.h"

#include "tools/os/clock.h"
#include "tools/os/memory.h"

static void add_tick(void *recorder, const Console *console) {
    gif_recorder_add_tick(recorder, console);
}

static bool make_clip(Clipper *clipper, Error *err) {
    const Cart *cart = clipper->cart;
    Arena *block = &clipper->block;
    Console *console = ARENA_ARRAY(block, "clip", Console, 1);
    GifRecorder *recorder = ARENA_ARRAY(block, "clip", GifRecorder, 1);
    if (!arena_check(block, err) ||
        !console_load(console, cart, (ConsoleHost){.engine = clipper->engine}, block, err) ||
        !gif_recorder_open(recorder, clipper->name.text, cart, picture_scale_for_sharing(cart),
                           block, err)) {
        return false;
    }
    console_set_viewer(console, clipper->viewer);
    excerpt_play(&clipper->excerpt, console, add_tick, recorder);
    return gif_recorder_finish(recorder, err);
}

static NextWork work(void *user) {
    Clipper *clipper = user;
    if (clipper->stage == CLIP_WANTED) {
        if (make_clip(clipper, &clipper->outcome)) {
            clipper->outcome.code = ERR_NONE;
        }
        block_unmap(&clipper->block);
        clipper->stage = CLIP_MADE;
    }
    return (NextWork){0};
}

bool clipper_start(Clipper *clipper, Error *err) {
    return background_start(&clipper->background, (BackgroundDesc){work, clipper, true}, err);
}

bool clipper_begin(Clipper *clipper, const Console *console, const Rewind *history, Error *err) {
    if (clipper->stage != CLIP_NONE) {
        return error_set(err, ERR_USAGE, "%s is still being written.", clipper->name.text);
    }
    if (!history->count || !clipper->background.is_running) {
        return error_set(err, ERR_USAGE, "A clip is made from what rewind keeps, and %s.",
                         rewind_is_on(history) ? "there is nothing yet"
                                               : "that is off. --gif records a whole run");
    }
    clipper->block = block_of((size_t)BLOCK_MIB * MIB + mirror_space_bytes(console));
    clipper->cart = console->cart;
    clipper->engine = console->vm.desc.engine;
    clipper->viewer = console_viewer(console);
    rewind_excerpt(history, console, CLIP_SECONDS * console->cart->settings.tick_rate,
                   &clipper->excerpt, &clipper->block);
    if (!arena_check(&clipper->block, err)) {
        block_unmap(&clipper->block);
        return false;
    }
    clipper->name = picture_new_name(console->cart, "gif");
    clipper->stage = CLIP_WANTED;
    background_wake(&clipper->background);
    return true;
}

bool clipper_is_over(Clipper *clipper, bool waits, Error *err) {
    enum { PAUSE_MS = 5 };
    background_pump(&clipper->background, waits);
    while (waits && clipper->stage == CLIP_WANTED) {
        sleep_ns(PAUSE_MS * NS_PER_MS);
    }
    if (clipper->stage != CLIP_MADE) {
        return false;
    }
    *err = clipper->outcome;
    clipper->stage = CLIP_NONE;
    return true;
}
