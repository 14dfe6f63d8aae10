// Sprites through the display list (the host call, the recording and the rendering) beside
// SDL_BlitSurface at its best: 8 bits a pixel, a colour key, run-length encoded.
#include <SDL.h>

#include "tests/bench/bench.h"

enum { WIDTH = 320, HEIGHT = 180, SPRITES = 8000, FRAMES = 16, REPEATS = 10 };

typedef struct {
    int side;
    Fixture *fixture;
    uint32_t sprite;
    SDL_Surface *screen;
    SDL_Surface *frames[FRAMES];
    struct {
        int x, y, frame;
    } places[SPRITES];
} Scene;

// Like a game's characters: a ragged blob of a few colours, with a hole or two.
static uint8_t *make_art(int side) {
    uint8_t *pixels = heap_take((size_t)side * side, FRAMES);
    for (int i = 0; i < side * side * FRAMES; i++) {
        int x = 2 * (i % side) + 1 - side;
        int y = 2 * (i / side % side) + 1 - side;
        bool inside =
            x * x + y * y < side * side * (int)(70 + lrand48() % 30) / 100 && lrand48() % 24;
        pixels[i] = inside ? (uint8_t)(1 + lrand48() % 15) : COLOUR_NONE;
    }
    return pixels;
}

static Scene *make_scene(int side) {
    Scene *scene = heap_take(1, sizeof *scene);
    uint8_t *art = make_art(side);
    Fixture *f = scene->fixture = fixture_new();
    f->config.settings.width = WIDTH;
    f->config.settings.height = HEIGHT;
    scene->side = side;
    scene->sprite = fixture_sprite(f, side, side, FRAMES, art);
    fixture_load(f, EMPTY_MODULE);

    // One palette for all, so that SDL copies indices and maps no colours.
    scene->screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);
    for (int i = 0; i < FRAMES; i++) {
        scene->frames[i] = SDL_CreateRGBSurfaceWithFormatFrom(
            art + (ptrdiff_t)i * side * side, side, side, 8, side, SDL_PIXELFORMAT_INDEX8);
        SDL_SetSurfacePalette(scene->frames[i], scene->screen->format->palette);
        SDL_SetColorKey(scene->frames[i], SDL_TRUE, COLOUR_NONE);
        SDL_SetSurfaceRLE(scene->frames[i], 1);
    }
    for (int i = 0; i < SPRITES; i++) {
        scene->places[i].x = (int)(lrand48() % (WIDTH + side)) - side;
        scene->places[i].y = (int)(lrand48() % (HEIGHT + side)) - side;
        scene->places[i].frame = (int)(lrand48() % FRAMES);
    }
    return scene;
}

static void draw_with_sdl(void *user) {
    Scene *scene = user;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        SDL_FillRect(scene->screen, NULL, 0);
        for (int i = 0; i < SPRITES; i++) {
            SDL_Rect place = {scene->places[i].x, scene->places[i].y, 0, 0};
            SDL_BlitSurface(scene->frames[scene->places[i].frame], NULL, scene->screen, &place);
        }
    }
}

static void draw_with_cartty(void *user) {
    Scene *scene = user;
    Console *console = &scene->fixture->console;
    const HostCall *sprite = host_call_named("sprite");
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        fixture_begin(scene->fixture);
        for (int i = 0; i < SPRITES; i++) {
            VmSlot args[5];
            args[0].I32 = scene->sprite;
            args[1].I32 = (uint32_t)scene->places[i].frame;
            args[2].F32 = (float)scene->places[i].x;
            args[3].F32 = (float)scene->places[i].y;
            args[4].I32 = 0;
            sprite->call(&console->vm, args, console);
        }
        fixture_end(scene->fixture, ALPHA_ONE);
    }
}

static double race_sprites(int side) {
    Scene *scene = make_scene(side);
    Contender race[] = {{draw_with_sdl, scene}, {draw_with_cartty, scene}};
    bench_race(race, 2, 30);
    ENSURE(scene->frames[0]->flags & SDL_RLEACCEL);
    for (int y = 0; y < HEIGHT; y++) {
        ENSURE(!memcmp((uint8_t *)scene->screen->pixels + (ptrdiff_t)y * scene->screen->pitch,
                       canvas_at(&scene->fixture->renderer.canvas, 0, y), WIDTH));
    }
    const double each = 1e9 / SPRITES / REPEATS;
    printf("%dx%d sprite: SDL with RLE %.1f ns, Cartty (%s) %.1f ns, %.1f times as fast\n", side,
           side, race[0].seconds * each, scene->fixture->renderer.path->name,
           race[1].seconds * each, race[0].seconds / race[1].seconds);
    return race[0].seconds / race[1].seconds;
}

void bench_drawing(void) {
    srand48(1);
    race_sprites(8);
    bench_at_least("16x16 sprites, times as fast as SDL", race_sprites(16), 4);
}
