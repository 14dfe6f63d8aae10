#include "tests/fuzz/play.h"

#include "audio/mixer.h"
#include "gfx/render.h"
#include "kernel/console/fault.h"
#include "tests/support/block.h"

static void show(Console *console, Renderer *renderer, Mixer *mixer) {
    int16_t samples[64 * MIXER_CHANNELS];
    render(renderer, &console->list, ALPHA_ONE / 3);
    for (uint32_t i = 0; i < console->voices.command_count; i++) {
        mixer_apply(mixer, &console->voices.commands[i]);
    }
    mixer_render(mixer, samples, 64);
}

bool fuzz_play(Cart *cart, Console *console) {
    // Large pools and budgets find nothing more, and slow every run.
    Settings *settings = &cart->settings;
    settings->ram_bytes = min_u32(settings->ram_bytes, 256 * KIB);
    settings->draws = min_u32(settings->draws, 256);
    settings->instructions = min_u32(settings->instructions, 3000);

    Arena *arena = block_arena();
    Error err;
    arena_rewind(arena, 0);
    if (!console_load(console, cart, (ConsoleHost){0}, arena, &err)) {
        return false;
    }
    Renderer renderer = renderer_take(arena, cart);
    static Mixer mixer;
    mixer_init(&mixer, cart, MIXER_RATE);
    // Only storing a state may read the guard, and none is stored here.
    poison(console->vm.memory, min_u32(settings->guard_bytes, console->vm.memory_size));
    bool is_running = console_start(console, 0);
    for (int tick = 0; tick < 2 && is_running; tick++) {
        is_running = console_tick(
            console, &(InputRecord){.count = 1, .events = {{CT_EVENT_PRESS, 0, 1, 2, CT_A}}});
        show(console, &renderer, &mixer);
    }
    if (!is_running) {
        static char report[FAULT_REPORT_BYTES];
        fault_report(console, &(Text){report, sizeof report, 0});
    }
    return true;
}
