#include "tests/fuzz/kept.h"

#include <stdlib.h>

#include "audio/mixer.h"
#include "gfx/render.h"
#include "tests/support/block.h"
#include "tools/os/new_file.h"

static Renderer renderer;

Timeline *kept_timeline(void) {
    static Cart cart;
    static Console console;
    static Timeline timeline;
    if (!timeline.console) {
        Arena *arena = block_arena();
        Bytes image;
        Error err;
        ENSURE(file_load("tests/kept/v1/digger.cart", arena, &image, &err) &&
               cart_open(&cart, image, &err));
        cart.settings.instructions = 30000; // A forged cart may loop for as long as it is let.
        ENSURE(console_load(&console, &cart, (ConsoleHost){0}, arena, &err));
        renderer = renderer_take(arena, &cart);
        timeline_init(&timeline,
                      &(TimelineDesc){&console, arena, false, {.limit_bytes = 8 * MIB}, arena});
    }
    return &timeline;
}

Bytes kept_seal(const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    ENSURE(copy);
    memcpy(copy, data, size);
    if (size >= STORED_CHECKSUM_BYTES) {
        size_t end = size - STORED_CHECKSUM_BYTES;
        put_u64(copy + end, hash_bytes(copy, end, 0));
    }
    return (Bytes){copy, (uint32_t)size};
}

void kept_show(const Console *console) {
    static Mixer mixer;
    int16_t samples[2 * BLOCK_FRAMES * MIXER_CHANNELS];
    render(&renderer, &console->list, ALPHA_ONE / 3);
    mixer_init(&mixer, console->cart, MIXER_RATE);
    for (uint32_t i = 0; i < console->voices.command_count; i++) {
        mixer_apply(&mixer, &console->voices.commands[i]);
    }
    mixer_render(&mixer, samples, 2 * BLOCK_FRAMES);
}
