#include "tools/player/launcher/cover.h"

#include "gfx/render.h"
#include "kernel/console/console.h"
#include "tools/os/clock.h"
#include "tools/os/file.h"
#include "tools/os/memory.h"
#include "tools/os/process.h"

// A slow cart shows an earlier tick; one whose single tick is endless shows nothing.
#define ENOUGH_CPU_NS (NS_PER_SECOND / 2)
enum { MOST_CPU_SECONDS = 2 };

static bool play_a_second(Console *console) {
    bool ok = console_start(console, 0);
    do {
        ok = ok && console_tick(console, &(InputRecord){0});
    } while (ok && !console->quit && console->ticks < console->cart->settings.tick_rate &&
             thread_cpu_ns() < ENOUGH_CPU_NS);
    return ok;
}

static uint32_t mean_colour(const Canvas *canvas, const uint32_t rgb[256], Box box) {
    uint32_t mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = 0;
        for (int y = box.top; y < box.bottom; y++) {
            for (int x = box.left; x < box.right; x++) {
                sum += rgb[*canvas_at(canvas, x, y)] >> shift & 0xFF;
            }
        }
        mean |= sum / (uint32_t)max_int((box.right - box.left) * (box.bottom - box.top), 1)
                << shift;
    }
    return mean;
}

static Box source_of(const Canvas *canvas, Point size, int x, int y) {
    Point from = {x * canvas->width / size.x, y * canvas->height / size.y};
    return box_at(from.x, from.y, max_int((x + 1) * canvas->width / size.x - from.x, 1),
                  max_int((y + 1) * canvas->height / size.y - from.y, 1));
}

// Colours that agree under the mask share an entry. False when there are too many.
static bool shrink(Cover *cover, const Canvas *canvas, const uint32_t rgb[256], uint32_t mask) {
    int count = 0;
    for (int i = 0; i < cover->size.x * cover->size.y; i++) {
        Box source = source_of(canvas, cover->size, i % cover->size.x, i / cover->size.x);
        uint32_t colour = mean_colour(canvas, rgb, source);
        int entry = 0;
        while (entry < count && (cover->colours[entry] ^ colour) & mask) {
            entry++;
        }
        if (entry == COVER_COLOURS) {
            return false;
        }
        if (entry == count) {
            cover->colours[count++] = colour;
        }
        cover->pixels[i] = (uint8_t)entry;
    }
    return true;
}

static void take_picture(Cover *cover, Renderer *renderer, const DrawList *list) {
    const Canvas *canvas = &renderer->canvas;
    uint32_t rgb[256];
    draw_list_colours(list, rgb);
    render(renderer, list, ALPHA_ONE);
    cover->size = (Point){clamp_int(COVER_HEIGHT * canvas->width / canvas->height, 1, COVER_WIDTH),
                          clamp_int(COVER_WIDTH * canvas->height / canvas->width, 1, COVER_HEIGHT)};
    for (uint8_t mask = 0xFF; !shrink(cover, canvas, rgb, mask * 0x010101U);) {
        mask = (uint8_t)(mask << 1);
    }
}

void cover_make(const void *order, void *cover) {
    const CoverOrder *wanted = order;
    Arena block = block_map();
    Arena *arena = &block;
    Console console;
    Bytes image;
    Cart cart;
    Error err;
    process_limit(MOST_CPU_SECONDS); // The launcher's handlers would give up its terminal.
    if (file_load(wanted->path, arena, &image, &err) && cart_open(&cart, image, &err) &&
        console_load(&console, &cart, (ConsoleHost){.engine = wanted->engine}, arena, &err) &&
        play_a_second(&console)) {
        Renderer renderer = renderer_take(arena, &cart);
        if (arena_check(arena, &err)) {
            take_picture(cover, &renderer, &console.list);
        }
    }
}
