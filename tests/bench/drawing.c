// Sprites and maps through the display list (the host call, the recording and the rendering).
// The peer is SDL_BlitSurface at its best: 8 bits a pixel, a colour key, run-length encoded, and
// flipped beforehand. The limit is copying the same rows with no mask.
#include <SDL.h>

#include "tests/bench/bench.h"
#include "tools/os/memory.h"

enum { WIDTH = 320, HEIGHT = 180, SPRITES = 8000, FRAMES = 16, ROUNDS = 60, MAP_REPEATS = 20 };

typedef enum { PLAIN, FLIPPED, REMAPPED, TILES } Style;

typedef struct {
    int side;
    Style style;
    Fixture *fixture;
    uint32_t asset;
    uint8_t *art;
    SDL_Surface *screen;
    SDL_Surface *frames[FRAMES];
    uint8_t *unclipped; // A screen with a margin all round.
    int count;
    int repeats;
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

static int remapped(int colour) {
    return colour < 16 ? colour * 7 % 16 : colour;
}

static SDL_Palette *make_palette(bool is_remapped) {
    SDL_Palette *palette = SDL_AllocPalette(256);
    for (int i = 0; i < 256; i++) {
        SDL_Color colour = {(uint8_t)(is_remapped ? remapped(i) : i), 0, 0, 255};
        SDL_SetPaletteColors(palette, &colour, i, 1);
    }
    return palette;
}

static void make_surfaces(Scene *scene) {
    int side = scene->side;
    uint8_t *art = heap_take((size_t)side * side, FRAMES);
    for (int i = 0; i < side * side * FRAMES; i++) {
        art[i] = scene->art[scene->style == FLIPPED ? i + side - 1 - 2 * (i % side) : i];
    }
    // With one palette for all, SDL copies indices and maps no colours.
    SDL_Palette *palette = make_palette(false);
    scene->screen = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 8, SDL_PIXELFORMAT_INDEX8);
    SDL_SetSurfacePalette(scene->screen, palette);
    for (int i = 0; i < FRAMES; i++) {
        scene->frames[i] = SDL_CreateRGBSurfaceWithFormatFrom(
            art + (ptrdiff_t)i * side * side, side, side, 8, side, SDL_PIXELFORMAT_INDEX8);
        SDL_SetSurfacePalette(scene->frames[i],
                              scene->style == REMAPPED ? make_palette(true) : palette);
        SDL_SetColorKey(scene->frames[i], SDL_TRUE, COLOUR_NONE);
        SDL_SetSurfaceRLE(scene->frames[i], 1);
    }
}

static void scatter(Scene *scene) {
    scene->count = SPRITES;
    scene->repeats = 1;
    for (int i = 0; i < SPRITES; i++) {
        scene->places[i].x = (int)(lrand48() % (WIDTH + scene->side)) - scene->side;
        scene->places[i].y = (int)(lrand48() % (HEIGHT + scene->side)) - scene->side;
        scene->places[i].frame = (int)(lrand48() % FRAMES);
    }
}

// Every cell has a tile, chosen at random, and the map is scrolled by part of one.
static void lay_tiles(Scene *scene) {
    int columns = WIDTH / scene->side + 1;
    int rows = (HEIGHT + 3) / scene->side + 1;
    uint32_t cells[SPRITES];
    scene->count = columns * rows;
    scene->repeats = MAP_REPEATS;
    for (int i = 0; i < scene->count; i++) {
        scene->places[i].x = i % columns * scene->side - 5;
        scene->places[i].y = i / columns * scene->side - 3;
        scene->places[i].frame = (int)(lrand48() % FRAMES);
        cells[i] = (uint32_t)scene->places[i].frame + 1;
    }
    scene->asset = fixture_map(scene->fixture, scene->asset, columns, rows, cells);
}

static Scene *make_scene(int side, Style style) {
    Scene *scene = heap_take(1, sizeof *scene);
    *scene = (Scene){.side = side, .style = style, .fixture = fixture_new(), .art = make_art(side)};
    scene->fixture->config.settings.width = WIDTH;
    scene->fixture->config.settings.height = HEIGHT;
    scene->asset = fixture_sprite(scene->fixture, side, side, FRAMES, scene->art);
    scene->unclipped = heap_take(WIDTH + 2 * side, HEIGHT + 2 * side);
    (style == TILES ? lay_tiles : scatter)(scene);
    fixture_load(scene->fixture, EMPTY_MODULE);
    make_surfaces(scene);
    return scene;
}

static void draw_with_sdl(void *user) {
    Scene *scene = user;
    for (int repeat = 0; repeat < scene->repeats; repeat++) {
        SDL_FillRect(scene->screen, NULL, 0);
        for (int i = 0; i < scene->count; i++) {
            SDL_Rect place = {scene->places[i].x, scene->places[i].y, 0, 0};
            SDL_BlitSurface(scene->frames[scene->places[i].frame], NULL, scene->screen, &place);
        }
    }
}

ALWAYS_INLINE void copy_rows_of(const Scene *scene, ptrdiff_t side) {
    const ptrdiff_t stride = WIDTH + 2 * side;
    memset(scene->unclipped, 0, (size_t)(stride * (HEIGHT + 2 * side)));
    for (int i = 0; i < scene->count; i++) {
        const uint8_t *from = scene->art + scene->places[i].frame * side * side;
        uint8_t *to =
            scene->unclipped + (scene->places[i].y + side) * stride + scene->places[i].x + side;
        for (int y = 0; y < side; y++) {
            memcpy(to + y * stride, from + y * side, (size_t)side);
        }
    }
}

