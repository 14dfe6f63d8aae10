// `cartty doctor`.
#include "audio/device.h"
#include "gfx/backend/board/evdev.h"
#include "gfx/backend/board/framebuffer.h"
#include "gfx/backend/window.h"
#include "gfx/blocks.h"
#include "kernel/base/utf8.h"
#include "term/device/terminfo.h"
#include "term/term.h"
#include "tools/cli/commands.h"
#include "tools/os/memory.h"
#include "tools/os/print.h"
#include "tools/os/signals.h"
#include "tools/pack/base/heap.h"
#include "tools/player/run/display.h"

#if WITH_NCURSES
static const char *name_at(const char *names, int position) {
    char name[16];
    Text text = TEXT_OVER(name);
    term_add_name(&text, names, position);
    return heap_format("%s", name);
}

static void print_findings(const TermReport *report) {
    static const char *const GRAPHICS[] = {"none", "kitty", "sixel"};
    const Traits *traits = &report->traits;
    print_text("terminal: %s, %dx%d\n", report->name, report->size.x, report->size.y);
    if (report->findings.is_complete) {
        print_text("answers: in %.1f ms%s%s\n", (double)report->round_trip_ns / NS_PER_MS,
                   *report->findings.version ? ", as " : "", report->findings.version);
    } else {
        print_text("answers: no, so the rest is from TERM and the locale\n");
    }
    print_text("glyphs: %s\n", name_at(TERM_GLYPH_NAMES, (int)traits->glyphs + 1));
    print_text("graphics: %s\n", GRAPHICS[traits->graphics]);
    print_text("colors: %s%s\n", name_at(TERM_COLOUR_NAMES, (int)traits->colours),
               traits->colours >= COLOURS_TRUE ? " (exact)" : "");
    print_text("keys: %s (releases are %s)\n", name_at(TERM_KEY_NAMES, (int)traits->keys),
               traits->keys != KEYS_PLAIN ? "real"
               : report->key_source
                   ? heap_format("real if %s sees the keyboard, else inferred", report->key_source)
                   : "inferred");
    print_text("encoder: %s\n", name_at(TERM_ENCODER_NAMES, (int)traits->encoder));
    print_text("synchronised output: %s\n", traits->synchronises ? "yes" : "no");
}

// A zigzag, which only looks like one if the font has the set and its blocks join.
static void print_zigzag(GlyphSet glyphs) {
    int rows = glyphs == GLYPHS_OCTANTS ? 4 : glyphs == GLYPHS_SEXTANTS ? 3 : 2;
    print_text("  --glyphs %-10s ", name_at(TERM_GLYPH_NAMES, (int)glyphs + 1));
    for (int cell = 0; cell < 36; cell++) {
        unsigned mask = 0;
        for (int side = 0; side < 2; side++) {
            int step = glyphs == GLYPHS_HALF ? cell : 2 * cell + side;
            for (int row = abs_int(step % (2 * rows - 2) - (rows - 1)); row < rows; row++) {
                mask |= 1U << (2 * row + side);
            }
        }
        uint8_t bytes[UTF8_MAX];
        uint32_t codepoint =
            rows == 3 ? sextant_codepoint((uint8_t)mask)
                      : octant_codepoint(rows == 4 ? (uint8_t)mask : octants_of_quadrants(mask));
        uint32_t size = utf8_encode(codepoint, bytes);
        print_text("%.*s", (int)size, bytes);
    }
    print_text("\n");
}

static void print_ramp(Colours colours) {
    print_text("  --colors %-10s ", name_at(TERM_COLOUR_NAMES, (int)colours));
    for (int i = 0; i < 36; i++) {
        if (colours == COLOURS_TRUE) {
            print_text("\033[48;2;%d;%d;%dm ", 40 + 6 * i, 60, 250 - 6 * i);
        } else if (colours == COLOURS_256) {
            print_text("\033[48;5;%dm ", 16 + i / 6 * 36 + 6 + 5 - i / 6);
        } else {
            print_text("\033[%dm ", 40 + i * 16 / 36 % 8 + (i >= 18 ? 60 : 0));
        }
    }
    print_text("\033[m\n");
}

