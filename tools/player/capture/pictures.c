#include "tools/player/capture/pictures.h"

#include "gfx/png.h"
#include "gfx/typeface.h"

enum { SHARED_WIDTH = 480, SHARED_MOST_SCALE = 8 };

bool screenshot_write(const char *path, const Console *console, int scale, Arena *arena,
                      Error *err) {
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

bool gif_recorder_open(GifRecorder *recorder, const char *path, const Cart *cart, int scale,
                       Arena *arena, Error *err) {
    if (!new_file_open(&recorder->file, path, err)) {
        return false;
    }
    recorder->settings = cart->settings;
    recorder->renderer = renderer_take(arena, cart);
    gif_begin(&recorder->gif, new_file_stream(&recorder->file),
              box_size(canvas_box(&recorder->renderer.canvas)), scale, cart->settings.tick_rate,
              arena);
    recorder->is_open = arena_check(arena, err);
    if (!recorder->is_open) {
        new_file_discard(&recorder->file);
    }
    return recorder->is_open;
}

bool gif_recorder_end_for(GifRecorder *recorder, const Cart *next) {
    const Settings *was = &recorder->settings;
    const Settings *now = &next->settings;
    bool ends = recorder->is_open && !recorder->has_ended &&
                (now->mode != was->mode || now->width != was->width || now->height != was->height ||
                 now->tick_rate != was->tick_rate);
    recorder->has_ended |= ends;
    return ends;
}

void gif_recorder_add_tick(GifRecorder *recorder, const Console *console) {
    if (!recorder->is_open || recorder->has_ended) {
        return;
    }
    uint32_t rgb[256];
    if (gif_wants_picture(&recorder->gif)) {
        draw_list_colours(&console->list, rgb);
        render(&recorder->renderer, &console->list, ALPHA_ONE);
    }
    gif_add_tick(&recorder->gif, &recorder->renderer.canvas, rgb);
}

bool gif_recorder_finish(GifRecorder *recorder, Error *err) {
    if (!recorder->is_open) {
        return true;
    }
    recorder->is_open = false;
    gif_end(&recorder->gif);
    return new_file_commit(&recorder->file, err);
}

int picture_scale_for_sharing(const Cart *cart) {
    int width = (int)cart->settings.width * (cart_has_cells(cart) ? CELL_WIDTH : 1);
    return min_int((SHARED_WIDTH + width - 1) / width, SHARED_MOST_SCALE);
}

PictureName picture_new_name(const Cart *cart, const char *extension) {
    PictureName name;
    new_files_sweep(".");
    for (uint32_t number = 1; number == 1 || file_info(name.text).kind; number++) {
        Text text = TEXT_OVER(name.text);
        text_add(&text, "cartty-%.*s-%03u.%s", (int)cart->id.size, cart->id.data, number,
                 extension);
    }
    return name;
}