static void copy_rows(void *user) {
    const Scene *scene = user;
    for (int repeat = 0; repeat < scene->repeats; repeat++) {
        scene->side == 8 ? copy_rows_of(scene, 8) : copy_rows_of(scene, 16);
    }
}

static void call_sprites(const Scene *scene) {
    Console *console = &scene->fixture->console;
    const HostCall *sprite = host_call_named("sprite");
    for (int colour = 0; colour < 16 && scene->style == REMAPPED; colour++) {
        CT(scene->fixture, remap, colour, remapped(colour));
    }
    for (int i = 0; i < SPRITES; i++) {
        VmSlot args[5];
        args[0].I32 = scene->asset;
        args[1].I32 = (uint32_t)scene->places[i].frame;
        args[2].F32 = (float)scene->places[i].x;
        args[3].F32 = (float)scene->places[i].y;
        args[4].I32 = scene->style == FLIPPED ? CT_FLIP_X : 0;
        sprite->call(&console->vm, args, console);
    }
}

static void draw_with_cartty(void *user) {
    Scene *scene = user;
    for (int repeat = 0; repeat < scene->repeats; repeat++) {
        fixture_begin(scene->fixture);
        if (scene->style == TILES) {
            CT(scene->fixture, map, scene->asset, scene->places[0].x, scene->places[0].y);
        } else {
            call_sprites(scene);
        }
        fixture_end(scene->fixture, ALPHA_ONE);
    }
}

static void race_on(Scene *scene, const BlitPath *path, Contender race[3]) {
    scene->fixture->renderer.path = path;
    bench_race(race, 3, ROUNDS);
    ENSURE(scene->style == REMAPPED || (scene->frames[0]->flags & SDL_RLEACCEL));
    for (int y = 0; y < HEIGHT; y++) {
        ENSURE(!memcmp((uint8_t *)scene->screen->pixels + (ptrdiff_t)y * scene->screen->pitch,
                       canvas_at(&scene->fixture->renderer.canvas, 0, y), WIDTH));
    }
    const double each = 1e9 / scene->count / scene->repeats;
    printf("  %-6s %5.1f ns each; SDL %5.1f, %.1f times that; row copies %.1f\n", path->name,
           race[1].seconds * each, race[0].seconds * each, race[0].seconds / race[1].seconds,
           race[2].seconds * each);
}

// Every path is timed, and the last, which this CPU uses, is judged.
static void race_scene(const char *name, int side, Style style, double target) {
    Scene *scene = make_scene(side, style);
    Contender race[] = {{draw_with_sdl, scene}, {draw_with_cartty, scene}, {copy_rows, scene}};
    const BlitPath *paths[BLIT_MAX_PATHS];
    printf("%dx%d %s\n", side, side, name);
    for (int i = 0, count = blit_paths(paths); i < count; i++) {
        race_on(scene, paths[i], race);
    }
    bench_at_least("  times as fast as SDL", race[0].seconds / race[1].seconds, target);
    bench_at_most("  times row copies", race[1].seconds / race[2].seconds, 2);
}

static void draw_from_lua(void *user) {
    Fixture *f = user;
    ENSURE(console_tick(&f->console, &(InputRecord){0}));
    render(&f->renderer, &f->console.list, ALPHA_ONE);
}

// The loop over a table for each sprite counts too, as does looking up the call and the asset.
void bench_lua_sprites(void) {
    enum { SIDE = 16 };
    srand48(1);
    Scene *scene = make_scene(SIDE, PLAIN);
    Buffer art = {0};
    Buffer code = {0};
    for (int i = 0; i < SIDE * SIDE * FRAMES; i++) {
        int pixel = scene->art[(i / SIDE % FRAMES * SIDE + i / SIDE / FRAMES) * SIDE + i % SIDE];
        buffer_format(&art, pixel == COLOUR_NONE ? "." : "%x", pixel);
        buffer_format(&art, "%s", (i + 1) % SIDE ? "" : (i + 1) % (SIDE * FRAMES) ? " " : "\n");
    }
    buffer_format(&code, "local things = {\n");
    for (int i = 0; i < SPRITES; i++) {
        buffer_format(&code, "{frame = %d, x = %d.0, y = %d.0},\n", scene->places[i].frame,
                      scene->places[i].x, scene->places[i].y);
    }
    buffer_format(&code, "}\nfunction cart_draw() for i = 1, #things do local t = things[i]\n"
                         "ct.sprite(SPR_ART, t.frame, t.x, t.y) end end");
    Arena block = block_map();
    Fixture *f = bench_lua_game(buffer_string(&code), "[screen]\nsize = 320x180",
                                buffer_string(&art), &block);
    Contender race[] = {{draw_with_sdl, scene}, {draw_from_lua, f}};
    bench_race(race, 2, ROUNDS);
    for (int y = 0; y < HEIGHT; y++) {
        ENSURE(!memcmp((uint8_t *)scene->screen->pixels + (ptrdiff_t)y * scene->screen->pitch,
                       canvas_at(&f->renderer.canvas, 0, y), WIDTH));
    }
    printf("a 16x16 sprite from Lua: %.1f ns; SDL %.1f\n", race[1].seconds * 1e9 / SPRITES,
           race[0].seconds * 1e9 / SPRITES);
    bench_at_most("  times SDL", race[1].seconds / race[0].seconds, 2);
    block_unmap(&block);
}

void bench_drawing(void) {
    srand48(1);
    race_scene("sprites", 16, PLAIN, 5);
    race_scene("flipped sprites", 16, FLIPPED, 5);
    race_scene("remapped sprites", 16, REMAPPED, 5);
    race_scene("sprites", 8, PLAIN, 4);
    race_scene("tiles of a map", 16, TILES, 5);
    race_scene("tiles of a map", 8, TILES, 5);
}