static void print_test_card(const Traits *traits) {
    print_text("\nTest card. If a row looks right, that option will too.\n");
    for (GlyphSet glyphs = GLYPHS_HALF; traits->has_wide && glyphs <= GLYPHS_OCTANTS; glyphs++) {
        print_zigzag(glyphs);
    }
    for (Colours colours = COLOURS_16; traits->colours > COLOURS_NONE && colours <= COLOURS_TRUE;
         colours++) {
        print_ramp(colours);
    }
    print_text("%s",
               traits->has_wide
                   ? "  Both bars end in line:  |日本語|\n                          |──┼───|\n"
                   : "  Without UTF-8 the picture is ASCII. LANG=C.UTF-8 gives a better one.\n");
}

static void examine_terminal(const Options *options) {
    signals_hold(true); // Until the terminal is as it was found.
    Arena block = block_map();
    TermOptions choices = options_for_terminal(options);
    TermReport report;
    Error err;
    bool found = term_examine(&choices, &block, &report, &err);
    signals_hold(false);
    if (!found) {
        print_text("terminal: none\n");
        return;
    }
    print_findings(&report);
    if (!terminfo_load(&err)) {
        print_text("terminfo: none; %s\n", err.message);
    }
    if (outlet_is_terminal(OUTLET_RESULTS)) {
        print_test_card(&report.traits);
    }
}
#else
static void examine_terminal(const Options *options) {
    (void)options;
    print_text("terminal: none; this player was built with NCURSES=0\n");
}
#endif

static void describe_display(Text *text) {
#if WITH_SDL
    if (display_is_named()) {
        window_describe(text);
        return;
    }
#endif
    text_add(text, "none");
}

static void examine_framebuffer(void) {
    Framebuffer device;
    Error err;
    if (!framebuffer_open(&device, &err)) {
        print_text("framebuffer: none; %s\n", err.message);
        return;
    }
    print_text("framebuffer: %dx%d, %d bits a pixel\n", device.surface.size.x,
               device.surface.size.y, 8 * device.surface.pixel_bytes);
    framebuffer_close(&device);
}

// Those that a game on the framebuffer would read.
static void examine_input_devices(void) {
    Evdev input = {0};
    Error err;
    if (!evdev_open(&input, false, &err)) {
        print_text("input devices: none; %s\n", err.message);
        return;
    }
    int keyboards = 0;
    int pads = 0;
    for (const Device *device = input.devices; device < input.devices + EVDEV_MAX_DEVICES;
         device++) {
        keyboards += device->is_open && device->is_keyboard;
        pads += device->is_open && device->player >= 0;
    }
    print_text("input devices: %d keyboard%s, %d gamepad%s\n", keyboards, keyboards == 1 ? "" : "s",
               pads, pads == 1 ? "" : "s");
    evdev_close(&input);
}

static int doctor(char **args) {
    Options options;
    Error err;
    if (!options_parse(&options, args, &err)) {
        return print_error(&err);
    }
    if (options.cart) {
        return usage_error(&DOCTOR_COMMAND, "it takes only options");
    }
    char display[256];
    char sound[1024];
    Outlet messages = outlet_silence_libraries();
    describe_display(&(Text){display, sizeof display, 0});
    audio_describe(&(Text){sound, sizeof sound, 0}, options.audio_device);
    outlet_restore(messages);
    bool is_printed = print_text("display: %s\nsound: %s\n", display, sound);
    examine_framebuffer();
    examine_input_devices();
    examine_terminal(&options);
    return is_printed ? EXIT_DONE : EXIT_BAD;
}

const Command DOCTOR_COMMAND = {
    .name = "doctor",
    .arguments = "[options]",
    .summary = "show what this terminal, display, sound and input can do",
    .details = "These show the test card as a less capable terminal would:\n"
               "  --glyphs " TERM_GLYPH_NAMES "\n"
               "  --colors " TERM_COLOUR_NAMES "\n"
               "  --keys " TERM_KEY_NAMES "\n"
               "  --encoder " TERM_ENCODER_NAMES "\n\n"
               "This tries another sound device:\n"
               "  --audio-device NAME",
    .syntax = NULL,
    .run = doctor,
};
