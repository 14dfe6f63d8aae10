// An exported page on a phone, in a frame, and on a desktop with a speaker. A browser is slow to
// start, so each test has many steps.
#include "kernel/cart/constants.h"
#include "tests/support/browser.h"
#include "tests/support/devices/pulse.h"
#include "tests/support/xserver.h"

#define BY_ID(id) "document.getElementById('" id "')"
#define MENU_IS_OPEN "!" BY_ID("menu") ".hidden"

// It logs what is held, as a number with a bit for each button, and what A is called.
static const char REPORTER[] =
    "#include <string.h>\nstatic int was = -1; static char name[12];\n"
    "void cart_tick(void) { int held = 0; for (int b = 0; b <= CT_SELECT; b++) held |= ct_down(0, b) << b;\n"
    "  if (held != was) ct_log(\"held %d.\", was = held);\n"
    "  if (strcmp(name, ct_button_name(0, CT_A))) ct_log(\"named %s.\", strcpy(name, ct_button_name(0, CT_A)));\n"
    "  if (ct_mouse_wheel()) ct_log(\"wheel\");\n"
    "  if (ct_down(0, CT_Y) && ct_mouse_pressed(CT_MOUSE_LEFT)) ct_log(\"click\");\n"
    "  if (ct_ticks() % 20 == 0) ct_tone(CT_SQUARE, 440, 440, 0.5f, 1); }";

static const char HELPERS[] =
    "window.box = s => document.querySelector(s).getBoundingClientRect();"
    "window.meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;"
    "window.shows = a => a.left >= 0 && a.top >= 0 && a.right <= innerWidth && a.bottom <= innerHeight;"
    "window.turns = 0; (function count() { turns++; requestAnimationFrame(count); })();"
    "window.pad = null; navigator.getGamepads = () => [pad]; navigator.audioSession = {};";

static void export_game(const char *code, const char *settings) {
    write_game(code);
    write_file("game/cart.ini", settings);
    shell_ok("cartty export game --web g.html");
}

static void hold_phone(int width, int height) {
    browser_call("Emulation.setTouchEmulationEnabled", "'enabled':true,'maxTouchPoints':5");
    browser_call("Emulation.setDeviceMetricsOverride",
                 "'width':%d,'height':%d,'deviceScaleFactor':3,'mobile':true", width, height);
}

static void let_frames_pass(void) {
    browser_until(heap_format("turns > %s + 3", browser_eval("turns")));
}

static void await_held(int buttons) {
    browser_await(heap_format("held %d.", buttons));
}

static const char *finger(int id, const char *selector, double across) {
    return browser_eval(heap_format(
        "(b => `{'id':%d,'x':${b.left + b.width * %g},'y':${b.top + b.height / 2}}`)(box(`%s`))",
        id, across, selector));
}

// With "End", `fingers` are those that are lifted.
static void touch(const char *type, const char *fingers) {
    browser_call("Input.dispatchTouchEvent", "'type':'touch%s','touchPoints':[%s]", type, fingers);
}

static void tap(const char *selector) {
    const char *place = finger(9, selector, 0.5);
    touch("Start", place);
    touch("End", place);
}

TEST(at_each_size_of_phone_the_picture_is_large_and_nothing_covers_it) {
    static const int SIZES[][3] = {
        {390, 720, 390}, {720, 390, 470}, {667, 375, 415}, {844, 390, 560}, {844, 340, 560}};
    export_game(REPORTER, "[screen]\nmode = cells\n");
    browser_start(HELPERS);
    hold_phone(390, 720);
    browser_open("g.html");
    browser_await("named A.");
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        hold_phone(SIZES[i][0], SIZES[i][1]);
        browser_until(heap_format(
            "innerHeight == %d && box('canvas').width >= %d - 0.5 && shows(box('canvas'))",
            SIZES[i][1], SIZES[i][2]));
        browser_until(
            "[...document.querySelectorAll('.side b, #corner button')].map(e => e.getBoundingClientRect())"
            ".every(b => shows(b) && b.height >= 40 && b.width >= 40 && !meet(b, box('canvas')))");
        browser_until("!meet(box('#corner'), box('[data-button=\"8\"]'))");
        tap("#opener");
        browser_until(MENU_IS_OPEN);
        browser_until(
            "[...document.querySelectorAll('#menu button')].filter(e => e.offsetParent)"
            ".map(e => e.getBoundingClientRect()).every(b => b.height >= 44 && b.bottom < box('#menu').bottom)");
        tap("#resume");
        browser_until("!" MENU_IS_OPEN);
    }
}

