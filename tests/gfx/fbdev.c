// The real player on a board whose devices are files: see tests/probes/stand_in_devices.c.
#include <fcntl.h>
#include <linux/fb.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/pty.h"
#include "tests/support/shell.h"

static const char GAME[] =
    "void cart_tick(void) { if (ct_ticks() == 2) ct_log(\"counting\");\n"
    "  for (int p = 0; p < 4; p++) for (int b = 0; b <= CT_SELECT; b++) {\n"
    "    if (ct_pressed(p, b)) ct_log(\"down %d %d\", p, b);\n"
    "    if (ct_released(p, b)) ct_log(\"up %d %d\", p, b); }\n"
    "  for (CtEvent e; ct_next_event(&e);) if (e.kind == CT_EVENT_TEXT) ct_log(\"text %d\", e.code); }\n"
    "void cart_draw(void) { ct_palette_set(1, 0xFF0000); ct_palette_set(2, 0x0000FF); ct_clear(1); ct_rect(0, 0, 1, 1, 2); }";

enum { WIDTH = 100, HEIGHT = 60, STRIDE = 256, PANNED_ROWS = 3 };

static void answer(const char *device, unsigned long request, const void *bytes, size_t size) {
    write_bytes(heap_format("dev/%s.%lx", device, request), (Bytes){bytes, (uint32_t)size});
}

static const struct fb_fix_screeninfo FIXED = {.smem_len = STRIDE * (HEIGHT + PANNED_ROWS),
                                               .visual = FB_VISUAL_TRUECOLOR,
                                               .line_length = STRIDE};
static const struct fb_var_screeninfo MODE = {.xres = WIDTH,
                                              .yres = HEIGHT,
                                              .yoffset = PANNED_ROWS,
                                              .bits_per_pixel = 16,
                                              .red = {11, 5},
                                              .green = {5, 6},
                                              .blue = {0, 5}};

static void make_board(bool has_console) {
    write_game(GAME);
    write_file("game/cart.ini", "[screen]\nsize = 16x16\n");
    shell_ok("cartty pack game; mkdir -p dev/input; truncate -s %u dev/fb0; touch log calls",
             FIXED.smem_len);
    answer("fb0", FBIOGET_FSCREENINFO, &FIXED, sizeof FIXED);
    answer("fb0", FBIOGET_VSCREENINFO, &MODE, sizeof MODE);
    if (has_console) {
        answer("console", KDGETMODE, &(int){KD_TEXT}, sizeof(int));
        answer("console", VT_GETMODE, &(struct vt_mode){VT_AUTO}, sizeof(struct vt_mode));
    }
}

static const char *player(const char *options) {
    return heap_format(
        "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER -u FRAMEBUFFER -u SSH_TTY -u SSH_CLIENT -u SSH_CONNECTION "
        "ALLOCATIONS_REPORT=allocations LD_PRELOAD='%s/tests/stand_in_devices.so %s/tests/count_allocations.so' "
        "%s/cartty-play game.cart --mute %s",
        plain_build(), plain_build(), plain_build(), options);
}

static void await(const char *file, const char *line, int times) {
    shell_until("test $(grep -cx '%s' %s) -eq %d", line, file, times);
}

static Pty *start(const char *options) {
    Pty *s = pty_start(emulator_new((Point){80, 24}),
                       heap_format("ulimit -c 0; exec %s > log", player(options)));
    await("log", "counting", 1);
    return s;
}

static int finish(Pty *s) {
    ck_assert(PTY_UNTIL(s, pty_status(s) >= 0));
    return pty_status(s);
}

static void await_pixel(int x, int y, int value) {
    shell_until("test $(od -An -tu2 -j%d -N2 dev/fb0) -eq %d", (y + PANNED_ROWS) * STRIDE + 2 * x,
                value);
}

