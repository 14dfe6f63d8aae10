// What `cartty doctor` says of a board: see tests/probes/stand_in_devices.c.
#include <linux/fb.h>
#include <linux/input.h>

#include "tests/support/shell.h"

static void answer(const char *device, unsigned long request, const void *bytes, size_t size) {
    write_bytes(heap_format("dev/%s.%lx", device, request), (Bytes){bytes, (uint32_t)size});
}

static void plug_in(const char *device, int key) {
    uint8_t keys[KEY_CNT / 8] = {0};
    keys[key / 8] = (uint8_t)(1 << key % 8);
    write_file(heap_format("dev/%s", device), "");
    answer(device, EVIOCGBIT(EV_KEY, sizeof keys), keys, sizeof keys);
}

static const char *findings(void) {
    return shell_ok("env -u FRAMEBUFFER LD_PRELOAD=%s/tests/stand_in_devices.so %s/cartty doctor",
                    plain_build(), plain_build());
}

TEST(the_framebuffer_is_described_or_else_its_remedy) {
    assert_contains(findings(), "framebuffer: none; /dev/fb0: cannot open");
    struct fb_fix_screeninfo fixed = {
        .smem_len = 12000, .visual = FB_VISUAL_TRUECOLOR, .line_length = 200};
    struct fb_var_screeninfo mode = {.xres = 100,
                                     .yres = 60,
                                     .bits_per_pixel = 16,
                                     .red = {11, 5},
                                     .green = {5, 6},
                                     .blue = {0, 5}};
    answer("fb0", FBIOGET_FSCREENINFO, &fixed, sizeof fixed);
    answer("fb0", FBIOGET_VSCREENINFO, &mode, sizeof mode);
    shell_ok("truncate -s %u dev/fb0", fixed.smem_len);
    assert_contains(findings(), "framebuffer: 100x60, 16 bits a pixel\n");
    write_file("dev/fb0.denied", "");
    assert_contains(findings(), "usermod -aG video");
}

TEST(input_devices_are_counted_and_left_as_they_are) {
    assert_contains(findings(), "input devices: 0 keyboards, 0 gamepads\n");
    plug_in("input/event0", KEY_Z);
    plug_in("input/event1", BTN_SOUTH);
    plug_in("input/event2", BTN_SOUTH);
    plug_in("input/event3", KEY_POWER);
    assert_contains(findings(), "input devices: 1 keyboard, 2 gamepads\n");
    shell_ok("[ ! -s calls ] && touch dev/input/event0.denied && rm dev/input/event[123]*");
    assert_contains(findings(), "usermod -aG input");
}