static void check_thumbs(void) {
    const char *on_cross = finger(0, "#cross", 0.9);
    touch("Start", on_cross);
    await_held(1 << CT_RIGHT);
    browser_tap("Escape");
    browser_until(MENU_IS_OPEN);
    touch("End", on_cross);
    tap("#resume");
    await_held(0);

    touch("Start", on_cross);
    await_held(1 << CT_RIGHT);
    tap("#opener");
    browser_until(MENU_IS_OPEN);
    tap("#resume");
    browser_until("!" MENU_IS_OPEN);
    touch("End", on_cross);
    await_held(0);

    touch("Start", finger(0, "[data-button='5']", 0.5));
    await_held(1 << CT_B);
    touch("Move", finger(0, "[data-button='4']", 0.5));
    await_held(1 << CT_A);
    touch("End", "");
    await_held(0);
}

static void check_taps_on_the_picture(void) {
    tap("canvas");
    await_held(1 << CT_A);
    await_held(0);
    browser_key("KeyV", true); // Now the cart looks for clicks.
    browser_await("named Z.");
    tap("canvas");
    browser_await("click");
    let_frames_pass();
    browser_key("KeyV", false);
    await_held(0);
    assert_lacks(buffer_string(&browser_log), heap_format("held %d.", 1 << CT_A | 1 << CT_Y));
}

static void check_the_menu(void) {
    tap("#opener");
    browser_until(MENU_IS_OPEN);
    touch("Start", "{'id':0,'x':180,'y':350},{'id':1,'x':210,'y':370}");
    for (int by = 10; by < 140; by += 10) {
        touch("Move", heap_format("{'id':0,'x':%d,'y':%d},{'id':1,'x':%d,'y':%d}", 180 - by,
                                  350 - by, 210 + by, 370 + by));
    }
    touch("End", "");
    let_frames_pass();
    ck_assert_str_eq(browser_eval("visualViewport.scale + ' ' + navigator.audioSession.type"),
                     "1 playback");
    const char *ticks = browser_eval("cartty.ticks()");
    tap("#restart");
    browser_until("document.activeElement.id == 'cancel'");
    tap("#cancel");
    browser_until("document.activeElement.id == 'resume'");
    ck_assert_str_eq(browser_eval("cartty.ticks()"), ticks);
    tap("#mute");
    browser_until(BY_ID("mute") ".textContent == 'Sound on'");
    browser_open("g.html");
    browser_until(BY_ID("message") "?.textContent.includes('cut off')");
    ck_assert_str_eq(browser_eval(BY_ID("mute") ".textContent"), "Sound on");
    browser_tap("Escape");
}

static void check_pads(void) {
    browser_eval("pad = {index: 0, id: 'Pad (STANDARD GAMEPAD Vendor: 054c Product: 09cc)',"
                 " mapping: 'standard', axes: [], buttons: []}");
    browser_until("!" MENU_IS_OPEN);
    let_frames_pass();
    browser_eval("pad.buttons[12] = {pressed: true}");
    browser_await("named Cross.");
    browser_eval("pad = null");
    await_held(0);
    browser_eval("pad = {index: 0, id: '79-6-Stick', mapping: '', axes: [0, 0, 1], buttons: []},"
                 " pad.buttons[12] = pad.buttons[0] = {pressed: true}");
    await_held(1 << CT_A);
    browser_await("named Btn 1.");
    assert_contains(browser_eval(BY_ID("note") ".textContent"), "does not know the pad's layout");
}