// A pipe, which is opened before it appears. Closing it unplugs it.
static int plug_in(int number, int key, uint16_t product) {
    const char *name = heap_format("input/event%d", number);
    uint8_t keys[KEY_CNT / 8] = {0};
    uint8_t axes[ABS_CNT / 8] = {[ABS_X / 8] = 1 << ABS_X % 8,
                                 [ABS_HAT0Y / 8] = 1 << ABS_HAT0Y % 8};
    keys[key / 8] = (uint8_t)(1 << key % 8);
    answer(name, EVIOCGBIT(EV_KEY, sizeof keys), keys, sizeof keys);
    answer(name, EVIOCGKEY(sizeof keys), keys, sizeof keys);
    answer(name, EVIOCGBIT(EV_ABS, sizeof axes), axes, sizeof axes);
    answer(name, EVIOCGID, &(struct input_id){.product = product}, sizeof(struct input_id));
    answer(name, EVIOCGABS(ABS_X), &(struct input_absinfo){128, 0, 255},
           sizeof(struct input_absinfo));
    answer(name, EVIOCGABS(ABS_HAT0Y), &(struct input_absinfo){0, -1, 1},
           sizeof(struct input_absinfo));
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    int fd = open("pipe", O_RDWR | O_CLOEXEC);
    shell_ok("ln pipe dev/%s; rm pipe", name);
    return fd;
}

static void send(int device, uint16_t type, uint16_t code, int32_t value) {
    struct input_event event = {.type = type, .code = code, .value = value};
    ck_assert_int_eq(write(device, &event, sizeof event), sizeof event);
}

static void await_button(const char *change, int seat, CtButton button, int times) {
    await("log", heap_format("%s %d %d", change, seat, button), times);
}

TEST(a_bare_console_gets_the_picture_and_keys_with_no_heap) {
    make_board(true);
    int keyboard = plug_in(0, KEY_Z, 1);
    Pty *s = start("--rotate 90 --stats");
    await_pixel(26, 6, 0xF800); // Three times the size, in the middle.
    await_pixel(73, 8, 0x001F);
    await_pixel(74, 8, 0);
    send(keyboard, EV_KEY, KEY_Z, 1);
    send(keyboard, EV_KEY, KEY_Z, 2);
    send(keyboard, EV_KEY, KEY_Z, 0);
    await_button("up", 0, CT_A, 1);
    await_button("down", 0, CT_A, 1);
    pty_type(s, "\033[A\033[[B\033[15~é");
    await("log", "text 233", 1);
    await("log", "text.*", 1);
    int pad = plug_in(1, BTN_SOUTH, 2);
    send(pad, EV_KEY, BTN_MODE, 1);
    await_pixel(73, 8, 0x1084); // The menu's paper.
    send(keyboard, EV_KEY, KEY_LEFTCTRL, 1);
    send(keyboard, EV_KEY, KEY_C, 1);
    ck_assert_int_eq(finish(s), 0);
    await("log", "backend: fbdev", 1);
    await("calls", "EVIOCGRAB.*", 0);
    ck_assert_str_eq(shell_ok("awk 'END { print $NF }' allocations"), "0\n");
}

