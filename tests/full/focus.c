// Keyboard layouts, the focus and minimising, in a real window under a window manager, and in a
// page.
#include <unistd.h>

#include "tests/support/browser.h"
#include "tests/support/clock.h"
#include "tests/support/cpu.h"
#include "tests/support/xserver.h"

// It always moves, and takes some drawing.
static const char REPORTER[] =
    "void cart_tick(void) { if (ct_ticks() % 30 == 1) ct_log(\"running\");\n"
    "  for (int b = CT_A; b <= CT_Y; b++) { if (ct_pressed(0, b)) ct_log(\"down %c\", \"ABXY\"[b - CT_A]);\n"
    "    if (ct_released(0, b)) ct_log(\"up %c\", \"ABXY\"[b - CT_A]); }\n"
    "  if (ct_pressed(1, CT_UP)) ct_log(\"second up\");\n"
    "  ct_text(0, 0, CT_WHITE, \"%u\", ct_ticks()); }";

// X's key codes are places: these are Z, X, C, V and W on a US keyboard.
#define PLACES "52 53 54 55 25"

static void start_desktop(void) {
    xserver_start();
    shell_ok("openbox --startup 'touch managed' > /dev/null 2>&1 &");
    shell_until("test -e managed");
}

static pid_t open_window(const char *game) {
    write_game(game);
    const char *pid =
        shell_ok("cartty pack game >&2; cartty-play game.cart --mute > log 2>&1 & echo $!");
    shell_until("grep -q running log && xdotool search --onlyvisible --name '^game$' > window");
    shell_ok("xdotool windowactivate --sync $(cat window)");
    return (pid_t)strtol(pid, NULL, 10);
}

static const struct {
    const char *layout;
    bool has_caps_lock;
} KEYBOARDS[] = {{"fr"}, {"de"}, {"ru"}, {"us", true}, {"fr", true}};

TEST_ROWS(a_windows_buttons_keep_their_places_on_any_layout, COUNT_OF(KEYBOARDS)) {
    start_desktop();
    shell_ok("setxkbmap %s", KEYBOARDS[row].layout);
    open_window(REPORTER);
    shell_ok("xdotool key --delay 100 %s " PLACES, KEYBOARDS[row].has_caps_lock ? "Caps_Lock" : "");
    shell_until("grep -q second log");
    ck_assert_str_eq(shell_ok("grep down log | xargs"), "down A down B down X down Y\n");
}

// C starts text input, and Esc ends it.
static const char TYPIST[] =
    "void cart_tick(void) { if (ct_ticks() == 1) ct_log(\"running with %s\", ct_button_name(0, CT_A));\n"
    "  if (ct_pressed(0, CT_X)) { ct_text_input(true); ct_log(\"typing\"); }\n"
    "  for (CtEvent e; ct_next_event(&e);) {\n"
    "    if (e.kind == CT_EVENT_PRESS) ct_log(\"button %d\", e.code);\n"
    "    if (e.kind == CT_EVENT_TEXT) ct_log(\"text %x\", e.code);\n"
    "    if (e.kind == CT_EVENT_KEY && e.code == CT_KEY_ESCAPE) { ct_text_input(false); ct_log(\"escape\"); } } }";

TEST(keys_are_what_the_system_has_made_of_them_and_are_named_so) {
    start_desktop();
    shell_ok("setxkbmap fr -option caps:escape");
    open_window(TYPIST);
    shell_ok("grep -q 'running with W' log");
    shell_ok("xdotool key --delay 100 80 83 54"); // The keypad's 8 and 4, and C.
    shell_until("grep -q typing log");
    ck_assert_str_eq(shell_ok("grep button log | xargs"), "button 2 button 0 button 6\n");
    shell_ok("xdotool key 66");
    shell_until("grep -q escape log");
}

TEST(an_input_method_gets_the_keys_only_while_the_cart_asks_for_text) {
    start_desktop();
    setenv("DBUS_SESSION_BUS_ADDRESS", heap_format("unix:path=%s/bus", getcwd(NULL, 0)), 1);
    setenv("XMODIFIERS", "@im=ibus", 1);
    shell_ok("dbus-daemon --session --address=$DBUS_SESSION_BUS_ADDRESS > /dev/null 2>&1 &");
    shell_until("test -S bus");
    // It ends with its parent, so a shell stays.
    shell_ok("(GSETTINGS_BACKEND=memory ibus-daemon --panel disable --emoji-extension disable "
             "> ibus.log 2>&1; true) &");
    shell_until("ibus engine libpinyin; test \"$(ibus engine)\" = libpinyin");
    open_window(TYPIST);
    shell_ok("xdotool key --delay 100 z x Left c");
    shell_until("grep -q typing log");
    ck_assert_str_eq(shell_ok("grep 'button\\|text' log | xargs"),
                     "button 4 text 7a button 5 text 78 button 0 button 6 text 63\n");
    shell_until("xdotool key --delay 100 n i space; grep -q 'text 4f60' log");
    shell_until("xdotool key Escape sleep 0.5; grep -q escape log");
    shell_ok("xdotool key --delay 100 v Right");
    shell_until("grep -q 'button 7' log && grep -q 'button 1' log");
}

static bool is_asleep(pid_t pid) {
    shell_ok("cp log before");
    return cpu_percent(pid) < 3 && shell("cmp log before").status == 0;
}

TEST(a_minimised_window_lets_go_of_its_keys_and_sleeps_until_it_is_back) {
    start_desktop();
    pid_t pid = open_window(REPORTER);
    shell_ok("xdotool keydown z");
    shell_until("grep -q 'down A' log");
    shell_ok("xdotool windowminimize --sync $(cat window)");
    // Nothing tells when the game has heard of it.
    for (double end = seconds_now() + PATIENCE_SECONDS; !is_asleep(pid);) {
        ck_assert_msg(seconds_now() < end, "the game never slept");
    }
    shell_ok("xdotool keyup z windowactivate $(cat window)");
    shell_until("grep -q 'up A' log && test $(grep -c running log) -gt $(grep -c running before)");
}

TEST(a_page_that_loses_the_focus_lets_go_of_its_keys) {
    write_game(REPORTER);
    shell_ok("cartty export game --web game.html");
    browser_start("");
    browser_open("game.html");
    browser_await("running");
    browser_key("KeyZ", true);
    browser_await("down A");
    browser_eval("dispatchEvent(new Event('blur'))");
    browser_await("up A");
}