TEST(thumbs_slide_and_tap_and_pinch_and_nothing_sticks) {
    export_game(REPORTER, "");
    browser_start(HELPERS);
    hold_phone(390, 720);
    browser_open("g.html");
    browser_await("named A.");
    check_thumbs();
    check_taps_on_the_picture();
    check_the_menu();
    check_pads();
}

static void click(int x, int y) {
    browser_call("Input.dispatchMouseEvent",
                 "'type':'mousePressed','x':%d,'y':%d,'button':'left','buttons':1,'clickCount':1",
                 x, y);
    browser_call("Input.dispatchMouseEvent",
                 "'type':'mouseReleased','x':%d,'y':%d,'button':'left','clickCount':1", x, y);
}

TEST(a_framed_game_keeps_the_wheel_and_a_slow_one_is_painted_after_each_tick) {
    export_game(REPORTER, "");
    write_file("host.html", "<body style='margin:0;height:9999px'><iframe sandbox=allow-scripts "
                            "src=g.html width=640 height=440></iframe>");
    // The host cannot look into the frame, so that tells what its menu says.
    browser_start(heap_format(
        "%s setInterval(() => console.log(document.getElementById('message')?.textContent ?? ''), 200);"
        "window.paints = 0; const put = CanvasRenderingContext2D.prototype.putImageData;"
        "CanvasRenderingContext2D.prototype.putImageData = function (...a) { paints++; put.apply(this, a); };",
        HELPERS));
    browser_open("host.html");
    await_held(0);
    click(300, 200);
    browser_call("Input.dispatchMouseEvent",
                 "'type':'mouseWheel','x':300,'y':200,'deltaX':0,'deltaY':300");
    browser_await("wheel");
    browser_call("Input.dispatchKeyEvent", "'type':'keyDown','code':'CapsLock','key':'Escape'");
    browser_await("F6 rewinds");
    click(5, 5);
    for (int i = 0; i < 3; i++) {
        browser_tap("ArrowLeft");
    }
    browser_tap("KeyZ");
    browser_await("this site forbids");
    ck_assert_str_eq(browser_eval("scrollY"), "0");

    export_game(
        "void cart_tick(void) { volatile double x = 1; ct_text(0, 0, 7, \"%u\", ct_ticks());\n"
        "  for (int i = 0; i < 3000000; i++) x = __builtin_sqrt(x + 3); }",
        "[limits]\ninstructions = 400M\n");
    browser_open("g.html");
    browser_until("window.cartty?.ticks() > 20");
    ck_assert_str_eq(browser_eval("paints >= cartty.ticks()"), "true");
}

TEST(on_a_desktop_it_is_heard_and_pauses_when_hidden_and_at_esc_in_fullscreen) {
    export_game(REPORTER, "[cart]\ntitle = Reporter\n");
    xserver_start();
    shell_ok("openbox --startup 'touch managed' > /dev/null 2>&1 &");
    shell_until("test -e managed");
    pulse_prepare();
    pulse_start();
    browser_use_desktop();
    browser_start(HELPERS);
    browser_open("g.html");
    await_held(0);
    shell_until(
        "xdotool search --name Reporter windowactivate --sync mousemove --window %%1 300 300 click 1");
    pulse_await(true);

    shell_ok("xdotool keydown Right");
    await_held(1 << CT_RIGHT);
    shell_ok("xdotool key ctrl+shift+Tab keyup Right");
    browser_until("document.hidden && " MENU_IS_OPEN);
    pulse_await(false);
    browser_call("Page.bringToFront", " ");
    browser_until("!document.hidden && document.hasFocus()");
    shell_ok("xdotool key Up Up Left");
    browser_until("document.activeElement.id == 'fullscreen'");
    shell_ok("xdotool key z");
    browser_until(BY_ID("fullscreen") ".textContent == 'Leave fullscreen'");
    browser_eval(BY_ID("resume") ".click()");
    await_held(0);
    pulse_await(true);
    shell_ok("xdotool key Escape");
    browser_until("!document.fullscreenElement && " MENU_IS_OPEN);
    browser_until(BY_ID("fullscreen") ".textContent == 'Fullscreen'");
}