TEST(the_workbench_paints_and_saves_on_a_bare_console) {
    make_board(true);
    struct fb_fix_screeninfo fixed = {
        .smem_len = 1280 * 480, .visual = FB_VISUAL_TRUECOLOR, .line_length = 1280};
    struct fb_var_screeninfo mode = MODE;
    mode.xres = 640;
    mode.yres = 400;
    answer("fb0", FBIOGET_FSCREENINFO, &fixed, sizeof fixed);
    answer("fb0", FBIOGET_VSCREENINFO, &mode, sizeof mode);
    shell_ok("truncate -s %u dev/fb0", fixed.smem_len);
    write_file("game/assets/dot.sprite", "..\n..\n");
    int keyboard = plug_in(0, KEY_Z, 1);
    Pty *s =
        pty_start(emulator_new((Point){80, 24}),
                  heap_format("exec env -u FRAMEBUFFER LD_PRELOAD='%s/tests/stand_in_devices.so' "
                              "%s/cartty edit game --mute --backend fbdev",
                              plain_build(), plain_build()));
    shell_until("tr -d '\\0' < dev/fb0 | grep -qa .");
    shell_ok("cp dev/fb0 before");
    const uint16_t keys[] = {KEY_END, KEY_ENTER};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        send(keyboard, EV_KEY, keys[i], 1);
        send(keyboard, EV_KEY, keys[i], 0);
    }
    shell_until("! cmp -s before dev/fb0");
    pty_type(s, "6 "); // Characters come by the console, in its own layout.
    shell_until("ls .local/state/cartty/.unsaved/*/*.draft");
    send(keyboard, EV_KEY, KEY_LEFTCTRL, 1);
    send(keyboard, EV_KEY, KEY_S, 1);
    await("game/assets/dot.sprite", "6[.]", 1);
    send(keyboard, EV_KEY, KEY_Q, 1);
    ck_assert_int_eq(finish(s), 0);
    close(keyboard);
}

static const int ENDINGS[] = {SIGTERM, SIGINT, SIGSEGV, SIGABRT};

TEST_ROWS(the_console_is_left_as_it_was_found, COUNT_OF(ENDINGS)) {
    make_board(true);
    Pty *s = start("--backend fbdev");
    struct termios modes;
    tcgetattr(s->slave, &modes);
    ck_assert(!(modes.c_lflag & ECHO));
    kill(s->pid, ENDINGS[row]);
    finish(s);
    ck_assert_str_eq(shell_ok("cat calls"),
                     "VT_SETMODE 1\nKDSETMODE 1\nKDSETMODE 0\nVT_SETMODE 0\n");
    tcgetattr(s->slave, &modes);
    ck_assert_uint_eq(modes.c_lflag, s->modes.c_lflag);
    ck_assert_mem_eq(modes.c_cc, s->modes.c_cc, sizeof modes.c_cc);
}

TEST(another_console_can_have_the_screen_for_a_while) {
    make_board(true);
    int keyboard = plug_in(0, KEY_Z, 1);
    Pty *s = start("--backend fbdev");
    send(keyboard, EV_KEY, KEY_Z, 1);
    await_button("down", 0, CT_A, 1);
    kill(s->pid, SIGUSR1);
    await("calls", "VT_RELDISP 1", 1);
    shell_ok("dd if=/dev/zero of=dev/fb0 bs=%u count=1 conv=notrunc 2>&1", FIXED.smem_len);
    kill(s->pid, SIGUSR2);
    await("calls", "VT_RELDISP 2", 1);
    await_pixel(50, 30, 0xF800);
    await_button("up", 0, CT_A, 1);
    kill(s->pid, SIGTERM);
    finish(s);
}

TEST(pads_come_and_go_and_keep_their_players) {
    make_board(false);
    shell_ok("rmdir dev/input");
    Pty *s = start("--backend fbdev");
    int first = plug_in(3, BTN_SOUTH, 1);
    send(first, EV_ABS, ABS_X, 0);
    await_button("down", 0, CT_LEFT, 1);
    int second = plug_in(4, BTN_TRIGGER, 2);
    send(second, EV_ABS, ABS_HAT0Y, INT32_MAX);
    send(second, EV_ABS, ABS_RX, 5); // It has none.
    send(second, EV_ABS, UINT16_MAX, 1);
    send(second, EV_KEY, UINT16_MAX, 1);
    await_button("down", 1, CT_DOWN, 1);
    shell_ok("rm dev/input/event*");
    close(first);
    close(second);
    await_button("up", 0, CT_LEFT, 1);
    await_button("up", 1, CT_DOWN, 1);
    send(plug_in(3, BTN_TRIGGER, 2), EV_KEY, BTN_THUMB2, 1);
    await_button("down", 1, CT_A, 1);
    kill(s->pid, SIGTERM);
    finish(s);
}

