// tests/support/fixture.h: a cart made in memory, whose host calls a test or benchmark makes
// itself.
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "gfx/render.h"
#include "kernel/console/console.h"
#include "kernel/host/host.h"
#include "tools/pack/image.h"

typedef struct {
    Config config;
    Assets assets;
    Bytes image;
    Cart cart;
    Console console;
    Renderer renderer;
    Buffer log;
    Buffer warnings;
} Fixture;

// Change `config` and add assets, then load.
Fixture *fixture_new(void);

// Each returns the asset's id.
uint32_t fixture_asset(Fixture *f, AssetKind kind, const char *name, Bytes bytes);
uint32_t fixture_sprite(Fixture *f, int width, int height, int frames, const uint8_t *pixels);
uint32_t fixture_map(Fixture *f, uint32_t sprite, int columns, int rows, const uint32_t *cells);
uint32_t fixture_sound(Fixture *f, uint32_t rate, uint32_t channels, uint32_t frames,
                       const int16_t *samples);

// A module with a page of memory and an empty cart_tick.
extern const Bytes EMPTY_MODULE;

// One function with `locals` locals, whose body is `count` times `opening`, then as many of
// `closing`.
Bytes module_of_repeats(uint32_t locals, Bytes opening, Bytes closing, size_t count);

bool fixture_try_load(Fixture *f, Bytes module, Error *err);
void fixture_load(Fixture *f, Bytes module); // And starts it.

// Host calls go between these two, as if cart_tick made them.
void fixture_begin(Fixture *f);
void fixture_end(Fixture *f, int32_t alpha); // And renders.

const HostCall *host_call_named(const char *name);

// Converts each argument to the type that the call takes.
uint32_t fixture_call(Fixture *f, const char *name, const double *args, size_t count);
#define CT(f, name, ...)                                           \
    fixture_call(f, #name, (const double[]){0, ##__VA_ARGS__} + 1, \
                 sizeof((const double[]){0, ##__VA_ARGS__}) / sizeof(double) - 1)

// Copies into the cart's memory, and returns the address.
uint32_t fixture_poke(Fixture *f, const void *bytes, size_t size_bytes);

static inline int fixture_pixel(const Fixture *f, int x, int y) {
    return *canvas_at(&f->renderer.canvas, x, y);
}

#endif
