#include "tools/player/capture.h"

#include <sys/resource.h>
#include <unistd.h>

#include "gfx/cells/typeface.h"
#include "gfx/png.h"

enum { SHARED_WIDTH = 480, SHARED_MOST_SCALE = 8 };

bool capture_png(const char *path, const Console *console, int scale, Arena *arena, Error *err) {
    size_t mark = arena->used;
    Renderer renderer = renderer_take(arena, console->cart);
    bool ok = arena_check(arena, err);
    if (ok) {
        uint32_t rgb[256];
        Bytes png;
        draw_list_colours(&console->list, rgb);
        render(&renderer, &console->list, ALPHA_ONE);
        ok =
            png_encode(&renderer.canvas, rgb, scale, arena, &png, err) && file_save(path, png, err);
    }
    arena_rewind(arena, mark);
    return ok;
}

static void write_to_file(void *file, const void *bytes, size_t size_bytes) {
    new_file_write(file, bytes, size_bytes);
}

bool film_open(Film *film, const char *path, const Cart *cart, int scale, Arena *arena,
               Error *err) {
    if (!new_file_open(&film->file, path, err)) {
        return false;
    }
    film->settings = cart->settings;
    film->renderer = renderer_take(arena, cart);
    gif_begin(&film->gif, (StreamOut){.write = write_to_file, .user = &film->file},
              box_size(canvas_box(&film->renderer.canvas)), scale, cart->settings.tick_rate, arena);
    film->is_open = arena_check(arena, err);
    if (!film->is_open) {
        new_file_discard(&film->file);
    }
    return film->is_open;
}

bool film_end_for(Film *film, const Cart *next) {
    const Settings *was = &film->settings;
    const Settings *now = &next->settings;
    bool ends = film->is_open && !film->has_ended &&
                (now->mode != was->mode || now->width != was->width || now->height != was->height ||
                 now->tick_rate != was->tick_rate);
    film->has_ended |= ends;
    return ends;
}

void film_add_tick(Film *film, const Console *console) {
    if (!film->is_open || film->has_ended) {
        return;
    }
    uint32_t rgb[256];
    if (gif_wants_picture(&film->gif)) {
        draw_list_colours(&console->list, rgb);
        render(&film->renderer, &console->list, ALPHA_ONE);
    }
    gif_add_tick(&film->gif, &film->renderer.canvas, rgb);
}

bool film_finish(Film *film, Error *err) {
    if (!film->is_open) {
        return true;
    }
    film->is_open = false;
    gif_end(&film->gif);
    return new_file_commit(&film->file, err);
}

static int scale_for_sharing(const Cart *cart) {
    int width = (int)cart->settings.width * (cart_has_cells(cart) ? CELL_WIDTH : 1);
    return min_int((SHARED_WIDTH + width - 1) / width, SHARED_MOST_SCALE);
}

static void find_name(Text name, const Cart *cart, const char *extension) {
    new_files_sweep(".");
    for (uint32_t number = 1; number == 1 || access(name.data, F_OK) == 0; number++) {
        name.length = 0;
        text_add(&name, "cartty-%.*s-%03u.%s", (int)cart->id.size, cart->id.data, number,
                 extension);
    }
}

bool camera_shoot(Camera *camera, const Console *console, Arena *arena, Error *err) {
    find_name(TEXT_OVER(camera->name), console->cart, "png");
    return capture_png(camera->name, console, scale_for_sharing(console->cart), arena, err);
}

static void add_to_film(void *film, const Console *console) {
    film_add_tick(film, console);
}

typedef struct {
    const char *name;
    Console *console;
    const Rewind *rewind;
    Arena *arena;
} Clip;

static void make_clip(const void *task, void *outcome) {
    static Film film;
    const Clip *clip = task;
    const Cart *cart = clip->console->cart;
    setpriority(PRIO_PROCESS, 0, 10);
    clip->console->host = (ConsoleHost){0};
    if (film_open(&film, clip->name, cart, scale_for_sharing(cart), clip->arena, outcome)) {
        rewind_play(clip->rewind, clip->console, CLIP_SECONDS * cart->settings.tick_rate,
                    add_to_film, &film);
        film_finish(&film, outcome);
    }
}

bool camera_begin_clip(Camera *camera, Console *console, const Rewind *rewind, Arena *arena,
                       Error *err) {
    if (camera->clipper.pid) {
        return error_set(err, ERR_USAGE, "%s is still being written.", camera->clip_name);
    }
    if (!rewind->count) {
        return error_set(err, ERR_USAGE, "A clip is made from what rewind keeps, and %s.",
                         rewind->is_on ? "there is nothing yet"
                                       : "that is off. --gif records a whole run");
    }
    find_name(TEXT_OVER(camera->clip_name), console->cart, "gif");
    camera->outcome.code = ERR_NONE;
    return child_start(&camera->clipper, make_clip,
                       &(Clip){camera->clip_name, console, rewind, arena}, &camera->outcome,
                       sizeof camera->outcome, err);
}

bool camera_clip_is_over(Camera *camera, bool waits, Error *err) {
    if (!camera->clipper.pid || !(waits || child_has_answered(&camera->clipper, 0))) {
        return false;
    }
    if (child_finish(&camera->clipper)) {
        *err = camera->outcome;
    } else {
        error_set(err, ERR_FILE, "%s: the process that wrote it was stopped.", camera->clip_name);
    }
    return true;
}