TEST(with_no_console_keys_are_grabbed_and_typed_and_lost_ones_are_made_up_for) {
    make_board(false);
    int keyboard = plug_in(0, KEY_X, 1);
    Pty *s = start("--backend fbdev");
    await("calls", "EVIOCGRAB 1", 1);
    send(keyboard, EV_KEY, KEY_LEFTSHIFT, 1);
    send(keyboard, EV_KEY, KEY_SLASH, 1);
    await("log", "text 63", 1);
    send(keyboard, EV_KEY, KEY_UP, 1);
    send(keyboard, EV_SYN, SYN_DROPPED, 0);
    send(keyboard, EV_KEY, KEY_Z, 1);
    send(keyboard, EV_SYN, SYN_REPORT, 0);
    await_button("up", 0, CT_UP, 1);
    await_button("down", 0, CT_B, 1);
    await_button("down", 0, CT_A, 0);
    kill(s->pid, SIGTERM);
    finish(s);
}

static void assert_refused(const char *cause, const char *remedy) {
    Outcome outcome = shell("%s", player("--backend fbdev --ticks 1"));
    ck_assert_int_eq(outcome.status, 1);
    assert_contains(outcome.err, cause);
    assert_contains(outcome.err, remedy);
}

TEST(a_device_that_will_not_do_is_named_with_a_remedy) {
    make_board(false);
    plug_in(7, KEY_Z, 1);
    write_file("dev/input/event7.denied", "");
    assert_refused("/dev/input/event7: cannot read keyboards and pads: Permission", "-aG input");
    struct fb_var_screeninfo modes[] = {MODE, MODE, MODE, MODE, MODE, MODE};
    modes[0].bits_per_pixel = 8;
    modes[1].red.offset = UINT32_MAX;
    modes[2].yoffset++;
    modes[3].xoffset = UINT32_MAX;
    modes[4].xres = STRIDE;
    modes[5].yres = 0;
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        answer("fb0", FBIOGET_VSCREENINFO, &modes[i], sizeof MODE);
        assert_refused("/dev/fb0: its mode", "fbset");
    }
    write_file("dev/fb0.denied", "");
    assert_refused("/dev/fb0: cannot open the framebuffer: Permission", "-aG video");
    shell_ok("rm dev/fb0*");
    assert_refused("/dev/fb0: cannot open the framebuffer: No such", "FRAMEBUFFER");
}

TEST_ROWS(a_console_that_stays_in_text_mode_is_reported_and_painted_over, 2) {
    make_board(false);
    shell_ok("touch dev/tty0 dev/%s.denied", row ? "mode" : "tty0");
    Pty *s = start("--backend fbdev 2> errors");
    assert_contains((const char *)read_file("errors").data, "cannot stop the text console");
    shell_ok("printf xx | dd of=dev/fb0 bs=1 seek=%d conv=notrunc", PANNED_ROWS * STRIDE);
    shell_until("test \"$(tail -c +%d dev/fb0 | head -c 2)\" != xx", PANNED_ROWS * STRIDE + 1);
    kill(s->pid, SIGTERM);
    finish(s);
}

TEST_ROWS(an_xbox_pad_of_any_vendor_has_x_on_the_left, 2) {
    make_board(false);
    shell_ok(
        "d=sys/class/input/event3/device/device; mkdir -p $d; ln -s ../bus/drivers/%s $d/driver",
        row ? "xpad" : "sony");
    int pad = plug_in(3, BTN_SOUTH, 1);
    Pty *s = start("--backend fbdev");
    send(pad, EV_KEY, BTN_X, 1);
    await_button("down", 0, row ? CT_X : CT_Y, 1);
    kill(s->pid, SIGTERM);
    finish(s);
}
